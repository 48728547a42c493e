//! Asks the person before a page first calls a model or a tool, and keeps their answer.

use tokio::sync::oneshot;
use vitrine_model::live::{GrantAnswer, GrantRequest, PageGrant, Standing};
use vitrine_model::{ArtifactId, Result, declined, random_id, refused};

use super::PageCalls;
use crate::feed::Change;

/// A wish is what a page wants to call.
pub struct Wish {
    /// A model has no server.
    pub server: Option<String>,
    pub name: String,
    /// This digest of the server's or the model's settings makes a grant lapse when they change.
    pub fingerprint: String,
    pub description: String,
    pub arguments: String,
    pub read_only: bool,
}

pub(super) struct Waiting {
    pub request: GrantRequest,
    fingerprint: String,
    answer: oneshot::Sender<bool>,
}

/// Says whether a stored answer allows a call or refuses it, or gives `None` if it does not apply.
fn verdict(grant: &PageGrant, request: &GrantRequest, fingerprint: &str) -> Option<bool> {
    if (&grant.server, &grant.name) != (&request.server, &request.name) {
        return None;
    }
    match grant.standing {
        Standing::Denied => Some(false),
        _ if grant.fingerprint != fingerprint => None,
        Standing::Allowed => request.read_only.then_some(true),
        Standing::Always => Some(true),
    }
}

impl PageCalls {
    /// Returns once the person has allowed the call, now or earlier, and fails if they refuse it.
    pub async fn permit(&self, artifact: &ArtifactId, wish: Wish) -> Result<()> {
        let Wish { server, name, fingerprint, description, arguments, read_only } = wish;
        let refusal = match &server {
            Some(server) => {
                declined!("the person has not allowed this page to call {name} of {server}")
            }
            None => declined!("the person has not allowed this page to ask a model"),
        };
        let request =
            GrantRequest { id: random_id(), server, name, description, arguments, read_only };
        let (stored, answered) = {
            // An answer that is given meanwhile is either stored by now, or finds this call waiting.
            let _turn = self.answering.lock().await;
            let grants = self.store.page_grants(Some(artifact)).await?;
            let stored = grants.iter().find_map(|grant| verdict(grant, &request, &fingerprint));
            let (answer, answered) = oneshot::channel();
            if stored.is_none() {
                let waiting = Waiting { request: request.clone(), fingerprint, answer };
                self.change(artifact, |activity| activity.waiting.push(waiting));
            }
            (stored, answered)
        };
        let _listed = scopeguard::guard((), |()| {
            self.with(artifact, |activity| {
                activity.waiting.retain(|other| other.request.id != request.id)
            })
        });
        let is_allowed = match stored {
            Some(is_allowed) => is_allowed,
            None => answered.await.unwrap_or_default(),
        };
        if is_allowed { Ok(()) } else { Err(refusal) }
    }

    /// Takes the person's answer. One that lasts also settles the other calls that it applies to.
    /// Nothing that an agent or a page can call leads here.
    pub async fn answer(&self, artifact: &ArtifactId, id: &str, answer: GrantAnswer) -> Result<()> {
        let _turn = self.answering.lock().await;
        let asked = self.with(artifact, |activity| {
            let waiting = activity.waiting.iter().find(|waiting| waiting.request.id == id)?;
            Some((waiting.request.clone(), waiting.fingerprint.clone()))
        });
        let (request, fingerprint) =
            asked.ok_or_else(|| refused!("the page no longer waits for that"))?;
        let standing = match answer {
            GrantAnswer::Once | GrantAnswer::NotNow => None,
            GrantAnswer::Always if request.read_only => Some(Standing::Allowed),
            GrantAnswer::Always => Some(Standing::Always),
            GrantAnswer::Never => Some(Standing::Denied),
        };
        if let Some(standing) = standing {
            let subject = (request.server.as_deref(), request.name.as_str());
            self.store.set_page_grant(artifact, subject, &fingerprint, standing).await?;
        }
        let grants = self.store.page_grants(Some(artifact)).await?;
        self.change(artifact, |activity| {
            for waiting in std::mem::take(&mut activity.waiting) {
                let is_alike = (&waiting.request.server, &waiting.request.name)
                    == (&request.server, &request.name);
                let settled = match answer {
                    GrantAnswer::Once if waiting.request.id == id => Some(true),
                    GrantAnswer::NotNow if is_alike => Some(false),
                    _ => grants
                        .iter()
                        .find_map(|grant| verdict(grant, &waiting.request, &waiting.fingerprint)),
                };
                match settled {
                    Some(is_allowed) => drop(waiting.answer.send(is_allowed)),
                    None => activity.waiting.push(waiting),
                }
            }
        });
        if standing.is_some() {
            self.feed.announce(Change::Setup);
        }
        Ok(())
    }

    /// Forgets an answer, so that the page must ask again, and ends the calls that are under way.
    pub async fn revoke(
        &self,
        artifact: &ArtifactId,
        server: Option<&str>,
        name: &str,
    ) -> Result<()> {
        self.store.remove_page_grant(artifact, (server, name)).await?;
        self.with(artifact, |activity| {
            activity.end_calls(None, "the person has revoked a grant of this page")
        });
        self.feed.announce(Change::Setup);
        Ok(())
    }
}
