//! Tells a page that hangs from one that is short of processor time.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::timeout;

use crate::limits;

/// The processor time that each web process's main thread has had, by process id.
pub struct Effort(pub BTreeMap<u32, Duration>);

impl Effort {
    /// What the busiest one has added. A sum would hold one page's work against another.
    pub fn since(&self, before: &Self) -> Duration {
        let added = |(id, now): (&u32, &Duration)| {
            now.saturating_sub(before.0.get(id).copied().unwrap_or_default())
        };
        self.0.iter().map(added).max().unwrap_or_default()
    }
}

/// Whether a page answers a ping before it counts as hung. On a machine that is short of
/// processors, the page is waited for until it has had some of their time.
pub async fn answers_in_time(ping: impl Future, effort: impl Fn() -> Option<Effort>) -> bool {
    const SLICE: Duration = Duration::from_millis(500);
    let mut ping = std::pin::pin!(ping);
    let (mut waited, mut before) = (Duration::ZERO, None);
    while timeout(SLICE, &mut ping).await.is_err() {
        waited += SLICE;
        before = before.or_else(&effort);
        let starved = || {
            effort()
                .zip(before.as_ref())
                .is_some_and(|(now, before)| now.since(before) < limits::HANG * 5 / 8)
        };
        if waited >= 4 * limits::HANG || (waited >= limits::HANG && !starved()) {
            return false;
        }
    }
    true
}
