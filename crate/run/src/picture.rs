//! Pictures of 8-bit RGBA pixels, which go into textures and come out of targets.

use std::collections::BTreeMap;

/// The pictures that a pipeline file's `png` keys name.
pub type Pictures = BTreeMap<String, Picture>;

/// Rows of pixels from the top, each as four bytes: red, green, blue and alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Picture {
    /// `None` unless `rgba` holds four bytes for each of `width` times `height` pixels, and there
    /// is at least one.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Option<Picture> {
        let pixels = u64::from(width) * u64::from(height);
        (pixels > 0 && pixels.checked_mul(4) == Some(rgba.len() as u64)).then_some(Picture {
            width,
            height,
            rgba,
        })
    }

    /// The pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The bytes of its pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The next mip level: each pixel is the average of the four above it.
    pub(super) fn halved(&self) -> Picture {
        let width = (self.width / 2).max(1);
        let height = (self.height / 2).max(1);
        let byte = |x: u32, y: u32, channel: usize| {
            let pixel = y.min(self.height - 1) as usize * self.width as usize
                + x.min(self.width - 1) as usize;
            u32::from(self.rgba[pixel * 4 + channel])
        };
        let mut rgba = Vec::new();
        for y in (0..height).map(|row| row * 2) {
            for x in (0..width).map(|column| column * 2) {
                for channel in 0..4 {
                    let upper = byte(x, y, channel) + byte(x + 1, y, channel);
                    let lower = byte(x, y + 1, channel) + byte(x + 1, y + 1, channel);
                    rgba.push(((upper + lower + 2) / 4) as u8);
                }
            }
        }
        Picture {
            width,
            height,
            rgba,
        }
    }
}
