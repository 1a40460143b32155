//! The values of a buffer, a texture, an input or a target, and their shape.

use super::format::Format;
use crate::scalar::{self, Scalar};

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

    /// An element's channels as a filter reads them, with (0, 0, 0, 1) for those that the format
    /// lacks.
    #[inline]
    pub fn numbers(&self, element: u64) -> [f64; 4] {
        let mut numbers = [0.0, 0.0, 0.0, 1.0];
        for (channel, number) in (0..self.channels).zip(&mut numbers) {
            let stored = scalar::read(
                &self.bytes,
                self.offset(element, channel),
                self.format.bytes(),
            );
            *number = self.format.decode(stored.unwrap_or(0));
        }
        numbers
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
