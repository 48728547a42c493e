//! Draws a report's diagrams for a stand-alone file, which then needs no Mermaid.

use std::sync::Arc;

use serde_json::Value;
use vitrine_model::artifact::{Artifact, Version};
use vitrine_model::export::ColorScheme;
use vitrine_model::hosts::Grants;
use vitrine_model::page::Page;
use vitrine_model::{Kind, Result};
use vitrine_pages::frame::{Mode, Showing, ShowingOptions};

use super::Exporter;
use crate::stage::Size;

impl Exporter {
    /// Opens the showing that is packed into a file, with finished drawings if the stage makes them.
    pub(super) async fn show_alone(
        &self,
        artifact: &Artifact,
        version: &Version,
        showing_options: ShowingOptions,
    ) -> Result<Arc<Showing>> {
        let showing = self.server.show(Mode::Alone, artifact, version, showing_options).await?;
        let may_draw = self.stage_queue.is_open() && !version.is_slow();
        if !may_draw || !self.may_have_diagrams(&showing.page).await? {
            return Ok(showing);
        }
        let prepared = self.draw_both_themes(artifact, version).await.unwrap_or_else(|error| {
            tracing::warn!("Mermaid is packed, since the diagrams were not drawn: {error}");
            None
        });
        if !prepared.as_deref().is_some_and(is_portable) {
            return Ok(showing);
        }
        let mut page = showing.page.clone();
        page.set_prepared(prepared);
        self.server.open(Mode::Alone, showing.subject.clone(), page, Grants::NONE)
    }

    async fn may_have_diagrams(&self, page: &Page) -> Result<bool> {
        if page.kind != Kind::Markdown {
            return Ok(page.kind == Kind::Mermaid);
        }
        let text = page.text(&self.store, &page.entry).await?;
        Ok(text.is_some_and(|text| text.to_lowercase().contains("mermaid")))
    }

    /// A dark reader draws each diagram in light too, for printing.
    async fn draw_both_themes(
        &self,
        artifact: &Artifact,
        version: &Version,
    ) -> Result<Option<String>> {
        let dark = ShowingOptions {
            scheme: Some(ColorScheme::Dark),
            stateless: true,
            ..ShowingOptions::default()
        };
        let session = self.load_at(artifact, version, dark, Size::DESKTOP, None).await?;
        Ok(session.ask::<Option<String>>("prepared()").await?)
    }
}

/// Says whether the reader has prepared every diagram of the entry, in both themes.
pub(super) fn is_portable(prepared: &str) -> bool {
    serde_json::from_str::<Value>(prepared)
        .is_ok_and(|prepared| prepared["diagrams"]["isPortable"].as_bool() == Some(true))
}
