//! Pictures of a page on the stage.

use std::io::Write;

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Transformations};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::review::{Anchor, Located, locate};
use crate::source::aside;
use crate::stage::{Mishap, Picture, Scene, Size};
use crate::{Result, failed, limits, refused};

/// A webview cannot draw more than 32,767 rows at once.
const SLICE: u32 = 16_000;
/// Models scale a larger picture down until its text cannot be read.
const SCREENSHOT_ROWS: u32 = 2400;

#[derive(Deserialize)]
struct Unrolled {
    height: f64,
}

fn check_pixels(Size { width, height }: Size) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > limits::PNG_PIXELS {
        return Err(refused!(
            "the picture would be {width} × {height}, {} megapixels; a PNG may be 100 megapixels",
            pixels.div_ceil(1_000_000)
        ));
    }
    Ok(())
}

pub(super) fn check_viewport(size: Size) -> Result<()> {
    check_pixels(size)?;
    match [("width", size.width), ("height", size.height)]
        .into_iter()
        .find(|(_, side)| !(16..=SLICE).contains(side))
    {
        Some((name, side)) => Err(refused!("the {name} is {side}; it may be 16 to 16,000")),
        None => Ok(()),
    }
}

pub(super) async fn viewport(scene: &Scene, size: Size) -> Result<Vec<u8>, Mishap> {
    encode(vec![scene.snapshot(size).await?]).await
}

pub(super) async fn whole(scene: &Scene, width: u32) -> Result<Vec<u8>, Mishap> {
    let height = unroll(scene).await?;
    check_pixels(Size { width, height })?;
    top(scene, width, height, height).await
}

/// The top of the page, for an agent to look at.
pub(crate) async fn screenshot(scene: &Scene) -> Result<Vec<u8>, Mishap> {
    upper(scene, SCREENSHOT_ROWS).await
}

/// The top of the page, up to `rows` high.
pub(crate) async fn upper(scene: &Scene, rows: u32) -> Result<Vec<u8>, Mishap> {
    let height = unroll(scene).await?;
    top(scene, Size::DESK.width, height.min(rows), height).await
}

/// The viewport at half its size.
pub(crate) async fn thumbnail(scene: &Scene) -> Result<Vec<u8>, Mishap> {
    let picture = scene.snapshot(Size::DESK).await?;
    encode(vec![aside(move || picture.halved()).await?]).await
}

/// What lies at each anchor, with a little of its surroundings.
pub(crate) async fn parts(
    scene: &Scene,
    anchors: &[Anchor],
) -> Result<Vec<Option<Vec<u8>>>, Mishap> {
    const AROUND: f64 = 12.0;
    let (height, mut pictures) = (unroll(scene).await?, Vec::new());
    for located in locate(scene, anchors).await? {
        let Some(Located { rect, .. }) = located else {
            pictures.push(None);
            continue;
        };
        let (left, top) = (
            ((rect.x - AROUND) as u32).min(Size::DESK.width - 1),
            ((rect.y - AROUND) as u32).min(height - 1),
        );
        let width = ((rect.width + 2.0 * AROUND) as u32).clamp(1, Size::DESK.width - left);
        let rows =
            ((rect.height + 2.0 * AROUND) as u32).clamp(1, SCREENSHOT_ROWS.min(height - top));
        let skipped = if height > SLICE { top } else { 0 };
        if height > SLICE {
            scene.ask::<IgnoredAny>(&format!("slice({top}, {rows})")).await?;
        }
        let picture =
            scene.snapshot(Size { width: left + width, height: top - skipped + rows }).await?;
        pictures.push(Some(encode(vec![picture.without(left, top - skipped)]).await?));
    }
    Ok(pictures)
}

async fn unroll(scene: &Scene) -> Result<u32, Mishap> {
    Ok((scene.ask::<Unrolled>(r#"unroll({ for: "png" })"#).await?.height.ceil() as u32).max(1))
}

/// The first `rows` of a page that is `height` high.
async fn top(scene: &Scene, width: u32, rows: u32, height: u32) -> Result<Vec<u8>, Mishap> {
    let mut slices = Vec::new();
    for top in (0..rows).step_by(SLICE as usize) {
        let size = Size { width, height: SLICE.min(rows - top) };
        if height > SLICE {
            scene.ask::<IgnoredAny>(&format!("slice({top}, {})", size.height)).await?;
        }
        slices.push(scene.snapshot(size).await?);
    }
    encode(slices).await
}

async fn encode(slices: Vec<Picture>) -> Result<Vec<u8>, Mishap> {
    let write = move || -> Result<Vec<u8>, png::EncodingError> {
        let width = slices.first().map_or(0, |slice| slice.size.width);
        let mut file = Vec::new();
        let mut encoder =
            Encoder::new(&mut file, width, slices.iter().map(|slice| slice.size.height).sum());
        encoder.set_color(ColorType::Rgb);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(256 * 1024)?;
        let mut rgb = vec![0; width as usize * 3];
        for row in slices.iter().flat_map(|slice| slice.xrgb.chunks_exact(width as usize * 4)) {
            for (rgb, xrgb) in rgb.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
                let [_, red, green, blue] = u32::from_ne_bytes(*xrgb).to_be_bytes();
                *rgb = [red, green, blue];
            }
            rows.write_all(&rgb)?;
        }
        rows.finish()?;
        writer.finish()?;
        Ok(file)
    };
    Ok(aside(write).await?.map_err(|error| failed!("the PNG cannot be encoded: {error}"))?)
}

/// A PNG's size, and its pixels with four bytes each.
pub fn decode_png(file: &[u8]) -> Result<(Size, Vec<u8>)> {
    let unreadable = |error| refused!("the picture is not a PNG: {error}");
    let mut decoder = Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let size = Size { width: reader.info().width, height: reader.info().height };
    check_pixels(size)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    if reader.next_frame(&mut pixels).map_err(unreadable)?.color_type == ColorType::GrayscaleAlpha {
        pixels = pixels
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Ok((size, pixels))
}
