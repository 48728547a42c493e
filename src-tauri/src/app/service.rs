//! The loopback service: the one door for commands and tools.

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Json, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use http::StatusCode;
use http::header::{AUTHORIZATION, HOST, ORIGIN};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;
use vitrine_core::api::{self, Answer, Call, DONE, File, Refusal, Status};
use vitrine_core::home::{self, Address};
use vitrine_core::page::Loose;
use vitrine_core::{Error, Result, Vitrine, failed, limits, random_key, refused};

use crate::lifetime::Lifetime;
use crate::shell::Shell;
use crate::windows::{Reason, Role};

/// A whole version, and its manifest.
const BODY_BYTES: u64 = limits::VERSION_BYTES + 8 * limits::FILE_BYTES;

struct Service {
    vitrine: Arc<Vitrine>,
    lifetime: Arc<Lifetime>,
    /// None when there is no display.
    shell: Option<Arc<Shell>>,
    address: Address,
}

pub async fn start(
    vitrine: Arc<Vitrine>,
    lifetime: Arc<Lifetime>,
    shell: Option<Arc<Shell>>,
) -> Result<()> {
    let unbound = |error| failed!("the app cannot listen on loopback: {error}");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(unbound)?;
    let address = Address {
        pid: std::process::id(),
        port: listener.local_addr().map_err(unbound)?.port(),
        token: random_key() + &random_key(),
        windows: shell.is_some(),
        display: home::display(),
    };
    vitrine.home.announce(&address)?;
    let service = Arc::new(Service { vitrine, lifetime, shell, address });
    let router = routes().0.layer(from_fn_with_state(service.clone(), guard)).with_state(service);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(())
}

fn routes() -> Routes {
    let status = get(async || Json(Status { running: true, pid: Some(std::process::id()) }));
    Routes(Router::new().route("/v1/status", status))
        .with_uploads(|service, call: api::Publish, uploads| async move { service.publish(call, uploads).await })
        .with(|service, call: api::Missing| async move {
            let stored = service.vitrine.store.sizes(&call.hashes.iter().collect::<Vec<_>>()).await?;
            Ok(call.hashes.into_iter().filter(|hash| !stored.contains_key(hash)).collect())
        })
        .with(|service, call: api::List| async move { service.vitrine.list(&call).await })
        .with(|service, call: api::Find| async move { service.vitrine.find(&call).await })
        .with(|service, call: api::Show| async move { service.vitrine.describe(&call.id, call.version).await })
        .with(|service, call: api::Read| async move { Ok(File(service.vitrine.read(&call).await?.to_vec())) })
        .with(|service, call: api::Open| async move { service.open(call).await.map(|()| DONE) })
        .with(|service, call: api::Export| async move { service.vitrine.export(&call).await.map(File) })
        .with(|service, call: api::Screenshot| async move { service.vitrine.screenshot(&call.id, call.version).await.map(File) })
        .with(|service, call: api::Diff| async move { service.vitrine.diff(&call).await })
        .with(|service, call: api::ReadState| async move { service.vitrine.saved_state(&call.id).await })
        .with(|service, call: api::Errors| async move { service.vitrine.faults(&call.id).await })
        .with(|service, call: api::Delete| async move { service.vitrine.delete(&call.id).await.map(|()| DONE) })
        .with(|service, call: api::Seen| async move { service.vitrine.store.take_unseen(&call.id).await.map(|_| DONE) })
        .with(|service, call: api::Await| async move { service.vitrine.await_feedback(call).await.map(|()| DONE) })
        .with(|service, call: api::Collect| async move {
            Ok(api::Feedback { items: service.vitrine.collect(&call.origin, call.id.as_ref()).await? })
        })
        .with(|service, call: api::Reply| async move { service.vitrine.answer(&call.id, &call.comment, &call.text).await.map(|()| DONE) })
        .with(|service, _: api::Quit| async move {
            service.lifetime.end();
            Ok(DONE)
        })
}

struct Routes(Router<Arc<Service>>);

impl Routes {
    fn with<C: Call, F>(self, answer: fn(Arc<Service>, C) -> F) -> Self
    where
        F: Future<Output = Result<C::Answer>> + Send + 'static,
    {
        self.with_uploads(move |service, call, _| answer(service, call))
    }

    /// A call's body is JSON, and then, after a line end, the bytes of any files.
    fn with_uploads<C: Call, F>(
        self,
        answer: impl Fn(Arc<Service>, C, Bytes) -> F + Clone + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<C::Answer>> + Send + 'static,
    {
        let handle = move |State(service): State<Arc<Service>>, body: Body| async move {
            let body = to_bytes(body, BODY_BYTES as usize).await;
            let Some(admitted) = service.lifetime.admit() else {
                return StatusCode::SERVICE_UNAVAILABLE.into_response();
            };
            // In a task of its own, a call is finished even if its client goes away.
            let work = tokio::spawn(async move {
                let _under_way = (admitted, service.vitrine.activity.begin());
                let body = body.map_err(|error| refused!("the call cannot be read: {error}"))?;
                let mut json = serde_json::Deserializer::from_slice(&body).into_iter::<C>();
                let call = json.next().ok_or_else(|| refused!("the call has no body"))?;
                let call = call.map_err(|error| refused!("the call is not understood: {error}"))?;
                let uploads = body.slice(body.len().min(json.byte_offset() + 1)..);
                answer(service, call, uploads).await.map(Answer::into_body)
            });
            match work
                .await
                .unwrap_or_else(|error| Err(failed!("Vitrine met a fault of its own: {error}")))
            {
                Ok(body) => body.into_response(),
                Err(error @ Error::Refused(_)) => refusal(StatusCode::BAD_REQUEST, error),
                Err(error) => refusal(StatusCode::INTERNAL_SERVER_ERROR, error),
            }
        };
        Self(self.0.route(&format!("/v1/{}", C::NAME), post(handle)))
    }
}

fn refusal(status: StatusCode, error: Error) -> Response {
    (status, Json(Refusal::from(error))).into_response()
}

/// A web page can reach loopback too, but only with an `Origin`, or under another host's name.
async fn guard(State(service): State<Arc<Service>>, request: Request, next: Next) -> Response {
    let Address { port, token, .. } = &service.address;
    let headers = request.headers();
    let header = |name| headers.get(name).map(|value| value.as_bytes());
    let own_host = ["127.0.0.1", "localhost"]
        .iter()
        .any(|name| header(HOST) == Some(format!("{name}:{port}").as_bytes()));
    if !own_host || header(ORIGIN).is_some() {
        return refusal(
            StatusCode::FORBIDDEN,
            refused!("the service answers programs on this machine, not web pages"),
        );
    }
    if !bool::from(
        header(AUTHORIZATION).unwrap_or_default().ct_eq(format!("Bearer {token}").as_bytes()),
    ) {
        return refusal(
            StatusCode::UNAUTHORIZED,
            refused!("the token is missing or wrong; it is in app.json"),
        );
    }
    next.run(request).await
}

impl Service {
    async fn publish(&self, call: api::Publish, mut uploads: Bytes) -> Result<api::Outcome> {
        let mut loose = Loose::default();
        for blob in &call.uploads {
            let size = usize::try_from(blob.size).ok().filter(|size| *size <= uploads.len());
            let bytes = uploads.split_to(size.ok_or_else(|| refused!("the upload was cut off"))?);
            if loose.add(&*bytes) != *blob {
                return Err(refused!("an uploaded file does not have the hash {}", blob.hash));
            }
        }
        drop(uploads);
        self.vitrine.reload_config();
        self.vitrine.publish(call, loose).await
    }

    async fn open(&self, api::Open { id, version, chat, gallery }: api::Open) -> Result<()> {
        if let Some(id) = &id {
            self.vitrine.describe(id, version).await?;
        }
        let shell = self
            .shell
            .as_ref()
            .ok_or_else(|| failed!("a window needs a display, and Vitrine has none here"))?;
        match id {
            Some(id) if chat.is_some() && version.is_none() => {
                shell.present(&id, chat.as_ref(), true).await
            }
            Some(id) => {
                let reason = if chat.is_some() { Reason::Published } else { Reason::Asked };
                shell.open_viewer(&id, version, chat.as_ref(), reason).await.map(drop)
            }
            None if gallery => shell.open_single(Role::Gallery, None).await.map(drop),
            None => shell.open_desk().await,
        }
    }
}
