//! Implements the app's side of the bridge: what a page is told, and what it may write back.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use async_trait::async_trait;
use http::StatusCode;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vitrine_model::comment::Anchor;
use vitrine_model::config::{Appearance, Theme};
use vitrine_model::deck::Deck;
use vitrine_model::export::ColorScheme;
use vitrine_model::extras::Extras;
use vitrine_model::hosts::Grants;
use vitrine_model::live::AppCall;
use vitrine_model::state::{Area, State, StateChange};
use vitrine_model::steps::Steps;
use vitrine_model::{ArtifactId, Error, ProblemKind, Result, failed, limits, refused};
use vitrine_pages::frame::{BridgeHost, Mode, Report, Showing};

use vitrine_pages::source::link::Role;

use super::PageServer;
use crate::feed::Change;

/// This configuration is all that a page learns of the app.
#[derive(Serialize, TS)]
pub struct BridgeConfig {
    mode: Mode,
    title: String,
    entry: String,
    version: u32,
    appearance: Appearance,
    state: State,
    state_limit: u64,
    /// This lists the granted hosts, or holds `*` for all.
    granted: Vec<String>,
    extras: Extras,
    /// These are the values that the person has picked in each decision.
    choices: BTreeMap<String, Vec<String>>,
    /// This is set if the document is a frozen page, which already holds all that had been drawn.
    frozen: bool,
    /// If this is set, `prefers-color-scheme` must answer with it.
    scheme: Option<ColorScheme>,
    scale: u32,
    driven: bool,
    /// This counts the documents that the showing has loaded before this one.
    load: u32,
    deck: Option<Deck>,
    /// This is set if the page is an MCP App.
    app: Option<AppCall>,
    /// This is the JSON of what the version's check has prepared for later loads.
    prepared: Option<String>,
}

/// A live page's report comes with the last things that the person did.
#[derive(Deserialize)]
struct LiveReport {
    #[serde(flatten)]
    report: Report,
    #[serde(default)]
    steps: serde_json::Value,
}

/// Says whether the person is using the page, so that its saves and its faults count.
fn is_the_person_s(showing: &Showing) -> bool {
    showing.mode == Mode::Live && !showing.subject.showing_options.guest
}

#[async_trait]
impl BridgeHost for PageServer {
    async fn script(&self, showing: &Showing) -> Result<Vec<u8>> {
        let file = match showing.mode {
            _ if showing.subject.showing_options.driven => "page/driven-bridge.js",
            Mode::Check | Mode::Export => "page/stage-bridge.js",
            Mode::Live | Mode::Still | Mode::Alone => "page/bridge.js",
        };
        let bridge = (self.resources.assets)(file)
            .ok_or_else(|| failed!("this build of Vitrine lacks its bridge"))?;
        // The JSON is parsed from a string, because an object literal would lose a key named
        // __proto__. On the stage it is fetched, since only a script that is always the same is
        // compiled just once.
        let json = if showing.mode.is_on_stage() {
            include_str!("fetch-config.js").trim_end().trim_end_matches(';').to_owned()
        } else {
            serde_json::json!(self.config(showing).await?).to_string()
        };
        Ok([b"(VITRINE_CONFIG => {", &*bridge, b"\n})(JSON.parse(", json.as_bytes(), b"))"]
            .concat())
    }

    async fn config(&self, showing: &Showing) -> Result<String> {
        let mut saves = showing.saving.lock().await;
        let showing_options = &showing.subject.showing_options;
        let stateless = showing_options.stateless || showing.mode == Mode::Still;
        let mut state = match &showing.subject.artifact {
            Some(artifact) if !stateless => self.store.state(artifact).await?,
            _ => State::new(),
        };
        vitrine_model::state::apply(&mut state, &saves.changes);
        let load = saves.loads;
        saves.loads += 1;
        drop(saves);
        if !matches!(showing.mode, Mode::Check | Mode::Alone) {
            let mut reading = self.store.reading().await?;
            reading.retain(|key, _| key != "theme" || showing_options.scheme.is_none());
            state.insert(Area::Reader, reading);
        }
        let mut appearance = self.settings.config().appearance.clone();
        // A check, and an export that is not of a frozen page, must not depend on the desktop's
        // style.
        let is_unfrozen_on_stage = showing.mode.is_on_stage() && showing_options.frozen.is_none();
        let follows_desktop = is_unfrozen_on_stage && appearance.theme == Theme::Auto;
        let scheme = showing_options.scheme.or(follows_desktop.then_some(ColorScheme::Light));
        appearance.theme = match scheme {
            Some(ColorScheme::Light) => Theme::Light,
            Some(ColorScheme::Dark) => Theme::Dark,
            None if showing.mode == Mode::Alone => Theme::Auto,
            None => appearance.theme,
        };
        let extras = showing.page.extras(&self.store).await?;
        let choices = match &showing.subject.artifact {
            Some(artifact) if !showing_options.undecided => self.choices(artifact).await?,
            _ => BTreeMap::new(),
        };
        let mut app = showing.page.app_call(&self.store).await?;
        if let Some(app) = app.as_mut().filter(|_| stateless) {
            (app.arguments, app.result) = Default::default();
        }
        // A check itself starts from nothing, and a frozen page holds all that was drawn.
        let is_check = showing.mode == Mode::Check && !showing_options.driven;
        let prepared = if is_check || showing_options.frozen.is_some() {
            None
        } else {
            showing.page.prepared(&self.store).await?
        };
        let config = BridgeConfig {
            prepared,
            app,
            extras,
            choices,
            mode: showing.mode,
            entry: showing.page.entry.to_string(),
            title: showing.subject.title.clone(),
            version: showing.subject.version,
            frozen: showing_options.frozen.is_some(),
            scheme,
            scale: showing_options.scale,
            driven: showing_options.driven,
            load,
            deck: showing_options.deck.clone(),
            appearance,
            state,
            state_limit: limits::STATE_BYTES,
            granted: match &showing.grants {
                Grants::All => vec!["*".to_owned()],
                Grants::Only(hosts) => hosts.iter().map(ToString::to_string).collect(),
            },
        };
        Ok(serde_json::json!(config).to_string())
    }

    async fn save(&self, showing: &Showing, body: &[u8]) -> Result<StatusCode> {
        let mut saves = showing.saving.lock().await;
        // JSON may escape one byte as six, so the body may be much larger than the state.
        if body.len() as u64 > 8 * limits::STATE_BYTES {
            return Ok(StatusCode::PAYLOAD_TOO_LARGE);
        }
        let changes: Vec<StateChange> = serde_json::from_slice(body)
            .map_err(|error| refused!("these are not state changes: {error}"))?;
        if showing.subject.showing_options.driven {
            saves.changes.extend(
                changes.into_iter().map(|change| ((change.area, change.key), change.value)),
            );
            let sizes = saves
                .changes
                .iter()
                .map(|((_, key), value)| key.len() + value.as_ref().map_or(0, String::len));
            if sizes.sum::<usize>() as u64 <= 2 * limits::STATE_BYTES {
                return Ok(StatusCode::NO_CONTENT);
            }
            saves.changes.clear();
            return Ok(StatusCode::PAYLOAD_TOO_LARGE);
        }
        let is_kept = is_the_person_s(showing) && !showing.is_outdated.load(Ordering::SeqCst);
        let Some(artifact) = showing.subject.artifact.clone().filter(|_| is_kept) else {
            return Ok(StatusCode::NO_CONTENT);
        };
        let (reading, changes): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|change| change.area == Area::Reader);
        if showing.page.kind != vitrine_model::Kind::Html {
            // These are only preferences, so a failure must not keep the page's own state from
            // being saved.
            if let Err(error) = self.store.save_reader_preferences(&reading).await {
                tracing::warn!("the reader's preferences were not saved: {error}");
            }
        }
        match self.store.save_state(&artifact, Some(showing.subject.version), &changes).await {
            Err(Error::Refused(_)) => return Ok(StatusCode::PAYLOAD_TOO_LARGE),
            saved => saved?,
        }
        self.feed.announce(Change::State { artifact, showing: showing.name.clone(), changes });
        Ok(StatusCode::NO_CONTENT)
    }

    async fn record(&self, showing: &Showing, body: &[u8]) -> Result<StatusCode> {
        let Some(artifact) = showing.subject.artifact.as_ref().filter(|_| is_the_person_s(showing))
        else {
            return Ok(StatusCode::NO_CONTENT);
        };
        if showing.faults.fetch_add(1, Ordering::Relaxed) >= limits::FAULTS {
            return Ok(StatusCode::TOO_MANY_REQUESTS);
        }
        if body.len() > 16 * limits::FAULT_BYTES {
            return Ok(StatusCode::PAYLOAD_TOO_LARGE);
        }
        let LiveReport { report, steps } = serde_json::from_slice(body)
            .map_err(|error| refused!("this is not a report: {error}"))?;
        let is_dead_link = matches!(report, Report::Resource { role: Role::Page, .. });
        let Some(finding) = showing.interpret(&self.resources, report).await else {
            return Ok(StatusCode::NO_CONTENT);
        };
        let mut changed = false;
        if let Some(host) = finding.problem.host.as_ref().and_then(|host| host.parse().ok()) {
            changed = self.store.want_host(artifact, &host).await?;
        }
        // Only errors are recorded as faults, since the check has reported the warnings already.
        if (finding.breaks || is_dead_link) && finding.problem.kind != ProblemKind::Blank {
            // The fault counts even if its steps are not valid.
            let problem = finding.problem.after(&Steps::deserialize(steps).unwrap_or_default());
            self.store.add_fault(artifact, showing.subject.version, &problem).await?;
            changed = true;
        }
        if changed {
            self.feed.announce(Change::Artifact { artifact: artifact.clone() });
        }
        Ok(StatusCode::NO_CONTENT)
    }
}

impl PageServer {
    /// Gives the person's last pick in each decision.
    async fn choices(&self, artifact: &ArtifactId) -> Result<BTreeMap<String, Vec<String>>> {
        let anchors =
            self.store.comments(artifact, 0).await?.into_iter().map(|comment| comment.anchor);
        Ok(anchors
            .filter_map(|anchor| {
                if let Anchor::Decision { id, values, .. } = anchor {
                    Some((id, values))
                } else {
                    None
                }
            })
            .collect())
    }
}
