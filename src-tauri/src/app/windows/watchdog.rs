//! A page shares its process with the window that holds it, so one that hangs is ended with that
//! process, and the window loads again without it.

use std::sync::Arc;
use std::time::Duration;

use vitrine_core::Result;
use vitrine_core::stage::answers_in_time;
use vitrine_core::view::{Screen, Step};

use super::Role;
use crate::platform::{self, Pulse};
use crate::shell::Shell;

const EVERY: Duration = Duration::from_secs(2);
/// Less processor time than this between two looks is no endless loop.
const STILL: Duration = Duration::from_millis(50);
/// A page can also be stuck in a request, which takes no processor time.
const SKIPPED_ROUNDS: u32 = 15;

impl Shell {
    /// Has every window pinged, but only now and then while all are still: a ping wakes a process.
    pub async fn keep_watch(self: Arc<Self>) {
        let mut before = platform::effort();
        for round in (0..=SKIPPED_ROUNDS).cycle() {
            tokio::time::sleep(EVERY).await;
            let now = platform::effort();
            let still =
                now.as_ref().zip(before).is_some_and(|(now, before)| now.since(&before) < STILL);
            if !still || round == SKIPPED_ROUNDS {
                self.windows.rounds.notify_waiters();
            }
            before = now;
        }
    }

    pub(super) async fn watch(self: Arc<Self>, label: String, pulse: Pulse) {
        loop {
            let crashed = tokio::select! {
                () = pulse.crashed() => true,
                () = self.windows.rounds.notified() => false,
            };
            let Ok(pane) = self.windows.get(&label) else { return };
            let hung = !crashed
                && !pane.seats.is_empty()
                && !answers_in_time(pulse.ping(), platform::effort).await
                && !pulse.is_asking();
            if (crashed || hung)
                && let Err(error) = self.revive(&label, &pulse).await
            {
                tracing::warn!("a window could not be brought back: {error}");
            }
        }
    }

    async fn revive(&self, label: &str, pulse: &Pulse) -> Result<()> {
        let pane = self.windows.get(label)?;
        // Which of a chat's pages it was cannot be told, so each that was running gets the note.
        for seat in
            pane.seats.iter().filter(|seat| matches!(seat.view().screen, Screen::Page { .. }))
        {
            self.vitrine.note_hang(&seat.artifact, seat.view().version).await?;
            seat.refresh(Step::Hang, |_| {}).await?;
        }
        if pane.role == Role::Chat {
            self.windows
                .change(label, |pane| pane.stopped = !std::mem::take(&mut pane.seats).is_empty());
        }
        pulse.restart();
        Ok(())
    }
}
