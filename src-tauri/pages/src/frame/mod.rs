//! Holds the frame handler. Windows, the stage and exports all get a page's bytes from [`respond`].

mod document;
pub mod inject;
mod policy;
mod report;
mod shared_scripts;
mod showing;
mod weight;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use async_trait::async_trait;
use http::header::{ACCEPT, CONTENT_DISPOSITION, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode};
use vitrine_model::text::{Decoded, Splices};
use vitrine_model::{Error, FilePath, Kind, Result};
use vitrine_system::run_blocking;

use crate::form::{Form, module_key};
use crate::libraries::media_type;
use crate::resources::Resources;
use crate::source::link::{candidates, decode_path, outside, placeholder_size};
use crate::source::{css, script};

pub use report::FAILED_IMPORT;
pub use report::{Report, StackFrame};
pub use showing::{Mode, SCHEME, Showing, ShowingOptions, Showings, Subject};
pub use weight::{silence_allowed, weight_of};

pub const BRIDGE: &str = "/.vitrine/bridge.js";
/// The bridge reports here how many elements a script has made, before the engine lays them out.
const WEIGHT: &str = "/.vitrine/weight/";

type Answer = Response<Vec<u8>>;

/// The core implements this part of the frame handler, which needs the store. It gives the bridge
/// its script, and takes the state and faults that the bridge sends back.
#[async_trait]
pub trait BridgeHost: Sync {
    async fn script(&self, showing: &Showing) -> Result<Vec<u8>>;
    /// Gives the JSON that the bridge is configured with.
    async fn config(&self, showing: &Showing) -> Result<String>;
    async fn save(&self, showing: &Showing, body: &[u8]) -> Result<StatusCode>;
    async fn record(&self, showing: &Showing, body: &[u8]) -> Result<StatusCode>;
}

/// Answers a request from `showing`, if it is addressed to that.
pub async fn respond(
    resources: &Resources,
    showing: Option<Arc<Showing>>,
    bridge: &dyn BridgeHost,
    request: &Request<Vec<u8>>,
) -> Answer {
    let showing = showing.filter(|own| own.is_addressed_by(request.uri()));
    let answer = match &showing {
        Some(showing) if request.uri().path() == "/.vitrine/quiet" => {
            let mut traffic = showing.traffic.subscribe();
            let begun = traffic
                .wait_for(|traffic| traffic.begun == traffic.answered)
                .await
                .map_or(0, |traffic| traffic.begun);
            Ok(Some(typed("text/plain", begun.to_string())))
        }
        Some(showing) if let Some(elements) = request.uri().path().strip_prefix(WEIGHT) => {
            showing.weigh(elements.parse().unwrap_or(0));
            Ok(Some(typed("text/plain", "")))
        }
        Some(showing) => {
            showing.traffic.send_modify(|traffic| traffic.begun += 1);
            let answer = route(resources, bridge, showing, request).await;
            showing.traffic.send_modify(|traffic| traffic.answered += 1);
            answer
        }
        None => Ok(None),
    };
    let mut answer = match answer {
        Ok(Some(answer)) => answer,
        Ok(None) => plain(StatusCode::NOT_FOUND, "This page has no such file."),
        Err(Error::Refused(message)) => plain(StatusCode::BAD_REQUEST, &message),
        Err(message) => {
            // The cause may name the store's path, which is not the page's to know.
            tracing::error!("a page's request failed: {message}");
            plain(StatusCode::INTERNAL_SERVER_ERROR, "Vitrine could not answer; its log says why.")
        }
    };
    policy::apply(showing.as_deref(), answer.headers_mut());
    tracing::debug!("served {:?}, {} bytes", request.uri().path(), answer.body().len());
    answer
}

fn typed(media: &str, body: impl Into<Vec<u8>>) -> Answer {
    let mut answer = Response::new(body.into());
    let is_text =
        media.starts_with("text/") || media.ends_with("script") || media.ends_with("json");
    let media = if is_text { format!("{media}; charset=utf-8") } else { media.to_owned() };
    answer.headers_mut().extend(HeaderValue::try_from(media).map(|media| (CONTENT_TYPE, media)));
    answer
}

fn plain(status: StatusCode, text: &str) -> Answer {
    let mut answer = typed("text/plain", text);
    *answer.status_mut() = status;
    answer
}

async fn route(
    resources: &Resources,
    bridge: &dyn BridgeHost,
    showing: &Showing,
    request: &Request<Vec<u8>>,
) -> Result<Option<Answer>> {
    let path = decode_path(request.uri().path());
    if request.method() == Method::OPTIONS {
        return Ok(Some(plain(StatusCode::NO_CONTENT, "")));
    }
    if showing.mode.is_on_stage() && request.uri().port().is_none() {
        return shared_scripts::route(bridge, showing, request).await;
    }
    let Some(own) = path.strip_prefix("/.vitrine/") else {
        return authored(resources, showing, request, &path).await;
    };
    let posted = request.method() == Method::POST;
    Ok(match own.split_once('/').unwrap_or((own, "")) {
        ("bridge.js", "") => Some(typed("text/javascript", bridge.script(showing).await?)),
        ("config", "") if showing.mode.is_on_stage() => {
            Some(typed("application/json", bridge.config(showing).await?))
        }
        ("state", "") if posted => Some(plain(bridge.save(showing, request.body()).await?, "")),
        ("errors", "") if posted => Some(plain(bridge.record(showing, request.body()).await?, "")),
        ("page", file) if FilePath::try_from(file.to_owned()).is_ok() => {
            (resources.assets)(own).map(|bytes| typed(&media_type(file), bytes))
        }
        ("builtin", file) => showing
            .page_libraries
            .builtin(file)
            .await
            .map(|bytes| typed(&media_type(file), &*bytes)),
        ("lib", _) => {
            match request.uri().path_and_query().and_then(|address| outside(address.as_str())) {
                Some(url) => showing
                    .page_libraries
                    .library(&url, None)
                    .await
                    .ok()
                    .map(|library| typed(&library.media, &*library.bytes)),
                None => None,
            }
        }
        _ => None,
    })
}

impl Showing {
    /// Finds the file that a request's path means. An app that routes by path gets its entry for
    /// any address that names no file.
    fn resolve(&self, path: &str, navigating: bool) -> Option<FilePath> {
        let path = path.trim_start_matches('/');
        let found = candidates(path, false)
            .iter()
            .find_map(|choice| self.page.find(choice.as_str()).map(|(found, _)| found.clone()));
        let routed = navigating && !path.rsplit('/').next().is_some_and(|name| name.contains('.'));
        found.or_else(|| routed.then(|| self.page.entry.clone()))
    }
}

async fn authored(
    resources: &Resources,
    showing: &Showing,
    request: &Request<Vec<u8>>,
    path: &str,
) -> Result<Option<Answer>> {
    let navigating = request
        .headers()
        .get(ACCEPT)
        .is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"));
    let (path, form) = Form::split(path);
    let Some(path) = showing.resolve(path, navigating) else {
        let Some((width, height)) = placeholder_size(path) else { return Ok(None) };
        return Ok(Some(typed(
            "image/svg+xml",
            format!(include_str!("placeholder.svg"), width = width, height = height),
        )));
    };
    if form == Form::Module {
        return Ok(showing
            .page_libraries
            .file(&module_key(&path))
            .await
            .map(|code| typed("text/javascript", &*code)));
    }
    let kind = showing.page.kind_of(&path);
    let shown = kind.filter(|kind| {
        path == showing.page.entry || matches!(kind, Kind::Html | Kind::Markdown | Kind::Mermaid)
    });
    if let (Some(kind), Form::Script(index)) = (shown, form) {
        let document = showing.document(resources, &path, kind).await?;
        return Ok(document.script(index).map(|script| typed("text/javascript", script)));
    }
    if let Some(kind) = shown.filter(|_| navigating) {
        showing.faults.store(0, Ordering::Relaxed);
        return Ok(Some(typed(
            "text/html",
            showing.document(resources, &path, kind).await?.injected.html.as_str(),
        )));
    }

    let (bytes, media) =
        (showing.page.read(&*resources.blobs, &path).await?, media_type(path.as_str()));
    let is_text =
        media.starts_with("text/") || media.ends_with("script") || media.ends_with("json");
    let mut answer = match is_text.then(|| Decoded::new(&path, kind, &bytes)) {
        Some(Decoded { text, .. }) if media == "text/css" => {
            let mut splices = Splices::default();
            css::redirect(&text, 0, &mut splices);
            typed(&media, splices.apply(&text))
        }
        Some(Decoded { text, .. }) if media.ends_with("script") => {
            let guarded = run_blocking(move || {
                let mut splices = Splices::default();
                script::report_late_errors(&text, 0, &mut splices);
                splices.apply(&text)
            });
            typed(&media, guarded.await?)
        }
        Some(decoded) if decoded.check(&path).is_ok() => typed(&media, decoded.text),
        _ => typed(&media, &*bytes),
    };
    // A built-in PDF viewer would not be bound by the policy.
    if media == "application/pdf" {
        answer.headers_mut().insert(CONTENT_DISPOSITION, HeaderValue::from_static("attachment"));
    }
    Ok(Some(answer))
}
