//! Owns the two stages. Everything runs on the main one, except that a check takes the spare one
//! rather than wait for an export. The spare has a process only around the time of exports.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::{Mutex, OwnedMutexGuard, watch};
use tokio::time::timeout;
use vitrine_pages::frame::{Mode, Showing};

use super::Stage;

/// The spare is started once an export has run for this long. A shorter one is soon waited for.
const SHORT_EXPORT: Duration = Duration::from_millis(150);
/// The spare is ended once there has been no export for this long.
const IDLE: Duration = Duration::from_secs(30);
const UNLOAD_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StageRole {
    Main,
    Spare,
}

struct Slot {
    stage: Arc<dyn Stage>,
    turn: Arc<Mutex<()>>,
    present: parking_lot::Mutex<Weak<Showing>>,
}

pub(super) struct Stages {
    slots: [Slot; 2],
    /// Checks run one at a time, so that none needs the spare because of another.
    checking: Arc<Mutex<()>>,
    is_exporting: watch::Sender<bool>,
}

/// A turn is the sole use of one stage, until it is dropped.
pub(super) struct Turn {
    pub stage: Arc<dyn Stage>,
    locks: Vec<OwnedMutexGuard<()>>,
    is_exporting: Option<watch::Sender<bool>>,
}

impl Stages {
    pub fn start(make: impl Fn(StageRole) -> Arc<dyn Stage>) -> Self {
        let slots = [StageRole::Main, StageRole::Spare].map(|role| Slot {
            stage: make(role),
            turn: Arc::default(),
            present: Default::default(),
        });
        let (is_exporting, exports) = watch::channel(false);
        let Slot { stage, turn, .. } = &slots[StageRole::Spare as usize];
        tokio::spawn(keep_spare(stage.clone(), turn.clone(), exports));
        Self { slots, checking: Arc::default(), is_exporting }
    }

    pub fn main(&self) -> &dyn Stage {
        &*self.slots[StageRole::Main as usize].stage
    }

    pub fn showing_on(&self, role: StageRole) -> Option<Arc<Showing>> {
        self.slots[role as usize].present.lock().upgrade()
    }

    pub async fn turn_for(&self, showing: &Arc<Showing>) -> Turn {
        let [main, spare] = &self.slots;
        let is_check = showing.mode == Mode::Check;
        let mut locks = Vec::new();
        if is_check {
            locks.push(self.checking.clone().lock_owned().await);
        }
        let (slot, lock) = tokio::select! {
            biased;
            lock = main.turn.clone().lock_owned() => (main, lock),
            lock = spare.turn.clone().lock_owned(), if is_check => (spare, lock),
        };
        // The stage is released first, so that the next check finds it free.
        locks.insert(0, lock);
        *slot.present.lock() = Arc::downgrade(showing);
        let is_exporting = (!is_check).then(|| self.is_exporting.clone());
        is_exporting.as_ref().map(|flag| flag.send_replace(true));
        Turn { stage: slot.stage.clone(), locks, is_exporting }
    }
}

/// The page is unloaded in the background, so only the next turn waits for that. A page that does
/// not unload in time has its process ended.
impl Drop for Turn {
    fn drop(&mut self) {
        self.is_exporting.as_ref().map(|flag| flag.send_replace(false));
        let (stage, locks) = (self.stage.clone(), std::mem::take(&mut self.locks));
        tokio::spawn(async move {
            let unloaded = timeout(UNLOAD_TIME, stage.unload()).await;
            if !matches!(unloaded, Ok(Ok(()))) {
                stage.terminate().await;
            }
            drop(locks);
        });
    }
}

/// Starts and ends the spare's process. While it has none, its turn is held here.
async fn keep_spare(
    stage: Arc<dyn Stage>,
    turn: Arc<Mutex<()>>,
    mut is_exporting: watch::Receiver<bool>,
) -> Option<()> {
    let mut withheld = turn.lock().await;
    loop {
        stays(&mut is_exporting, true, SHORT_EXPORT).await?;
        // If this fails, the check that takes the spare tries again, and reports the cause.
        let _ = timeout(IDLE, stage.unload()).await;
        drop(withheld);
        stays(&mut is_exporting, false, IDLE).await?;
        withheld = turn.lock().await;
        stage.terminate().await;
    }
}

/// Waits until a flag has had `value` for a whole `span`. It gives `None` once the flag is gone.
async fn stays(flag: &mut watch::Receiver<bool>, value: bool, span: Duration) -> Option<()> {
    loop {
        flag.wait_for(|now| *now == value).await.ok()?;
        let Ok(changed) = timeout(span, flag.changed()).await else { return Some(()) };
        changed.ok()?;
    }
}
