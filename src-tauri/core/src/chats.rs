//! Creates and changes chats and their messages, and announces each change on the feed.

use std::sync::Arc;

use vitrine_model::chat::{Body, Chat, Message};
use vitrine_model::{ChatId, MessageId, Result, Title};
use vitrine_store::Store;

use crate::feed::{Change, Feed};

const CHAT_TITLE_CHARS: usize = 60;

/// Makes a title from the start of a message, cut between two words where possible.
fn chat_title(words: &str) -> String {
    let Some((end, _)) = words.char_indices().nth(CHAT_TITLE_CHARS) else {
        return words.to_owned();
    };
    let cut = words[..end].rfind(' ').filter(|space| *space > end / 2).unwrap_or(end);
    format!("{}…", words[..cut].trim_end_matches([' ', ',', '.', ':', ';']))
}

pub struct Chats {
    pub(crate) store: Store,
    pub(crate) feed: Arc<Feed>,
}

impl Chats {
    pub async fn new_chat(&self, workspace: Option<&str>) -> Result<Chat> {
        let chat = self.store.insert_chat(workspace).await?;
        self.feed.announce(Change::Chat { chat: chat.clone() });
        Ok(chat)
    }

    /// Adds a message to a chat. The person's first message gives the chat its title.
    pub async fn say(&self, chat: &ChatId, body: Body) -> Result<Message> {
        let words = match &body {
            Body::Person { card: Some(card), .. } => Some(card.title.clone()),
            Body::Person { text, .. } => Title::from_text(text),
            _ => None,
        };
        let title = words.map(|words| chat_title(words.as_str())).unwrap_or_default();
        let (chat, message) = self.store.add_message(chat, body, &title).await?;
        self.feed.announce(Change::Message { message: message.clone() });
        self.feed.announce(Change::Chat { chat });
        Ok(message)
    }

    /// Takes a message out of its chat's queue. With `keep` it moves to the end of the chat, and
    /// otherwise it is deleted.
    pub async fn dequeue(&self, id: &MessageId, keep: bool) -> Result<Option<Message>> {
        let message = self.store.dequeue(id, keep).await?;
        if let Some(message) = &message {
            self.feed.announce(Change::Removed { chat: message.chat.clone(), message: id.clone() });
            if keep {
                self.feed.announce(Change::Message { message: message.clone() });
            }
        }
        Ok(message)
    }

    pub async fn rename_chat(&self, id: &ChatId, title: &Title) -> Result<()> {
        self.feed.announce(Change::Chat { chat: self.store.rename_chat(id, title).await? });
        Ok(())
    }

    /// Sets a chat's agent. With `None`, the chat uses the default one.
    pub async fn set_chat_agent(&self, id: &ChatId, agent: Option<&str>) -> Result<()> {
        self.feed.announce(Change::Chat { chat: self.store.set_chat_agent(id, agent).await? });
        Ok(())
    }

    /// Moves a chat to the trash. Its artifacts stay.
    pub async fn delete_chat(&self, id: &ChatId) -> Result<()> {
        self.store.trash_chat(id).await?;
        self.feed.announce(Change::ChatDeleted { chat: id.clone() });
        Ok(())
    }

    pub async fn update_message(&self, message: &Message) -> Result<()> {
        self.store.update_message(message).await?;
        self.feed.announce(Change::Message { message: message.clone() });
        Ok(())
    }

    /// Stores and announces the `piece` that now ends a streaming message's text. It starts `at`
    /// this many UTF-16 units.
    pub async fn append(&self, message: &Message, at: usize, piece: &str) -> Result<()> {
        self.store.append_to_message(message, piece).await?;
        self.feed.announce(Change::Appended {
            chat: message.chat.clone(),
            message: message.id.clone(),
            at,
            text: piece.to_owned(),
        });
        Ok(())
    }

    /// Lists the chats, most recently changed first.
    pub async fn all(&self) -> Result<Vec<Chat>> {
        self.store.chats().await
    }

    pub async fn search(&self, words: &str) -> Result<Vec<Chat>> {
        self.store.search_chats(words).await
    }

    pub async fn chat(&self, id: &ChatId) -> Result<Chat> {
        self.store.chat(id).await
    }

    /// Finds a chat. One that is in the trash is not found.
    pub async fn find_chat(&self, id: &ChatId) -> Result<Option<Chat>> {
        self.store.find_chat(id).await
    }

    pub async fn messages(&self, chat: &ChatId) -> Result<Vec<Message>> {
        self.store.messages(chat).await
    }

    pub async fn queued_messages(&self, chat: &ChatId) -> Result<Vec<Message>> {
        self.store.queued_messages(chat).await
    }

    /// Keeps what the person has typed and not yet sent.
    pub async fn save_composer(&self, chat: &ChatId, text: &str) -> Result<()> {
        self.store.save_composer(chat, text).await
    }

    /// Gives what an agent needs to resume a chat: an ACP session's id, or the built-in agent's
    /// context.
    pub async fn agent_session(&self, chat: &ChatId, agent: &str) -> Result<Option<String>> {
        self.store.agent_session(chat, agent).await
    }

    pub async fn save_agent_session(
        &self,
        chat: &ChatId,
        agent: &str,
        session: &str,
    ) -> Result<()> {
        self.store.save_agent_session(chat, agent, session).await
    }
}
