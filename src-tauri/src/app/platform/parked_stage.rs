//! Implements the stage on macOS and Windows. Neither draws a hidden webview, so its window is
//! shown far off every screen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use async_trait::async_trait;
use parking_lot::Mutex;
use tauri::window::WindowBuilder;
use tauri::{AppHandle, Window};
use tokio::sync::{broadcast, mpsc};
use vitrine_core::stage::{CpuTime, Paper, Picture, Size, Stage, StageError, StageRole};
use vitrine_model::{failed, random_key};
use wry::{WebContext, WebView, WebViewBuilder};

use super::stage_webview::{self, Event, Events, StageSetup};
use super::system::engine;
use crate::platform::window_error;

const FAR_AWAY: f64 = -30_000.0;

thread_local! {
    static VIEWS: RefCell<HashMap<StageRole, Rc<WebView>>> = RefCell::default();
}

/// A platform's callback sends its answer through this.
pub struct Reply<T>(mpsc::UnboundedSender<Result<T, String>>);

impl<T> Clone for Reply<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Reply<T> {
    pub fn give(&self, answer: Result<T, impl ToString>) {
        let _ = self.0.send(answer.map_err(|error| error.to_string()));
    }
}

/// Runs `work` on the main thread, where alone a webview may be touched, and waits for its reply.
pub async fn on_main<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(Reply<T>) + Send + 'static,
) -> Result<T, StageError> {
    let (reply, mut answers) = mpsc::unbounded_channel();
    app.run_on_main_thread(move || work(Reply(reply))).map_err(window_error)?;
    let answer = answers.recv().await.ok_or(StageError::Crashed)?;
    Ok(answer.map_err(|cause| failed!("the webview refused: {cause}"))?)
}

pub fn stage(app: &AppHandle, setup: StageSetup) -> Arc<dyn Stage> {
    Arc::new(ParkedStage {
        app: app.clone(),
        setup,
        window: Mutex::default(),
        events: broadcast::channel(16).0,
        scale: AtomicU32::new(1),
    })
}

struct ParkedStage {
    app: AppHandle,
    setup: StageSetup,
    window: Mutex<Option<Window>>,
    events: Events,
    scale: AtomicU32,
}

impl ParkedStage {
    async fn set_up(&self) -> Result<(), StageError> {
        if self.window.lock().is_some() {
            return Ok(());
        }
        // Built on the main thread, a window would deadlock on Windows.
        let window = WindowBuilder::new(&self.app, format!("stage-{}", random_key()))
            .decorations(false)
            .shadow(false)
            .skip_taskbar(true)
            .focusable(false)
            .focused(false)
            .visible(false)
            .position(FAR_AWAY, FAR_AWAY)
            .build()
            .map_err(window_error)?;
        *self.window.lock() = Some(window.clone());
        let (setup, events) = (self.setup.clone(), self.events.clone());
        let built = on_main(&self.app, move |reply| {
            let StageSetup { proxy_port, role, .. } = setup;
            let mut context = WebContext::new(Some(setup.vitrine.home.path().join("stage")));
            let builder =
                stage_webview::confined(WebViewBuilder::new_with_web_context(&mut context), setup);
            let view = engine::build(builder, &window, proxy_port, events);
            let keep = |view| VIEWS.with_borrow_mut(|views| views.insert(role, Rc::new(view)));
            reply.give(view.map(keep).map(drop));
        });
        built.await.inspect_err(|_| drop(self.window.lock().take().map(|window| window.destroy())))
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&WebView, Reply<T>) + Send + 'static,
    ) -> Result<T, StageError> {
        let role = self.setup.role;
        on_main(&self.app, move |reply| {
            if let Some(view) = VIEWS.with_borrow(|views| views.get(&role).cloned()) {
                work(&view, reply);
            }
        })
        .await
    }

    async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&WebView, Reply<T>) + Send + 'static,
    ) -> Result<T, StageError> {
        stage_webview::unless_gone(&self.events, self.with(work)).await
    }

    async fn navigate(&self, url: &str) -> Result<(), StageError> {
        let (url, events) = (url.to_owned(), self.events.subscribe());
        self.with(move |view, reply| reply.give(view.load_url(&url))).await?;
        stage_webview::committed(events).await
    }
}

#[async_trait]
impl Stage for ParkedStage {
    async fn load(&self, url: &str, viewport: Size, scale: u32) -> Result<(), StageError> {
        self.set_up().await?;
        self.scale.store(scale, Ordering::Relaxed);
        self.resize(viewport).await?;
        self.navigate(url).await
    }

    async fn unload(&self) -> Result<(), StageError> {
        self.set_up().await?;
        self.navigate("about:blank").await
    }

    async fn call(&self, body: &str) -> Result<String, StageError> {
        let body = body.to_owned();
        self.ask(move |view, reply| engine::call(view, &body, reply)).await
    }

    async fn resize(&self, viewport: Size) -> Result<(), StageError> {
        let scale = self.scale.load(Ordering::Relaxed);
        self.with(move |view, reply| engine::resize(view, viewport, scale, reply)).await
    }

    fn draws_past_viewport(&self) -> bool {
        engine::DRAWS_PAST_VIEWPORT
    }

    async fn snapshot(&self, size: Size) -> Result<Picture, StageError> {
        let scale = self.scale.load(Ordering::Relaxed);
        let png = self.ask(move |view, reply| engine::snapshot(view, size, scale, reply)).await?;
        Ok(Picture::from_png(&png, size.times(scale))?)
    }

    async fn paper(&self) -> Result<Paper, StageError> {
        on_main(&self.app, |reply| reply.give(Ok::<_, String>(engine::usual_paper()))).await
    }

    async fn print(&self, paper: Paper) -> Result<Vec<u8>, StageError> {
        let unprinted = |error| failed!("the page could not be printed: {error}");
        let folder = self.setup.vitrine.home.temporary_folder()?;
        let path = folder.path().join("page.pdf");
        let out = path.clone();
        self.ask(move |view, reply| engine::print(view, paper, &out, reply)).await?;
        Ok(std::fs::read(path).map_err(unprinted)?)
    }

    fn cpu_time(&self) -> Option<CpuTime> {
        super::cpu_time()
    }

    async fn terminate(&self) {
        let _ = self.events.send(Event::Gone);
        let role = self.setup.role;
        let _ = on_main::<()>(&self.app, move |_| {
            let view = VIEWS.with_borrow_mut(|views| views.remove(&role));
            view.inspect(|view| engine::terminate(view));
        })
        .await;
        let window = self.window.lock().take();
        window.map(|window| window.destroy());
    }
}
