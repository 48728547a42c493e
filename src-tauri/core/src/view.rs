//! A seat is one place where an artifact is shown. Its view is all that the place needs to draw.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tokio::sync::Mutex;
use ts_rs::TS;

use crate::config::NetworkRule;
use crate::frame::{Mode, Showing};
use crate::network::{Grants, HostStanding};
use crate::store::{Artifact, StateChange, Version, VersionSummary};
use crate::{ArtifactId, Kind, Problem, Result, Title, Verdict, Vitrine, names};

/// How long a page that has been replaced may still load files and save its state.
const FAREWELL: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct View {
    pub seat: String,
    pub artifact: ArtifactId,
    pub title: Title,
    pub kind: Kind,
    pub version: u32,
    pub pinned: bool,
    pub versions: Vec<VersionSummary>,
    pub screen: Screen,
    pub faults: Vec<Problem>,
    pub network: NetworkRule,
    pub hosts: Vec<HostStanding>,
    /// Messages that the page tried to send, which wait for the person.
    pub held: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Screen {
    Page { url: String },
    Checking,
    Failed { problems: Vec<Problem> },
    Deleted,
}

/// What is addressed to one window.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Signal {
    View {
        view: Box<View>,
    },
    /// Another seat's page saved something.
    State {
        seat: String,
        changes: Vec<StateChange>,
    },
    Toast {
        toast: Toast,
    },
    NewChat,
    FocusComposer,
    /// The window answers with `close_ready` once it has saved what it holds.
    Closing,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Toast {
    pub text: String,
    pub tone: Tone,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Working,
    Done,
    Failure,
}

impl View {
    pub fn window_title(&self) -> String {
        format!("{} · v{}{}", self.title, self.version, if self.pinned { " (pinned)" } else { "" })
    }
}

pub struct Seat {
    pub id: String,
    pub artifact: ArtifactId,
    vitrine: Arc<Vitrine>,
    /// Held while a view is made, so that views come out in order.
    place: Mutex<Place>,
    latest: parking_lot::Mutex<(View, Option<String>)>,
}

#[derive(Default)]
struct Place {
    pin: Option<u32>,
    showing: Option<Arc<Showing>>,
    /// Faults up to this time have been dismissed.
    dismissed: i64,
}

impl Place {
    fn replace_showing(&mut self, showing: Option<Arc<Showing>>) {
        let Some(old) = std::mem::replace(&mut self.showing, showing) else { return };
        // A grant that was taken back must not linger, so the farewell is only for one without any.
        let keeps_grants = old.grants == Grants::NONE
            || self.showing.as_ref().is_some_and(|new| new.grants == old.grants);
        tokio::spawn(async move {
            tokio::time::sleep(if keeps_grants { FAREWELL } else { FAREWELL / 10 }).await;
            drop(old);
        });
    }

    async fn screen(
        &mut self,
        vitrine: &Arc<Vitrine>,
        artifact: &Artifact,
        version: &Version,
    ) -> Result<Screen> {
        match version.verdict {
            Verdict::Passed | Verdict::Kept => {}
            Verdict::Failed => {
                self.replace_showing(None);
                return Ok(Screen::Failed { problems: version.findings.errors.clone() });
            }
            Verdict::Unchecked => {
                self.replace_showing(None);
                let (vitrine, artifact, version) =
                    (vitrine.clone(), artifact.clone(), version.clone());
                tokio::spawn(async move {
                    vitrine
                        .verify(&artifact, version)
                        .await
                        .inspect_err(|error| tracing::error!("{error}"))
                });
                return Ok(Screen::Checking);
            }
        }
        let grants = vitrine.grants(&artifact.id).await?;
        let current = self
            .showing
            .as_ref()
            .filter(|shown| shown.subject.version == version.number && shown.grants == grants);
        if let Some(showing) = current {
            return Ok(Screen::Page { url: showing.url() });
        }
        let showing = vitrine.show(Mode::Live, artifact, version).await?;
        let url = showing.url();
        self.replace_showing(Some(showing));
        Ok(Screen::Page { url })
    }

    async fn view(
        &mut self,
        vitrine: &Arc<Vitrine>,
        seat: &str,
        artifact: Artifact,
    ) -> Result<View> {
        let version = vitrine.store.version(&artifact, self.pin).await?;
        let faults = vitrine.store.faults(&artifact.id).await?.into_iter();
        let faults =
            faults.filter(|fault| fault.version == version.number && fault.at > self.dismissed);
        Ok(View {
            seat: seat.to_owned(),
            faults: faults.map(|fault| fault.problem).collect(),
            screen: self.screen(vitrine, &artifact, &version).await?,
            versions: vitrine.store.history(&artifact.id).await?,
            hosts: vitrine.store.hosts(&artifact.id).await?,
            held: vitrine.held(&artifact.id),
            network: vitrine.config().network,
            kind: version.kind,
            version: version.number,
            pinned: self.pin.is_some(),
            title: artifact.title,
            artifact: artifact.id,
        })
    }

    fn showing_name(&self) -> Option<String> {
        self.showing.as_ref().map(|showing| showing.name.clone())
    }
}

impl Seat {
    /// With no `pin`, it follows the newest version.
    pub async fn take(
        vitrine: Arc<Vitrine>,
        artifact: &ArtifactId,
        pin: Option<u32>,
    ) -> Result<Arc<Self>> {
        let (id, mut place) = (names::random_id(), Place { pin, ..Place::default() });
        let view = place.view(&vitrine, &id, vitrine.store.artifact(artifact).await?).await?;
        let latest = parking_lot::Mutex::new((view, place.showing_name()));
        Ok(Arc::new(Self {
            id,
            artifact: artifact.clone(),
            vitrine,
            place: Mutex::new(place),
            latest,
        }))
    }

    pub fn view(&self) -> View {
        self.latest.lock().0.clone()
    }

    pub fn pin(&self) -> Option<u32> {
        let (view, _) = &*self.latest.lock();
        view.pinned.then_some(view.version)
    }

    pub fn holds(&self, showing: &str) -> bool {
        self.latest.lock().1.as_deref() == Some(showing)
    }

    /// Brings the view up to date. `changed` hears of a new one, in order.
    pub async fn refresh(&self, step: Step, changed: impl FnOnce(&View)) -> Result<()> {
        let mut place = self.place.lock().await;
        let view = match self.vitrine.store.find_artifact(&self.artifact).await? {
            Some(artifact) => {
                match step {
                    Step::Stay => {}
                    Step::Show(pin) => {
                        self.vitrine.store.version(&artifact, pin).await?;
                        place.pin = pin;
                    }
                    Step::Reload => place.replace_showing(None),
                    Step::DismissFaults => place.dismissed = crate::store::now(),
                }
                place.view(&self.vitrine, &self.id, artifact).await?
            }
            None => {
                place.replace_showing(None);
                View {
                    screen: Screen::Deleted,
                    faults: Vec::new(),
                    hosts: Vec::new(),
                    ..self.view()
                }
            }
        };
        let (before, _) =
            std::mem::replace(&mut *self.latest.lock(), (view.clone(), place.showing_name()));
        if before != view {
            changed(&view);
        }
        Ok(())
    }
}

/// What a seat does before its view is brought up to date.
#[derive(Debug, Clone, Copy)]
pub enum Step {
    Stay,
    /// Pins it to a version, or has it follow.
    Show(Option<u32>),
    Reload,
    DismissFaults,
}
