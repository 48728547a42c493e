//! Checks a page: first its sources are read, and then the stage runs it out of sight.

mod guards;
mod steps;
mod stored_versions;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;
use vitrine_model::comment::Anchor;
use vitrine_model::deck::DeckSurvey;
use vitrine_model::hosts::Grants;
use vitrine_model::page::{Blob, Page};
use vitrine_model::{Findings, Problem, ProblemKind, Result, Title, Verdict, limits};
use vitrine_pages::check::{Finding, inspect, words};
use vitrine_pages::frame::{FAILED_IMPORT, Mode, Report, Showing, Subject};
use vitrine_pages::source::link::Target;
use vitrine_store::Store;
use vitrine_system::proxy::SystemProxy;

use crate::anchors::{FoundAnchor, locate};
use crate::capture;
use crate::driver::DrivenPage;
use crate::feed::Feed;
use crate::grants::HostGrants;
use crate::queues::Queues;
use crate::serving::PageServer;
use crate::settings::Settings;
use crate::stage::{Size, StageError, StageQueue};
use crate::{deck, tryout};

pub(crate) use guards::Guards;

const PHONE: Size = Size { width: 390, height: 800 };

/// The policy says whether the stage runs the page, given a display.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StagePolicy {
    /// The page is run unless the static check has already found errors.
    IfSound,
    Regardless,
    Later,
}

pub(crate) struct CheckRequest {
    pub page: Page,
    pub subject: Subject,
    pub grants: Grants,
    /// An earlier version's libraries are reused instead of being fetched again.
    pub inherited: BTreeMap<String, Blob>,
    /// The stage looks for these places, which are those of the open comments.
    pub anchors: Vec<Anchor>,
    pub stage_policy: StagePolicy,
    pub screenshot: bool,
    pub guards: Guards,
}

pub(crate) struct Checked {
    /// The page now includes all the libraries that it ran with.
    pub page: Page,
    pub findings: Findings,
    pub ran: bool,
    /// This says whether a tryout could find anything in the page.
    pub usable: bool,
    /// This is unset if the page did not run.
    pub survey: Option<DeckSurvey>,
    /// This is the title that the page gives itself, or else its first heading.
    pub title: Option<Title>,
    pub words: String,
    /// There is one entry for each anchor, if the page ran.
    pub found_anchors: Vec<Option<FoundAnchor>>,
    pub screenshot: Option<Vec<u8>>,
}

impl Checked {
    pub fn verdict(&self) -> Verdict {
        match (self.findings.errors.is_empty(), self.ran) {
            (false, _) => Verdict::Failed,
            (true, true) => Verdict::Passed,
            (true, false) => Verdict::Unchecked,
        }
    }
}

/// The traits say what a page offers to the parts of a check that follow its load.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Traits {
    usable: bool,
    may_be_deck: bool,
    heading: Option<String>,
}

/// The bridge gives most of this in one answer, since the webview may paint between two calls.
#[derive(Default, Deserialize)]
struct Seen {
    #[serde(default)]
    traits: Traits,
    reports: Vec<Report>,
    prepared: Option<String>,
    words: String,
    #[serde(skip)]
    found_anchors: Vec<Option<FoundAnchor>>,
    #[serde(skip)]
    screenshot: Option<Vec<u8>>,
}

/// The checker runs the static check and then the stage on a page, and collects what they find.
pub struct Checker {
    pub(crate) store: Store,
    pub(crate) feed: Arc<Feed>,
    pub(crate) queues: Arc<Queues>,
    pub(crate) stage_queue: Arc<StageQueue>,
    pub(crate) system_proxy: Arc<SystemProxy>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) grants: Arc<HostGrants>,
    pub(crate) server: Arc<PageServer>,
}

impl Checker {
    pub(crate) async fn check(&self, request: CheckRequest) -> Result<Checked> {
        let CheckRequest {
            mut page,
            subject,
            grants,
            inherited,
            anchors,
            stage_policy,
            screenshot,
            guards,
        } = request;
        let page_libraries = self.server.resources.libraries_of(&page)?;
        let (sources, proxy) =
            (self.settings.config().libraries.clone(), self.system_proxy.clone());
        let page_libraries = Arc::new(page_libraries.for_check(sources, proxy, inherited));
        let inspect::Inspected { mut findings, title, heading, judged } =
            inspect::inspect(&self.server.resources, &page, &grants, &page_libraries).await?;

        let is_due = stage_policy == StagePolicy::Regardless
            || (stage_policy == StagePolicy::IfSound && findings.errors.is_empty());
        let ran = is_due && self.stage_queue.is_open();
        let mut seen = Seen::default();
        if ran {
            let showing = self.server.showings.open(
                Mode::Check,
                subject.clone(),
                page.clone(),
                grants,
                page_libraries.clone(),
            );
            match self.run(showing.clone(), &anchors, screenshot).await {
                Ok(all) => seen = all,
                Err(StageError::Broken(error)) => return Err(error),
                Err(stage_error) => {
                    findings.add(Problem::new(ProblemKind::Hang, stage_error.to_string()), true)
                }
            }
            self.add_reports(&showing, seen.reports, &judged, &mut findings).await;
        } else {
            seen.words = words::of_source(&self.store, &page).await?;
        }
        page_libraries.add_to(&mut page);
        let is_sound = findings.errors.is_empty();
        page.set_prepared(seen.prepared.filter(|_| is_sound));
        let mut survey = ran.then(DeckSurvey::default);
        if seen.traits.may_be_deck && (is_sound || stage_policy == StagePolicy::Regardless) {
            let driven = self.driven(page.clone(), subject.clone());
            survey = Some(
                self.survey_deck(&driven, &anchors, &mut seen.found_anchors, &mut findings).await?,
            );
        }
        if is_sound && stage_policy != StagePolicy::Later {
            findings.extend(self.run_steps(&page, &subject, &guards).await?);
            if ran && page.kind.is_scripted() {
                findings.extend(self.run_with_state(&page, &subject, &guards).await?);
            }
        }
        let heading = seen.traits.heading.as_deref().and_then(Title::from_text).or(heading);
        Ok(Checked {
            page,
            findings,
            ran,
            usable: seen.traits.usable,
            survey,
            title: title.or(heading),
            words: seen.words,
            found_anchors: seen.found_anchors,
            screenshot: seen.screenshot,
        })
    }

    pub(crate) fn driven(&self, page: Page, subject: Subject) -> DrivenPage {
        DrivenPage {
            server: self.server.clone(),
            stage_queue: self.stage_queue.clone(),
            page,
            subject,
        }
    }

    /// Visits every slide. A comment's place on a slide is looked for there.
    async fn survey_deck(
        &self,
        page: &DrivenPage,
        anchors: &[Anchor],
        found_anchors: &mut [Option<FoundAnchor>],
        findings: &mut Findings,
    ) -> Result<DeckSurvey> {
        let deck::Surveyed { survey, reports, found } = deck::survey(page, anchors).await?;
        for report in reports {
            if let Report::Problem { message, .. } = report {
                findings.add(Problem::new(ProblemKind::Layout, message), false);
            }
        }
        if let Some(doubt) = &survey.doubt {
            findings.add(Problem::new(ProblemKind::Unchecked, doubt), false);
        }
        for ((anchor, at_load), on_slide) in anchors.iter().zip(found_anchors).zip(found) {
            if anchor.slide().is_some() && survey.deck.is_some() {
                *at_load = on_slide;
            }
        }
        Ok(survey)
    }

    /// Tries a page out, and gives the warnings. A tryout that cannot be run says so in one.
    pub(crate) async fn try_out(&self, page: Page, subject: Subject) -> Vec<Problem> {
        tryout::run(&self.driven(page, subject), &self.store).await.unwrap_or_else(|error| {
            vec![Problem::new(
                ProblemKind::Unchecked,
                format!("The page's controls were not tried out, because {error}."),
            )]
        })
    }

    async fn run(
        &self,
        showing: Arc<Showing>,
        anchors: &[Anchor],
        screenshot: bool,
    ) -> Result<Seen, StageError> {
        let session = self.stage_queue.enter(showing, Size::DESKTOP).await?;
        let is_scripted = session.showing().page.kind.is_scripted();
        let mut seen: Seen = session.ask(&format!("examine({is_scripted})")).await?;
        seen.found_anchors = locate(&session, anchors).await?;
        session.resize(PHONE).await?;
        seen.reports.extend(session.ask::<Vec<Report>>("examineNarrow()").await?);
        if screenshot {
            session.resize(Size::DESKTOP).await?;
            session.ask::<()>("fastForward()").await?;
            seen.screenshot = Some(capture::screenshot(&session).await?);
        }
        Ok(seen)
    }

    /// Adds what the stage saw, except for files that the static check has already reported.
    async fn add_reports(
        &self,
        showing: &Showing,
        reports: Vec<Report>,
        judged: &HashSet<Target>,
        findings: &mut Findings,
    ) {
        let mut effects = Vec::new();
        for report in reports.into_iter().take(10 * limits::FAULTS) {
            if matches!(&report, Report::Resource { url, .. } if judged.contains(&inspect::identity(showing.target_of(url))))
            {
                continue;
            }
            match showing.interpret(&self.server.resources, report).await {
                Some(Finding { problem, .. })
                    if problem.kind == ProblemKind::Blank
                        || problem.message.contains(FAILED_IMPORT) =>
                {
                    effects.push(problem)
                }
                Some(Finding { problem, breaks }) => findings.add(problem, breaks),
                None => {}
            }
        }
        // A blank page or a failed import is reported only when no other error explains it.
        if let Some(effect) = effects.into_iter().next().filter(|_| findings.errors.is_empty()) {
            findings.add(effect, true);
        }
    }
}
