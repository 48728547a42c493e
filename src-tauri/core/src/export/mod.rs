//! Exports a version as a PNG, a PDF, an Office file, a stand-alone HTML file or a zip.

mod archive;
mod exported_comments;
mod job;
mod needed_parts;
mod office;
mod packed_drawings;
mod pdf;
mod pdf_colours;
mod pdf_files;
mod pdf_fonts;
mod pdf_links;
mod pdf_navigation;
mod served_page;
mod slides;
mod standalone;
mod version_pictures;

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use vitrine_model::api::{CopyRichText, Export, Exported};
use vitrine_model::artifact::{Artifact, Version};
use vitrine_model::comment::Anchor;
use vitrine_model::export::{Format, FrozenPage, Options, PaperSize};
use vitrine_model::{ArtifactId, Result, Verdict, failed, refused};
use vitrine_pages::frame::{Mode, ShowingOptions, Subject};
use vitrine_store::Store;

use crate::check::Checker;
use crate::driver::DrivenPage;
use crate::page_loads::PageLoads;
use crate::queues::Queues;
use crate::serving::PageServer;
use crate::stage::{Size, StageQueue, StageSession};
use crate::{capture, deck};
use job::Job;

pub use office::RichText;
pub use slides::Progress;
pub use version_pictures::VersionPicture;

/// This tells the Share dialog what an export could include, and which paper is usual.
#[derive(Debug, Serialize, TS)]
pub struct ExportContents {
    pub comments: usize,
    pub state: bool,
    pub paper: PaperSize,
    pub slides: Option<u32>,
}

/// The exporter turns stored versions into files, screenshots and thumbnails.
pub struct Exporter {
    pub(crate) store: Store,
    pub(crate) queues: Arc<Queues>,
    pub(crate) stage_queue: Arc<StageQueue>,
    pub(crate) server: Arc<PageServer>,
    pub(crate) checker: Arc<Checker>,
    pub(crate) page_loads: Arc<PageLoads>,
}

impl Exporter {
    /// Loads a version on the stage with its saved state, unless it has failed its check.
    pub(crate) async fn load_on_stage(
        &self,
        id: &ArtifactId,
        number: Option<u32>,
    ) -> Result<StageSession> {
        self.load_slide(id, number, None).await
    }

    /// Loads a version as `load_on_stage` does and, if it is a deck, turns to `slide`.
    pub(crate) async fn load_slide(
        &self,
        id: &ArtifactId,
        number: Option<u32>,
        slide: Option<u32>,
    ) -> Result<StageSession> {
        let (artifact, version) = self.exportable_version(id, number).await?;
        self.load_at(&artifact, &version, ShowingOptions::default(), Size::DESKTOP, slide).await
    }

    async fn load_at(
        &self,
        artifact: &Artifact,
        version: &Version,
        showing_options: ShowingOptions,
        viewport: Size,
        slide: Option<u32>,
    ) -> Result<StageSession> {
        let Some((deck, slide)) =
            version.deck().zip(slide).filter(|_| showing_options.frozen.is_none())
        else {
            let showing =
                self.server.show(Mode::Export, artifact, version, showing_options).await?;
            return Ok(self.stage_queue.enter(showing, viewport).await?);
        };
        let page = self.driven(artifact, version, showing_options).await?;
        let session = page.enter(Mode::Export, deck::size_of(deck)).await?;
        deck::show_slide(&session, deck, slide.clamp(1, deck.slides)).await?;
        Ok(session)
    }

    async fn driven(
        &self,
        artifact: &Artifact,
        version: &Version,
        showing_options: ShowingOptions,
    ) -> Result<DrivenPage> {
        let subject = Subject {
            artifact: Some(artifact.id.clone()),
            title: artifact.title.to_string(),
            version: version.number,
            showing_options,
        };
        Ok(self.checker.driven(self.store.page(version).await?, subject))
    }

    /// Takes a picture of a place in a frozen copy of a version.
    pub(crate) async fn picture_as_seen(
        &self,
        id: &ArtifactId,
        number: u32,
        seen: FrozenPage,
        anchor: &Anchor,
    ) -> Result<Option<Vec<u8>>> {
        let (artifact, version) = self.exportable_version(id, Some(number)).await?;
        let viewport = job::viewport_of(&seen);
        let showing_options =
            ShowingOptions { frozen: Some(seen.html), ..ShowingOptions::default() };
        let session = self.load_at(&artifact, &version, showing_options, viewport, None).await?;
        Ok(capture::part(&session, &anchor.in_frozen_page()).await?)
    }

    async fn exportable_version(
        &self,
        id: &ArtifactId,
        number: Option<u32>,
    ) -> Result<(Artifact, Version)> {
        let artifact = self.store.artifact(id).await?;
        let version = self
            .checker
            .check_stored(&artifact, self.store.version(&artifact, number).await?)
            .await?;
        match version.findings.errors.first().filter(|_| version.verdict == Verdict::Failed) {
            Some(problem) => {
                Err(refused!("version {} failed its check: {}", version.number, problem.message))
            }
            None => Ok((artifact, version)),
        }
    }

    pub async fn export_contents(&self, id: &ArtifactId, number: u32) -> Result<ExportContents> {
        Ok(ExportContents {
            comments: self.comments_on(id, number).await?.len(),
            state: !self.store.state(id).await?.is_empty(),
            paper: PaperSize::from(self.stage_queue.paper().await?),
            slides: self.checker.surveyed(id, Some(number)).await?.deck().map(|deck| deck.slides),
        })
    }

    async fn job<'a>(
        &'a self,
        artifact: Artifact,
        version: &'a Version,
        options: Options,
        progress: Progress<'a>,
    ) -> Result<Job<'a>> {
        let has_comments = options.comments != Some(false) && options.part.is_none();
        let comments = if has_comments {
            self.exported_comments(&artifact, version.number).await?
        } else {
            None
        };
        let doubt = version.survey.as_ref().and_then(|survey| survey.doubt.clone());
        let left_out = match options.state {
            Some(false) => self.store.page(version).await?.left_out_without_state(),
            _ => None,
        };
        Ok(Job {
            exporter: self,
            artifact,
            version,
            options,
            comments,
            progress,
            warnings: Vec::from_iter(doubt),
            left_out,
        })
    }

    pub async fn export(&self, call: Export) -> Result<Exported> {
        self.export_with_progress(call, &|_, _| {}).await
    }

    /// Exports a version. Dropping the future cancels the export.
    pub async fn export_with_progress(
        &self,
        Export { id, version, format, options }: Export,
        progress: Progress<'_>,
    ) -> Result<Exported> {
        options.check()?;
        if options.take_comments == Some(true) && format != Format::Html {
            return Err(refused!("only an HTML file can take comments"));
        }
        if format == Format::Zip {
            let page = self.store.page_of(&self.store.artifact(&id).await?, version).await?;
            return Ok(Exported {
                bytes: archive::zip(&self.store, &page).await?,
                warnings: Vec::new(),
            });
        }
        let (artifact, version) = self.exportable_version(&id, version).await?;
        if format == Format::Html {
            let mut job =
                self.job(artifact, &version, Options { frozen: None, ..options }, progress).await?;
            let showing_options = job.showing_options(1);
            let showing = self.show_alone(&job.artifact, &version, showing_options).await?;
            let comments = match job.options.take_comments {
                Some(true) => Some(self.inviting(job.comments, &job.artifact, &version).await?),
                _ => job.comments,
            };
            let bytes = standalone::file(&self.server, &showing, comments).await?.into_bytes();
            return Ok(Exported { bytes, warnings: Vec::from_iter(job.left_out) });
        }
        if format == Format::Png {
            let size =
                Size { width: options.width.unwrap_or(16), height: options.height.unwrap_or(16) };
            capture::check_viewport(size, options.scale.unwrap_or(1))?;
        }
        self.need_display(&format!("a {}", format.extension().to_uppercase()))?;
        let version = self.checker.surveyed(&id, Some(version.number)).await?;
        let mut job = self.job(artifact, &version, options, progress).await?;
        let doubt = job.warnings.iter().map(|doubt| format!(". {doubt}")).collect::<String>();
        let bytes = match (format, version.deck()) {
            (Format::Png, None) if job.options.slide.is_some() => {
                return Err(refused!(
                    "this page is not a deck, so it has no slides to choose from{doubt}"
                ));
            }
            (Format::Png, _) => job.png().await?,
            _ if job.options.slide.is_some() => {
                return Err(refused!("only a PNG can be of one slide"));
            }
            (Format::Pptx, Some(deck)) => job.pptx(deck).await?,
            (Format::Pptx, None) => return Err(is_no_deck(&doubt)),
            (Format::Docx, Some(_)) => return Err(is_deck()),
            (Format::Docx, None) => job.docx().await?,
            _ => job.pdf().await?,
        };
        Ok(job.done(bytes))
    }

    /// Gives a version as rich text, with what that may lack.
    pub async fn rich_text(
        &self,
        CopyRichText { id, version, options }: CopyRichText,
    ) -> Result<(RichText, Vec<String>)> {
        options.check()?;
        let (artifact, version) = self.exportable_version(&id, version).await?;
        self.need_display("rich text")?;
        let version = self.checker.surveyed(&id, Some(version.number)).await?;
        if version.deck().is_some() {
            return Err(is_deck());
        }
        let mut job = self.job(artifact, &version, options, &|_, _| {}).await?;
        Ok((job.rich_text().await?, job.warnings))
    }

    /// Refuses an Office format that does not suit the page, before the person is asked for a file.
    pub async fn check_format(&self, Export { id, version, format, .. }: &Export) -> Result<()> {
        if !matches!(format, Format::Pptx | Format::Docx) {
            return Ok(());
        }
        let version = self.checker.surveyed(id, *version).await?;
        let doubt = version.survey.as_ref().and_then(|survey| survey.doubt.as_ref());
        match (format, version.deck()) {
            (Format::Pptx, None) => {
                Err(is_no_deck(&doubt.map(|doubt| format!(". {doubt}")).unwrap_or_default()))
            }
            (Format::Docx, Some(_)) => Err(is_deck()),
            _ => Ok(()),
        }
    }

    fn need_display(&self, subject: &str) -> Result<()> {
        if self.stage_queue.is_open() {
            return Ok(());
        }
        Err(failed!("{subject} needs a display, and Vitrine has none here"))
    }

    pub async fn screenshot(&self, id: &ArtifactId, number: Option<u32>) -> Result<Vec<u8>> {
        Ok(capture::screenshot(&self.load_on_stage(id, number).await?).await?)
    }

    /// Gives the newest version's thumbnail. Thumbnails are made on first request and one at a
    /// time, so that a publish never waits behind many.
    pub async fn thumbnail(&self, id: &ArtifactId) -> Result<Vec<u8>> {
        let newest = self.store.version(&self.store.artifact(id).await?, None).await?;
        if newest.is_slow() {
            return Err(refused!("a picture of this slow page would hold up every check"));
        }
        let version = newest.number;
        if let Some(png) = self.store.thumbnail(id, version).await? {
            return Ok(png);
        }
        self.page_loads.shown(id).await;
        let _turn = self.queues.enter("thumbnail:".to_owned()).await;
        // A request that was ahead in the queue may have made it.
        if let Some(png) = self.store.thumbnail(id, version).await? {
            return Ok(png);
        }
        let png = capture::thumbnail(&self.load_on_stage(id, Some(version)).await?).await?;
        self.store.save_thumbnail(id, version, &png).await?;
        Ok(png)
    }
}

fn is_no_deck(doubt: &str) -> vitrine_model::Error {
    refused!(
        "this page is not a deck, which shows one slide at a time and has a next one; export it as .pdf, .png or .docx{doubt}"
    )
}

fn is_deck() -> vitrine_model::Error {
    refused!(
        "this page is a deck, and a document would hold only one of its slides; export it as .pptx or .pdf"
    )
}
