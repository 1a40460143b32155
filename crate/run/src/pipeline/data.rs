//! The values of a buffer, a texture, an input or a target, and their shape.

use super::format::{Format, Kind, normalized_byte};
use crate::scalar::{self, Scalar};

/// What the channels that a format lacks read as.
const ABSENT: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The number that each byte of `unorm8` stands for.
static NORMALIZED: [f32; 256] = {
    let mut numbers = [0.0; 256];
    let mut byte = 0;
    while byte < numbers.len() {
        numbers[byte] = byte as f32 / 255.0;
        byte += 1;
    }
    numbers
};

pub struct Data {
    pub format: Format,
    pub channels: u32,
    pub bytes: Vec<u8>,
    /// A texture's mip levels; empty for all else.
    pub levels: Vec<Level>,
    pub samples: u32,
}

#[derive(Clone, Copy)]
pub struct Level {
    /// Elements in the levels before it.
    pub first: u64,
    /// Width, height, and depth or number of slices.
    pub size: [u32; 3],
}

impl Data {
    /// What a sampler holds.
    pub fn none() -> Data {
        Data {
            format: Format::U32,
            channels: 1,
            bytes: Vec::new(),
            levels: Vec::new(),
            samples: 1,
        }
    }

    pub fn element_bytes(&self) -> u64 {
        self.format.bytes() as u64 * u64::from(self.channels)
    }

    pub fn element_count(&self) -> u64 {
        self.bytes.len() as u64 / self.element_bytes()
    }

    /// One channel of an element as the shader's type `ty`. Channels that the format lacks read as
    /// (0, 0, 0, 1).
    #[inline]
    pub fn get(&self, element: u64, channel: u32, ty: Scalar) -> u64 {
        if channel >= self.channels {
            return if channel == 3 { ty.one() } else { 0 };
        }
        let stored = scalar::read(
            &self.bytes,
            self.offset(element, channel),
            self.format.bytes(),
        );
        self.format.load(stored.unwrap_or(0), ty)
    }

    /// The channels of some elements as a filter reads them. An element that is out of range, as a
    /// negative one is, reads as `border`.
    #[inline]
    pub fn texels<const N: usize>(&self, elements: &[i64; N], border: [f32; 4]) -> [[f32; 4]; N] {
        let size = self.element_bytes() as usize;
        let mut texels = [ABSENT; N];
        for (texel, &element) in texels.iter_mut().zip(elements) {
            let start = usize::try_from(element).ok().map(|element| element * size);
            match start.and_then(|start| self.bytes.get(start..start + size)) {
                None => *texel = border,
                Some(bytes) if self.format.kind == Kind::Normalized => {
                    for (channel, number) in texel.iter_mut().enumerate() {
                        let Some(&byte) = bytes.get(channel) else {
                            break;
                        };
                        *number = NORMALIZED[usize::from(byte)];
                    }
                }
                Some(bytes) => self.format.decode_channels(bytes, texel),
            }
        }
        texels
    }

    /// Stores a value of the shader's type `ty` in one of the format's channels.
    #[inline]
    pub fn set(&mut self, element: u64, channel: u32, ty: Scalar, value: u64) {
        let offset = self.offset(element, channel);
        scalar::write(
            &mut self.bytes,
            offset,
            self.format.bytes(),
            self.format.store(value, ty),
        );
    }

    /// Stores values of the shader's type `ty` in one channel, each in the element that it comes
    /// with.
    pub fn set_channel(
        &mut self,
        channel: u32,
        ty: Scalar,
        values: impl Iterator<Item = (u64, u64)>,
    ) {
        let format = self.format;
        let start = self.offset(0, channel) as usize;
        let stride = self.element_bytes() as usize;
        let bytes = &mut self.bytes[start..];
        for (element, value) in values {
            let offset = element as usize * stride;
            match format.kind {
                Kind::Normalized => bytes[offset] = normalized_byte(ty.decode(value)),
                _ => scalar::write(
                    bytes,
                    offset as u64,
                    format.bytes(),
                    format.store(value, ty),
                ),
            }
        }
    }

    /// Gives every element the bytes of `element`.
    pub fn fill(&mut self, element: &[u8]) {
        for bytes in self.bytes.chunks_exact_mut(element.len()) {
            bytes.copy_from_slice(element);
        }
    }

    fn offset(&self, element: u64, channel: u32) -> u64 {
        (element * u64::from(self.channels) + u64::from(channel)) * self.format.bytes() as u64
    }
}
