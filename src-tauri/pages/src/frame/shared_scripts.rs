//! Serves the app's own scripts to every showing on a stage from one origin, so that its webview
//! can keep them. WebKitGTK passes an answer to its web process 8 kB at a time, which takes 20 ms
//! for a megabyte. What is served here depends on the address alone, and never on a page.

use http::header::{CACHE_CONTROL, ETAG, IF_NONE_MATCH};
use http::{HeaderValue, Request, StatusCode};
use vitrine_model::{Hash, Result};

use super::{Answer, BRIDGE, BridgeHost, Showing, typed};
use crate::libraries::BUILTIN_ROOT;

/// Gives the address that a showing's documents load their bridge from.
pub(super) fn bridge_address(showing: &Showing) -> String {
    let Some(origin) = showing.shared_origin() else { return BRIDGE.to_owned() };
    let query = if showing.subject.showing_options.driven { "?driven" } else { "" };
    format!("{origin}{}{query}", BRIDGE)
}

pub(super) async fn route(
    bridge: &dyn BridgeHost,
    showing: &Showing,
    request: &Request<Vec<u8>>,
) -> Result<Option<Answer>> {
    let address = request.uri().path_and_query().map_or("", |address| address.as_str());
    let script = if address.starts_with(BRIDGE) && bridge_address(showing).ends_with(address) {
        bridge.script(showing).await?
    } else if let Some(file) = address.strip_prefix(BUILTIN_ROOT)
        && file.ends_with(".js")
        && let Some(script) = showing.page_libraries.catalog().read(file)
    {
        showing.page_libraries.keep_builtin(file);
        script.bytes.to_vec()
    } else {
        return Ok(None);
    };
    let hash = Hash::of(&script);
    let mut answer = typed("text/javascript", script);
    // WebView2 is not known to take a 304 from an app, so it is told to keep nothing.
    if let Ok(tag) = HeaderValue::try_from(format!("\"{hash}\""))
        && !cfg!(windows)
    {
        if request.headers().get(IF_NONE_MATCH) == Some(&tag) {
            *answer.status_mut() = StatusCode::NOT_MODIFIED;
            answer.body_mut().clear();
        }
        let ask_first = HeaderValue::from_static("no-cache");
        answer.headers_mut().extend([(ETAG, tag), (CACHE_CONTROL, ask_first)]);
    }
    Ok(Some(answer))
}
