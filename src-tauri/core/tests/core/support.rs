//! Provides the temporary home and the shorthands that the tests share.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use http::{Request, Response};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use vitrine_core::Vitrine;
use vitrine_model::api::{self, Intent, Origin, Outcome, Publish, Source, Target};
use vitrine_model::page::UnstoredBlobs;
use vitrine_model::{ArtifactId, Result};
use vitrine_pages::frame::{Mode, Showing, ShowingOptions};
use vitrine_system::environment::Environment;
use vitrine_system::home::Home;

use std::time::Duration;

use vitrine_core::stage::StageRole;
use vitrine_core::viewers::{Pane, Step, View};
use vitrine_model::ChatId;
use vitrine_model::api::PublishOptions;
use vitrine_model::chat::Body;

use crate::fake_stage::FakeStage;

/// Reads a file of the interface, which the workspace's build script has built.
pub fn assets(path: &str) -> Option<Cow<'static, [u8]>> {
    std::fs::read(format!("{}/../../ui/dist/{path}", env!("CARGO_MANIFEST_DIR")))
        .ok()
        .map(Cow::Owned)
}

/// Configures proptest to generate the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}

/// This is an open home in a temporary folder.
pub struct App {
    vitrine: Arc<Vitrine>,
    pub folder: TempDir,
}

impl Deref for App {
    type Target = Arc<Vitrine>;

    fn deref(&self) -> &Self::Target {
        &self.vitrine
    }
}

pub fn content(text: &str) -> Source {
    Source { content: Some(text.to_owned()), ..Source::default() }
}

pub fn to(id: &ArtifactId) -> Intent {
    Intent { target: Target::Id(id.clone()), ..Intent::default() }
}

/// Gives an error's message, and panics on a success.
pub fn refusal<T>(result: Result<T>) -> String {
    result.err().expect("an error").to_string()
}

pub fn from_chat(chat: &ChatId) -> Origin {
    Origin { chat: Some(chat.clone()), ..Origin::default() }
}

pub async fn current_view(pane: &Pane) -> View {
    stepped(pane, Step::Stay).await
}

pub async fn stepped(pane: &Pane, step: Step) -> View {
    pane.refresh(step, |_| {}).await.unwrap();
    pane.view()
}

/// Waits for what happens in the background.
pub async fn until(mut is_done: impl AsyncFnMut() -> bool) {
    let waited = tokio::time::timeout(Duration::from_secs(60), async {
        while !is_done().await {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    });
    waited.await.expect("it to happen within a minute");
}

impl App {
    /// Opens an app that has a fake stage.
    pub async fn staged() -> (Self, Arc<FakeStage>) {
        let app = Self::new().await;
        let stage = app.open_stage();
        (app, stage)
    }

    pub fn open_stage(&self) -> Arc<FakeStage> {
        let [stage, spare] =
            [StageRole::Main, StageRole::Spare].map(|role| FakeStage::new(self, role));
        self.stage_queue.open(|role| if role == StageRole::Main { &stage } else { &spare }.clone());
        stage
    }

    pub async fn send_from(&self, origin: Origin, intent: Intent, html: &str) -> Result<Outcome> {
        self.publisher
            .publish(Publish::new(origin, intent, content(html)), UnstoredBlobs::default())
            .await
    }

    pub async fn send_with(&self, options: PublishOptions, intent: Intent, html: &str) -> Outcome {
        let call = Publish { options, ..Publish::new(Origin::default(), intent, content(html)) };
        self.publisher.publish(call, UnstoredBlobs::default()).await.unwrap()
    }

    pub async fn check(&self, html: &str) -> Outcome {
        self.send_with(PublishOptions::default(), Intent::default(), html).await
    }

    pub async fn update(&self, id: &ArtifactId, html: &str) -> Outcome {
        self.send_with(PublishOptions::default(), to(id), html).await
    }

    pub async fn chat(&self) -> ChatId {
        self.chats.new_chat(None).await.unwrap().id
    }

    pub async fn create_in(&self, chat: &ChatId, html: &str) -> ArtifactId {
        self.send_from(from_chat(chat), Intent::default(), html).await.unwrap().id.unwrap()
    }

    pub async fn rows(&self, chat: &ChatId) -> Vec<Body> {
        let messages = self.chats.messages(chat).await.unwrap();
        messages.into_iter().map(|message| message.body).collect()
    }

    pub async fn viewer(&self, id: &ArtifactId, pin: Option<u32>) -> Arc<Pane> {
        Pane::in_window(self.viewers.clone(), id, pin).await.unwrap()
    }

    /// Lists the texts that wait for agents, oldest first.
    pub async fn mail(&self) -> Vec<String> {
        let waiting = self.mailbox.waiting_messages().await.unwrap();
        waiting.into_iter().map(|message| message.text).collect()
    }
    pub async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("config.toml"), "[libraries]\nhosts = []").unwrap();
        Self::in_folder(folder).await
    }

    pub async fn in_folder(folder: TempDir) -> Self {
        let opened =
            Vitrine::open(Home::new(folder.path()), assets, Environment::of(Default::default()));
        Self { vitrine: opened.await.unwrap(), folder }
    }

    pub async fn restart(self) -> Self {
        self.storage.close().await;
        Self::in_folder(self.folder).await
    }

    pub async fn send(&self, intent: Intent, source: Source) -> Result<Outcome> {
        self.publisher
            .publish(Publish::new(Origin::default(), intent, source), UnstoredBlobs::default())
            .await
    }

    /// Publishes these files, of which the first is the entry.
    pub async fn send_files(&self, files: &[(&str, &[u8])]) -> Result<Outcome> {
        let mut unstored = UnstoredBlobs::default();
        let source = Source {
            entry: Some(files[0].0.parse()?),
            files: files
                .iter()
                .map(|(path, bytes)| (path.parse().unwrap(), Some(unstored.add(*bytes))))
                .collect(),
            ..Source::default()
        };
        self.publisher
            .publish(Publish::new(Origin::default(), Intent::default(), source), unstored)
            .await
    }

    pub async fn create(&self, html: &str) -> ArtifactId {
        self.send(Intent::default(), content(html)).await.unwrap().id.unwrap()
    }

    pub async fn text(&self, id: &ArtifactId, version: Option<u32>) -> String {
        let bytes =
            self.artifacts.read(&api::Read { id: id.clone(), version, path: None }).await.unwrap();
        String::from_utf8(bytes.to_vec()).unwrap()
    }

    pub async fn found(&self, search: Option<&str>) -> Vec<api::Description> {
        let search = search.map(str::to_owned);
        self.artifacts
            .list(&api::List { limit: None, next: None, search, workspace: None, chat: None })
            .await
            .unwrap()
            .items
    }

    pub async fn showing(&self, id: &ArtifactId, mode: Mode) -> Arc<Showing> {
        let artifact = self.artifacts.artifact(id).await.unwrap();
        let version = self.artifacts.version(&artifact, None).await.unwrap();
        self.server.show(mode, &artifact, &version, ShowingOptions::default()).await.unwrap()
    }

    pub async fn get(&self, address: &str) -> Response<String> {
        let request = Request::get(address).header("Accept", "text/html").body(Vec::new()).unwrap();
        self.server.respond(&request).await.map(|body| String::from_utf8_lossy(&body).into_owned())
    }

    /// Saves a key of `localStorage` as a page does, and gives the status.
    pub async fn save(&self, showing: &Arc<Showing>, key: &str, value: Option<&str>) -> u16 {
        let changes = serde_json::json!([{ "area": "local", "key": key, "value": value }]);
        let request = Request::post(showing.origin() + "/.vitrine/state")
            .body(changes.to_string().into_bytes());
        self.server.respond_from(Some(showing.clone()), &request.unwrap()).await.status().as_u16()
    }

    /// Publishes a file, and gives the document that a window would get for it.
    pub async fn document(&self, name: &str, bytes: &[u8]) -> String {
        let id = self.send_files(&[(name, bytes)]).await.unwrap().id.unwrap();
        let showing = self.showing(&id, Mode::Live).await;
        self.get(&showing.url()).await.into_body().replace(&showing.origin(), "")
    }
}
