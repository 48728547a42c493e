//! The one feed of changes that every window updates from.

use serde::Serialize;
use ts_rs::TS;

use crate::chat::{Chat, Message};
use crate::store::StateChange;
use crate::{ArtifactId, ChatId};

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    /// A new message, or a new body for one that is there.
    Message {
        message: Message,
    },
    Chat {
        chat: Chat,
    },
    Turn {
        chat: ChatId,
        running: bool,
    },
    /// A new version, title, verdict, fault or grant, or its deletion.
    Artifact {
        artifact: ArtifactId,
    },
    /// A page saved something. `showing` is the one that did, and need not be told.
    #[ts(skip)]
    State {
        artifact: ArtifactId,
        showing: String,
        changes: Vec<StateChange>,
    },
    /// A message waits for an artifact's agent.
    #[ts(skip)]
    Dispatch {
        artifact: ArtifactId,
    },
    Setup,
}
