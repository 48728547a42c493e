//! What a chat is made of. Bodies are stored as this JSON, so fields are only ever added.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ArtifactId, ChatId, Kind, MessageId, Title};

#[derive(Debug, Clone, Serialize, sqlx::FromRow, TS)]
pub struct Chat {
    pub id: ChatId,
    /// Empty until the first message gives it one.
    pub title: String,
    pub workspace: Option<String>,
    /// Typed and not yet sent.
    pub composer: String,
    pub created_at: i64,
    pub updated_at: i64,
}

#[derive(Debug, Clone, Serialize, sqlx::FromRow, TS)]
pub struct Message {
    pub id: MessageId,
    pub chat: ChatId,
    pub position: i64,
    pub created_at: i64,
    #[sqlx(json)]
    pub body: Body,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Body {
    Person {
        text: String,
    },
    Agent {
        text: String,
    },
    Thought {
        text: String,
    },
    Tool {
        title: String,
        status: ToolStatus,
        input: String,
        output: String,
    },
    Permission {
        title: String,
        input: String,
        options: Vec<PermissionOption>,
        open: bool,
        chosen: Option<String>,
    },
    Artifact {
        artifact: ArtifactId,
        version: u32,
        title: Title,
        kind: Kind,
    },
    Notice {
        text: String,
        detail: String,
        failure: bool,
    },
}

impl Body {
    /// Closes what was still waiting when its turn ended. Says whether anything changed.
    pub fn abandon(&mut self) -> bool {
        match self {
            Body::Tool { status: status @ (ToolStatus::Pending | ToolStatus::Running), .. } => {
                *status = ToolStatus::Failed;
            }
            Body::Permission { open: open @ true, .. } => *open = false,
            _ => return false,
        }
        true
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolStatus {
    Pending,
    Running,
    Done,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PermissionOption {
    pub id: String,
    pub name: String,
    pub kind: PermissionKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PermissionKind {
    AllowOnce,
    AllowAlways,
    RejectOnce,
    RejectAlways,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Transcript {
    pub chat: Chat,
    pub messages: Vec<Message>,
    pub running: bool,
}
