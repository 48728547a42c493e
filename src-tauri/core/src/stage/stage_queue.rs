//! Gives pages their turns on a stage, and detects a page that hangs there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use tokio::time::{sleep, timeout};
use url::Url;
use vitrine_model::failed;
use vitrine_model::hosts::Host;
use vitrine_pages::frame::Showing;

use super::stages::{Stages, Turn};
use super::{Paper, Picture, Size, Stage, StageError, StageRole, answer_in_time};

const PING_EVERY: Duration = Duration::from_millis(250);
/// A step may make no progress for this long, in a page that goes on answering.
const NO_PROGRESS_LIMIT: Duration = Duration::from_secs(20);
/// One step may take this long, whatever progress its page claims.
const LONGEST_STEP: Duration = Duration::from_secs(10 * 60);
/// A new web process, a snapshot or a print may take this long. No page can answer meanwhile.
const HEAVY_STEP: Duration = Duration::from_secs(90);
/// A page may move to another of its own documents this many times as it loads.
const MAX_NAVIGATIONS: usize = 3;

/// The queue has the stages, if there is a display, and lends each to one session at a time.
#[derive(Default)]
pub struct StageQueue {
    stages: OnceLock<Stages>,
}

/// A session is one page's turn on a stage, which lasts until the session is dropped.
pub struct StageSession {
    turn: Turn,
    showing: Arc<Showing>,
    /// This is the viewport that the page was loaded in.
    pub viewport: Size,
    /// The page is still as a capture left it. Most captures are the last step of their session.
    is_captured: AtomicBool,
}

impl StageQueue {
    /// Call this within the runtime.
    pub fn open(&self, make_stage: impl Fn(StageRole) -> Arc<dyn Stage>) {
        self.stages.get_or_init(|| Stages::start(make_stage));
    }

    /// Says whether there is a stage, which needs a display.
    pub fn is_open(&self) -> bool {
        self.stages.get().is_some()
    }

    /// Gives the one showing that a stage's webview is served.
    pub fn showing_on(&self, role: StageRole) -> Option<Arc<Showing>> {
        self.stages.get()?.showing_on(role)
    }

    /// Says whether `url` is of the page that is on a stage, or is granted to it. A grant to any
    /// other page does not count, or a tryout's click could follow a link there.
    pub fn admits(&self, role: StageRole, url: &Url) -> bool {
        self.showing_on(role).is_some_and(|showing| {
            url.host_str().is_some_and(|host| showing.has_host(host))
                || Host::of(url).is_some_and(|host| showing.grants.allow(&host))
        })
    }

    fn stages(&self) -> Result<&Stages, StageError> {
        let stages = self.stages.get();
        Ok(stages.ok_or_else(|| failed!("this needs a display, and Vitrine has none here"))?)
    }

    pub async fn paper(&self) -> Result<Paper, StageError> {
        self.stages()?.main().paper().await
    }

    /// Waits for its turn, loads a showing, and waits for it to settle.
    pub async fn enter(
        &self,
        showing: Arc<Showing>,
        viewport: Size,
    ) -> Result<StageSession, StageError> {
        let turn = self.stages()?.turn_for(&showing).await;
        let session = StageSession { turn, showing, viewport, is_captured: AtomicBool::new(false) };
        let url = session.showing.url();
        session.heavy("load", session.turn.stage.load(&url, viewport, session.scale())).await?;
        session.settle().await?;
        Ok(session)
    }
}

fn method_of(call: &str) -> &str {
    call.split('(').next().unwrap_or_default()
}

/// Logs how long a step takes, for profiling.
async fn logged<T>(name: &str, step: impl Future<Output = T>) -> T {
    let began = Instant::now();
    let outcome = step.await;
    tracing::debug!("{name} took {:.1?}", began.elapsed());
    outcome
}

impl StageSession {
    async fn heavy<T>(
        &self,
        name: &str,
        step: impl Future<Output = Result<T, StageError>>,
    ) -> Result<T, StageError> {
        let allowed = HEAVY_STEP + 4 * self.showing.silence_allowed();
        logged(name, timeout(allowed, step)).await.unwrap_or(Err(StageError::Endless))
    }

    /// Gives the most rows that one snapshot may have.
    pub fn max_snapshot_rows(&self) -> u32 {
        if self.turn.stage.draws_past_viewport() { Size::LONGEST } else { self.viewport.height }
    }

    pub fn repeats_fonts_for_colours(&self) -> bool {
        self.turn.stage.repeats_fonts_for_colours()
    }

    pub fn showing(&self) -> &Showing {
        &self.showing
    }

    pub fn scale(&self) -> u32 {
        self.showing.subject.showing_options.scale
    }

    async fn settle(&self) -> Result<(), StageError> {
        for _ in 0..=MAX_NAVIGATIONS {
            match self.evaluate("settle()").await {
                Err(StageError::Left) => {}
                Ok(_) if self.showing.page_libraries.is_fetching() => {
                    while self.showing.page_libraries.is_fetching() {
                        sleep(PING_EVERY).await;
                    }
                    return self.evaluate("settle()").await.map(drop);
                }
                settled => return settled.map(drop),
            }
        }
        Err(StageError::Left)
    }

    /// Calls a method of the bridge's `stage` object, and again if another document takes the
    /// page's place meanwhile.
    pub async fn ask<T: DeserializeOwned>(&self, call: &str) -> Result<T, StageError> {
        match self.ask_once(call).await {
            Err(StageError::Left) => {
                self.settle().await?;
                self.ask_once(call).await
            }
            answer => answer,
        }
    }

    pub async fn ask_once<T: DeserializeOwned>(&self, call: &str) -> Result<T, StageError> {
        self.resume().await?;
        let method = method_of(call);
        Ok(serde_json::from_str(&self.evaluate(call).await?)
            .map_err(|error| failed!("the page gave a senseless answer to {method}: {error}"))?)
    }

    async fn evaluate(&self, call: &str) -> Result<String, StageError> {
        let body = include_str!("ask.js").replace("CALL()", call);
        tokio::select! {
            answer = logged(method_of(call), self.turn.stage.call(&body)) => answer.and_then(|json| if json.is_empty() { Err(StageError::Left) } else { Ok(json) }),
            stage_error = self.until_stalled() => Err(stage_error),
        }
    }

    /// Returns only when the page has stopped answering, or the step has stopped making progress.
    async fn until_stalled(&self) -> StageError {
        let (began, mut progress, mut still) = (Instant::now(), 0, Duration::ZERO);
        loop {
            sleep(PING_EVERY).await;
            let (asked, allowed) = (Instant::now(), || self.showing.silence_allowed());
            let ping = self.turn.stage.call(include_str!("ping.js"));
            let answer = answer_in_time(ping, || self.turn.stage.cpu_time(), allowed).await;
            if self.showing.page_libraries.is_fetching() {
                still = Duration::ZERO;
                continue;
            }
            let Some(answer) = answer else { return StageError::Hung(allowed()) };
            let told = answer.ok().and_then(|json| serde_json::from_str(&json).ok());
            let (now, elements): (u64, usize) = told.unwrap_or((progress, 0));
            self.showing.weigh(elements);
            let has_moved = std::mem::replace(&mut progress, now) != now;
            still = if has_moved { Duration::ZERO } else { still + PING_EVERY + asked.elapsed() };
            if still > NO_PROGRESS_LIMIT.max(4 * allowed()) || began.elapsed() > LONGEST_STEP {
                return StageError::Endless;
            }
        }
    }

    pub async fn resize(&self, viewport: Size) -> Result<(), StageError> {
        self.resume().await?;
        self.heavy("resize", self.turn.stage.resize(viewport)).await
    }

    /// Shows the page only until the step after a capture. Without a GPU, the webview's own painting
    /// would cost as much again, and more for a page that moves.
    async fn with_page_shown<T>(
        &self,
        capture: impl Future<Output = Result<T, StageError>>,
    ) -> Result<T, StageError> {
        self.ask::<()>("finishDrawing()").await?;
        self.turn.stage.pause_painting(true).await?;
        self.ask::<()>("openCurtain()").await?;
        self.is_captured.store(true, Ordering::Relaxed);
        self.heavy("capture", capture).await
    }

    /// Hides the page again after a capture, and lets it have frames.
    async fn resume(&self) -> Result<(), StageError> {
        if !self.is_captured.swap(false, Ordering::Relaxed) {
            return Ok(());
        }
        // If another document has taken the page's place, that one needs frames too.
        let closed = self.evaluate("closeCurtain()").await;
        self.turn.stage.pause_painting(false).await?;
        closed.map(drop)
    }

    pub async fn snapshot(&self, size: Size) -> Result<Picture, StageError> {
        self.with_page_shown(self.turn.stage.snapshot(size)).await
    }

    pub async fn print(&self, paper: Paper) -> Result<Vec<u8>, StageError> {
        self.with_page_shown(self.turn.stage.print(paper)).await
    }
}
