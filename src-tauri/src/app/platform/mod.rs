//! Holds what differs between platforms: the stage, and the window operations that Tauri lacks.
//! Each back end exports the same names.

#[cfg(not(target_os = "linux"))]
pub mod clipboard;
#[cfg(not(target_os = "linux"))]
mod parked_stage;
mod stage_webview;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde_json::json;
use tauri::WebviewWindow;
use tokio::sync::Notify;
use vitrine_model::{Error, failed};

#[cfg(not(target_os = "linux"))]
pub use parked_stage::stage;
pub use stage_webview::StageSetup;
pub use system::*;
#[cfg(not(target_os = "linux"))]
pub use vitrine_system::proxy::from_system_settings as desktop_proxy;

#[cfg(not(target_os = "linux"))]
pub fn inner_size(window: &WebviewWindow) -> Option<tauri::LogicalSize<f64>> {
    Some(window.inner_size().ok()?.to_logical(window.scale_factor().ok()?))
}

/// Gives how many units of a drag's position make a CSS pixel. WebView2 reports device pixels.
#[cfg(not(target_os = "linux"))]
pub fn drag_scale(window: &WebviewWindow) -> f64 {
    window.scale_factor().ok().filter(|_| cfg!(windows)).unwrap_or(1.0)
}

#[cfg(not(target_os = "linux"))]
pub fn has_xwayland() -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
pub async fn position_now(window: &WebviewWindow) -> Option<(f64, f64)> {
    Some(window.outer_position().ok()?.to_logical::<f64>(window.scale_factor().ok()?).into())
}

/// Only Linux draws an outline on the desktop. Elsewhere the window that would be joined shows it.
#[cfg(not(target_os = "linux"))]
pub fn show_outline(
    _app: &tauri::AppHandle,
    _frame: Option<vitrine_core::placement::layout::Frame>,
) {
}

/// Asks whether to stop a busy page. The dialog cannot be closed from here, so it stays if the page
/// recovers, and its answer is then ignored.
#[cfg(not(target_os = "linux"))]
pub async fn ask_about_busy_page(window: &WebviewWindow) -> vitrine_core::stage::BusyChoice {
    use vitrine_core::stage::BusyChoice::{Stop, Wait};
    let (app, text) = (tauri::Manager::app_handle(window), "This page is not answering.");
    let asked =
        crate::dialogs::confirm(app, Some(window.clone()), "Vitrine", text, ["Stop", "Wait"]);
    if asked.await { Stop } else { Wait }
}

/// Gives the identifier in `tauri.conf.json`, if an installer has made it known to the system.
#[cfg(not(target_os = "linux"))]
fn installed_identifier() -> Option<&'static str> {
    let program = std::env::current_exe().ok()?;
    vitrine_system::installation::is_installed(&program).then_some(env!("VITRINE_IDENTIFIER"))
}

/// This tracks the state of a window's web process. Each back end adds `ping` and `restart`.
pub struct WebProcess {
    window: WebviewWindow,
    /// This is set while a page's dialog is open, which stops its process until the person answers.
    asking: Arc<AtomicBool>,
    crash: Arc<Notify>,
}

impl WebProcess {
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

/// Calls `hear` in `ui/app/platform/tauri.ts`, which says why this is not a Tauri event.
pub fn tell(window: &WebviewWindow, name: &str, news: &impl Serialize) {
    let arguments = json!([name, json!(news).to_string()]);
    let _ = window.eval(format!("window.hear?.(...{arguments})"));
}

/// Wraps an error of the window system, which can only be reported.
pub fn window_error(error: impl std::fmt::Display) -> Error {
    failed!("the window system refused: {error}")
}
