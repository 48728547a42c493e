//! Runs the stage's webview in an offscreen window. A hidden window would have no viewport, and
//! would never run an animation frame.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use gtk::glib;
use gtk::prelude::*;
use tokio::sync::broadcast;
use vitrine_core::stage::{Picture, Size, StageError, StageRole};
use vitrine_model::failed;
use webkit2gtk::{
    HardwareAccelerationPolicy, LoadEvent, PermissionRequestExt, SettingsExt, WebViewExt,
};
use wry::{WebViewBuilder, WebViewBuilderExtUnix, WebViewExtUnix};

use super::capture;
use crate::platform::stage_webview::{self, Event, Events, StageSetup};

thread_local! {
    static STAGES: RefCell<HashMap<StageRole, Rc<Offscreen>>> = RefCell::default();
}

pub struct Offscreen {
    pub view: webkit2gtk::WebView,
    window: gtk::OffscreenWindow,
    events: Events,
    scale: Cell<u32>,
    _owner: wry::WebView,
}

/// Gives the desktop's text scaling. WebKitGTK zooms every page by it, which would narrow the
/// viewport.
pub fn text_scaling() -> f64 {
    const USUAL_DPI: f64 = 96.0;
    /// WebKitGTK ignores a scaling that is this close to 1.
    const IGNORED: f64 = 0.02;
    let scaling = gtk::gdk::Screen::default().map(|screen| screen.resolution() / USUAL_DPI);
    scaling.filter(|scaling| *scaling > 0.0 && (scaling - 1.0).abs() > IGNORED).unwrap_or(1.0)
}

impl Offscreen {
    pub fn get(setup: StageSetup) -> Result<Rc<Self>, StageError> {
        let role = setup.role;
        let stage = STAGES.with_borrow(|stages| stages.get(&role).cloned());
        if let Some(stage) = stage.filter(|stage| stage.view.parent().is_some()) {
            return Ok(stage);
        }
        Self::discard(role);
        let stage = Rc::new(
            Self::build(setup).map_err(|error| failed!("the stage cannot be set up: {error}"))?,
        );
        STAGES.with_borrow_mut(|stages| stages.insert(role, stage.clone()));
        Ok(stage)
    }

    /// Ends the page's process, and whatever waits on it.
    pub fn discard(role: StageRole) {
        if let Some(stage) = STAGES.with_borrow_mut(|stages| stages.remove(&role)) {
            let _ = stage.events.send(Event::Gone);
            if stage.view.parent().is_some() {
                stage.view.terminate_web_process();
            }
            stage.window.close();
        }
    }

    fn build(setup: StageSetup) -> wry::Result<Self> {
        let window = gtk::OffscreenWindow::new();
        let owner = stage_webview::confined(WebViewBuilder::new(), setup).build_gtk(&window)?;
        let view = owner.webview();
        view.set_is_muted(true);
        if let Some(settings) = WebViewExt::settings(&view) {
            settings.set_enable_page_cache(false);
            settings.set_print_backgrounds(true);
            // A page that the GPU draws gets a frame only when its window is painted, and this one
            // never is.
            settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
        }
        view.connect_script_dialog(|_, _| true);
        view.connect_print(|_, _| true);
        view.connect_permission_request(|_, request| {
            request.deny();
            true
        });

        let events = broadcast::channel(16).0;
        let tell = |event| {
            let events = events.clone();
            move || drop(events.send(event))
        };
        let (committed, crashed, closed) =
            (tell(Event::Committed), tell(Event::Gone), tell(Event::Gone));
        view.connect_load_changed(move |_, event| {
            (event == LoadEvent::Committed).then(&committed).unwrap_or_default()
        });
        view.connect_web_process_terminated(move |_, _| crashed());
        view.connect_destroy(move |_| closed());
        window.show_all();
        // Snapshots come from the web process, so nothing need be drawn in this window.
        if let Some(surface) = window.window() {
            surface.freeze_updates();
        }
        Ok(Self { view, window, events, scale: Cell::new(1), _owner: owner })
    }

    /// Gives how many of the screen's pixels make one of GTK's.
    pub fn density(&self) -> u32 {
        self.view.scale_factor().max(1) as u32
    }

    /// Gives how many of GTK's pixels make a CSS pixel. A dense screen supplies some of the scale
    /// itself.
    fn zoom(&self) -> u32 {
        let (scale, density) = (self.scale.get(), self.density());
        if scale.is_multiple_of(density) { scale / density } else { scale }
    }

    /// Takes a snapshot of `size`, which is in CSS pixels.
    pub async fn snapshot(&self, size: Size) -> Result<Picture, StageError> {
        let (scale, zoom) = (self.scale.get(), self.zoom());
        let is_visible = (size.height * zoom) as i32 <= self.view.allocated_height();
        let shrink = f64::from(scale) / f64::from(zoom * self.density());
        self.unless_gone(capture::snapshot(&self.view, size.times(scale), is_visible, shrink)).await
    }

    pub async fn resize(&self, viewport: Size) {
        let viewport = viewport.times(self.zoom());
        let (width, height) = (viewport.width as i32, viewport.height as i32);
        self.view.set_size_request(width, height);
        while self.view.parent().is_some()
            && (self.view.allocated_width(), self.view.allocated_height()) != (width, height)
        {
            self.window.check_resize();
            glib::timeout_future(Duration::from_millis(1)).await;
        }
    }

    pub async fn load(&self, url: &str, viewport: Size, scale: u32) -> Result<(), StageError> {
        self.set_viewport(viewport, scale).await;
        self.navigate(url).await
    }

    /// The page goes before the viewport is reset, or it would be laid out once more.
    pub async fn unload(&self) -> Result<(), StageError> {
        self.navigate("about:blank").await?;
        self.set_viewport(Size::DESKTOP, 1).await;
        Ok(())
    }

    async fn navigate(&self, url: &str) -> Result<(), StageError> {
        let events = self.events.subscribe();
        self.view.load_uri(url);
        stage_webview::committed(events).await?;
        self.pause_painting(false);
        Ok(())
    }

    async fn set_viewport(&self, viewport: Size, scale: u32) {
        self.scale.set(scale);
        self.view.set_zoom_level(f64::from(self.zoom()) / text_scaling());
        self.resize(viewport).await;
    }

    /// WebKit neither paints nor animates a view that is not mapped, but still captures it.
    pub fn pause_painting(&self, is_paused: bool) {
        if self.view.parent().is_some() {
            self.view.set_child_visible(!is_paused);
        }
    }

    pub async fn call(&self, body: &str) -> Result<String, StageError> {
        let answer = self.view.call_async_javascript_function_future(body, None, None, None);
        self.unless_gone(async {
            Ok(answer
                .await
                .map_err(|error| failed!("the page could not be examined: {error}"))?
                .to_string())
        })
        .await
    }

    pub async fn unless_gone<T>(
        &self,
        work: impl Future<Output = Result<T, StageError>>,
    ) -> Result<T, StageError> {
        stage_webview::unless_gone(&self.events, work).await
    }
}
