//! Sets the headers that sandbox a page, on every response.

use http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_DNS_PREFETCH_CONTROL,
};
use http::{HeaderMap, HeaderValue};
use vitrine_model::hosts::Grants;

use super::{BRIDGE, Mode, Showing};

const CLOSED: &str = "sandbox; default-src 'none'";

fn policy(showing: &Showing) -> String {
    let own = showing.served_at().unwrap_or_else(|| showing.origin());
    let granted = match &showing.grants {
        Grants::All => " https: http: wss: ws:".to_owned(),
        Grants::Only(hosts) => hosts
            .iter()
            .map(|host| format!(" https://{host} http://{host} wss://{host} ws://{host}"))
            .collect(),
    };
    let sources = format!("{own} data: blob:{granted}");
    let shared = showing.shared_origin().map_or(String::new(), |origin| format!(" {origin}"));
    let scripts = match showing.mode {
        // Only the app's own scripts run: they draw diagrams and styles, and mark what changed.
        Mode::Still => format!(
            "sandbox allow-scripts; script-src {own}{BRIDGE} {own}/.vitrine/page/ {own}/.vitrine/builtin/ \
             {own}/.vitrine/lib/cdn.tailwindcss.com/; form-action 'none'; frame-src 'none'"
        ),
        _ => format!(
            "sandbox allow-scripts allow-forms allow-modals allow-pointer-lock; \
             script-src {sources}{shared} 'unsafe-inline' 'unsafe-eval'; form-action {own}{granted}"
        ),
    };
    format!("{scripts}; default-src {sources}; style-src {sources} 'unsafe-inline'; base-uri {own}")
}

/// Builds the `Connection-Allowlist` header for a browser tab, which is not behind the app's proxy.
/// It has Chromium refuse what a content security policy lets through: a preconnect, the connection
/// ahead of a navigation, and WebRTC.
fn allowlist(showing: &Showing) -> Option<HeaderValue> {
    let Grants::Only(hosts) = &showing.grants else { return None };
    if showing.subject.showing_options.port.is_none() && showing.served_at().is_none() {
        return None;
    }
    let granted: String = hosts.iter().map(|host| format!(" \"*://{host}\"")).collect();
    HeaderValue::try_from(format!("(response-origin{granted})")).ok()
}

pub(super) fn apply(showing: Option<&Showing>, headers: &mut HeaderMap) {
    let policy = showing.and_then(|showing| HeaderValue::try_from(policy(showing)).ok());
    headers.insert(CONTENT_SECURITY_POLICY, policy.unwrap_or(HeaderValue::from_static(CLOSED)));
    if let Some(allowlist) = showing.and_then(allowlist) {
        headers.insert("connection-allowlist", allowlist);
    }
    // The page's origin is opaque, so even its own files are another origin's.
    for name in
        [ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS]
    {
        headers.insert(name, HeaderValue::from_static("*"));
    }
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.insert(X_DNS_PREFETCH_CONTROL, HeaderValue::from_static("off"));
}
