//! What differs between platforms: the stage, and the things about windows that Tauri leaves out.
//! Each back end gives the same names.

mod bare;
#[cfg(not(target_os = "linux"))]
mod parked;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

#[cfg(not(target_os = "linux"))]
pub use parked::stage;
pub use system::*;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tauri::WebviewWindow;
use tokio::sync::Notify;

#[cfg(not(target_os = "linux"))]
pub fn inner_size(window: &WebviewWindow) -> Option<tauri::LogicalSize<f64>> {
    Some(window.inner_size().ok()?.to_logical(window.scale_factor().ok()?))
}

/// The signs of life of a window's web process. A back end adds `ping` and `restart`.
pub struct Pulse {
    window: WebviewWindow,
    /// A page's `alert` stops its process until the person answers.
    asking: Arc<AtomicBool>,
    crash: Arc<Notify>,
}

impl Pulse {
    fn of(window: &WebviewWindow) -> Self {
        Self { window: window.clone(), asking: Arc::default(), crash: Arc::default() }
    }

    pub fn is_asking(&self) -> bool {
        self.asking.load(Ordering::SeqCst)
    }

    pub async fn crashed(&self) {
        self.crash.notified().await;
    }
}
