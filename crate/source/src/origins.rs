//! What a preprocessor records about the files that it reads.

use rustc_hash::FxHashMap;

use crate::span::Span;

/// How a file came to be read, and what its directives and macros did to it.
#[derive(Default)]
pub struct Origins {
    /// The `#include` that brought it.
    pub included_at: Option<Span>,
    /// Each `#line`, in order.
    pub renumberings: Vec<Renumbering>,
    /// The definitions of the macros that were expanded at each offset, from the outermost in.
    pub expansions: FxHashMap<u32, Vec<Span>>,
}

/// A `#line`.
pub struct Renumbering {
    /// The line after it, counted from 1.
    pub actual: u32,
    /// What that line is called.
    pub stated: u32,
    pub file: Option<String>,
}

impl Origins {
    /// The `#line` that holds for a line.
    pub fn renumbering(&self, line: u32) -> Option<&Renumbering> {
        let count = self
            .renumberings
            .partition_point(|mark| mark.actual <= line);
        self.renumberings[..count].last()
    }

    pub fn stated_line(&self, line: u32) -> u32 {
        self.renumbering(line)
            .map_or(line, |mark| mark.stated.saturating_add(line - mark.actual))
    }
}
