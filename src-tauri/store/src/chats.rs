//! Stores chats, their messages, and their agents' sessions.

use sqlx::types::Json;
use vitrine_model::chat::{Body, Chat, Message};
use vitrine_model::{ChatId, Error, MessageId, Result, Title};

use crate::backlog::{self, Subject, Waiting, Write};
use crate::{Store, now};

/// Gives a chat's messages that wait in the backlog, oldest first.
fn held_messages<'a>(waiting: &'a Waiting, chat: &'a ChatId) -> impl Iterator<Item = &'a Message> {
    waiting.values().filter_map(move |write| match write {
        Write::Message(message) if message.chat == *chat => Some(message),
        _ => None,
    })
}

impl Store {
    /// Lists the chats, most recently changed first.
    pub async fn chats(&self) -> Result<Vec<Chat>> {
        let query =
            sqlx::query_as("SELECT * FROM chats WHERE deleted_at IS NULL ORDER BY updated_at DESC");
        Ok(query.fetch_all(&self.readers).await?)
    }

    pub async fn find_chat(&self, id: &ChatId) -> Result<Option<Chat>> {
        let waiting = self.waiting().await;
        let mut chat = self.stored_chat(id).await?;
        let held = waiting.as_ref().and_then(|all| all.get(&Subject::Composer(id.clone())));
        if let (Some(chat), Some(Write::Composer { text, .. })) = (&mut chat, held) {
            chat.composer.clone_from(text);
        }
        Ok(chat)
    }

    async fn stored_chat(&self, id: &ChatId) -> Result<Option<Chat>> {
        let query = sqlx::query_as("SELECT * FROM chats WHERE id = ? AND deleted_at IS NULL");
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    pub async fn chat(&self, id: &ChatId) -> Result<Chat> {
        self.find_chat(id).await?.ok_or_else(|| id.unknown())
    }

    pub async fn insert_chat(&self, workspace: Option<&str>) -> Result<Chat> {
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
        self.write_or_hold(Write::Composer { chat: chat.clone(), text: text.to_owned() }).await
    }

    pub(super) async fn write_composer(&self, chat: &ChatId, text: &str) -> Result<()> {
        let query = sqlx::query("UPDATE chats SET composer = ? WHERE id = ?");
        query.bind(text).bind(chat).execute(&self.writer).await?;
        Ok(())
    }

    /// Finds the chats whose title or messages hold every one of the words.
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

    pub async fn rename_chat(&self, id: &ChatId, title: &Title) -> Result<Chat> {
        let query = sqlx::query_as(
            "UPDATE chats SET title = ?, updated_at = updated_at + 1 WHERE id = ? AND deleted_at IS NULL RETURNING *",
        );
        query.bind(title).bind(id).fetch_all(&self.writer).await?.pop().ok_or_else(|| id.unknown())
    }

    pub async fn set_chat_agent(&self, id: &ChatId, agent: Option<&str>) -> Result<Chat> {
        let query = sqlx::query_as(
            "UPDATE chats SET agent = ?, updated_at = updated_at + 1 WHERE id = ? AND deleted_at IS NULL RETURNING *",
        );
        query.bind(agent).bind(id).fetch_all(&self.writer).await?.pop().ok_or_else(|| id.unknown())
    }

    pub async fn trash_chat(&self, id: &ChatId) -> Result<()> {
        sqlx::query("UPDATE chats SET deleted_at = ? WHERE id = ?")
            .bind(now())
            .bind(id)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Lists the person's messages that wait for a turn, oldest first.
    pub async fn queued_messages(&self, chat: &ChatId) -> Result<Vec<Message>> {
        let query = sqlx::query_as(
            "SELECT * FROM messages WHERE chat = ? AND body ->> 'queued' ORDER BY position",
        );
        Ok(query.bind(chat).fetch_all(&self.readers).await?)
    }

    /// Takes a message out of the queue. With `keep` it moves to the end of its chat, and otherwise
    /// it is deleted. The answer is `None` if it was no longer queued.
    pub async fn dequeue(&self, id: &MessageId, keep: bool) -> Result<Option<Message>> {
        let _turn = self.turn_to_write().await;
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

    /// Gives the person's message that the chat's agent is answering.
    pub async fn last_prompt(&self, chat: &ChatId) -> Result<Option<Message>> {
        let query = sqlx::query_as(
            "SELECT * FROM messages WHERE chat = ? AND body ->> 'type' = 'person' AND NOT body ->> 'queued'
             ORDER BY position DESC LIMIT 1",
        );
        Ok(query.bind(chat).fetch_optional(&self.readers).await?)
    }

    pub async fn messages(&self, chat: &ChatId) -> Result<Vec<Message>> {
        let waiting = self.waiting().await;
        let query = sqlx::query_as("SELECT * FROM whole_messages WHERE chat = ? ORDER BY position");
        let mut messages: Vec<Message> = query.bind(chat).fetch_all(&self.readers).await?;
        for held in waiting.iter().flat_map(|waiting| held_messages(waiting, chat)) {
            match messages.iter_mut().rfind(|stored| stored.id == held.id) {
                Some(stored) => stored.clone_from(held),
                None => messages.push(held.clone()),
            }
        }
        Ok(messages)
    }

    /// Adds a message at the end. A chat with no title yet takes `title`. The person's own message
    /// is never held back: it fails, and so stays in the composer.
    pub async fn add_message(
        &self,
        chat: &ChatId,
        body: Body,
        title: &str,
    ) -> Result<(Chat, Message)> {
        let mut waiting = self.turn_to_write().await;
        let behind = self.unsaved().borrow().clone();
        let cause = match behind {
            Some(cause) => cause,
            None => match self.insert_message(chat, &body, title).await {
                Err(Error::Failed(cause)) => cause,
                done => return done,
            },
        };
        if matches!(body, Body::Person { .. }) {
            return Err(Error::Failed(cause));
        }
        let known = self.stored_chat(chat).await?.ok_or_else(|| chat.unknown())?;
        let stored: i64 =
            sqlx::query_scalar("SELECT coalesce(max(position), 0) FROM messages WHERE chat = ?")
                .bind(chat)
                .fetch_one(&self.readers)
                .await?;
        let last = held_messages(&waiting, chat).map(|held| held.position).fold(stored, i64::max);
        let (id, chat, position) = (MessageId::random(), chat.clone(), last + 1);
        let message = Message { id, chat, position, created_at: now(), body };
        self.fall_behind(cause);
        backlog::hold(&mut waiting, Write::Message(message.clone()))?;
        Ok((known, message))
    }

    async fn insert_message(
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

    pub async fn update_message(&self, message: &Message) -> Result<()> {
        self.write_or_hold(Write::Message(message.clone())).await
    }

    /// Changes a message, or adds one that was held back to the end of its chat.
    pub(super) async fn write_message(&self, message: &Message) -> Result<()> {
        sqlx::query(
            "INSERT INTO messages (id, chat, position, body, created_at, updated_at)
             SELECT ?1, id, (SELECT coalesce(max(position), 0) + 1 FROM messages WHERE chat = ?2), ?3, ?4, ?5
             FROM chats WHERE id = ?2
             ON CONFLICT (id) DO UPDATE SET body = ?3, updated_at = ?5",
        )
        .bind(&message.id)
        .bind(&message.chat)
        .bind(Json(&message.body))
        .bind(message.created_at)
        .bind(now())
        .execute(&self.writer)
        .await?;
        Ok(())
    }

    /// Gives the session that `agent` last had for this chat.
    pub async fn agent_session(&self, chat: &ChatId, agent: &str) -> Result<Option<String>> {
        if let Some(waiting) = self.waiting().await
            && let Some(Write::AgentSession { agent: of, session, .. }) =
                waiting.get(&Subject::AgentSession(chat.clone()))
        {
            return Ok((of == agent).then(|| session.clone()));
        }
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
        let (chat, agent, session) = (chat.clone(), agent.to_owned(), session.to_owned());
        self.write_or_hold(Write::AgentSession { chat, agent, session }).await
    }

    pub(super) async fn write_agent_session(
        &self,
        chat: &ChatId,
        agent: &str,
        session: &str,
    ) -> Result<()> {
        let query = sqlx::query(
            "REPLACE INTO agent_sessions (chat, agent, session) SELECT id, ?, ? FROM chats WHERE id = ?",
        );
        query.bind(agent).bind(session).bind(chat).execute(&self.writer).await?;
        Ok(())
    }
}
