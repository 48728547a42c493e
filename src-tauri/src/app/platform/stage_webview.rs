//! Configures the stage's webview on every platform, with no IPC, no stored data, and no outside
//! navigation.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::broadcast;
use vitrine_core::Vitrine;
use vitrine_core::stage::{StageError, StageRole};
use vitrine_pages::frame;
use wry::{ProxyConfig, ProxyEndpoint, WebViewBuilder};

#[derive(Clone, Copy)]
pub enum Event {
    /// A document has begun to load.
    Committed,
    /// The webview's process has ended, or the page has closed the webview.
    Gone,
}

pub type Events = broadcast::Sender<Event>;

/// This is what a stage needs each time that it builds its webview.
#[derive(Clone)]
pub struct StageSetup {
    pub vitrine: Arc<Vitrine>,
    pub proxy_port: u16,
    pub role: StageRole,
}

pub fn confined(builder: WebViewBuilder<'_>, setup: StageSetup) -> WebViewBuilder<'_> {
    let StageSetup { vitrine, proxy_port, role } = setup;
    let admitting = vitrine.clone();
    let proxy = ProxyEndpoint { host: "127.0.0.1".into(), port: proxy_port.to_string() };
    builder
        .with_incognito(true)
        .with_focused(false)
        .with_proxy_config(ProxyConfig::Http(proxy))
        .with_asynchronous_custom_protocol(frame::SCHEME.into(), move |_, request, responder| {
            // This is looked up at once, so that no request reaches the page that comes next.
            let (vitrine, showing) = (vitrine.clone(), vitrine.stage_queue.showing_on(role));
            tauri::async_runtime::spawn(async move {
                responder.respond(vitrine.server.respond_from(showing, &request).await)
            });
        })
        .with_navigation_handler(move |url| {
            url.parse().is_ok_and(|url| {
                admitting.server.showings.is_inside(&url)
                    || admitting.stage_queue.admits(role, &url)
            })
        })
        .with_download_started_handler(|_, _| false)
}

pub async fn committed(mut events: broadcast::Receiver<Event>) -> Result<(), StageError> {
    match events.recv().await {
        Ok(Event::Committed) => Ok(()),
        _ => Err(StageError::Crashed),
    }
}

/// Runs `work`, but fails if the document is replaced or its process ends, since a webview may then
/// never answer.
pub async fn unless_gone<T>(
    events: &Events,
    work: impl Future<Output = Result<T, StageError>>,
) -> Result<T, StageError> {
    let mut events = events.subscribe();
    let stage_error = |event| {
        if matches!(event, Ok(Event::Committed)) { StageError::Left } else { StageError::Crashed }
    };
    tokio::select! {
        biased;
        event = events.recv() => Err(stage_error(event)),
        done = work => match done {
            // The failure may be the first sign of such an event, which is then the better error.
            Err(failure) => Err(tokio::time::timeout(Duration::from_millis(100), events.recv()).await.map_or(failure, stage_error)),
            done => done,
        },
    }
}
