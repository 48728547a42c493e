//! Prints text in stand-in colours, which is much quicker on WebKitGTK, and puts the real colours
//! back. The bridge's `stand-in-colours.ts` chooses them, and says why it is quicker.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Document, Object, Stream};
use serde::Deserialize;
use vitrine_system::run_blocking;

use super::pdf_files::saved;
use crate::stage::{Paper, StageError, StageSession};

/// A colour is a number of the form 0xRRGGBB.
type Colour = u32;
type Restored<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Deserialize)]
struct StandIn {
    printed: Colour,
    real: Colour,
}

/// Reads a line that sets a colour, which the engine writes as `1 0 .5 RG 1 0 .5 rg`.
fn colour_set_by(line: &[u8]) -> Option<Colour> {
    let words: Vec<_> = str::from_utf8(line.strip_suffix(b" rg\n")?).ok()?.split(' ').collect();
    let [_, _, _, "RG", red, green, blue] = words[..] else { return None };
    [red, green, blue].iter().try_fold(0, |colour, share| {
        Some(colour << 8 | (share.parse::<f32>().ok()? * 255.0).round() as Colour)
    })
}

fn line_setting(colour: Colour) -> String {
    let [_, red, green, blue] = colour.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    format!("{red:.4} {green:.4} {blue:.4} RG {red:.4} {green:.4} {blue:.4} rg\n")
}

/// A restorer remembers which stand-ins it has found.
struct Restorer {
    real_colours: HashMap<Colour, Colour>,
    found: HashSet<Colour>,
}

impl Restorer {
    fn new(stand_ins: &[StandIn]) -> Self {
        let real_colours = stand_ins.iter().map(|each| (each.printed, each.real)).collect();
        Self { real_colours, found: HashSet::new() }
    }

    /// Gives what a sheet or a group draws in its real colours, if it has any stand-in. It fails if
    /// anything but text has one, since that may be a colour of the page's own.
    fn restore_drawing(&mut self, drawing: &[u8]) -> Restored<Option<Vec<u8>>> {
        let (mut restored, mut is_changed) = (Vec::with_capacity(drawing.len()), false);
        let mut lines = drawing.split_inclusive(|byte| *byte == b'\n');
        while let Some(line) = lines.next() {
            let stand_in = colour_set_by(line).and_then(|it| self.real_colours.get_key_value(&it));
            let Some((&printed, &real)) = stand_in else {
                restored.extend(line);
                continue;
            };
            if lines.clone().find(|next| !next.ends_with(b" gs\n")) != Some(b"BT\n") {
                return Err("something other than text has a stand-in colour".into());
            }
            self.found.insert(printed);
            restored.extend(line_setting(real).bytes());
            is_changed = true;
        }
        Ok(is_changed.then_some(restored))
    }

    /// Fails unless every stand-in is found, since text that became a picture would keep its own.
    fn restore(mut self, file: &[u8]) -> Restored<Vec<u8>> {
        let mut document = Document::load_mem(file)?;
        for object in document.objects.values_mut() {
            if let Object::Stream(stream) = object
                && !is_font_or_picture(stream)
                && let Some(restored) = self.restore_drawing(&stream.get_plain_content()?)?
            {
                // lopdf would compress at the slowest level.
                let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
                packed.write_all(&restored)?;
                stream.set_plain_content(packed.finish()?);
                stream.dict.set("Filter", "FlateDecode");
            }
        }
        if self.found.len() < self.real_colours.len() {
            return Err("a stand-in colour was not printed as text".into());
        }
        Ok(saved(document)?)
    }
}

fn is_font_or_picture(stream: &Stream) -> bool {
    stream.dict.has(b"Length1") || stream.dict.has(b"Width")
}

/// Prints the page that is on the stage. If its real colours cannot all be put back, it is printed
/// again in them.
pub(super) async fn print(session: &StageSession, paper: Paper) -> Result<Vec<u8>, StageError> {
    let stand_ins: Vec<StandIn> = if session.repeats_fonts_for_colours() {
        session.ask_once("chooseStandInColours()").await?
    } else {
        Vec::new()
    };
    let file = session.print(paper).await?;
    if stand_ins.is_empty() {
        return Ok(file);
    }
    match run_blocking(move || Restorer::new(&stand_ins).restore(&file)).await? {
        Ok(restored) => Ok(restored),
        Err(error) => {
            tracing::debug!("a PDF is printed again in its real colours: {error}");
            session.print(paper).await
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLUE_TEXT: &str = "0 0 1 RG 0 0 1 rg\nBT\n<0044> Tj\nET\n";
    const STAND_IN: &str = ".0627 0 .0667 RG .0627 0 .0667 rg\n/G3 gs\n";

    fn restorer() -> Restorer {
        Restorer::new(&[StandIn { printed: 0x100011, real: 0xff8000 }])
    }

    fn file_drawing(drawing: &str) -> Vec<u8> {
        let mut document = Document::new();
        document.add_object(Stream::new(lopdf::Dictionary::new(), drawing.into()));
        saved(document).unwrap()
    }

    #[test]
    fn a_stand_in_gets_its_real_colour_and_no_other_colour_changes() {
        let file = file_drawing(&format!("{BLUE_TEXT}{STAND_IN}BT\nET\n"));
        let document = Document::load_mem(&restorer().restore(&file).unwrap()).unwrap();
        let drawing = document.objects[&(1, 0)].as_stream().unwrap().get_plain_content().unwrap();
        let orange = "1.0000 0.5020 0.0000 RG 1.0000 0.5020 0.0000 rg\n/G3 gs\n";
        assert_eq!(String::from_utf8(drawing).unwrap(), format!("{BLUE_TEXT}{orange}BT\nET\n"));
    }

    #[test]
    fn a_stand_in_that_is_missing_is_refused() {
        let error = restorer().restore(&file_drawing(BLUE_TEXT)).unwrap_err();
        assert!(error.to_string().contains("not printed as text"));
    }

    #[test]
    fn a_shape_in_a_stand_in_colour_is_refused() {
        let file = file_drawing(&format!("{STAND_IN}BT\nET\n{STAND_IN}0 0 9 9 re\nf\n{BLUE_TEXT}"));
        let error = restorer().restore(&file).unwrap_err();
        assert!(error.to_string().contains("other than text"));
    }
}
