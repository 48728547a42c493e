//! Stores a streaming message piece by piece, so that the bytes written grow only with its length.

use sqlx::SqliteConnection;
use vitrine_model::Result;
use vitrine_model::chat::Message;

use crate::Store;

impl Store {
    /// Stores the `piece` that has been added to a message's text.
    pub async fn append_to_message(&self, message: &Message, piece: &str) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO message_pieces (message, text) SELECT id, ? FROM messages WHERE id = ?",
        );
        let insert = insert.bind(piece).bind(&message.id);
        let is_behind = self.unsaved().borrow().is_some();
        if !is_behind && insert.execute(&self.writer).await.is_ok() {
            return Ok(());
        }
        // The backlog holds a message whole.
        self.update_message(message).await
    }
}

/// Completes the messages that were streaming when the app last ended, so that search, sync and
/// merges find all of their text.
pub(super) async fn join(connection: &mut SqliteConnection) -> Result<()> {
    sqlx::query(
        "UPDATE messages SET updated_at = updated_at + 1,
           body = (SELECT body FROM whole_messages WHERE id = messages.id)
         WHERE id IN (SELECT message FROM message_pieces)",
    )
    .execute(connection)
    .await?;
    Ok(())
}
