//! A place in a text, as people and editors count.

use std::ops::Range;

/// A place in a text. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, unless it is the main input, which the caller names.
    pub file: Option<String>,
    /// The line.
    pub line: u32,
    /// The column, in characters.
    pub column: u32,
    /// The column in UTF-16 units, as JavaScript and editors count.
    pub utf16_column: u32,
    /// How many UTF-16 units of the line are marked.
    pub utf16_length: u32,
    /// The text of the line, or of a long one the part around the column.
    pub excerpt: String,
    /// The bytes of the excerpt that are marked.
    pub marked: Range<usize>,
}
