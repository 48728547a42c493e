//! How the app ends: when asked, on a signal, or after ten idle minutes.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::{OwnedRwLockReadGuard, RwLock};
use tokio::time::timeout;
use vitrine_core::Vitrine;

use crate::shell::Shell;

const IDLE: Duration = Duration::from_secs(10 * 60);
/// How long calls that are under way get to finish.
const GRACE: Duration = Duration::from_secs(10);

pub struct Lifetime {
    vitrine: Arc<Vitrine>,
    pub shell: OnceLock<Arc<Shell>>,
    /// Each call reads it, and the end writes it.
    door: Arc<RwLock<()>>,
}

impl Lifetime {
    pub fn begin(vitrine: Arc<Vitrine>) -> Arc<Self> {
        let lifetime = Arc::new(Self { vitrine, shell: OnceLock::new(), door: Arc::default() });
        let watched = lifetime.clone();
        tokio::spawn(async move {
            tokio::select! {
                () = watched.vitrine.activity.lull(IDLE) => {}
                () = told_to_end() => {}
            }
            watched.end();
        });
        lifetime
    }

    /// `None` once the app is on its way out.
    pub fn admit(&self) -> Option<OwnedRwLockReadGuard<()>> {
        self.door.clone().try_read_owned().ok()
    }

    pub fn end(self: &Arc<Self>) {
        let lifetime = self.clone();
        tokio::spawn(async move {
            lifetime.vitrine.activity.wind_down();
            let _closed = timeout(GRACE, lifetime.door.write()).await;
            if let Some(shell) = lifetime.shell.get() {
                shell.wind_down().await;
            }
            let _ = timeout(GRACE, lifetime.vitrine.store.close()).await;
            lifetime.vitrine.home.withdraw();
            match lifetime.shell.get() {
                Some(shell) => shell.app.exit(0),
                None => std::process::exit(0),
            }
            // The door stays closed until the process has gone.
            std::future::pending::<()>().await;
        });
    }
}

async fn told_to_end() {
    #[cfg(unix)]
    if let Ok(mut terminate) =
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())
    {
        tokio::select! {
            _ = terminate.recv() => return,
            _ = tokio::signal::ctrl_c() => return,
        }
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
