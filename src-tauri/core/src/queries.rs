//! The answers to the calls that only look, and to `delete`.

use crate::api::{Description, Diff, Difference, Faults, Find, List, Listing, Read, SavedState};
use crate::feed::Change;
use crate::page::{Bytes, Page};
use crate::publish::target;
use crate::store::{Area, Artifact, Scope};
use crate::{ArtifactId, Result, Vitrine, diff, export, refused};

const LISTED: u32 = 50;
const MOST_LISTED: u32 = 1000;

impl Vitrine {
    pub async fn page_of(&self, artifact: &Artifact, number: Option<u32>) -> Result<Page> {
        self.store.page(&self.store.version(artifact, number).await?).await
    }

    async fn description(&self, artifact: Artifact, number: Option<u32>) -> Result<Description> {
        let Page { kind, entry, files, .. } = self.page_of(&artifact, number).await?;
        let Artifact { id, title, chat, workspace, latest, created_at, updated_at, .. } = artifact;
        let files = files.into_iter().map(|(path, blob)| (path, blob.size)).collect();
        Ok(Description {
            id,
            title,
            kind,
            version: number.unwrap_or(latest),
            versions: latest,
            entry,
            files,
            chat,
            workspace,
            created_at,
            updated_at,
        })
    }

    pub async fn describe(&self, id: &ArtifactId, number: Option<u32>) -> Result<Description> {
        self.description(self.store.artifact(id).await?, number).await
    }

    /// Up to `limit` artifacts, and the cursor of those that follow.
    pub(crate) async fn page_of_artifacts(
        &self,
        scope: Scope<'_>,
        limit: Option<u32>,
    ) -> Result<(Vec<Artifact>, Option<String>)> {
        let limit = limit.unwrap_or(LISTED);
        if !(1..=MOST_LISTED).contains(&limit) {
            return Err(refused!("the limit is {limit}; it may be 1 to 1,000"));
        }
        let mut found = self.store.artifacts(scope, limit + 1).await?;
        let more = found.len() > limit as usize;
        found.truncate(limit as usize);
        let next = found.last().filter(|_| more).map(Artifact::cursor);
        Ok((found, next))
    }

    pub async fn list(&self, call: &List) -> Result<Listing> {
        let (workspace, search, after) =
            (call.workspace.as_deref(), call.search.as_deref(), call.next.as_deref());
        let scope =
            Scope { chat: call.chat.as_ref(), workspace, search, after, ..Scope::default() };
        let (found, next) = self.page_of_artifacts(scope, call.limit).await?;
        let mut items = Vec::new();
        for artifact in found {
            items.push(self.description(artifact, None).await?);
        }
        Ok(Listing { items, next })
    }

    pub async fn find(&self, call: &Find) -> Result<Option<ArtifactId>> {
        Ok(target::titled(&self.store, &call.origin, &call.title, true)
            .await?
            .map(|artifact| artifact.id))
    }

    pub async fn published_from(&self, path: &str) -> Result<Option<ArtifactId>> {
        Ok(self.store.last_under(&target::path_handle(path)).await?.map(|artifact| artifact.id))
    }

    pub async fn read(&self, call: &Read) -> Result<Bytes> {
        let page = self.page_of(&self.store.artifact(&call.id).await?, call.version).await?;
        page.read(&self.store, call.path.as_ref().unwrap_or(&page.entry)).await
    }

    /// By default, of the newest version against the one before.
    pub async fn diff(&self, call: &Diff) -> Result<Difference> {
        let artifact = self.store.artifact(&call.id).await?;
        let to = call.to.unwrap_or(artifact.latest);
        let new = self.page_of(&artifact, Some(to)).await?;
        let old = self.page_of(&artifact, call.from.or(Some(to.saturating_sub(1).max(1)))).await?;
        Ok(Difference { diff: diff::unified(&self.store, &old, &new).await? })
    }

    /// `localStorage` and `window.storage` under their own keys; the other areas under a prefix.
    pub async fn saved_state(&self, id: &ArtifactId) -> Result<SavedState> {
        self.store.artifact(id).await?;
        let mut saved = SavedState { state: Default::default() };
        for (area, entries) in self.store.state(id).await? {
            for (key, value) in entries {
                let prefix = match area {
                    Area::Cookie => "cookie:",
                    Area::IndexedDb => "indexeddb:",
                    Area::Storage if saved.state.contains_key(&key) => "storage:",
                    Area::Shared if saved.state.contains_key(&key) => "shared:",
                    _ => "",
                };
                saved.state.insert(format!("{prefix}{key}"), value);
            }
        }
        Ok(saved)
    }

    pub async fn faults(&self, id: &ArtifactId) -> Result<Faults> {
        self.store.artifact(id).await?;
        Ok(Faults { items: self.store.faults(id).await? })
    }

    pub async fn screenshot(&self, id: &ArtifactId, number: Option<u32>) -> Result<Vec<u8>> {
        Ok(export::screenshot(&self.pose(id, number).await?).await?)
    }

    /// Moves an artifact to the trash.
    pub async fn delete(&self, id: &ArtifactId) -> Result<()> {
        let _turn = self.queues.enter(id.to_string()).await;
        self.store.trash(id).await?;
        self.announce(Change::Artifact { artifact: id.clone() });
        Ok(())
    }
}
