//! Gives the elements of one signature, or of one stream, their rows and columns as DXC does.
//! Stages that DXC compiled must find each value where we put it.

use std::cmp::Reverse;
use std::ops::Range;

use dxil::{Interpretation, Rows, SIGNATURE_ROWS, Shape, SignatureElement};
use source::{Error, Result};

use super::error::error;

const COLUMNS: u32 = 4;
const ALL_ROWS: Range<u32> = 0..SIGNATURE_ROWS;
/// The most rows that may hold clip and cull distances.
const DISTANCE_ROWS: u32 = 2;

/// An element that needs a place.
pub struct Item<'a> {
    pub element: &'a mut SignatureElement,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
struct Place {
    row: u32,
    column: u32,
}

impl Item<'_> {
    fn is_distance(&self) -> bool {
        self.shape.interpretation == Interpretation::ClipCull
    }

    /// Puts the element at `place`, or fails if none was found.
    fn settle(&mut self, place: Option<Place>) -> Result<()> {
        let place = place.ok_or_else(|| {
            self.misfit(if self.is_distance() {
                "clip and cull distances share two rows"
            } else {
                "elements share a row only if they are interpolated alike"
            })
        })?;
        self.element.start_row = place.row as i32;
        self.element.start_column = place.column as i32;
        Ok(())
    }

    fn misfit(&self, rule: &str) -> Error {
        let SignatureElement {
            name,
            indices,
            span,
            ..
        } = &*self.element;
        let index = indices.first().unwrap_or(&0);
        let message =
            format!("{name}{index} does not fit in the signature's {SIGNATURE_ROWS} rows");
        error(*span, message).help(rule).into()
    }
}

fn is_tess_factor_array(shape: &Shape) -> bool {
    shape.interpretation == Interpretation::TessFactor && shape.rows > 1
}

/// The first place within `range` at which `shape` fits. An array of tessellation factors stands in
/// the last column, which leaves the others to the user's values.
fn find(rows: &Rows, shape: &Shape, range: Range<u32>) -> Option<Place> {
    let first_column = if is_tess_factor_array(shape) {
        COLUMNS - 1
    } else {
        0
    };
    let last_row = range.end.checked_sub(shape.rows)?;
    (range.start..=last_row)
        .flat_map(|row| (first_column..COLUMNS).map(move |column| Place { row, column }))
        .find(|place| rows.conflict(shape, place.row, place.column).is_none())
}

/// Finds a place for `shape`, and marks it as taken.
fn take(rows: &mut Rows, shape: &Shape, range: Range<u32>) -> Option<Place> {
    let place = find(rows, shape, range)?;
    rows.place(shape, place.row, place.column);
    Some(place)
}

/// Packs a vertex shader's inputs, which the input assembler fills a row at a time.
pub fn in_own_rows(items: &mut [Item]) -> Result<()> {
    let mut row = 0;
    for item in items {
        if row + item.shape.rows > SIGNATURE_ROWS {
            return Err(item.misfit("each input of a vertex shader has rows of its own"));
        }
        item.settle(Some(Place { row, column: 0 }))?;
        row += item.shape.rows;
    }
    Ok(())
}

/// Packs in order, so that two signatures that start alike are packed alike.
pub fn prefix_stable(items: &mut [Item]) -> Result<()> {
    let mut rows = Rows::default();
    let mut distances = Distances::default();
    for item in items {
        let place = if item.is_distance() {
            distances.take(&mut rows, &item.shape)
        } else {
            take(&mut rows, &item.shape, ALL_ROWS)
        };
        item.settle(place)?;
    }
    Ok(())
}

/// Clip and cull distances while they are packed in order. They are packed apart, and each of their
/// two rows gets a whole row of the signature, since more of them may follow.
#[derive(Default)]
struct Distances {
    own: Rows,
    /// The signature's row for each of `own` that is in use.
    reserved: Vec<u32>,
}

impl Distances {
    fn take(&mut self, signature: &mut Rows, shape: &Shape) -> Option<Place> {
        let Place { row, column } = take(&mut self.own, shape, 0..DISTANCE_ROWS)?;
        let missing = (row + shape.rows).saturating_sub(self.reserved.len() as u32);
        if missing > 0 {
            let start = match self.reserved.first() {
                Some(first) if shape.rows > 1 => first + 1,
                _ => 0,
            };
            let whole_rows = Shape {
                rows: missing,
                columns: COLUMNS,
                ..*shape
            };
            let first = take(signature, &whole_rows, start..SIGNATURE_ROWS)?.row;
            self.reserved.extend(first..first + missing);
        }
        let rows = &self.reserved[row as usize..][..shape.rows as usize];
        let are_adjacent = rows.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        are_adjacent.then_some(Place {
            row: rows[0],
            column,
        })
    }
}

/// The groups of optimized packing, in the order in which they are placed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    WholeRows,
    TessFactorArrays,
    Arbitrary,
    SystemValues,
    Distances,
    Generated,
}

impl Group {
    fn of(shape: &Shape) -> Group {
        match shape.interpretation {
            Interpretation::ClipCull => Group::Distances,
            Interpretation::Generated => Group::Generated,
            Interpretation::TessFactor if shape.rows > 1 => Group::TessFactorArrays,
            Interpretation::TessFactor => Group::SystemValues,
            _ if shape.columns == COLUMNS => Group::WholeRows,
            Interpretation::Arbitrary => Group::Arbitrary,
            _ => Group::SystemValues,
        }
    }
}

/// Packs into few rows: group by group, and within a group the largest elements first.
pub fn optimized(items: &mut [Item]) -> Result<()> {
    items.sort_by_key(|Item { shape, .. }| {
        (
            Group::of(shape),
            shape.interpolation,
            Reverse(shape.rows),
            Reverse(shape.columns),
        )
    });
    let mut rows = Rows::default();
    for group in items.chunk_by_mut(|a, b| Group::of(&a.shape) == Group::of(&b.shape)) {
        if !group[0].is_distance() {
            take_each(&mut rows, group, ALL_ROWS)?;
        } else if group.iter().any(|item| item.shape.rows > 1) {
            distances_in_adjacent_rows(&mut rows, group)?;
        } else {
            distances_in_any_rows(&mut rows, group)?;
        }
    }
    Ok(())
}

fn take_each(rows: &mut Rows, items: &mut [Item], range: Range<u32>) -> Result<()> {
    for item in items {
        item.settle(take(rows, &item.shape, range.clone()))?;
    }
    Ok(())
}

/// Puts the distances into the first two adjacent rows that have space for them all.
fn distances_in_adjacent_rows(rows: &mut Rows, items: &mut [Item]) -> Result<()> {
    for first in 0..=SIGNATURE_ROWS - DISTANCE_ROWS {
        let mut trial = rows.clone();
        if take_each(&mut trial, items, first..first + DISTANCE_ROWS).is_ok() {
            *rows = trial;
            return Ok(());
        }
    }
    items[0].settle(None)
}

/// Splits the distances into two runs of columns, and puts each run into the first gap that fits.
fn distances_in_any_rows(rows: &mut Rows, items: &mut [Item]) -> Result<()> {
    take_each(&mut Rows::default(), items, 0..DISTANCE_ROWS)?;
    items.sort_by_key(|item| item.element.start_row);
    let same_row = |a: &Item, b: &Item| a.element.start_row == b.element.start_row;
    for run in items.chunk_by_mut(same_row) {
        let columns = run.iter().map(|item| item.shape.columns).sum();
        let mut next = take(
            rows,
            &Shape {
                columns,
                ..run[0].shape
            },
            ALL_ROWS,
        );
        for item in run {
            item.settle(next)?;
            if let Some(place) = &mut next {
                place.column += item.shape.columns;
            }
        }
    }
    Ok(())
}
