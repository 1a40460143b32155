//! The lists of semantics that the options give: which entry each item is for, and what its words
//! say.

use std::fmt;

use dxil::{Interpolation, SemanticKind, split_semantic};
use source::{Diagnostic, Result, Span};

use super::error::error;

/// The items of `list` that are for `entry`, such as `centroid TEXCOORD0`.
///
/// `NAME:` before an item starts the items of that entry. Items before any name are for the
/// module's only entry.
pub fn items_for<'a>(list: &'a [String], entry: &str, is_only_entry: bool) -> Vec<&'a str> {
    let mut items = Vec::new();
    let mut is_for_entry = is_only_entry;
    for text in list {
        let mut item = text.as_str();
        if let Some((name, rest)) = text.rsplit_once(':') {
            is_for_entry = name.trim() == entry;
            item = rest;
        }
        if is_for_entry && !item.trim().is_empty() {
            items.push(item.trim());
        }
    }
    items
}

pub fn is_semantic(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A matrix's shape, as HLSL counts it.
#[derive(Clone, Copy)]
pub struct Matrix {
    pub rows: u32,
    pub columns: u32,
}

impl Matrix {
    /// Reads `3x4`.
    fn parse(word: &str) -> Option<Matrix> {
        let [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] = *word.as_bytes() else {
            return None;
        };
        Some(Matrix {
            rows: (rows - b'0').into(),
            columns: (columns - b'0').into(),
        })
    }

    /// Every shape that holds `count` numbers, those with the most rows first.
    pub fn shapes_of(count: u32) -> impl Iterator<Item = Matrix> {
        let shapes = (1..=4).rev().map(move |rows| Matrix {
            rows,
            columns: count / rows,
        });
        shapes.filter(move |shape| shape.columns <= 4 && shape.rows * shape.columns == count)
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

/// What one item says of its element.
pub struct Item<'a> {
    pub name: &'a str,
    pub first_index: u32,
    pub kind: SemanticKind,
    /// Set by `int` and `uint`.
    pub is_signed: Option<bool>,
    pub interpolation: Interpolation,
    /// Set by `column_major 3x4`.
    pub matrix: Option<Matrix>,
}

/// Says what is wrong with the item `text`, which is for the value at `span`.
pub fn item_error(text: &str, span: Span, fault: &str) -> Diagnostic {
    error(span, format!("'{text}' {fault}")).help(
        "write a semantic such as TEXCOORD0, after any of int, uint, linear, nointerpolation, noperspective, \
         centroid, sample, and for a matrix column_major with a shape such as 3x4",
    )
}

impl<'a> Item<'a> {
    pub fn parse(text: &'a str, span: Span) -> Result<Item<'a>> {
        let refuse = |fault: &str| Err(item_error(text, span, fault).into());
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let Some(semantic) = words.pop_if(|last| is_semantic(last)) else {
            return refuse("does not end in a semantic");
        };
        let has = |word: &str| words.contains(&word);
        if has("row_major") {
            let message = format!(
                "'{text}' is a row-major matrix, and the IR does not tell the order of its numbers"
            );
            return Err(error(span, message)
                .help("declare an array of vectors instead")
                .into());
        }
        if !words
            .iter()
            .all(|word| MODIFIERS.contains(word) || Matrix::parse(word).is_some())
        {
            return refuse("has an unknown modifier");
        }
        let shapes: Vec<Matrix> = words
            .iter()
            .filter_map(|word| Matrix::parse(word))
            .collect();
        if shapes.len() != usize::from(has("column_major")) {
            return refuse("needs both column_major and one shape, or neither");
        }
        let is_signed = match (has("int"), has("uint")) {
            (true, true) => return refuse("is both signed and unsigned"),
            (false, false) => None,
            (is_signed, _) => Some(is_signed),
        };
        let Some(interpolation) = interpolation(&words) else {
            return refuse("is both interpolated and not");
        };
        let (name, first_index) = split_semantic(semantic);
        let Some(kind) = SemanticKind::of_name(name) else {
            return refuse("names no system value");
        };
        Ok(Item {
            name,
            first_index,
            kind,
            is_signed,
            interpolation,
            matrix: shapes.first().copied(),
        })
    }
}

const MODIFIERS: [&str; 8] = [
    "int",
    "uint",
    "column_major",
    "linear",
    "nointerpolation",
    "noperspective",
    "centroid",
    "sample",
];

/// The mode that `words` ask for, unless they contradict each other. As in HLSL, `sample` outweighs
/// `centroid`.
fn interpolation(words: &[&str]) -> Option<Interpolation> {
    let has = |word: &str| words.contains(&word);
    let mode = match (has("noperspective"), has("sample"), has("centroid")) {
        (true, true, _) => Interpolation::LinearNoPerspectiveSample,
        (true, false, true) => Interpolation::LinearNoPerspectiveCentroid,
        (true, false, false) => Interpolation::LinearNoPerspective,
        (false, true, _) => Interpolation::LinearSample,
        (false, false, true) => Interpolation::LinearCentroid,
        (false, false, false) if has("linear") => Interpolation::Linear,
        (false, false, false) => Interpolation::Undefined,
    };
    if !has("nointerpolation") {
        return Some(mode);
    }
    (mode == Interpolation::Undefined).then_some(Interpolation::Constant)
}
