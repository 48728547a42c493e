//! Turns on the stage, each under a watchdog.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::de::DeserializeOwned;
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::time::{sleep, timeout};

use super::{Mishap, Paper, Picture, Size, Stage, answers_in_time};
use crate::failed;
use crate::frame::Showing;

const PING_EVERY: Duration = Duration::from_millis(250);
/// For one step in a page that goes on answering.
const STEP: Duration = Duration::from_secs(20);
/// For a new web process, a snapshot or a print, during which no page can answer.
const HEAVY_STEP: Duration = Duration::from_secs(90);
const CLEARING: Duration = Duration::from_millis(500);
/// How many times a page may move to another of its own documents as it loads.
const MOVES: usize = 3;

#[derive(Default)]
pub struct Theatre {
    stage: OnceLock<Arc<dyn Stage>>,
    turn: Arc<Mutex<()>>,
}

/// A page that has settled on the stage.
pub struct Scene {
    stage: Arc<dyn Stage>,
    showing: Arc<Showing>,
    turn: Option<OwnedMutexGuard<()>>,
    /// As it was when the page entered.
    pub viewport: Size,
}

impl Theatre {
    pub fn open(&self, stage: Arc<dyn Stage>) {
        let _ = self.stage.set(stage);
    }

    /// False when there is no display.
    pub fn is_open(&self) -> bool {
        self.stage.get().is_some()
    }

    fn stage(&self) -> Result<Arc<dyn Stage>, Mishap> {
        Ok(self
            .stage
            .get()
            .cloned()
            .ok_or_else(|| failed!("this needs a display, and Vitrine has none here"))?)
    }

    pub async fn paper(&self) -> Result<Paper, Mishap> {
        self.stage()?.paper().await
    }

    /// Waits for its turn, loads a showing, and waits for it to settle.
    pub async fn enter(&self, showing: Arc<Showing>, viewport: Size) -> Result<Scene, Mishap> {
        let stage = self.stage()?;
        let turn = self.turn.clone().lock_owned().await;
        let scene = Scene { stage, showing, turn: Some(turn), viewport };
        heavy(scene.stage.load(&scene.showing.url(), viewport, scene.scale())).await?;
        scene.settle().await?;
        Ok(scene)
    }
}

/// Nobody waits for a page to be cleared away, except the next in turn. One that will not go is ended.
impl Drop for Scene {
    fn drop(&mut self) {
        let (stage, turn) = (self.stage.clone(), self.turn.take());
        tokio::spawn(async move {
            if !matches!(
                timeout(CLEARING, stage.load("about:blank", Size::DESK, 1)).await,
                Ok(Ok(()))
            ) {
                stage.terminate().await;
            }
            drop(turn);
        });
    }
}

async fn heavy<T>(step: impl Future<Output = Result<T, Mishap>>) -> Result<T, Mishap> {
    timeout(HEAVY_STEP, step).await.unwrap_or(Err(Mishap::Endless))
}

impl Scene {
    /// How many rows one snapshot may have.
    pub fn reach(&self) -> u32 {
        if self.stage.draws_past_viewport() { Size::LONGEST } else { self.viewport.height }
    }

    pub fn scale(&self) -> u32 {
        self.showing.subject.setting.scale
    }

    async fn settle(&self) -> Result<(), Mishap> {
        for _ in 0..=MOVES {
            match self.evaluate("settle()").await {
                Err(Mishap::Left) => {}
                Ok(_) if self.showing.supplies.is_fetching() => {
                    while self.showing.supplies.is_fetching() {
                        sleep(PING_EVERY).await;
                    }
                    return self.evaluate("settle()").await.map(drop);
                }
                settled => return settled.map(drop),
            }
        }
        Err(Mishap::Left)
    }

    /// Calls a method of the bridge's `stage` object.
    pub async fn ask<T: DeserializeOwned>(&self, call: &str) -> Result<T, Mishap> {
        let json = match self.evaluate(call).await {
            Err(Mishap::Left) => {
                self.settle().await?;
                self.evaluate(call).await?
            }
            answer => answer?,
        };
        Ok(serde_json::from_str(&json)
            .map_err(|error| failed!("the page gave a senseless answer to {call}: {error}"))?)
    }

    async fn evaluate(&self, call: &str) -> Result<String, Mishap> {
        let body = include_str!("ask.js").replace("CALL()", call);
        let patience = async {
            sleep(STEP).await;
            while self.showing.supplies.is_fetching() {
                sleep(STEP).await;
            }
        };
        tokio::select! {
            answer = self.stage.call(&body) => answer.and_then(|json| if json.is_empty() { Err(Mishap::Left) } else { Ok(json) }),
            () = self.silence() => Err(Mishap::Hung),
            () = patience => Err(Mishap::Endless),
        }
    }

    /// Returns only when the page has stopped answering.
    async fn silence(&self) {
        loop {
            sleep(PING_EVERY).await;
            if !answers_in_time(self.stage.call("return ''"), || self.stage.effort()).await
                && !self.showing.supplies.is_fetching()
            {
                return;
            }
        }
    }

    pub async fn resize(&self, viewport: Size) -> Result<(), Mishap> {
        heavy(self.stage.resize(viewport)).await
    }

    pub async fn snapshot(&self, size: Size) -> Result<Picture, Mishap> {
        self.ask::<()>("openCurtain()").await?;
        heavy(self.stage.snapshot(size)).await
    }

    pub async fn print(&self, paper: Paper) -> Result<Vec<u8>, Mishap> {
        heavy(self.stage.print(paper)).await
    }
}
