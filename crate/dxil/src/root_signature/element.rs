//! One element of a root signature: its flags, a parameter, a range or a static sampler.

use std::ops::{Index, IndexMut};

use source::Span;

use super::fields::Field;
use super::kind::Kind;

/// An element, which is indexed by its fields. A field that its kind lacks has its default.
#[derive(Clone, Debug)]
pub struct Element {
    pub kind: Kind,
    /// Indexed by [`Field`]. Floats are held as their bits.
    values: [u32; Field::COUNT],
    /// A table's ranges.
    pub ranges: Vec<Element>,
    pub span: Span,
}

impl Element {
    pub fn new(kind: Kind, span: Span) -> Element {
        Element {
            kind,
            values: Field::defaults(),
            ranges: Vec::new(),
            span,
        }
    }

    /// The element itself, and then its ranges.
    pub fn with_ranges(&self) -> impl Iterator<Item = &Element> {
        std::iter::once(self).chain(&self.ranges)
    }
}

impl Index<Field> for Element {
    type Output = u32;

    fn index(&self, field: Field) -> &u32 {
        &self.values[field as usize]
    }
}

impl IndexMut<Field> for Element {
    fn index_mut(&mut self, field: Field) -> &mut u32 {
        &mut self.values[field as usize]
    }
}
