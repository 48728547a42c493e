//! WebKitGTK.

mod capture;
mod offscreen;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use async_trait::async_trait;
use gtk::glib;
use gtk::prelude::*;
use tauri::WebviewWindow;
use tokio::sync::oneshot;
use vitrine_core::stage::{Mishap, Paper, Picture, Size, Stage};
use vitrine_core::{Vitrine, failed};
use webkit2gtk::{PermissionRequestExt, PointerLockPermissionRequest, SettingsExt, WebViewExt};

use crate::shell::Shell;
use offscreen::Offscreen;

/// Call it before any thread starts.
#[allow(unsafe_code)]
pub fn prepare_process() {
    // With no GPU, WebKit's DMA-BUF renderer doubles a window's memory and opening time; with
    // NVIDIA's driver it leaves windows blank. Everywhere else it is the faster one.
    const RENDERER: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    let unhelpful = !Path::new("/dev/dri").exists() || Path::new("/proc/driver/nvidia").exists();
    if unhelpful && std::env::var_os(RENDERER).is_none() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var(RENDERER, "1") };
    }
}

/// Tauri would panic where this says no.
pub fn connect_display() -> bool {
    glib::set_prgname(Some("vitrine"));
    gtk::init().is_ok()
}

/// Shows a new window. Unless `focused`, whoever is typing goes on typing.
pub fn present(window: &WebviewWindow, focused: bool) -> tauri::Result<()> {
    window.with_webview(move |webview| {
        let webview = webview.inner();
        if let Some(settings) = WebViewExt::settings(&webview) {
            settings.set_enable_page_cache(false);
        }
        // A page may lock the pointer, which Escape undoes. It gets no camera and no location.
        webview.connect_permission_request(|_, request| {
            if request.is::<PointerLockPermissionRequest>() {
                request.allow()
            } else {
                request.deny()
            }
            true
        });
        if let Some(window) = webview.toplevel().and_downcast::<gtk::Window>() {
            window.set_focus_on_map(focused);
            window.set_focus(Some(&webview));
        }
    })?;
    window.show()
}

pub fn open(shell: &Shell) -> Arc<dyn Stage> {
    Arc::new(GtkStage { vitrine: shell.vitrine.clone(), proxy_port: shell.proxy_port })
}

struct GtkStage {
    vitrine: Arc<Vitrine>,
    proxy_port: u16,
}

/// GTK's objects may be touched on its own thread alone.
async fn on_main<T: Send + 'static>(
    work: impl AsyncFnOnce() -> Result<T, Mishap> + Send + 'static,
) -> Result<T, Mishap> {
    let (answer, answered) = oneshot::channel();
    glib::MainContext::default().invoke(move || {
        glib::spawn_future_local(async move { drop(answer.send(work().await)) });
    });
    answered.await.map_err(|_| failed!("the app is ending"))?
}

impl GtkStage {
    async fn with<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(Rc<Offscreen>) -> Result<T, Mishap> + Send + 'static,
    ) -> Result<T, Mishap> {
        let (vitrine, proxy_port) = (self.vitrine.clone(), self.proxy_port);
        on_main(async move || work(Offscreen::get(vitrine, proxy_port)?).await).await
    }
}

#[async_trait]
impl Stage for GtkStage {
    async fn load(&self, url: &str, viewport: Size) -> Result<(), Mishap> {
        let url = url.to_owned();
        self.with(async move |stage| stage.load(&url, viewport).await).await
    }

    async fn call(&self, body: &str) -> Result<String, Mishap> {
        let body = body.to_owned();
        self.with(async move |stage| stage.call(&body).await).await
    }

    async fn resize(&self, viewport: Size) -> Result<(), Mishap> {
        self.with(async move |stage| {
            stage.resize(viewport).await;
            Ok(())
        })
        .await
    }

    async fn snapshot(&self, size: Size) -> Result<Picture, Mishap> {
        let pixels = self
            .with(async move |stage| stage.unless_gone(capture::snapshot(&stage.view, size)).await)
            .await?;
        Ok(Picture { size, xrgb: pixels })
    }

    async fn paper(&self) -> Result<Paper, Mishap> {
        on_main(async || Ok(capture::usual_paper())).await
    }

    async fn print(&self, paper: Paper) -> Result<Vec<u8>, Mishap> {
        self.with(async move |stage| stage.unless_gone(capture::print(&stage.view, paper)).await)
            .await
    }

    async fn terminate(&self) {
        let _ = on_main(async || {
            Offscreen::discard();
            Ok(())
        })
        .await;
    }
}
