//! Prints a page to a PDF.

use std::panic::resume_unwind;
use std::sync::Arc;

use lopdf::Document;
use serde::Deserialize;
use serde_json::json;
use vitrine_model::Result;
use vitrine_model::api::Exported;
use vitrine_model::export::Options;
use vitrine_pages::frame::Showing;
use vitrine_system::run_blocking;

use super::job::unanswered_warning;
use super::pdf_files::saved;
use super::pdf_links::{self, Tint};
use super::pdf_navigation::{self, Heading};
use super::{pdf_colours, pdf_fonts};
use crate::stage::{Paper, StageError, StageQueue};

/// The bridge asks for these to be added, since the engine cannot print them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Additions {
    tints: Vec<Tint>,
    outline: Vec<Heading>,
    numbered: bool,
}

#[derive(Deserialize)]
struct Unrolled {
    height: f64,
    #[serde(flatten)]
    additions: Additions,
    #[serde(default)]
    warnings: Vec<String>,
}

impl Additions {
    fn add_to(&self, file: &[u8]) -> lopdf::Result<Vec<u8>> {
        let mut document = Document::load_mem(file)?;
        // Each of these reads all that is drawn.
        let (subsets, tinted) = std::thread::scope(|scope| {
            let subsets = scope.spawn(|| pdf_fonts::subsets(&document));
            let tinted = pdf_links::find(&document, &self.tints);
            (subsets.join().unwrap_or_else(|panic| resume_unwind(panic)), tinted)
        });
        if let Err(error) = subsets.and_then(|all| pdf_fonts::replace(&mut document, all)) {
            tracing::warn!("a PDF keeps its whole fonts: {error}");
        }
        let places = pdf_links::restore(&mut document, &self.tints, tinted?)?;
        pdf_navigation::add_outline(&mut document, &self.outline, &places)?;
        if self.numbered {
            pdf_navigation::number_sheets(&mut document)?;
        }
        saved(document)
    }

    /// A PDF is of use without the additions, so one that cannot be parsed is kept as it is.
    pub async fn finish(self, file: Vec<u8>) -> Result<Exported> {
        run_blocking(move || match self.add_to(&file) {
            Ok(bytes) => Exported { bytes, warnings: Vec::new() },
            Err(_) if self.tints.is_empty() && !self.numbered => {
                Exported { bytes: file, warnings: Vec::new() }
            }
            Err(error) => {
                let warning = format!("The PDF has no links, outline or page numbers: {error}.");
                Exported { bytes: file, warnings: vec![warning] }
            }
        })
        .await
    }
}

/// Prints a page, and gives the paper that it was printed on.
pub(super) async fn print(
    stage_queue: &StageQueue,
    showing: Arc<Showing>,
    usual: Paper,
    options: &Options,
) -> Result<(Exported, Paper), StageError> {
    let session = stage_queue.enter(showing, usual.viewport()).await?;
    let own = usual.under(&session.ask("paper()").await?);
    let paper = options.paper.map_or(own, |sheet| Paper { margins: own.margins, ..sheet.into() });
    let paper = options.landscape.map_or(paper, |landscape| paper.turned(landscape));
    session.resize(paper.viewport()).await?;
    let ([width, height], long) = (paper.printable(), options.long == Some(true));
    let call = json!({ "for": "pdf", "width": width, "height": height, "long": long });
    let Unrolled { height, additions, warnings } = session.ask(&format!("unroll({call})")).await?;
    let unanswered = unanswered_warning(&session).await?;
    let sheet = if long { paper.holding(height) } else { paper };
    let file = pdf_colours::print(&session, sheet).await?;
    let mut exported = additions.finish(file).await?;
    exported.warnings.extend(warnings.into_iter().chain(unanswered));
    Ok((exported, paper))
}
