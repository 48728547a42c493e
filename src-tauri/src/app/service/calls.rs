//! Answers the `/v1/` calls, which only programs that have the token may make.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::State;
use axum::response::{IntoResponse, Json};
use axum::routing::{get, post};
use http::StatusCode;
use tokio::task::JoinSet;
use vitrine_core::placement::Role;
use vitrine_model::access::GuestLinks;
use vitrine_model::api::{self, Answer, Call, DONE, File, Location, Status};
use vitrine_model::page::UnstoredBlobs;
use vitrine_model::{Error, Result, failed, limits, refused};

use super::Service;
use super::interface::refusal;
use crate::gui::Gui;
use crate::lifetime::Ending;
use crate::platform::clipboard;
use crate::tab_address::address_of;
use crate::windows::Reason;

/// A body may hold a whole version and its list of files.
const BODY_BYTES: u64 = limits::VERSION_BYTES + 8 * limits::FILE_BYTES;

pub(super) fn routes() -> Router<Arc<Service>> {
    let status = get(async || Json(Status { running: true, pid: Some(std::process::id()) }));
    Routes(Router::new().route("/v1/status", status))
        .with_uploads(|service, call: api::Publish, uploads| async move {
            service.publish(call, uploads).await
        })
        .with(|service, call: api::Missing| async move {
            service.vitrine.artifacts.missing_files(call.hashes).await
        })
        .with(|service, call: api::List| async move { service.vitrine.artifacts.list(&call).await })
        .with(|service, call: api::Find| async move { service.vitrine.artifacts.find(&call).await })
        .with(|service, call: api::Show| async move {
            // The description is of use even if the stage cannot look for slides.
            let _ = service.vitrine.checker.surveyed(&call.id, call.version).await;
            service.vitrine.artifacts.describe(&call.id, call.version).await
        })
        .with(|service, call: api::Read| async move {
            Ok(File(service.vitrine.artifacts.read(&call).await?.to_vec()))
        })
        .with(|service, call: api::Open| async move { service.open(call).await.map(|()| DONE) })
        .with(|service, call: api::Export| async move {
            Ok(File(service.vitrine.exporter.export(call).await?.bytes))
        })
        .with(|service, call: api::ExportWithWarnings| async move {
            service.vitrine.exporter.export(call.export).await
        })
        .with(|service, call: api::CopyRichText| async move {
            let (text, warnings) = service.vitrine.exporter.rich_text(call).await?;
            clipboard::copy_rich_text(text).await.map(|()| warnings)
        })
        .with(
            |service, call: api::Try| async move { service.vitrine.checker.try_steps(call).await },
        )
        .with(|service, call: api::ListEarlierStates| async move {
            Ok(api::EarlierStates {
                items: service.vitrine.state_history.earlier_states(&call.id).await?,
            })
        })
        .with(|service, call: api::RestoreState| async move {
            service.vitrine.state_history.restore(&call.id, call.state).await.map(|()| DONE)
        })
        .with(|service, call: api::Screenshot| async move {
            service.vitrine.exporter.screenshot(&call.id, call.version).await.map(File)
        })
        .with(|service, call: api::Diff| async move { service.vitrine.artifacts.diff(&call).await })
        .with(|service, call: api::ListHistory| async move {
            service.vitrine.versions.history(&call.id).await
        })
        .with(|service, call: api::ReadState| async move {
            service.vitrine.artifacts.saved_state(&call.id).await
        })
        .with(|service, call: api::Errors| async move {
            service.vitrine.artifacts.faults(&call.id).await
        })
        .with(|service, call: api::Delete| async move {
            service.vitrine.trash.delete(&call.id).await.map(|()| DONE)
        })
        .with(|service, call: api::Seen| async move {
            service.vitrine.artifacts.mark_seen(&call.id).await.map(|()| DONE)
        })
        .with(|service, call: api::Await| async move {
            service.vitrine.mailbox.await_feedback(call).await.map(|()| DONE)
        })
        .with(|service, call: api::Collect| async move {
            Ok(api::Feedback {
                items: service.vitrine.mailbox.collect(&call.origin, call.id.as_ref()).await?,
            })
        })
        .with(|service, call: api::Reply| async move {
            service.vitrine.reviews.answer(&call.id, &call.comment, &call.text).await.map(|()| DONE)
        })
        .with(|service, call: api::Hand| async move {
            service.gui("the clipboard")?.sharing.hand(&call.path, call.how).await.map(|()| DONE)
        })
        .with(|service, call: api::AskUpload| async move { service.ask_upload(call).await })
        .with(|service, call: api::Locate| async move { service.locate(call).await })
        .with(|service, call: api::Import| async move {
            service.vitrine.transfer.import_with(&call.path, call.pi_folder.as_deref()).await
        })
        .with(|service, call: api::Backup| async move {
            service.vitrine.transfer.backup(&call.out).await.map(|()| DONE)
        })
        .with(|service, call: api::Quit| async move {
            if !call.force {
                let saved = service.lifetime.check_saved().await;
                saved.map_err(|error| refused!("{error}; `vitrine quit --force` gives them up"))?;
            }
            service.lifetime.end(Ending::Quit);
            Ok(DONE)
        })
        .with_sync()
        .with_access()
        .with_tools()
        .0
}

impl Routes {
    fn with_sync(self) -> Self {
        self.with(|service, call: api::SyncStart| async move { service.vitrine.sync.start(call.access).await })
            .with(|service, call: api::SyncJoin| async move { service.vitrine.sync.join(call.access, &call.key).await })
            .with(|service, call: api::SyncNow| async move { service.vitrine.sync.now(call.repair).await })
            .with(|service, _: api::ShowSync| async move { Ok(service.vitrine.sync.status().await) })
            .with(|service, _: api::ShowSyncKey| async move { service.vitrine.sync.key().await })
            .with(|service, _: api::SyncRekey| async move { service.vitrine.sync.replace_key().await })
            .with(|service, _: api::SyncStop| async move { service.vitrine.sync.stop().await.map(|()| DONE) })
    }

    fn with_access(self) -> Self {
        self.with(|service, call: api::RemoteOn| async move {
            service.backend.listener.turn_on(call).await
        })
        .with(|service, _: api::RemoteOff| async move {
            service.backend.listener.turn_off().await.map(|()| DONE)
        })
        .with(|service, _: api::ShowRemote| async move { service.backend.listener.status().await })
        .with(|service, _: api::RemotePair| async move { service.backend.listener.pairing_code() })
        .with(|service, call: api::ConfirmPairing| async move {
            service.vitrine.devices.confirm(&call.request, call.allow).map(|()| DONE)
        })
        .with(|service, call: api::RevokeDevice| async move {
            service.vitrine.devices.revoke(&call.id).await.map(|()| DONE)
        })
        .with(|service, call: api::CreateLink| async move {
            service.backend.listener.create_link(&call).await
        })
        .with(|service, call: api::ListLinks| async move {
            Ok(GuestLinks { items: service.backend.listener.links(call.id.as_ref()).await? })
        })
        .with(|service, call: api::RevokeLink| async move {
            service.vitrine.guests.revoke_link(&call.id).await.map(|()| DONE)
        })
        .with(|service, call: api::RenewKeys| async move {
            service.vitrine.tab_keys.renew(&call.id).await.map(|()| DONE)
        })
    }

    fn with_tools(self) -> Self {
        self.with(|service, call: api::ListTools| async move {
            service.backend.tool_servers.list(&call).await
        })
        .with(|service, call: api::CallTool| async move {
            service.backend.tool_servers.call_for_agent(call).await
        })
        .with(|service, call: api::OpenApp| async move {
            service.backend.tool_servers.open_app(call).await
        })
    }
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
            let work = async move {
                let _under_way = (admitted, service.vitrine.activity.begin());
                let body = body.map_err(|error| refused!("the call cannot be read: {error}"))?;
                let mut json = serde_json::Deserializer::from_slice(&body).into_iter::<C>();
                let call = json.next().ok_or_else(|| refused!("the call has no body"))?;
                let call = call.map_err(|error| refused!("the call is not understood: {error}"))?;
                let uploads = body.slice(body.len().min(json.byte_offset() + 1)..);
                tracing::debug!("{} is called", C::NAME);
                let answer = answer(service, call, uploads).await.map(Answer::into_body);
                tracing::debug!("{} is answered", C::NAME);
                answer
            };
            // A call runs in a task of its own, so that it finishes even if its client goes away. A
            // call that only makes a file is of no use then, so dropping this set cancels it.
            let mut while_wanted = JoinSet::new();
            let work = if [
                api::Export::NAME,
                api::ExportWithWarnings::NAME,
                api::Try::NAME,
                api::Screenshot::NAME,
                api::Backup::NAME,
            ]
            .contains(&C::NAME)
            {
                while_wanted.spawn(work);
                while_wanted.join_next().await.expect("the task that was just spawned")
            } else {
                tokio::spawn(work).await
            };
            match work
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

impl Service {
    fn gui(&self, subject: &str) -> Result<&Arc<Gui>> {
        self.gui
            .as_ref()
            .ok_or_else(|| failed!("{subject} needs a display, and Vitrine has none here"))
    }

    async fn ask_upload(
        &self,
        api::AskUpload { id, upload }: api::AskUpload,
    ) -> Result<Option<String>> {
        let latest = self.vitrine.artifacts.describe(&id, Some(upload.version)).await?.versions;
        let pin = Some(upload.version).filter(|version| *version != latest);
        self.gui("confirming an upload")?
            .windows
            .open_viewer(&id, pin, None, Reason::Published)
            .await?;
        self.vitrine.uploads.ask_upload(&id, upload).await
    }

    async fn locate(&self, api::Locate { id, version, open }: api::Locate) -> Result<Location> {
        let url = address_of(&self.vitrine, &id, version, false).await?;
        if open {
            let unopened = |error| failed!("{error}; the address is {url}");
            self.gui("a browser").and_then(|gui| gui.sharing.browse(&url)).map_err(unopened)?;
        }
        Ok(Location { url })
    }

    async fn publish(&self, call: api::Publish, mut uploads: Bytes) -> Result<api::Outcome> {
        let mut unstored = UnstoredBlobs::default();
        for blob in &call.uploads {
            let size = usize::try_from(blob.size).ok().filter(|size| *size <= uploads.len());
            let bytes = uploads.split_to(size.ok_or_else(|| refused!("the upload was cut off"))?);
            if unstored.add(&*bytes) != *blob {
                return Err(refused!("an uploaded file does not have the hash {}", blob.hash));
            }
        }
        drop(uploads);
        self.vitrine.settings.reload_config();
        self.vitrine.publisher.publish(call, unstored).await
    }

    async fn open(&self, api::Open { id, version, chat, gallery }: api::Open) -> Result<()> {
        if let Some(id) = &id {
            self.vitrine.artifacts.describe(id, version).await?;
        }
        let gui = self.gui("a window")?;
        match id {
            Some(id) if chat.is_some() && version.is_none() => {
                gui.windows.present(&id, chat.as_ref(), true).await
            }
            Some(id) => {
                let reason = if chat.is_some() { Reason::Published } else { Reason::Asked };
                gui.windows.open_viewer(&id, version, chat.as_ref(), reason).await.map(drop)
            }
            None if gallery => gui.windows.open_single(Role::Gallery, None).await.map(drop),
            None => gui.windows.restore_windows().await,
        }
    }
}
