//! Defines showings, and keeps track of those that are open.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use http::Uri;
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::watch;
use ts_rs::TS;
use url::Url;
use vitrine_model::deck::Deck;
use vitrine_model::export::ColorScheme;
use vitrine_model::hosts::{Grants, Host};
use vitrine_model::page::Page;
use vitrine_model::state::Area;
use vitrine_model::{ArtifactId, FilePath, random_key};

use super::document::Document;
use crate::libraries::PageLibraries;
use crate::source::link::encode_path;

pub const SCHEME: &str = "artifact";
/// Showings on a stage share a host name, which only that stage's webview can resolve, since the
/// engine reuses compiled code only for scripts from the same host. Each has one of these ports to
/// itself. At the same address, the engine would give a page the files that an earlier one had
/// preloaded. The name changes when the ports have all been used.
const STAGE_PORTS: Range<usize> = 20_000..60_000;

/// The mode says where a page is shown, which decides what it may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The page is checked on the stage, with empty state.
    Check,
    /// The page is exported on the stage, with the saved state.
    Export,
    /// The page is shown to the person. Only this mode saves state.
    Live,
    /// The page is shown to the person with its scripts off.
    Still,
    /// The page is packed into a stand-alone HTML file.
    Alone,
}

impl Mode {
    pub fn is_on_stage(self) -> bool {
        matches!(self, Mode::Check | Mode::Export)
    }
}

/// The subject says which version a showing shows. A page that is being checked may have no
/// artifact yet.
#[derive(Debug, Clone, Default)]
pub struct Subject {
    pub artifact: Option<ArtifactId>,
    pub title: String,
    pub version: u32,
    pub showing_options: ShowingOptions,
}

/// These options change how one showing is served.
#[derive(Debug, Clone)]
pub struct ShowingOptions {
    /// This forces light or dark, whatever the app's theme is.
    pub scheme: Option<ColorScheme>,
    /// A picture has this many pixels for each CSS pixel.
    pub scale: u32,
    /// This leaves the saved state out.
    pub stateless: bool,
    /// This leaves the person's choices, which are comments, out of the decisions.
    pub undecided: bool,
    /// This HTML is served in place of the entry.
    pub frozen: Option<String>,
    /// A showing in a browser tab is served by the service, on this port.
    pub port: Option<u16>,
    /// Another device has one origin for everything, so its showing is served as one document under
    /// this address, which ends with a slash.
    pub served_under: Option<String>,
    /// A guest's page saves nothing, reports nothing and is granted no host.
    pub guest: bool,
    /// A driven showing has virtual time, and the app uses its page step by step.
    pub driven: bool,
    /// A live page is told that it is this deck.
    pub deck: Option<Deck>,
}

impl Default for ShowingOptions {
    fn default() -> Self {
        Self {
            scheme: None,
            scale: 1,
            stateless: false,
            undecided: false,
            frozen: None,
            port: None,
            served_under: None,
            guest: false,
            driven: false,
            deck: None,
        }
    }
}

/// A showing serves one page, in one mode and with its grants. Off the stage, its host name is random.
pub struct Showing {
    pub name: String,
    stage_port: Option<usize>,
    pub mode: Mode,
    pub subject: Subject,
    pub page: Page,
    pub grants: Grants,
    pub page_libraries: Arc<PageLibraries>,
    /// This counts the faults that the present load has reported.
    pub faults: AtomicUsize,
    /// The weight is the most elements that the page is known to have had.
    weight: AtomicUsize,
    /// This lock orders saves with each other and with the next load, since a page that is
    /// unloading cannot wait for its save to finish.
    pub saving: tokio::sync::Mutex<Saves>,
    /// This is set once the state that the page has read is replaced. Its saves are then dropped.
    pub is_outdated: AtomicBool,
    pub(super) traffic: watch::Sender<Traffic>,
    pub(super) documents: Mutex<HashMap<FilePath, Arc<Document>>>,
}

/// A driven page's saves go no further than this, where its next load finds them.
#[derive(Debug, Default)]
pub struct Saves {
    pub changes: BTreeMap<(Area, String), Option<String>>,
    /// This counts the documents that have been loaded.
    pub loads: u32,
}

/// Requests are counted so that the stage can tell when a page has stopped loading things.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Traffic {
    pub begun: u64,
    pub answered: u64,
}

impl Showing {
    pub fn weigh(&self, elements: usize) {
        self.weight.fetch_max(elements, Ordering::Relaxed);
    }

    /// Gives how long the page may go without answering before it counts as hung.
    pub fn silence_allowed(&self) -> Duration {
        super::silence_allowed(self.weight.load(Ordering::Relaxed))
    }

    pub fn origin(&self) -> String {
        match (self.subject.showing_options.port, self.stage_port) {
            (_, Some(port)) => format!("{}:{port}", self.webview_origin()),
            (Some(port), None) => format!("http://{}.localhost:{port}", self.name),
            (None, None) => self.webview_origin(),
        }
    }

    /// Gives the origin of the scripts that a showing on a stage shares with the others there.
    pub(super) fn shared_origin(&self) -> Option<String> {
        self.stage_port.map(|_| self.webview_origin())
    }

    fn webview_origin(&self) -> String {
        if cfg!(windows) {
            // WebView2 has no custom schemes, so wry maps them onto http.
            format!("http://{SCHEME}.{}.localhost", self.name)
        } else {
            format!("{SCHEME}://{}.localhost", self.name)
        }
    }

    /// Gives the address that another device loads the page from, if the showing is for one.
    pub fn served_at(&self) -> Option<String> {
        self.subject
            .showing_options
            .served_under
            .as_ref()
            .map(|under| format!("{under}{}/", self.name))
    }

    pub fn has_host(&self, host: &str) -> bool {
        name_in(host) == Some(&self.name)
    }

    pub(super) fn is_addressed_by(&self, uri: &Uri) -> bool {
        let ports = self.stage_port.zip(uri.port_u16());
        uri.host().is_some_and(|host| self.has_host(host))
            && ports.is_none_or(|(own, asked)| own == usize::from(asked))
    }

    pub fn url(&self) -> String {
        // A page cannot change its path in the sandbox, so a router has to find its root at once.
        let entry = self.page.entry.as_str();
        format!(
            "{}/{}",
            self.origin(),
            if entry == "index.html" { String::new() } else { encode_path(entry) }
        )
    }
}

fn name_in(host: &str) -> Option<&str> {
    host.strip_suffix(".localhost")?.rsplit('.').next()
}

/// This finds the open showings by name, except for those on a stage. An address stops working when
/// its showing is dropped.
#[derive(Default)]
pub struct Showings {
    open: Mutex<HashMap<String, Weak<Showing>>>,
    /// This many showings have been opened for a stage.
    staged: AtomicUsize,
}

impl Showings {
    pub fn open(
        &self,
        mode: Mode,
        subject: Subject,
        page: Page,
        grants: Grants,
        page_libraries: Arc<PageLibraries>,
    ) -> Arc<Showing> {
        let (key, faults, documents) = (random_key(), AtomicUsize::default(), Mutex::default());
        let turn = mode.is_on_stage().then(|| self.staged.fetch_add(1, Ordering::Relaxed));
        let showing = Arc::new(Showing {
            name: turn.map_or(key.clone(), |turn| format!("stage{}", turn / STAGE_PORTS.len())),
            stage_port: turn.map(|turn| STAGE_PORTS.start + turn % STAGE_PORTS.len()),
            mode,
            subject,
            page,
            grants,
            page_libraries,
            faults,
            weight: AtomicUsize::default(),
            saving: Default::default(),
            is_outdated: AtomicBool::default(),
            traffic: Default::default(),
            documents,
        });
        let mut open = self.open.lock();
        open.retain(|_, showing| showing.strong_count() > 0);
        open.insert(key, Arc::downgrade(&showing));
        showing
    }

    pub fn at(&self, host: &str) -> Option<Arc<Showing>> {
        self.open.lock().get(name_in(host)?)?.upgrade()
    }

    /// Lists the showings in which the person sees an artifact.
    pub fn live(&self, artifact: &ArtifactId) -> Vec<Arc<Showing>> {
        let open: Vec<_> = self.open.lock().values().filter_map(Weak::upgrade).collect();
        let is_live = |showing: &Arc<Showing>| {
            showing.mode == Mode::Live && showing.subject.artifact.as_ref() == Some(artifact)
        };
        open.into_iter().filter(is_live).collect()
    }

    /// Says whether `url` is the address of a document that needs no grant.
    pub fn is_inside(&self, url: &Url) -> bool {
        matches!(url.scheme(), SCHEME | "about" | "blob" | "data")
            || url.host_str().is_some_and(|host| self.at(host).is_some())
    }

    /// Says whether a window may load `url` as a document. Each page's policy narrows this further.
    pub fn admit(&self, url: &Url) -> bool {
        self.is_inside(url) || Host::of(url).is_some_and(|host| self.allow(&host))
    }

    /// Says whether `host` is granted to some open page.
    pub fn allow(&self, host: &Host) -> bool {
        self.open
            .lock()
            .values()
            .filter_map(Weak::upgrade)
            .any(|showing| showing.grants.allow(host))
    }
}
