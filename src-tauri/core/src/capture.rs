//! Takes PNG pictures of a page on the stage.

use std::io::Write;
use std::ops::Range;

use base64::prelude::*;
use png::{BitDepth, ColorType, Compression, Encoder};
use serde::Deserialize;
use serde::de::IgnoredAny;
use vitrine_model::comment::Anchor;
use vitrine_model::{Result, failed, refused};
use vitrine_system::run_blocking;

use crate::anchors::{FoundAnchor, Rect, locate};
use crate::stage::{Picture, Size, StageError, StageSession, check_pixels};

/// A screenshot is cut at this height, because models scale a taller one down until its text cannot
/// be read.
const SCREENSHOT_ROWS: u32 = 2400;
/// A picture of a part includes this much of what is around it.
const AROUND: f64 = 12.0;

#[derive(Deserialize)]
pub(crate) struct Unrolled {
    pub height: f64,
}

pub(crate) fn check_viewport(size: Size, scale: u32) -> Result<()> {
    check_pixels(size.times(scale))?;
    match [("width", size.width), ("height", size.height)]
        .into_iter()
        .find(|(_, side)| !(16..=Size::LONGEST).contains(side))
    {
        Some((name, side)) => Err(refused!("the {name} is {side}; it may be 16 to 16,000")),
        None => Ok(()),
    }
}

/// Captures the first `rows` of a page that is `height` high, for a picture that is `width` wide.
pub(crate) async fn top_rows(
    session: &StageSession,
    width: u32,
    rows: u32,
    height: u32,
) -> Result<Vec<Picture>> {
    check_pixels(Size { width, height: rows }.times(session.scale()))?;
    Ok(capture_rows(session, session.viewport.width, 0..rows, height).await?)
}

/// Marks the places of comments on the page, or on the slide that is shown.
pub(crate) async fn draw_pins(
    session: &StageSession,
    pins: &[serde_json::Value],
    slide: Option<u32>,
) -> Result<(), StageError> {
    if pins.is_empty() {
        return Ok(());
    }
    let (pins, slide) = (serde_json::json!(pins), serde_json::json!(slide));
    session.ask::<IgnoredAny>(&format!("drawPins({pins}, {slide})")).await.map(drop)
}

/// Takes a picture of a rectangle, which is cut to fit within `bounds`.
pub(crate) async fn rectangle(
    session: &StageSession,
    rect: &Rect,
    bounds: Size,
) -> Result<Vec<u8>, StageError> {
    let left = (rect.x.round() as u32).min(bounds.width - 1);
    let top = (rect.y.round() as u32).min(bounds.height - 1);
    let width = ((rect.x + rect.width).round() as u32).clamp(left + 1, bounds.width);
    let height = ((rect.y + rect.height).round() as u32).clamp(top + 1, bounds.height);
    check_pixels(Size { width, height }.times(session.scale()))?;
    let picture = session.snapshot(Size { width, height }).await?;
    encode(vec![vec![picture.without(left * session.scale(), top * session.scale())]]).await
}

/// Takes a picture of an anchor's place on the slide that is shown, which cannot be unrolled.
async fn part_of_slide(
    session: &StageSession,
    anchor: &Anchor,
) -> Result<Option<Vec<u8>>, StageError> {
    let Some(FoundAnchor { rect, .. }) =
        locate(session, std::slice::from_ref(anchor)).await?.pop().flatten()
    else {
        return Ok(None);
    };
    let [left, top]: [f64; 2] = session.ask("scrollOffset()").await?;
    let around = Rect {
        x: rect.x - left - AROUND,
        y: rect.y - top - AROUND,
        width: rect.width + 2.0 * AROUND,
        height: rect.height + 2.0 * AROUND,
    };
    rectangle(session, &around, session.viewport).await.map(Some)
}

/// Takes a picture of an anchor's place, with a little of its surroundings.
pub(crate) async fn part(
    session: &StageSession,
    anchor: &Anchor,
) -> Result<Option<Vec<u8>>, StageError> {
    if anchor.slide().is_some() {
        return part_of_slide(session, anchor).await;
    }
    let height = unroll(session).await?;
    let Some(FoundAnchor { rect, .. }) =
        locate(session, std::slice::from_ref(anchor)).await?.pop().flatten()
    else {
        return Ok(None);
    };
    let (left, top) = (
        ((rect.x - AROUND) as u32).min(session.viewport.width - 1),
        ((rect.y - AROUND) as u32).min(height - 1),
    );
    let width = ((rect.width + 2.0 * AROUND) as u32).clamp(1, session.viewport.width - left);
    let rows = ((rect.height + 2.0 * AROUND) as u32).clamp(1, SCREENSHOT_ROWS.min(height - top));
    let slices = capture_rows(session, left + width, top..top + rows, height).await?;
    let part = slices.iter().map(|slice| slice.without(left * session.scale(), 0)).collect();
    encode(vec![part]).await.map(Some)
}

/// Takes a picture of the top of the page, for an agent to look at.
pub(crate) async fn screenshot(session: &StageSession) -> Result<Vec<u8>, StageError> {
    top_picture(session, SCREENSHOT_ROWS, unroll(session).await?).await
}

/// Takes a picture of up to `rows` at the top of an unrolled page that is `height` high.
pub(crate) async fn top_picture(
    session: &StageSession,
    rows: u32,
    height: u32,
) -> Result<Vec<u8>, StageError> {
    encode(vec![capture_rows(session, session.viewport.width, 0..height.min(rows), height).await?])
        .await
}

/// Takes a picture of the viewport at half its size.
pub(crate) async fn thumbnail(session: &StageSession) -> Result<Vec<u8>, StageError> {
    let picture = session.snapshot(Size::DESKTOP).await?;
    encode(vec![vec![run_blocking(move || picture.halved()).await?]]).await
}

pub(crate) async fn unroll(session: &StageSession) -> Result<u32, StageError> {
    Ok((session.ask::<Unrolled>(r#"unroll({ for: "png" })"#).await?.height.ceil() as u32).max(1))
}

/// Captures some rows of a page that is `height` high, in as many slices as the webview needs.
async fn capture_rows(
    session: &StageSession,
    width: u32,
    rows: Range<u32>,
    height: u32,
) -> Result<Vec<Picture>, StageError> {
    if height <= session.max_snapshot_rows() {
        let top_picture = session.snapshot(Size { width, height: rows.end }).await?;
        return Ok(vec![if rows.start == 0 {
            top_picture
        } else {
            top_picture.without(0, rows.start * session.scale())
        }]);
    }
    let mut slices = Vec::new();
    for top in rows.clone().step_by(session.max_snapshot_rows() as usize) {
        let size = Size { width, height: session.max_snapshot_rows().min(rows.end - top) };
        session.ask::<IgnoredAny>(&format!("slice({top}, {})", size.height)).await?;
        slices.push(session.snapshot(size).await?);
    }
    Ok(slices)
}

/// Encodes columns of slices side by side as a PNG. A column that ends early is padded with the
/// colour of its bottom left corner.
pub(crate) async fn encode(columns: Vec<Vec<Picture>>) -> Result<Vec<u8>, StageError> {
    let write = move || -> Result<Vec<u8>, png::EncodingError> {
        let width_of = |slices: &Vec<Picture>| slices.first().map_or(0, |slice| slice.size.width);
        let height_of = |slices: &Vec<Picture>| slices.iter().map(|slice| slice.size.height).sum();
        let height = columns.iter().map(height_of).max().unwrap_or_default();
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, columns.iter().map(width_of).sum(), height);
        encoder.set_color(ColorType::Rgb);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(256 * 1024)?;
        let mut columns: Vec<_> = columns
            .iter()
            .map(|slices| {
                (slices.iter().flat_map(Picture::rows), vec![[0; 3]; width_of(slices) as usize])
            })
            .collect();
        for _ in 0..height {
            for (rows, rgb) in &mut columns {
                match (rows.next(), rgb[0]) {
                    (Some(row), _) => {
                        for (rgb, xrgb) in rgb.iter_mut().zip(row.as_chunks().0) {
                            let [_, red, green, blue] = u32::from_ne_bytes(*xrgb).to_be_bytes();
                            *rgb = [red, green, blue];
                        }
                    }
                    (None, corner) => rgb.fill(corner),
                }
                stream.write_all(rgb.as_flattened())?;
            }
        }
        stream.finish()?;
        writer.finish()?;
        Ok(file)
    };
    Ok(run_blocking(write).await?.map_err(|error| failed!("the PNG cannot be encoded: {error}"))?)
}

pub fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}
