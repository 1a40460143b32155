//! Where something came from.

use std::num::NonZeroU32;

/// One of a compilation's [`Sources`](crate::Sources). The default is the main file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileId(pub(crate) u32);

/// A call that was inlined, as an entry of [`InlinedCalls`](crate::InlinedCalls).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InlinedAt(pub(crate) NonZeroU32);

/// The place that debug information states for some code, as the index of a module's metadata node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DebugLocation(NonZeroU32);

impl DebugLocation {
    pub fn new(index: usize) -> DebugLocation {
        DebugLocation(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A range of bytes in a source file, and the call through which that code was inlined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
    pub inlined_at: Option<InlinedAt>,
    /// Only a compilation with debug information has these.
    pub location: Option<DebugLocation>,
}

impl Span {
    /// The span of what has no place in the source.
    pub const NONE: Span = Span::new(0, 0);

    /// A range of the main file.
    pub const fn new(start: usize, end: usize) -> Span {
        Span {
            file: FileId(0),
            start: start as u32,
            end: end as u32,
            inlined_at: None,
            location: None,
        }
    }

    /// Moves the range to `file`.
    pub fn in_file(self, file: FileId) -> Span {
        Span { file, ..self }
    }
}
