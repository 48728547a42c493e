//! Carries out one export that needs the stage.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::json;
use vitrine_model::api::Exported;
use vitrine_model::artifact::{Artifact, Version};
use vitrine_model::deck::Deck;
use vitrine_model::export::{ColorScheme, Format, FrozenPage, Options};
use vitrine_model::{Result, refused};
use vitrine_pages::frame::{Mode, Showing, ShowingOptions};

use super::exported_comments::ExportedComments;
use super::office::{self, Part, RichText};
use super::slides::{Progress, Slides};
use super::{Exporter, pdf, pdf_files};
use crate::capture;
use crate::stage::{Paper, Size, StageError, StageSession};

/// The comments beside a picture are this wide.
const PANEL_WIDTH: u32 = 380;
/// A document's pictures have this many pixels for each CSS pixel. A slide is large enough as it is.
const DOCUMENT_SCALE: u32 = 2;

pub(super) struct Job<'a> {
    pub exporter: &'a Exporter,
    pub artifact: Artifact,
    pub version: &'a Version,
    pub options: Options,
    pub comments: Option<ExportedComments>,
    pub progress: Progress<'a>,
    pub warnings: Vec<String>,
    /// This warning holds for an HTML file too.
    pub left_out: Option<String>,
}

pub(super) fn viewport_of(seen: &FrozenPage) -> Size {
    Size {
        width: (seen.width as u32).clamp(100, Size::LONGEST),
        height: (seen.height as u32).clamp(100, 4000),
    }
}

/// Warns if the page has called a model or a tool, since on the stage no call is answered.
pub(super) async fn unanswered_warning(
    session: &StageSession,
) -> Result<Option<String>, StageError> {
    let warning = "The page was waiting for a model or a tool, so the answer is not in this file.";
    let waits = session.ask::<Option<bool>>("waitsForCall()").await?;
    Ok((waits == Some(true)).then(|| warning.to_owned()))
}

impl<'a> Job<'a> {
    pub fn showing_options(&mut self, scale: u32) -> ShowingOptions {
        ShowingOptions {
            scheme: self.options.theme,
            stateless: self.options.state == Some(false),
            undecided: self.options.comments == Some(false),
            frozen: self.options.frozen.take().map(|frozen| frozen.html),
            scale,
            ..ShowingOptions::default()
        }
    }

    pub fn done(self, bytes: Vec<u8>) -> Exported {
        Exported { bytes, warnings: self.left_out.into_iter().chain(self.warnings).collect() }
    }

    /// A frozen page holds only the slide that was shown, so a deck is exported as it is stored.
    async fn slides(&mut self, deck: &'a Deck, scale: u32) -> Result<Slides<'a>> {
        let showing_options = ShowingOptions { frozen: None, ..self.showing_options(scale) };
        let page = self.exporter.driven(&self.artifact, self.version, showing_options).await?;
        Ok(Slides { page, deck, progress: self.progress, warnings: Vec::new() })
    }

    async fn show(&self, showing_options: ShowingOptions) -> Result<Arc<Showing>> {
        self.exporter.server.show(Mode::Export, &self.artifact, self.version, showing_options).await
    }

    pub async fn pdf(&mut self) -> Result<Vec<u8>> {
        let Exporter { stage_queue, server, .. } = self.exporter;
        let mut paper = stage_queue.paper().await?;
        let mut files = Vec::new();
        if let Some(deck) = self.version.deck() {
            let mut slides = self.slides(deck, 1).await?;
            files = slides.sheets().await?;
            self.warnings.extend(slides.into_warnings());
        } else {
            // WebKit prints by a page's light rules, so its backdrop must be measured under those.
            let showing_options =
                ShowingOptions { scheme: Some(ColorScheme::Light), ..self.showing_options(1) };
            let (printed, used) =
                pdf::print(stage_queue, self.show(showing_options).await?, paper, &self.options)
                    .await?;
            self.warnings.extend(printed.warnings);
            if self.comments.is_none() {
                return Ok(printed.bytes);
            }
            files.push(printed.bytes);
            paper = used;
        }
        // The comments are printed separately, and their sheets are appended.
        if let Some(comments) = self.comments.take() {
            let showing = comments.show(server, Format::Pdf, ShowingOptions::default())?;
            files.push(pdf::print(stage_queue, showing, paper, &Options::default()).await?.0.bytes);
        }
        pdf_files::join(files, self.version.deck().map_or(0, |deck| deck.slides as usize)).await
    }

    pub async fn png(&mut self) -> Result<Vec<u8>> {
        let Exporter { stage_queue, server, .. } = self.exporter;
        let seen = self.options.frozen.as_ref().map_or(Size::DESKTOP, viewport_of);
        // A size that was asked for holds for the whole picture, so the comments take their part of
        // it.
        let beside = match (self.options.width, self.comments.is_some()) {
            (_, false) => 0,
            (None, true) => PANEL_WIDTH,
            (Some(width), true) => PANEL_WIDTH.min(width / 2),
        };
        let (width, scale) =
            (self.options.width.map(|width| width - beside), self.options.scale.unwrap_or(1));
        let viewport = Size {
            width: width.unwrap_or(seen.width),
            height: self.options.height.unwrap_or(seen.height),
        };
        capture::check_viewport(viewport, scale)?;
        let (whole, full_width) = (self.options.height.is_none(), viewport.width + beside);
        let mut columns = Vec::new();
        let pins = self.comments.as_ref().map(ExportedComments::pins).unwrap_or_default();
        match (self.version.deck(), self.options.part.take()) {
            (_, Some(part)) => {
                let showing_options = self.showing_options(scale);
                let session = self
                    .exporter
                    .load_at(&self.artifact, self.version, showing_options, viewport, part.slide())
                    .await?;
                return capture::part(&session, &part)
                    .await?
                    .ok_or_else(|| refused!("that part is not on the page any more"));
            }
            (Some(deck), None) => {
                let mut slides = self.slides(deck, scale).await?;
                columns.push(slides.pictures(&self.options, width, beside, &pins).await?);
                self.warnings.extend(slides.into_warnings());
            }
            (None, None) => {
                let showing_options = self.showing_options(scale);
                let session =
                    stage_queue.enter(self.show(showing_options).await?, viewport).await?;
                let height = if whole { capture::unroll(&session).await? } else { viewport.height };
                capture::draw_pins(&session, &pins, None).await?;
                self.warnings.extend(unanswered_warning(&session).await?);
                columns.push(capture::top_rows(&session, full_width, height, height).await?);
            }
        }
        if let Some(comments) = self.comments.take() {
            let showing_options =
                ShowingOptions { scheme: self.options.theme, scale, ..ShowingOptions::default() };
            let panel = comments.show(server, Format::Png, showing_options)?;
            let session = stage_queue.enter(panel, Size { width: beside, ..viewport }).await?;
            let needed = capture::unroll(&session).await?;
            if !whole && needed > viewport.height {
                self.warnings.push(format!(
                    "The comments are cut off, since they need a height of {needed} px."
                ));
            }
            columns.push(
                capture::top_rows(
                    &session,
                    full_width,
                    if whole { needed } else { viewport.height },
                    needed,
                )
                .await?,
            );
        }
        Ok(capture::encode(columns).await?)
    }

    async fn write<T: DeserializeOwned>(&self, writer: &str, parts: Vec<Part>) -> Result<T> {
        let Exporter { stage_queue, server, .. } = self.exporter;
        let paper = match self.options.paper {
            Some(size) => Paper::from(size),
            None => stage_queue.paper().await?,
        };
        let Paper { width, height, .. } = paper.turned(self.options.landscape == Some(true));
        let comments = self.comments.as_ref().map(ExportedComments::as_text).unwrap_or_default();
        let contents = json!({ "title": self.artifact.title, "parts": parts, "comments": comments, "paper": { "width": width, "height": height } });
        office::write(server, stage_queue, writer, contents).await
    }

    pub async fn pptx(&mut self, deck: &'a Deck) -> Result<Vec<u8>> {
        let mut slides = self.slides(deck, 1).await?;
        let parts = slides.parts().await?;
        self.warnings.extend(slides.into_warnings());
        office::decoded(&self.write::<String>("pptx-writer", parts).await?)
    }

    async fn document(&mut self, format: &str) -> Result<Vec<Part>> {
        let showing_options = ShowingOptions {
            scheme: Some(ColorScheme::Light),
            ..self.showing_options(DOCUMENT_SCALE)
        };
        let session = self
            .exporter
            .stage_queue
            .enter(self.show(showing_options).await?, Size::DESKTOP)
            .await?;
        capture::unroll(&session).await?;
        let bounds = Size { height: session.max_snapshot_rows(), ..Size::DESKTOP };
        let (part, warnings) = office::read(&session, "document-reader", format, bounds).await?;
        self.warnings.extend(warnings.into_iter().chain(unanswered_warning(&session).await?));
        Ok(vec![part])
    }

    pub async fn docx(&mut self) -> Result<Vec<u8>> {
        let parts = self.document("docx").await?;
        office::decoded(&self.write::<String>("docx-writer", parts).await?)
    }

    pub async fn rich_text(&mut self) -> Result<RichText> {
        let parts = self.document("rich-text").await?;
        self.write("rich-text-writer", parts).await
    }
}
