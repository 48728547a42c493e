//! Gives versions their addresses, and answers their pages' requests.

mod bridge;
mod preview;

use std::sync::Arc;

use http::{Request, Response};
use vitrine_model::Result;
use vitrine_model::artifact::{Artifact, Version};
use vitrine_model::hosts::Grants;
use vitrine_model::page::Page;
use vitrine_pages::frame::{self, Mode, Showing, ShowingOptions, Showings, Subject};
use vitrine_pages::resources::Resources;
use vitrine_store::Store;

use crate::feed::Feed;
use crate::grants::HostGrants;
use crate::settings::Settings;

pub use bridge::BridgeConfig;

/// The page server opens showings, and connects the frame handler to the store.
pub struct PageServer {
    pub(crate) store: Store,
    pub(crate) feed: Arc<Feed>,
    pub(crate) resources: Resources,
    pub showings: Showings,
    pub(crate) settings: Arc<Settings>,
    pub(crate) grants: Arc<HostGrants>,
}

impl PageServer {
    /// Gives a stored version an address, for as long as the showing is held.
    pub async fn show(
        &self,
        mode: Mode,
        artifact: &Artifact,
        version: &Version,
        showing_options: ShowingOptions,
    ) -> Result<Arc<Showing>> {
        let page = self.store.page(version).await?;
        let grants = match mode {
            Mode::Still | Mode::Alone => Grants::NONE,
            _ if showing_options.guest => Grants::NONE,
            _ => self.grants.grants(&artifact.id).await?,
        };
        let subject = Subject {
            artifact: Some(artifact.id.clone()),
            title: artifact.title.to_string(),
            version: version.number,
            showing_options,
        };
        let showing = self.open(mode, subject, page, grants)?;
        if version.is_slow() {
            showing.weigh(usize::MAX);
        }
        Ok(showing)
    }

    /// Gives a page an address, with the libraries that it was stored with.
    pub(crate) fn open(
        &self,
        mode: Mode,
        subject: Subject,
        page: Page,
        grants: Grants,
    ) -> Result<Arc<Showing>> {
        let page_libraries = Arc::new(self.resources.libraries_of(&page)?);
        Ok(self.showings.open(mode, subject, page, grants, page_libraries))
    }

    /// Answers the request of a page that is not on a stage.
    pub async fn respond(&self, request: &Request<Vec<u8>>) -> Response<Vec<u8>> {
        self.respond_from(request.uri().host().and_then(|host| self.showings.at(host)), request)
            .await
    }

    /// Answers a request from one showing. Every byte of every page is served through this.
    pub async fn respond_from(
        &self,
        showing: Option<Arc<Showing>>,
        request: &Request<Vec<u8>>,
    ) -> Response<Vec<u8>> {
        frame::respond(&self.resources, showing, self, request).await
    }
}
