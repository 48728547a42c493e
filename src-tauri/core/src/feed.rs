//! Carries the one feed of changes that every window updates from.

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::{broadcast, mpsc};
use ts_rs::TS;
use vitrine_model::chat::{Chat, Message, Session};
use vitrine_model::state::StateChange;
use vitrine_model::sync::SyncStatus;
use vitrine_model::{ArtifactId, ChatId, MessageId};

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    /// A message was added, or its body has changed.
    Message {
        message: Message,
    },
    /// A streaming message has grown. `at` is the length of its text so far, in UTF-16 units.
    Appended {
        chat: ChatId,
        message: MessageId,
        at: usize,
        text: String,
    },
    Removed {
        chat: ChatId,
        message: MessageId,
    },
    Chat {
        chat: Chat,
    },
    ChatDeleted {
        chat: ChatId,
    },
    /// Messages have come from another machine, so the chat must be read again.
    Transcript {
        chat: ChatId,
    },
    Session {
        session: Session,
    },
    /// A page that is being written can be previewed at `url`, which is unset once it is done.
    Preview {
        chat: ChatId,
        url: Option<String>,
    },
    /// An artifact has a new version, title, verdict, fault or grant, or was deleted or restored.
    Artifact {
        artifact: ArtifactId,
    },
    Review {
        artifact: ArtifactId,
    },
    /// Some artifact has moved between a window, a panel and a card.
    Pages,
    /// A page saved something. `showing` names the page that did, which need not be told.
    #[ts(skip)]
    State {
        artifact: ArtifactId,
        showing: String,
        changes: Vec<StateChange>,
    },
    /// A publish has succeeded. Unless `open` is set, a page that the person closed stays closed.
    #[ts(skip)]
    Published {
        artifact: ArtifactId,
        chat: Option<ChatId>,
        open: Option<bool>,
    },
    /// A message waits for an artifact's agent.
    #[ts(skip)]
    AgentMessage,
    /// A terminal agent has begun or ceased to wait for feedback.
    #[ts(skip)]
    Listeners,
    Setup,
    Sync {
        status: SyncStatus,
    },
    /// The listener, a device, a pairing request, a guest link or a tab's key has changed.
    Access,
    /// A device waits for the person to confirm it.
    #[ts(skip)]
    PairingRequest,
    /// An artifact's calls of a model or a tool have begun, ended or come to wait for the person.
    #[ts(skip)]
    Calls {
        artifact: ArtifactId,
    },
}

impl Change {
    /// Says whether the interface has a type for this change. The others are only for the app itself.
    pub fn is_for_windows(&self) -> bool {
        !matches!(
            self,
            Self::State { .. }
                | Self::Published { .. }
                | Self::AgentMessage
                | Self::Listeners
                | Self::PairingRequest
                | Self::Calls { .. }
        )
    }
}

/// The feed hands each change to every listener.
pub struct Feed {
    recent: broadcast::Sender<Change>,
    followers: Mutex<Vec<mpsc::UnboundedSender<Change>>>,
}

impl Default for Feed {
    fn default() -> Self {
        Self { recent: broadcast::channel(4096).0, followers: Mutex::default() }
    }
}

impl Feed {
    pub fn announce(&self, change: Change) {
        // The lock is held throughout, so that all hear the changes in one order.
        let mut followers = self.followers.lock();
        followers.retain(|follower| follower.send(change.clone()).is_ok());
        let _ = self.recent.send(change);
    }

    /// Subscribes a listener that may stall, and that can start afresh if it has missed changes.
    pub fn changes(&self) -> broadcast::Receiver<Change> {
        self.recent.subscribe()
    }

    /// Subscribes a listener that keeps reading. It misses nothing, however far behind it falls.
    pub fn every_change(&self) -> mpsc::UnboundedReceiver<Change> {
        let (follower, changes) = mpsc::unbounded_channel();
        self.followers.lock().push(follower);
        changes
    }
}
