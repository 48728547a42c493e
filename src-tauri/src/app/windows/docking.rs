//! Viewers that are tied to a chat window, and move with it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tauri::LogicalPosition;
use vitrine_core::Result;
use vitrine_core::layout::{self, Frame, Side, VIEWER};
use vitrine_core::view::Step;

use super::{Pane, Role, geometry};
use crate::platform;
use crate::shell::Shell;

/// A window that has been still this long, with no button held, has been put down.
const REST: Duration = Duration::from_millis(150);
/// For this long after the app places a window, its moves are the echo of that.
const ECHO: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Tie {
    /// The chat window's label.
    pub chat: String,
    pub side: Side,
    /// From the top of that edge to the viewer's top left corner.
    pub offset: (f64, f64),
}

/// A free place along a chat window's edge.
pub(super) struct Berth {
    /// As a new window is given it.
    pub frame: Frame,
    chat: String,
    side: Side,
}

impl Shell {
    fn frame_of(&self, label: &str) -> Option<Frame> {
        geometry::outer(&self.window(label).ok()?)
    }

    pub(super) fn place(&self, label: &str, frame: Frame) {
        self.windows.change(label, |pane| pane.placed = Instant::now());
        let _ = self.window(label).map(|window| geometry::put(&window, frame));
    }

    /// Top to bottom.
    fn tied_to(&self, chat: &str, side: Option<Side>) -> Vec<(Pane, Tie)> {
        let mut tied: Vec<_> = self
            .windows
            .all()
            .into_iter()
            .filter_map(|pane| Some((pane.clone(), pane.tie?)))
            .collect();
        tied.retain(|(_, tie)| tie.chat == chat && side.is_none_or(|side| side == tie.side));
        tied.sort_by(|(_, a), (_, b)| a.offset.1.total_cmp(&b.offset.1));
        tied
    }

    /// The frames of an edge's viewers, with one more that is now at `newcomer`, by label.
    fn column(
        &self,
        chat: &str,
        side: Side,
        newcomer: (&str, Frame),
        at_end: bool,
    ) -> Option<Vec<(String, Frame)>> {
        let window = self.window(chat).ok()?;
        let others =
            self.tied_to(chat, Some(side)).into_iter().filter(|(pane, _)| pane.label != newcomer.0);
        let mut column: Vec<_> = others
            .filter_map(|(pane, _)| Some((pane.label.clone(), self.frame_of(&pane.label)?)))
            .collect();
        let at = if at_end {
            column.len()
        } else {
            column.partition_point(|(_, frame)| frame.y <= newcomer.1.y)
        };
        column.insert(at, (newcomer.0.to_owned(), newcomer.1));
        let (labels, frames): (Vec<_>, Vec<_>) = column.into_iter().unzip();
        Some(
            labels
                .into_iter()
                .zip(layout::stack(
                    self.screen_of(&window),
                    geometry::outer(&window)?,
                    side,
                    &frames,
                ))
                .collect(),
        )
    }

    fn new_viewer_at(chat: Frame) -> Frame {
        Frame { width: VIEWER.0, ..chat }
    }

    pub(super) fn berth(&self, chat: &str) -> Option<Berth> {
        let window = self.window(chat).ok().filter(|_| self.places_windows())?;
        let home = geometry::outer(&window)?;
        let side = layout::side_with_room(self.screen_of(&window), home, |side| {
            self.tied_to(chat, Some(side)).len()
        })?;
        let (_, frame) = self.column(chat, side, ("", Self::new_viewer_at(home)), true)?.pop()?;
        Some(Berth { frame: geometry::inside(frame, &window), chat: chat.to_owned(), side })
    }

    pub(super) async fn moor(
        self: &Arc<Self>,
        label: &str,
        Berth { chat, side, .. }: Berth,
    ) -> Result<()> {
        let Some(home) = self.frame_of(&chat) else { return Ok(()) };
        self.dock(label, &chat, side, Self::new_viewer_at(home), true).await
    }

    async fn dock(
        self: &Arc<Self>,
        label: &str,
        chat: &str,
        side: Side,
        frame: Frame,
        at_end: bool,
    ) -> Result<()> {
        let (window, Some(home)) = (self.window(chat)?, self.frame_of(chat)) else { return Ok(()) };
        for (viewer, frame) in self.column(chat, side, (label, frame), at_end).unwrap_or_default() {
            self.place(&viewer, geometry::inside(frame, &window));
            self.tie(
                &viewer,
                Tie {
                    chat: chat.to_owned(),
                    side,
                    offset: (frame.x - side.edge(home), frame.y - home.y),
                },
            )
            .await?;
        }
        Ok(())
    }

    pub(super) async fn tie(self: &Arc<Self>, label: &str, tie: Tie) -> Result<()> {
        platform::attach(&self.window(label)?, Some(self.window(&tie.chat)?));
        self.set_tie(label, Some(tie)).await
    }

    pub(super) async fn untie(self: &Arc<Self>, label: &str) -> Result<()> {
        platform::attach(&self.window(label)?, None);
        self.set_tie(label, None).await
    }

    async fn set_tie(self: &Arc<Self>, label: &str, tie: Option<Tie>) -> Result<()> {
        let tied = tie.is_some();
        self.windows.change(label, |pane| pane.tie = tie);
        self.remember_windows();
        match self.windows.get(label)?.viewed() {
            Some(seat) => self.step(label, seat, Step::Tie(tied)).await,
            None => Ok(()),
        }
    }

    pub(super) async fn release_tied(self: &Arc<Self>, chat: &str) {
        for (pane, _) in self.tied_to(chat, None) {
            let _ = self.untie(&pane.label).await;
        }
    }

    pub(super) fn on_moved(self: &Arc<Self>, label: &str) {
        self.remember_windows();
        let now = Instant::now();
        match self.windows.change(label, |pane| (pane.moved = now, pane.role).1) {
            Some(Role::Chat) => self.pull_along(label),
            Some(Role::Viewer) if self.places_windows() => {
                let label = label.to_owned();
                self.attempt(None, async move |shell| shell.when_put_down(&label, now).await);
            }
            _ => {}
        }
    }

    fn pull_along(&self, chat: &str) {
        let Some(home) = self.frame_of(chat) else { return };
        for (pane, Tie { side, offset, .. }) in self.tied_to(chat, None) {
            self.windows.change(&pane.label, |pane| pane.placed = Instant::now());
            let position = LogicalPosition::new(side.edge(home) + offset.0, home.y + offset.1);
            let _ = self.window(&pane.label).map(|window| window.set_position(position));
        }
    }

    /// Ties a viewer that the person has dropped at a chat's edge, and frees one dropped elsewhere.
    async fn when_put_down(self: &Arc<Self>, label: &str, moved: Instant) -> Result<()> {
        let mut dragged = false;
        let pane = loop {
            tokio::time::sleep(REST).await;
            let Some(pane) = self.windows.get(label).ok().filter(|pane| pane.moved == moved) else {
                return Ok(());
            };
            if !platform::is_button_held().await {
                break pane;
            }
            dragged = true;
        };
        let window = self.window(label)?;
        let is_free = !(window.is_minimized().unwrap_or_default()
            || window.is_maximized().unwrap_or_default()
            || window.is_fullscreen().unwrap_or_default());
        let Some(frame) = geometry::outer(&window).filter(|_| is_free) else { return Ok(()) };
        let stayed =
            pane.tie.as_ref().and_then(|tie| Some((tie, self.frame_of(&tie.chat)?))).is_some_and(
                |(tie, home)| {
                    (tie.side.edge(home) + tie.offset.0 - frame.x).abs() < 4.0
                        && (home.y + tie.offset.1 - frame.y).abs() < 4.0
                },
            );
        if stayed || (!dragged && moved.saturating_duration_since(pane.placed) < ECHO) {
            return Ok(());
        }
        let is_shown = |chat: &Pane| {
            self.window(&chat.label).is_ok_and(|window| !window.is_minimized().unwrap_or_default())
        };
        let mut chats =
            self.windows.all().into_iter().filter(|chat| chat.role == Role::Chat && is_shown(chat));
        let Some((chat, side)) = chats.find_map(|chat| {
            Some((chat.clone(), layout::snapping_side(self.frame_of(&chat.label)?, frame)?))
        }) else {
            return if pane.tie.is_some() { self.untie(label).await } else { Ok(()) };
        };
        self.dock(label, &chat.label, side, frame, false).await?;
        let is_new_home = pane.tie.as_ref().is_none_or(|tie| tie.chat != chat.label);
        match pane.viewed().zip(chat.chat.as_ref()).filter(|_| is_new_home) {
            Some((seat, chat)) => self.vitrine.offer(&seat.artifact, chat).await,
            None => Ok(()),
        }
    }
}
