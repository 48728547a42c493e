use sqlx::types::Json;

use super::{Store, now};
use crate::chat::{Body, Chat, Message};
use crate::{ChatId, MessageId, Result};

impl Store {
    /// Newest change first.
    pub async fn chats(&self) -> Result<Vec<Chat>> {
        let query =
            sqlx::query_as("SELECT * FROM chats WHERE deleted_at IS NULL ORDER BY updated_at DESC");
        Ok(query.fetch_all(&self.readers).await?)
    }

    pub async fn find_chat(&self, id: &ChatId) -> Result<Option<Chat>> {
        let query = sqlx::query_as("SELECT * FROM chats WHERE id = ? AND deleted_at IS NULL");
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    pub async fn chat(&self, id: &ChatId) -> Result<Chat> {
        self.find_chat(id).await?.ok_or_else(|| id.unknown())
    }

    pub(crate) async fn insert_chat(&self, workspace: Option<&str>) -> Result<Chat> {
        let query = sqlx::query_as(
            "INSERT INTO chats (id, title, workspace, created_at, updated_at) VALUES (?1, '', ?2, ?3, ?3)
             RETURNING *",
        );
        let mut transaction = self.writer.begin().await?;
        let chat = query
            .bind(ChatId::random())
            .bind(workspace)
            .bind(now())
            .fetch_one(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(chat)
    }

    pub async fn save_composer(&self, chat: &ChatId, text: &str) -> Result<()> {
        let query = sqlx::query("UPDATE chats SET composer = ? WHERE id = ?");
        query.bind(text).bind(chat).execute(&self.writer).await?;
        Ok(())
    }

    /// Chats whose title or messages hold every one of the words.
    pub async fn search_chats(&self, words: &str) -> Result<Vec<Chat>> {
        let query = sqlx::query_as(
            "SELECT * FROM chats WHERE deleted_at IS NULL AND NOT EXISTS (
               SELECT 1 FROM json_each(?) AS word WHERE NOT instr(lower(title), lower(word.value)) AND NOT EXISTS (
                 SELECT 1 FROM messages WHERE chat = chats.id AND instr(lower(body ->> 'text'), lower(word.value))))
             ORDER BY updated_at DESC",
        );
        Ok(query
            .bind(Json(Vec::from_iter(words.split_whitespace())))
            .fetch_all(&self.readers)
            .await?)
    }

    pub(crate) async fn update_chat(&self, chat: &Chat) -> Result<()> {
        let query = sqlx::query(
            "UPDATE chats SET title = ?, agent = ?, updated_at = updated_at + 1 WHERE id = ?",
        );
        query.bind(&chat.title).bind(&chat.agent).bind(&chat.id).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn trash_chat(&self, id: &ChatId) -> Result<()> {
        sqlx::query("UPDATE chats SET deleted_at = ? WHERE id = ?")
            .bind(now())
            .bind(id)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// The person's messages that wait for a turn, oldest first.
    pub async fn queued_messages(&self, chat: &ChatId) -> Result<Vec<Message>> {
        let query = sqlx::query_as(
            "SELECT * FROM messages WHERE chat = ? AND body ->> 'queued' ORDER BY position",
        );
        Ok(query.bind(chat).fetch_all(&self.readers).await?)
    }

    /// Takes a message out of the queue: to the end of its chat, or else away. `None` if it has left.
    pub(crate) async fn dequeue(&self, id: &MessageId, keep: bool) -> Result<Option<Message>> {
        let query = if keep {
            sqlx::query_as(
                "UPDATE messages SET body = json_set(body, '$.queued', json('false')), id = ?2, created_at = ?3, updated_at = ?3,
                   position = (SELECT max(position) + 1 FROM messages AS other WHERE other.chat = messages.chat)
                 WHERE id = ?1 AND body ->> 'queued' RETURNING *",
            )
            .bind(id)
            .bind(MessageId::random())
            .bind(now())
        } else {
            sqlx::query_as("DELETE FROM messages WHERE id = ? AND body ->> 'queued' RETURNING *")
                .bind(id)
        };
        Ok(query.fetch_all(&self.writer).await?.pop())
    }

    pub async fn messages(&self, chat: &ChatId) -> Result<Vec<Message>> {
        let query = sqlx::query_as("SELECT * FROM messages WHERE chat = ? ORDER BY position");
        Ok(query.bind(chat).fetch_all(&self.readers).await?)
    }

    /// Adds a message at the end. A chat with no title yet takes `title`.
    pub(crate) async fn insert_message(
        &self,
        chat: &ChatId,
        body: &Body,
        title: &str,
    ) -> Result<(Chat, Message)> {
        let at = now();
        let mut transaction = self.writer.begin().await?;
        let changed = sqlx::query_as(
            "UPDATE chats SET updated_at = ?, title = iif(title = '', ?, title) WHERE id = ? RETURNING *",
        )
        .bind(at)
        .bind(title)
        .bind(chat)
        .fetch_optional(&mut *transaction)
        .await?
        .ok_or_else(|| chat.unknown())?;
        let message = sqlx::query_as(
            "INSERT INTO messages (id, chat, position, body, created_at, updated_at)
             SELECT ?1, ?2, coalesce(max(position), 0) + 1, ?3, ?4, ?4 FROM messages WHERE chat = ?2
             RETURNING *",
        )
        .bind(MessageId::random())
        .bind(chat)
        .bind(Json(body))
        .bind(at)
        .fetch_one(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok((changed, message))
    }

    pub(crate) async fn update_message(&self, message: &Message) -> Result<()> {
        let query = sqlx::query("UPDATE messages SET body = ?, updated_at = ? WHERE id = ?");
        query.bind(Json(&message.body)).bind(now()).bind(&message.id).execute(&self.writer).await?;
        Ok(())
    }

    /// The id under which `agent` remembers this chat.
    pub async fn agent_session(&self, chat: &ChatId, agent: &str) -> Result<Option<String>> {
        let query =
            sqlx::query_scalar("SELECT session FROM agent_sessions WHERE chat = ? AND agent = ?");
        Ok(query.bind(chat).bind(agent).fetch_optional(&self.readers).await?)
    }

    pub async fn save_agent_session(
        &self,
        chat: &ChatId,
        agent: &str,
        session: &str,
    ) -> Result<()> {
        let query =
            sqlx::query("REPLACE INTO agent_sessions (chat, agent, session) VALUES (?, ?, ?)");
        query.bind(chat).bind(agent).bind(session).execute(&self.writer).await?;
        Ok(())
    }
}
