//! Serves the app's own scripts to every showing on a stage from one origin, so that its webview
//! can keep them. WebKitGTK passes an answer to its web process 8 kB at a time, which takes 20 ms
//! for a megabyte. What is served here depends on the address alone, and never on a page.

use http::header::{CACHE_CONTROL, ETAG, IF_NONE_MATCH};
use http::{HeaderValue, Request, StatusCode};
use vitrine_model::Result;
use vitrine_model::page::HashedBytes;

use super::{Answer, BRIDGE, BridgeHost, Showing, typed};
use crate::libraries::BUILTIN_ROOT;

/// Gives the address that a showing's documents load their bridge from.
pub(super) fn bridge_address(showing: &Showing) -> String {
    let Some(origin) = showing.shared_origin() else { return BRIDGE.to_owned() };
    let query = if showing.subject.showing_options.driven { "?driven" } else { "" };
    format!("{origin}{BRIDGE}{query}")
}

pub(super) async fn route(
    bridge: &dyn BridgeHost,
    showing: &Showing,
    request: &Request<Vec<u8>>,
) -> Result<Option<Answer>> {
    let address = request.uri().path_and_query().map_or("", |address| address.as_str());
    let script = if address.starts_with(BRIDGE) && bridge_address(showing).ends_with(address) {
        HashedBytes::of(bridge.script(showing).await?)
    } else if let Some(file) = address.strip_prefix(BUILTIN_ROOT)
        && file.ends_with(".js")
        && let Some(script) = showing.page_libraries.catalog().read(file)
    {
        showing.page_libraries.keep_builtin(file);
        script
    } else {
        return Ok(None);
    };
    // WebView2 is not known to take a 304 from an app, so it is told to keep nothing.
    let tag =
        HeaderValue::try_from(format!("\"{}\"", script.hash())).ok().filter(|_| !cfg!(windows));
    let is_kept = tag.is_some() && request.headers().get(IF_NONE_MATCH) == tag.as_ref();
    let body = if is_kept { Vec::new() } else { script.bytes.to_vec() };
    let mut answer = typed("text/javascript", body);
    if is_kept {
        *answer.status_mut() = StatusCode::NOT_MODIFIED;
    }
    if let Some(tag) = tag {
        let ask_first = HeaderValue::from_static("no-cache");
        answer.headers_mut().extend([(ETAG, tag), (CACHE_CONTROL, ask_first)]);
    }
    Ok(Some(answer))
}
