//! The app's windows: which are open, what each shows, and how they are told of changes.

mod build;
mod placement;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tauri::{Emitter, Manager, WebviewWindow, WindowEvent};
use tokio::sync::Notify;
use vitrine_core::activity::Busy;
use vitrine_core::feed::Change;
use vitrine_core::view::{Seat, Signal, Step, Toast, Tone};
use vitrine_core::{ArtifactId, ChatId, Result, refused};

use crate::shell::{Shell, window_error};

/// How long a window gets to save what it holds. A hung one must still close.
const FLUSH: Duration = Duration::from_millis(1000);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// The person asked for it, so it comes forward.
    Asked,
    /// It takes no focus. Unless `insistent`, a window that the person closed stays closed.
    Published { insistent: bool },
}

#[derive(Clone)]
pub enum Content {
    /// With the chat that it shows, once it has loaded one.
    Chat(Option<ChatId>),
    Viewer(Arc<Seat>),
}

struct Pane {
    content: Content,
    flushed: Arc<Notify>,
    _busy: Busy,
}

#[derive(Default)]
pub struct Windows {
    panes: Mutex<BTreeMap<String, Pane>>,
    /// The artifacts whose following window the person has closed.
    dismissed: Mutex<HashSet<ArtifactId>>,
    opened: AtomicU32,
    /// Held while a window is looked for and then made, so that it is made once.
    opening: tokio::sync::Mutex<()>,
}

impl Windows {
    pub fn labels(&self) -> Vec<String> {
        self.panes.lock().keys().cloned().collect()
    }

    pub fn content(&self, label: &str) -> Option<Content> {
        self.panes.lock().get(label).map(|pane| pane.content.clone())
    }

    fn find(&self, wanted: impl Fn(&Content) -> bool) -> Option<String> {
        self.panes
            .lock()
            .iter()
            .find(|(_, pane)| wanted(&pane.content))
            .map(|(label, _)| label.clone())
    }

    /// Every seat, with the label of its window.
    pub fn seats(&self) -> Vec<(String, Arc<Seat>)> {
        let panes = self.panes.lock();
        let seated = |(label, pane): (&String, &Pane)| match &pane.content {
            Content::Viewer(seat) => Some((label.clone(), seat.clone())),
            Content::Chat(_) => None,
        };
        panes.iter().filter_map(seated).collect()
    }

    /// A window may act only on its own seats.
    pub fn seat(&self, label: &str, id: &str) -> Result<Arc<Seat>> {
        let found =
            self.seats().into_iter().find(|(holder, seat)| holder == label && seat.id == id);
        found.map(|(_, seat)| seat).ok_or_else(|| refused!("this window no longer shows that page"))
    }

    pub fn show_chat(&self, label: &str, chat: ChatId) {
        if let Some(pane) = self.panes.lock().get_mut(label) {
            pane.content = Content::Chat(Some(chat));
        }
    }

    pub fn flushed(&self, label: &str) {
        if let Some(pane) = self.panes.lock().get(label) {
            pane.flushed.notify_one();
        }
    }
}

impl Shell {
    pub fn window(&self, label: &str) -> Result<WebviewWindow> {
        self.app.get_webview_window(label).ok_or_else(|| refused!("that window has closed"))
    }

    fn enrol(&self, content: Content) -> String {
        let kind = if matches!(content, Content::Chat(_)) { "chat" } else { "viewer" };
        let label = format!("{kind}-{}", self.windows.opened.fetch_add(1, Ordering::Relaxed));
        let pane = Pane { content, flushed: Arc::default(), _busy: self.vitrine.activity.begin() };
        self.windows.panes.lock().insert(label.clone(), pane);
        label
    }

    fn bring_forward(&self, label: &str) -> Result<()> {
        let window = self.window(label)?;
        window.unminimize().and_then(|()| window.set_focus()).map_err(window_error)
    }

    /// Gives the window's label.
    pub async fn open_chat_window(self: &Arc<Self>) -> Result<String> {
        let _turn = self.windows.opening.lock().await;
        if let Some(label) = self.windows.find(|content| matches!(content, Content::Chat(_))) {
            self.bring_forward(&label)?;
            self.signal(&label, Signal::FocusComposer);
            return Ok(label);
        }
        let label = self.enrol(Content::Chat(None));
        let plan = build::Plan {
            page: "chat.html",
            title: "Vitrine".to_owned(),
            frame: placement::first_chat(&self.app),
            focused: true,
        };
        self.build_window(&label, plan)
            .inspect_err(|_| drop(self.windows.panes.lock().remove(&label)))?;
        Ok(label)
    }

    /// Opens a window that follows an artifact, or is pinned to one version, unless there is one.
    pub async fn open_viewer(
        self: &Arc<Self>,
        artifact: &ArtifactId,
        pin: Option<u32>,
        chat: Option<&ChatId>,
        reason: Reason,
    ) -> Result<()> {
        let _turn = self.windows.opening.lock().await;
        let shows_it = |content: &Content| matches!(content, Content::Viewer(seat) if seat.artifact == *artifact && seat.pin() == pin);
        if let Some(label) = self.windows.find(shows_it) {
            return if reason == Reason::Asked { self.bring_forward(&label) } else { Ok(()) };
        }
        let pinned_open = self
            .windows
            .find(|content| matches!(content, Content::Viewer(seat) if seat.artifact == *artifact));
        if reason == (Reason::Published { insistent: false })
            && (pinned_open.is_some() || self.windows.dismissed.lock().contains(artifact))
        {
            return Ok(());
        }
        self.windows.dismissed.lock().remove(artifact);

        let seat = Seat::take(self.vitrine.clone(), artifact, pin).await?;
        let home_chat = chat.cloned().or(self.vitrine.store.artifact(artifact).await?.chat);
        let beside = self.windows.find(
            |content| matches!(content, Content::Chat(shown @ Some(_)) if *shown == home_chat),
        );
        let others = self.windows.seats().len();
        let frame = placement::viewer(
            &self.app,
            beside.and_then(|label| self.window(&label).ok()).as_ref(),
            others,
        );
        let plan = build::Plan {
            page: "viewer.html",
            title: seat.view().window_title(),
            frame,
            focused: reason == Reason::Asked,
        };
        let label = self.enrol(Content::Viewer(seat.clone()));
        self.build_window(&label, plan)
            .inspect_err(|_| drop(self.windows.panes.lock().remove(&label)))?;
        // A version may have come while the window was being made.
        self.step(&label, &seat, Step::Stay).await
    }

    /// Moves a seat, and tells its window what it now shows.
    pub async fn step(&self, label: &str, seat: &Seat, step: Step) -> Result<()> {
        seat.refresh(step, |view| {
            self.signal(label, Signal::View { view: Box::new(view.clone()) })
        })
        .await?;
        if let Ok(window) = self.window(label) {
            window.set_title(&seat.view().window_title()).map_err(window_error)?;
        }
        Ok(())
    }

    pub fn signal(&self, label: &str, signal: Signal) {
        let _ = self.app.emit_to(label, "signal", signal);
    }

    pub fn toast(&self, label: &str, tone: Tone, text: impl Display) {
        self.signal(label, Signal::Toast { toast: Toast { text: text.to_string(), tone } });
    }

    /// A viewer shares its process with a page, so it is told nothing of chats.
    pub fn tell_windows(&self, change: &Change) {
        for label in self.windows.labels() {
            let told = match change {
                Change::State { .. } | Change::Dispatch { .. } => false,
                Change::Setup => true,
                _ => matches!(self.windows.content(&label), Some(Content::Chat(_))),
            };
            if told {
                let _ = self.app.emit_to(&label, "change", change);
            }
        }
    }

    /// Has a window save what it holds, and waits for that.
    pub async fn flush(&self, label: &str) {
        let flushed = self.windows.panes.lock().get(label).map(|pane| pane.flushed.clone());
        if let Some(flushed) = flushed {
            self.signal(label, Signal::Closing);
            let _ = tokio::time::timeout(FLUSH, flushed.notified()).await;
        }
    }

    pub async fn close(&self, label: &str) -> Result<()> {
        // Keeps the app from making a second window, or none, while this one is on its way out.
        let _turn = self.windows.opening.lock().await;
        self.flush(label).await;
        if let Some(Pane { content: Content::Viewer(seat), .. }) =
            self.windows.panes.lock().remove(label)
        {
            self.windows.dismissed.lock().insert(seat.artifact.clone());
        }
        self.window(label).map_or(Ok(()), |window| window.destroy().map_err(window_error))
    }

    pub fn on_window_event(self: &Arc<Self>, label: &str, event: &WindowEvent) {
        match event {
            WindowEvent::CloseRequested { api, .. } => {
                api.prevent_close();
                let label = label.to_owned();
                self.attempt(None, async move |shell| shell.close(&label).await);
            }
            WindowEvent::Destroyed => drop(self.windows.panes.lock().remove(label)),
            WindowEvent::Focused(true) => drop(self.vitrine.reload_config()),
            _ => {}
        }
    }
}
