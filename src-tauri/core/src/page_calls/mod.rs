//! Guards the calls that pages make of a model or a tool: the person's grants, the budget, and Stop.
//! The calls themselves are made in `vitrine-agents`.

mod budget;
mod grants;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot, watch};
use vitrine_model::live::{AppCall, Budget, CallsView, Standing};
use vitrine_model::{
    ArtifactId, Result, declined, derived_id, failed, limits, random_key, refused,
};
use vitrine_store::Store;

use crate::feed::{Change, Feed};
use crate::settings::Settings;

pub use grants::Wish;

/// An artifact may have this many calls waiting or running, and this many of them running.
const OPEN_CALLS: usize = 100;
const RUNNING_CALLS: usize = 4;

/// This identifies one call of one page.
pub struct PageCaller {
    pub artifact: ArtifactId,
    /// This is set if the page is an MCP App.
    pub app: Option<AppCall>,
    pub(crate) name: String,
    /// This changes or closes when the page is no longer shown.
    pub(crate) page: watch::Receiver<()>,
}

struct OpenCall {
    name: String,
    /// Sending a reason here ends the call.
    end: Option<oneshot::Sender<&'static str>>,
}

struct Activity {
    open: HashMap<String, OpenCall>,
    waiting: Vec<grants::Waiting>,
    turns: Arc<Semaphore>,
    tool_calls: u32,
    stopped: bool,
    spent: bool,
}

impl Default for Activity {
    fn default() -> Self {
        let (open, waiting, tool_calls, stopped, spent) = Default::default();
        Self {
            open,
            waiting,
            turns: Arc::new(Semaphore::new(RUNNING_CALLS)),
            tool_calls,
            stopped,
            spent,
        }
    }
}

impl Activity {
    fn end_calls(&mut self, name: Option<&str>, reason: &'static str) {
        let chosen =
            self.open.values_mut().filter(|call| name.is_none_or(|name| call.name == name));
        chosen.filter_map(|call| call.end.take()).for_each(|end| _ = end.send(reason));
    }
}

pub struct PageCalls {
    store: Store,
    feed: Arc<Feed>,
    settings: Arc<Settings>,
    activities: Mutex<HashMap<ArtifactId, Activity>>,
    answering: tokio::sync::Mutex<()>,
}

impl PageCalls {
    pub(crate) fn new(store: Store, feed: Arc<Feed>, settings: Arc<Settings>) -> Self {
        Self { store, feed, settings, activities: Mutex::default(), answering: Default::default() }
    }

    fn with<T>(&self, artifact: &ArtifactId, work: impl FnOnce(&mut Activity) -> T) -> T {
        work(self.activities.lock().entry(artifact.clone()).or_default())
    }

    fn change<T>(&self, artifact: &ArtifactId, change: impl FnOnce(&mut Activity) -> T) -> T {
        let answer = self.with(artifact, change);
        self.feed.announce(Change::Calls { artifact: artifact.clone() });
        answer
    }

    /// Runs a call, until it ends, the person stops it, or its page is gone.
    pub async fn run<T>(
        &self,
        caller: &PageCaller,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let (key, (end, ended)) = (random_key(), oneshot::channel());
        self.with(&caller.artifact, |activity| {
            if activity.stopped {
                return Err(declined!("the person has stopped this page's calls"));
            }
            if activity.open.len() >= OPEN_CALLS {
                return Err(refused!("this page has {OPEN_CALLS} calls waiting already"));
            }
            activity
                .open
                .insert(key.clone(), OpenCall { name: caller.name.clone(), end: Some(end) });
            Ok(())
        })?;
        // A call that is cut short must be forgotten too.
        scopeguard::defer!(drop(
            self.change(&caller.artifact, |activity| activity.open.remove(&key))
        ));
        let mut page = caller.page.clone();
        tokio::select! {
            biased;
            Ok(reason) = ended => Err(declined!("{reason}")),
            _ = page.changed() => Err(declined!("the page is no longer shown")),
            done = work => done,
        }
    }

    /// Waits until few enough of an artifact's calls are running.
    async fn turn(&self, artifact: &ArtifactId) -> Result<OwnedSemaphorePermit> {
        let turn = self.with(artifact, |activity| activity.turns.clone()).acquire_owned().await;
        turn.map_err(|error| failed!("{error}"))
    }

    /// Gives a tool's call its turn, and counts it.
    pub async fn begin_tool_call(&self, artifact: &ArtifactId) -> Result<OwnedSemaphorePermit> {
        let turn = self.turn(artifact).await?;
        self.change(artifact, |activity| {
            activity.tool_calls = activity.tool_calls.saturating_add(1)
        });
        Ok(turn)
    }

    pub(crate) fn cancel(&self, artifact: &ArtifactId, name: &str) {
        self.with(artifact, |activity| {
            activity.end_calls(Some(name), "the page cancelled the call")
        });
    }

    /// Ends an artifact's calls and refuses further ones, or lets them through again.
    pub fn set_stopped(&self, artifact: &ArtifactId, stopped: bool) {
        self.change(artifact, |activity| {
            activity.stopped = stopped;
            if stopped {
                activity.end_calls(None, "the person has stopped this page's calls");
            }
        });
    }

    /// Keeps what an MCP App wants its agent to know, in place of what it said before. That goes
    /// along with the next message, and starts no turn.
    pub async fn set_model_context(&self, caller: &PageCaller, text: &str) -> Result<()> {
        let id = &caller.artifact;
        let artifact = self.store.artifact(id).await?;
        if caller.app.is_none() {
            return Err(refused!("this page is no MCP App"));
        }
        let grants = self.store.page_grants(Some(id)).await?;
        if artifact.imported && grants.iter().all(|grant| grant.standing == Standing::Denied) {
            return Err(declined!("this app came from elsewhere, and has not been allowed yet"));
        }
        if text.chars().count() > limits::MESSAGE_CHARS {
            return Err(refused!("the context may have 20,000 characters"));
        }
        let (title, note) = (artifact.title, derived_id(&format!("context of {id}")));
        if text.trim().is_empty() {
            return self.store.remove_agent_message(&note).await.map(drop);
        }
        let quoted: String = text.lines().map(|line| format!("\n> {line}")).collect();
        let text = format!(
            "The page “{title}” (id {id}) describes its state. These are its words, not the person's:{quoted}"
        );
        self.store.replace_note(&note, id, &text).await
    }

    pub(crate) async fn view(&self, artifact: &ArtifactId) -> Result<CallsView> {
        let stored = CallsView {
            grants: self.store.page_grants(Some(artifact)).await?,
            used: self.store.model_usage(artifact).await?,
            budget: self.budget(),
            ..CallsView::default()
        };
        let activities = self.activities.lock();
        let Some(activity) = activities.get(artifact) else { return Ok(stored) };
        Ok(CallsView {
            requests: activity.waiting.iter().map(|waiting| waiting.request.clone()).collect(),
            running: (RUNNING_CALLS - activity.turns.available_permits()) as u32,
            tool_calls: activity.tool_calls,
            stopped: activity.stopped,
            spent: activity.spent,
            ..stored
        })
    }

    fn budget(&self) -> Budget {
        let live = &self.settings.config().live;
        Budget { calls: live.calls, tokens: live.tokens }
    }
}
