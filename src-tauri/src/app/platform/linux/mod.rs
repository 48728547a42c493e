//! Implements the platform back end for Linux, on WebKitGTK.

mod busy_notice;
mod capture;
pub mod clipboard;
mod offscreen;
mod outline;
mod processes;
mod window;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use async_trait::async_trait;
use gtk::glib;
use gtk::prelude::*;
use tokio::sync::oneshot;
use url::Url;
use vitrine_core::stage::{CpuTime, Paper, Picture, Size, Stage, StageError};
use vitrine_model::failed;

use super::StageSetup;
use offscreen::Offscreen;

pub use busy_notice::ask_about_busy_page;
pub use outline::show_outline;
pub use processes::cpu_time;
pub use window::{attach, bring_forward, edit, inner_size, is_button_held, position_now, present};

/// Sets WebKit's environment variables. Call it before any thread starts.
#[allow(unsafe_code)]
pub fn prepare_process() {
    let set = |name: &str, value: &str| {
        if std::env::var_os(name).is_none() {
            // SAFETY: there is no other thread yet to read the environment.
            unsafe { std::env::set_var(name, value) };
        }
    };
    // With no GPU, WebKit's DMA-BUF renderer doubles a window's memory and opening time; with
    // NVIDIA's driver it leaves windows blank. Everywhere else it is the faster one.
    if !Path::new("/dev/dri").exists() || Path::new("/proc/driver/nvidia").exists() {
        set("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
    }
    // The monitor has each web process add up its memory map twice a minute, which would be nine
    // tenths of an idle app's work. It only drops caches; `processes` enforces the memory limit.
    set("WEBKIT_DISABLE_MEMORY_PRESSURE_MONITOR", "1");
    // JavaScriptCore would compile code that runs only while a window starts, at a cost of 3 MiB in
    // each. These wait twenty times as long, which a busy loop reaches within moments.
    set("JSC_thresholdForJITAfterWarmUp", "10000");
    set("JSC_thresholdForOptimizeAfterWarmUp", "20000");
    set("JSC_thresholdForOptimizeAfterLongWarmUp", "20000");
}

pub fn prepare_app(
    builder: tauri::Builder<tauri::Wry>,
    _in_front: bool,
) -> tauri::Builder<tauri::Wry> {
    builder
}

pub fn set_notification_sender(_notification: &mut notify_rust::Notification) {}

/// Asks GIO for the proxy in GNOME's or KDE's settings.
pub fn desktop_proxy(url: &Url) -> Option<Url> {
    let proxies =
        gtk::gio::ProxyResolver::default().lookup(url.as_str(), gtk::gio::Cancellable::NONE);
    proxies.ok()?.first()?.parse().ok().filter(|proxy: &Url| proxy.scheme() != "direct")
}

/// Says whether this is a Wayland desktop that also has an X server which GTK may use.
pub fn has_xwayland() -> bool {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    variable("WAYLAND_DISPLAY").is_some()
        && variable("DISPLAY").is_some()
        && variable("GDK_BACKEND").is_none()
}

/// Connects GTK to the display, and says whether that worked. Tauri would panic on a failure.
pub fn connect_display(wants_xwayland: bool) -> bool {
    glib::set_prgname(Some("vitrine"));
    if wants_xwayland && has_xwayland() {
        gtk::gdk::set_allowed_backends("x11,wayland");
    }
    let connected = gtk::init().is_ok();
    let on_x11 = connected
        && gtk::gdk::Display::default()
            .is_some_and(|display| display.type_().name().contains("X11"));
    ON_X11.store(on_x11, Ordering::Relaxed);
    connected
}

static ON_X11: AtomicBool = AtomicBool::new(false);

/// Says whether the app can position its windows. Wayland ignores the positions that it asks for.
pub fn places_windows() -> bool {
    ON_X11.load(Ordering::Relaxed)
}

/// Gives how many units of a drag's position make a CSS pixel. Call it on GTK's thread.
pub fn drag_scale(_window: &tauri::WebviewWindow) -> f64 {
    offscreen::text_scaling()
}

/// Says whether some program opens `vitrine://` links.
pub fn has_link_handler() -> bool {
    gtk::gio::AppInfo::default_for_uri_scheme(vitrine_model::LINK_SCHEME).is_some()
}

pub fn stage(_app: &tauri::AppHandle, setup: StageSetup) -> Arc<dyn Stage> {
    Arc::new(GtkStage { setup, density: AtomicU32::new(1) })
}

struct GtkStage {
    setup: StageSetup,
    /// This is the screen's scale factor, as it was when the page was loaded.
    density: AtomicU32,
}

/// Runs `work` on GTK's thread, which alone may touch GTK's objects.
async fn on_main<T: Send + 'static>(
    work: impl AsyncFnOnce() -> Result<T, StageError> + Send + 'static,
) -> Result<T, StageError> {
    let (answer, answered) = oneshot::channel();
    glib::MainContext::default().invoke(move || {
        glib::spawn_future_local(async move { drop(answer.send(work().await)) });
    });
    answered.await.map_err(|_| failed!("the app is ending"))?
}

impl GtkStage {
    async fn with<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(Rc<Offscreen>) -> Result<T, StageError> + Send + 'static,
    ) -> Result<T, StageError> {
        let setup = self.setup.clone();
        on_main(async move || work(Offscreen::get(setup)?).await).await
    }
}

#[async_trait]
impl Stage for GtkStage {
    async fn load(&self, url: &str, viewport: Size, scale: u32) -> Result<(), StageError> {
        let url = url.to_owned();
        let loaded = self.with(async move |stage| {
            stage.load(&url, viewport, scale).await.map(|()| stage.density())
        });
        self.density.store(loaded.await?, Ordering::Relaxed);
        Ok(())
    }

    async fn unload(&self) -> Result<(), StageError> {
        self.with(async |stage| stage.unload().await).await
    }

    async fn call(&self, body: &str) -> Result<String, StageError> {
        let body = body.to_owned();
        processes::with_memory_limit(self.with(async move |stage| stage.call(&body).await)).await
    }

    async fn resize(&self, viewport: Size) -> Result<(), StageError> {
        self.with(async move |stage| {
            stage.resize(viewport).await;
            Ok(())
        })
        .await
    }

    async fn pause_painting(&self, is_paused: bool) -> Result<(), StageError> {
        self.with(async move |stage| {
            stage.pause_painting(is_paused);
            Ok(())
        })
        .await
    }

    /// On a denser screen than this, the longest snapshot would have more rows than WebKit can
    /// draw.
    fn draws_past_viewport(&self) -> bool {
        self.density.load(Ordering::Relaxed) <= 2
    }

    async fn snapshot(&self, size: Size) -> Result<Picture, StageError> {
        self.with(async move |stage| stage.snapshot(size).await).await
    }

    async fn paper(&self) -> Result<Paper, StageError> {
        on_main(async || Ok(capture::usual_paper())).await
    }

    async fn print(&self, paper: Paper) -> Result<Vec<u8>, StageError> {
        let folder = self.setup.vitrine.home.temporary_folder()?;
        let path = folder.path().join("page.pdf");
        self.with(async move |stage| {
            stage.unless_gone(capture::print(&stage.view, paper, &path)).await
        })
        .await
    }

    fn repeats_fonts_for_colours(&self) -> bool {
        true
    }

    fn cpu_time(&self) -> Option<CpuTime> {
        cpu_time()
    }

    async fn terminate(&self) {
        let role = self.setup.role;
        let _ = on_main(async move || {
            Offscreen::discard(role);
            Ok(())
        })
        .await;
    }
}
