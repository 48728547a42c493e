//! Writes a turn into its chat's transcript as it happens.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::Mutex;
use vitrine_core::chats::Chats;
use vitrine_model::ChatId;
use vitrine_model::chat::{Body, Message};

/// Streaming text is stored and shown this often.
const UPDATE_INTERVAL: Duration = Duration::from_millis(60);
const SHOWN_BYTES: usize = 4000;

#[derive(Clone)]
pub(crate) struct TranscriptWriter {
    chats: Arc<Chats>,
    chat: ChatId,
    turn_rows: Arc<Mutex<TurnRows>>,
}

#[derive(Default)]
struct TurnRows {
    stream: Option<Stream>,
    /// These rows of the turn may still change. The agent chooses their names.
    rows: HashMap<String, Message>,
}

/// A stream is the message whose text is coming in.
struct Stream {
    message: Message,
    /// This end of the text has yet to be stored.
    piece: String,
    /// The rest of it is this long, in the interface's UTF-16 units.
    at: usize,
    /// A task is waiting to store the piece.
    is_due: bool,
}

/// Cuts long text, since a page's whole source or a build's whole log would swamp the transcript.
pub(crate) fn shortened(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(SHOWN_BYTES)];
    if kept.len() < text.len() { format!("{kept}…") } else { text.to_owned() }
}

pub(crate) fn shown_input(input: &Value) -> String {
    let field = |(name, value): (&String, &Value)| match value {
        Value::String(text) => format!("{name}: {}", shortened(text)),
        other => format!("{name}: {}", shortened(&other.to_string())),
    };
    match input {
        Value::Null => String::new(),
        Value::Object(fields) => fields.iter().map(field).collect::<Vec<_>>().join("\n"),
        other => shortened(&other.to_string()),
    }
}

impl TranscriptWriter {
    pub fn new(chats: Arc<Chats>, chat: ChatId) -> Self {
        Self { chats, chat, turn_rows: Arc::default() }
    }

    async fn store(&self, message: &Message) {
        let _ = self
            .chats
            .update_message(message)
            .await
            .inspect_err(|error| tracing::error!("a message was not stored: {error}"));
    }

    /// Writes the streaming message whole, in place of its pieces.
    async fn end_stream(&self, turn_rows: &mut TurnRows) {
        if let Some(Stream { message, .. }) = turn_rows.stream.take() {
            self.store(&message).await;
        }
    }

    async fn add(&self, turn_rows: &mut TurnRows, body: Body) -> Option<Message> {
        self.end_stream(turn_rows).await;
        self.chats
            .say(&self.chat, body)
            .await
            .inspect_err(|error| tracing::error!("a message was not stored: {error}"))
            .ok()
    }

    pub async fn say(&self, body: Body) {
        self.add(&mut *self.turn_rows.lock().await, body).await;
    }

    pub async fn stream(&self, is_thought: bool, more: &str) {
        let mut turn_rows = self.turn_rows.lock().await;
        if let Some(stream) = &mut turn_rows.stream
            && let (Body::Thought { text }, true) | (Body::Agent { text }, false) =
                (&mut stream.message.body, is_thought)
        {
            if !std::mem::replace(&mut stream.is_due, true) {
                tokio::spawn(self.clone().catch_up());
            }
            text.push_str(more);
            stream.piece.push_str(more);
        } else if !more.trim().is_empty() {
            let (text, at) = (more.to_owned(), more.encode_utf16().count());
            let body = if is_thought { Body::Thought { text } } else { Body::Agent { text } };
            let start = |message| Stream { message, piece: String::new(), at, is_due: false };
            turn_rows.stream = self.add(&mut turn_rows, body).await.map(start);
        }
    }

    async fn catch_up(self) {
        tokio::time::sleep(UPDATE_INTERVAL).await;
        if let Some(Stream { message, piece, at, is_due }) = &mut self.turn_rows.lock().await.stream
            && std::mem::take(is_due)
            && !piece.is_empty()
        {
            // A piece that fails is stored with the next one, or with the whole message.
            match self.chats.append(message, *at, piece).await {
                Ok(()) => *at += std::mem::take(piece).encode_utf16().count(),
                Err(error) => tracing::error!("a message was not stored: {error}"),
            }
        }
    }

    /// Changes the row of this name, which is first added as `blank` if it is new.
    pub async fn row(
        &self,
        name: &str,
        mut blank: Body,
        change: impl FnOnce(&mut Body),
    ) -> Option<Message> {
        let mut turn_rows = self.turn_rows.lock().await;
        if let Some(message) = turn_rows.rows.get_mut(name) {
            let before = message.body.clone();
            change(&mut message.body);
            if message.body != before {
                self.store(message).await;
            }
            return Some(message.clone());
        }
        change(&mut blank);
        let message = self.add(&mut turn_rows, blank).await?;
        turn_rows.rows.insert(name.to_owned(), message.clone());
        Some(message)
    }

    /// Stores the rest of the streaming text, and closes the rows that are still open.
    pub async fn end_turn(&self) {
        let mut turn_rows = self.turn_rows.lock().await;
        self.end_stream(&mut turn_rows).await;
        for mut message in std::mem::take(&mut turn_rows.rows).into_values() {
            if message.body.abandon() {
                self.store(&message).await;
            }
        }
    }
}
