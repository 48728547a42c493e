//! Messages that wait for an artifact's agent. One is here until it is delivered.

use std::io::Write;
use std::path::PathBuf;

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::{Store, now};
use crate::names::random_id;
use crate::{ArtifactId, ChatId, CommentId, Result};

#[derive(Debug, Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct Dispatch {
    pub id: String,
    pub artifact: ArtifactId,
    pub text: String,
    /// PNGs, in base64.
    #[sqlx(json)]
    pub pictures: Vec<String>,
    /// It goes along with the next message or call, and is no reason for one.
    pub quiet: bool,
    /// The chat that it is for; with none, it is for a terminal agent.
    #[serde(skip)]
    pub chat: Option<ChatId>,
    #[serde(skip)]
    pub workspace: Option<String>,
}

impl Dispatch {
    /// Its pictures as temporary files, for an agent that reads a command's output.
    pub fn save_pictures(&self) -> std::io::Result<Vec<PathBuf>> {
        let save = |picture: &String| -> std::io::Result<PathBuf> {
            let png = BASE64_STANDARD.decode(picture).map_err(std::io::Error::other)?;
            let mut file =
                tempfile::Builder::new().prefix("vitrine-pin-").suffix(".png").tempfile()?;
            file.write_all(&png)?;
            Ok(file.keep()?.1)
        };
        self.pictures.iter().map(save).collect()
    }
}

pub(crate) struct NewDispatch<'a> {
    pub artifact: &'a ArtifactId,
    /// Unset, it is for the artifact's own chat.
    pub chat: Option<&'a ChatId>,
    pub text: &'a str,
    pub pictures: &'a [String],
    pub quiet: bool,
    /// The drafts that it sends.
    pub comments: &'a [CommentId],
}

impl<'a> NewDispatch<'a> {
    pub fn about(artifact: &'a ArtifactId) -> Self {
        Self { artifact, chat: None, text: "", pictures: &[], quiet: false, comments: &[] }
    }
}

impl Store {
    pub(crate) async fn add_dispatch(&self, new: NewDispatch<'_>) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        sqlx::query(
            "INSERT INTO dispatches (id, artifact, chat, quiet, text, pictures, created_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7);
             UPDATE comments SET dispatch = ?1, sent_at = ?7, updated_at = ?7 WHERE id IN (SELECT value FROM json_each(?8))",
        )
        .bind(random_id())
        .bind(new.artifact)
        .bind(new.chat)
        .bind(new.quiet)
        .bind(new.text)
        .bind(Json(new.pictures))
        .bind(now())
        .bind(Json(new.comments))
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Oldest first.
    pub async fn waiting_dispatches(&self) -> Result<Vec<Dispatch>> {
        let query = sqlx::query_as(
            "SELECT dispatches.id, artifact, text, pictures, quiet, chats.id AS chat, artifacts.workspace FROM dispatches
             JOIN artifacts ON artifacts.id = artifact AND artifacts.deleted_at IS NULL
             LEFT JOIN chats ON chats.id = coalesce(dispatches.chat, artifacts.chat) AND chats.deleted_at IS NULL
             ORDER BY dispatches.created_at, dispatches.rowid",
        );
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Says whether this caller got it, and not another.
    pub(crate) async fn remove_dispatch(&self, id: &str) -> Result<bool> {
        Ok(sqlx::query("DELETE FROM dispatches WHERE id = ?")
            .bind(id)
            .execute(&self.writer)
            .await?
            .rows_affected()
            > 0)
    }
}
