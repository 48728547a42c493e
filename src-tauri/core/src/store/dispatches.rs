//! Messages that wait for an artifact's agent.

use super::{Store, now};
use crate::names::random_id;
use crate::{ArtifactId, ChatId, Result};

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Dispatch {
    pub id: String,
    pub artifact: ArtifactId,
    pub text: String,
    /// The artifact's chat, unless that is deleted.
    pub chat: Option<ChatId>,
    pub workspace: Option<String>,
}

impl Store {
    pub(crate) async fn add_dispatch(&self, artifact: &ArtifactId, text: &str) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO dispatches (id, artifact, text, created_at) VALUES (?, ?, ?, ?)",
        );
        query.bind(random_id()).bind(artifact).bind(text).bind(now()).execute(&self.writer).await?;
        Ok(())
    }

    /// Oldest first.
    pub async fn waiting_dispatches(&self) -> Result<Vec<Dispatch>> {
        let query = sqlx::query_as(
            "SELECT dispatches.id, artifact, text, chats.id AS chat, artifacts.workspace FROM dispatches
             JOIN artifacts ON artifacts.id = artifact AND artifacts.deleted_at IS NULL
             LEFT JOIN chats ON chats.id = artifacts.chat AND chats.deleted_at IS NULL
             WHERE delivered_at IS NULL ORDER BY dispatches.rowid",
        );
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Says whether this caller got it, and not another.
    pub async fn claim_dispatch(&self, id: &str) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE dispatches SET delivered_at = ? WHERE id = ? AND delivered_at IS NULL",
        );
        Ok(query.bind(now()).bind(id).execute(&self.writer).await?.rows_affected() > 0)
    }
}
