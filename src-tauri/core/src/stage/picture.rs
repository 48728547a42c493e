use bytes::Bytes;

use super::Size;
use crate::Result;
use crate::export::decode_png;

/// Opaque pixels, row by row, each a `u32` of `0x00RRGGBB` in the machine's byte order.
pub struct Picture {
    pub size: Size,
    xrgb: Bytes,
}

impl Picture {
    pub fn new(size: Size, xrgb: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self { size, xrgb: Bytes::from_owner(xrgb) }
    }

    /// From a webview that gives a PNG. One that is a pixel off `size` is cut, or its edge repeated.
    pub fn from_png(file: &[u8], size: Size) -> Result<Self> {
        let (own, rgba) = decode_png(file)?;
        let rows: Vec<_> = rgba.as_chunks::<4>().0.chunks_exact(own.width as usize).collect();
        let mut xrgb = Vec::with_capacity(4 * size.width as usize * size.height as usize);
        for row in (0..size.height).map(|y| rows[y.min(own.height - 1) as usize]) {
            for [red, green, blue, _] in (0..size.width).map(|x| row[x.min(own.width - 1) as usize])
            {
                xrgb.extend(u32::from_be_bytes([0, red, green, blue]).to_ne_bytes());
            }
        }
        Ok(Self::new(size, xrgb))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.xrgb.chunks_exact(self.size.width as usize * 4)
    }

    /// Without its first `left` columns and `top` rows.
    pub fn without(&self, left: u32, top: u32) -> Self {
        let rows: Vec<_> =
            self.rows().skip(top as usize).map(|row| &row[left as usize * 4..]).collect();
        Self {
            size: Size { width: self.size.width - left, height: self.size.height - top },
            xrgb: rows.concat().into(),
        }
    }

    /// Each pixel is the mean of four.
    pub fn halved(&self) -> Self {
        let quarter = |pixel: &[u8; 4]| (u32::from_ne_bytes(*pixel) >> 2) & 0x003f_3f3f;
        let rows: Vec<_> =
            self.rows().map(|row| row.as_chunks::<4>().0.as_chunks::<2>().0).collect();
        let mut xrgb = Vec::with_capacity(self.xrgb.len() / 4);
        for [upper, lower] in rows.as_chunks().0 {
            for ([a, b], [c, d]) in upper.iter().zip(*lower) {
                xrgb.extend_from_slice(
                    &(quarter(a) + quarter(b) + quarter(c) + quarter(d) + 0x0002_0202)
                        .to_ne_bytes(),
                );
            }
        }
        Self::new(Size { width: self.size.width / 2, height: self.size.height / 2 }, xrgb)
    }
}
