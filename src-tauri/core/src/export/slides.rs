//! Exports a deck, one slide after another.

use serde::Deserialize;
use vitrine_model::deck::Deck;
use vitrine_model::export::Options;
use vitrine_model::{Result, failed, refused};
use vitrine_pages::frame::Mode;

use super::job::unanswered_warning;
use super::office::{self, Part};
use super::pdf::Additions;
use super::pdf_colours;
use crate::capture;
use crate::deck::{ShownSlide, show_slide, size_of};
use crate::driver::DrivenPage;
use crate::stage::{Paper, Picture, Size, StageSession, check_pixels};

/// This is told the number of each slide as its turn comes, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(u32, u32) + Sync);

#[derive(Deserialize)]
struct Printable {
    width: f64,
    height: f64,
    #[serde(flatten)]
    additions: Additions,
}

pub(super) struct Slides<'a> {
    pub page: DrivenPage,
    pub deck: &'a Deck,
    pub progress: Progress<'a>,
    /// Each warning comes with the slides on which it arose, if it does not name them itself.
    pub warnings: Vec<(String, Vec<u32>)>,
}

impl Slides<'_> {
    async fn turn_to(&mut self, session: &StageSession, slide: u32) -> Result<String> {
        (self.progress)(slide, self.deck.slides);
        let shown = show_slide(session, self.deck, slide).await;
        let ShownSlide { notes, warnings } =
            shown.map_err(|error| failed!("slide {slide} could not be shown: {error}"))?;
        self.warnings.extend(warnings.into_iter().map(|warning| (warning, Vec::new())));
        if let Some(warning) = unanswered_warning(session).await?
            && self.warnings.iter().all(|(known, _)| *known != warning)
        {
            self.warnings.push((warning, Vec::new()));
        }
        Ok(notes)
    }

    fn warn(&mut self, slide: u32, warnings: Vec<String>) {
        for warning in warnings {
            match self.warnings.iter_mut().find(|(known, _)| *known == warning) {
                Some((_, slides)) => slides.push(slide),
                None => self.warnings.push((warning, vec![slide])),
            }
        }
    }

    pub fn into_warnings(self) -> impl Iterator<Item = String> + use<> {
        self.warnings.into_iter().map(|(warning, mut slides)| {
            slides.dedup();
            let numbers: Vec<_> = slides.iter().map(u32::to_string).collect();
            match numbers.len() {
                0 => warning,
                1 => format!("Slide {}: {warning}", numbers[0]),
                _ => format!("Slides {}: {warning}", numbers.join(", ")),
            }
        })
    }

    /// Captures one slide, or all of them, as a column of a picture with `beside` more pixels across.
    pub async fn pictures(
        &mut self,
        options: &Options,
        width: Option<u32>,
        beside: u32,
        pins: &[serde_json::Value],
    ) -> Result<Vec<Picture>> {
        let Deck { slides, width: own_width, height: own_height, .. } = *self.deck;
        let wanted = match (options.slide, options.height) {
            (Some(slide), _) if !(1..=slides).contains(&slide) => {
                return Err(refused!(
                    "there is no slide {slide}; the deck has slides 1 to {slides}"
                ));
            }
            (Some(slide), _) => slide..=slide,
            (None, Some(_)) => {
                let warning = format!(
                    "A picture of a given height shows only the first of the {slides} slides."
                );
                self.warnings.push((warning, Vec::new()));
                1..=1
            }
            (None, None) => 1..=slides,
        };
        let width = width.unwrap_or(own_width);
        let in_shape = u64::from(width) * u64::from(own_height) / u64::from(own_width);
        let viewport = Size { width, height: options.height.unwrap_or(in_shape as u32) };
        let scale = self.page.subject.showing_options.scale;
        capture::check_viewport(viewport, scale)?;
        check_pixels(
            Size { width: width + beside, height: viewport.height * wanted.clone().count() as u32 }
                .times(scale),
        )?;
        let (session, mut pictures) = (self.page.enter(Mode::Export, viewport).await?, Vec::new());
        for slide in wanted {
            self.turn_to(&session, slide).await?;
            capture::draw_pins(&session, pins, Some(slide)).await?;
            pictures.push(session.snapshot(viewport).await?);
        }
        Ok(pictures)
    }

    /// Prints each slide as a PDF of its own. One is finished while the next is printed.
    pub async fn sheets(&mut self) -> Result<Vec<Vec<u8>>> {
        let (session, mut finishing, mut files) =
            (self.page.enter(Mode::Export, size_of(self.deck)).await?, Vec::new(), Vec::new());
        for slide in 1..=self.deck.slides {
            self.turn_to(&session, slide).await?;
            let Printable { width, height, additions } = session.ask_once("printSlide()").await?;
            let file = pdf_colours::print(&session, Paper::of_pixels(width, height)).await?;
            finishing.push(tokio::spawn(additions.finish(file)));
        }
        for (slide, sheet) in (1..).zip(finishing) {
            let sheet =
                sheet.await.map_err(|error| failed!("slide {slide} was lost: {error}"))??;
            self.warn(slide, sheet.warnings);
            files.push(sheet.bytes);
        }
        Ok(files)
    }

    /// Reads each slide for PowerPoint.
    pub async fn parts(&mut self) -> Result<Vec<Part>> {
        let (session, mut parts) =
            (self.page.enter(Mode::Export, size_of(self.deck)).await?, Vec::new());
        for slide in 1..=self.deck.slides {
            let notes = self.turn_to(&session, slide).await?;
            // The reader would take the hidden page for a transparent one.
            session.ask::<()>("openCurtain()").await?;
            let (part, warnings) =
                office::read(&session, "slide-reader", "pptx", session.viewport).await?;
            self.warn(slide, warnings);
            parts.push(Part { notes, ..part });
        }
        Ok(parts)
    }
}
