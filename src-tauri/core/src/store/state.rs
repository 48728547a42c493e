//! What pages save: per artifact, across versions, key by key.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use ts_rs::TS;

use super::{Store, now};
use crate::{ArtifactId, Result, limits};

/// Which of the page's storage interfaces a key belongs to.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type, TS,
)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub enum Area {
    /// `localStorage`.
    Local,
    /// `window.storage`.
    Storage,
    /// `window.storage`, with its `shared` flag.
    Shared,
    Cookie,
    IndexedDb,
    /// The Markdown reader's preferences.
    Reader,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct StateChange {
    pub area: Area,
    pub key: String,
    /// `None` removes the key.
    pub value: Option<String>,
}

pub type State = BTreeMap<Area, BTreeMap<String, String>>;

impl Store {
    pub async fn state(&self, artifact: &ArtifactId) -> Result<State> {
        let rows: Vec<(Area, String, String)> = sqlx::query_as(
            "SELECT area, key, value FROM state WHERE artifact = ? AND value IS NOT NULL",
        )
        .bind(artifact)
        .fetch_all(&self.readers)
        .await?;
        let mut state = State::new();
        for (area, key, value) in rows {
            state.entry(area).or_default().insert(key, value);
        }
        Ok(state)
    }

    /// How the person likes to read, in any report.
    pub(crate) async fn reading(&self) -> Result<BTreeMap<String, String>> {
        let rows: Vec<(String, String)> =
            sqlx::query_as("SELECT key, value FROM reading").fetch_all(&self.readers).await?;
        Ok(rows.into_iter().collect())
    }

    /// Only a few known words are kept, so that this is no channel between pages.
    pub(crate) async fn save_reading(&self, changes: &[StateChange]) -> Result<()> {
        for StateChange { key, value, .. } in last_of_each(changes) {
            let word = value.as_deref().unwrap_or_default();
            if matches!(
                (key.as_str(), word),
                ("size", "regular" | "large") | ("theme", "auto" | "light" | "dark")
            ) {
                sqlx::query("REPLACE INTO reading (key, value) VALUES (?, ?)")
                    .bind(key)
                    .bind(word)
                    .execute(&self.writer)
                    .await?;
            }
        }
        Ok(())
    }

    /// All of `changes` or, past the limit, none.
    pub(crate) async fn save_state(
        &self,
        artifact: &ArtifactId,
        changes: &[StateChange],
    ) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        // Only a key that was there leaves a mark, so removals cannot grow the table.
        sqlx::query(
            "REPLACE INTO state (artifact, area, key, value, size, updated_at)
             SELECT ?1, area, name, text, coalesce(octet_length(name) + octet_length(text), 0), ?2
             FROM (SELECT value ->> 'area' AS area, value ->> 'key' AS name,
                          value ->> 'value' AS text FROM json_each(?3)) AS change
             WHERE text IS NOT NULL
                OR EXISTS (SELECT 1 FROM state WHERE artifact = ?1 AND area = change.area AND key = name)",
        )
        .bind(artifact)
        .bind(now())
        .bind(Json(last_of_each(changes)))
        .execute(&mut *transaction)
        .await?;
        let size: u64 =
            sqlx::query_scalar("SELECT coalesce(sum(size), 0) FROM state WHERE artifact = ?")
                .bind(artifact)
                .fetch_one(&mut *transaction)
                .await?;
        limits::check_size("the saved state", size, "an artifact's", limits::STATE_BYTES)?;
        Ok(transaction.commit().await?)
    }
}

fn last_of_each(changes: &[StateChange]) -> Vec<&StateChange> {
    let by_key: BTreeMap<_, _> =
        changes.iter().map(|change| ((change.area, &change.key), change)).collect();
    by_key.into_values().collect()
}
