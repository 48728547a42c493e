//! Keeps the windows current with the feed of changes.

use std::sync::Arc;

use tauri::Theme;
use tokio::sync::mpsc::UnboundedReceiver;
use vitrine_core::feed::Change;
use vitrine_core::placement::Role;
use vitrine_core::viewers::Step;
use vitrine_model::config;

use super::{OpenWindow, Windows};
use crate::platform::tell;

impl Windows {
    /// Gives the theme in the settings, or `None` to follow the system.
    pub fn theme(&self) -> Option<Theme> {
        match self.vitrine.settings.config().appearance.theme {
            config::Theme::Auto => None,
            config::Theme::Light => Some(Theme::Light),
            config::Theme::Dark => Some(Theme::Dark),
        }
    }

    pub async fn follow_feed(self: Arc<Self>, mut changes: UnboundedReceiver<Change>) {
        let mut theme = self.theme();
        while let Some(change) = changes.recv().await {
            self.update_panes(&change);
            self.tell_windows(&change);
            match change {
                Change::Setup if theme != self.theme() => {
                    theme = self.theme();
                    self.app.set_theme(theme);
                }
                Change::Chat { chat } => {
                    self.open
                        .showing_chat(Some(&chat.id))
                        .inspect(|open_window| self.show_chat_in(&open_window.label, &chat));
                }
                Change::PairingRequest => self.attempt(None, async |windows| {
                    windows.open_single(Role::Settings, None).await.map(drop)
                }),
                Change::Published { artifact, chat, open } => {
                    self.attempt(None, async move |windows| {
                        windows.present(&artifact, chat.as_ref(), open.is_some()).await
                    });
                }
                _ => {}
            }
        }
    }

    fn update_panes(self: &Arc<Self>, change: &Change) {
        for OpenWindow { label, panes, .. } in self.open.all() {
            for pane in panes {
                if let Some(signal) = pane.signal_for(change) {
                    self.signal(&label, signal);
                } else if pane.depends_on(change) {
                    let label = label.clone();
                    self.attempt(None, async move |windows| {
                        windows.step(&label, &pane, Step::Stay).await
                    });
                }
            }
        }
    }

    /// Sends a change to the windows that need it. A viewer shares its process with a page, so it
    /// is told nothing of chats.
    fn tell_windows(&self, change: &Change) {
        for open_window in self.open.all() {
            let told = match change {
                _ if !change.is_for_windows() => false,
                Change::Setup | Change::Access => true,
                Change::Review { artifact } => {
                    open_window.role == Role::Chat
                        || open_window.panes.iter().any(|pane| pane.artifact == *artifact)
                }
                Change::Message { .. }
                | Change::Appended { .. }
                | Change::Removed { .. }
                | Change::Preview { .. }
                | Change::Transcript { .. } => open_window.role == Role::Chat,
                _ => open_window.role != Role::Viewer,
            };
            if told {
                let _ =
                    self.window(&open_window.label).map(|window| tell(&window, "change", change));
            }
        }
    }

    /// Tells every window when changes begin or cease to wait for the disk.
    pub async fn report_unsaved(self: Arc<Self>) {
        let mut unsaved = self.vitrine.storage.unsaved();
        while unsaved.changed().await.is_ok() {
            let cause = unsaved.borrow_and_update().clone();
            for open_window in self.open.all() {
                let _ =
                    self.window(&open_window.label).map(|window| tell(&window, "unsaved", &cause));
            }
        }
    }
}
