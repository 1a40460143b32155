//! The 32 rows of 4 columns that a signature's elements share, and which elements may be neighbours
//! in them.

use bitflags::bitflags;

use crate::semantic::{Interpolation, Interpretation};

/// Rows of one signature, or of one of its streams.
pub const SIGNATURE_ROWS: u32 = 32;

const COLUMNS: u32 = 4;

/// What packing needs to know of a signature element.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: u32,
    pub columns: u32,
    pub interpretation: Interpretation,
    pub interpolation: Interpolation,
    /// 16 for a native 16-bit type, 0 for a 64-bit type (which fits beside any), else 32.
    pub bits: u32,
}

/// Why an element cannot stand at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    OutOfRange,
    /// A system value would share a row with an array.
    Indexing,
    Interpolation,
    DataWidth,
    Overlap,
    /// A row must hold the user's values first, then system values, then generated ones.
    ComponentOrder,
}

bitflags! {
    /// The neighbouring rows in which an array goes on.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Indexing: u8 {
        const ABOVE = 1;
        const BELOW = 2;
    }
}

/// Within a row, ranks never fall from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Arbitrary,
    SystemValue,
    Generated,
}

#[derive(Clone, Copy)]
struct Row {
    /// The rank of what each column holds; `None` if it is free.
    ranks: [Option<Rank>; COLUMNS as usize],
    interpolation: Interpolation,
    bits: u32,
    indexing: Indexing,
    is_indexing_fixed: bool,
}

impl Shape {
    fn rank(&self) -> Rank {
        match self.interpretation {
            Interpretation::Arbitrary => Rank::Arbitrary,
            Interpretation::Generated => Rank::Generated,
            _ => Rank::SystemValue,
        }
    }

    fn refuses_arrays(&self) -> bool {
        matches!(
            self.interpretation,
            Interpretation::SystemValue | Interpretation::Generated
        )
    }

    /// Where it goes on from its own row number `row`.
    fn indexing(&self, row: u32) -> Indexing {
        let mut indexing = Indexing::empty();
        indexing.set(Indexing::ABOVE, row > 0);
        indexing.set(Indexing::BELOW, row + 1 < self.rows);
        indexing
    }
}

impl Row {
    fn conflict(&self, shape: &Shape, indexing: Indexing) -> Option<Conflict> {
        let merged = indexing | self.indexing;
        if (!self.indexing.is_empty() && shape.refuses_arrays())
            || (self.is_indexing_fixed && merged != self.indexing)
            || (shape.interpretation == Interpretation::TessFactor && merged != indexing)
        {
            Some(Conflict::Indexing)
        } else if ![Interpolation::Undefined, shape.interpolation].contains(&self.interpolation) {
            Some(Conflict::Interpolation)
        } else if self.bits != 0 && self.bits != shape.bits {
            Some(Conflict::DataWidth)
        } else {
            None
        }
    }

    fn column_conflict(&self, shape: &Shape, column: usize) -> Option<Conflict> {
        let (left, rest) = self.ranks.split_at(column);
        let (own, right) = rest.split_at(shape.columns as usize);
        if own.iter().any(Option::is_some) {
            return Some(Conflict::Overlap);
        }
        let rank = shape.rank();
        let misplaced = left.iter().flatten().any(|&other| other > rank)
            || right.iter().flatten().any(|&other| other < rank);
        misplaced.then_some(Conflict::ComponentOrder)
    }
}

/// The rows of one signature, as they fill.
#[derive(Clone)]
pub struct Rows([Row; SIGNATURE_ROWS as usize]);

impl Default for Rows {
    fn default() -> Rows {
        let empty = Row {
            ranks: [None; COLUMNS as usize],
            interpolation: Interpolation::Undefined,
            bits: 0,
            indexing: Indexing::empty(),
            is_indexing_fixed: false,
        };
        Rows([empty; SIGNATURE_ROWS as usize])
    }
}

impl Rows {
    /// What keeps `shape` from starting at `row` and `column`, if anything.
    pub fn conflict(&self, shape: &Shape, row: u32, column: u32) -> Option<Conflict> {
        if row.saturating_add(shape.rows) > SIGNATURE_ROWS
            || column.saturating_add(shape.columns) > COLUMNS
        {
            return Some(Conflict::OutOfRange);
        }
        let rows = &self.0[row as usize..][..shape.rows as usize];
        let of_rows = (0..)
            .zip(rows)
            .find_map(|(index, row)| row.conflict(shape, shape.indexing(index)));
        of_rows.or_else(|| {
            rows.iter()
                .find_map(|row| row.column_conflict(shape, column as usize))
        })
    }

    /// Takes a place that has no conflict.
    pub fn place(&mut self, shape: &Shape, row: u32, column: u32) {
        for (index, row) in (0..shape.rows).zip(&mut self.0[row as usize..]) {
            row.interpolation = shape.interpolation;
            row.bits = shape.bits;
            row.indexing |= shape.indexing(index);
            row.is_indexing_fixed |=
                shape.refuses_arrays() || shape.interpretation == Interpretation::TessFactor;
            row.ranks[column as usize..][..shape.columns as usize].fill(Some(shape.rank()));
        }
    }

    /// The first row and column at which `shape` fits, from `first_row` on.
    pub fn first_fit(&self, shape: &Shape, first_row: u32) -> Option<(u32, u32)> {
        let mut places = (first_row..SIGNATURE_ROWS)
            .flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        places.find(|&(row, column)| self.conflict(shape, row, column).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FLOAT: Shape = Shape {
        rows: 1,
        columns: 1,
        interpretation: Interpretation::Arbitrary,
        interpolation: Interpolation::Linear,
        bits: 32,
    };

    #[test]
    fn each_kind_of_neighbour_has_its_conflict() {
        let system = Shape {
            interpretation: Interpretation::SystemValue,
            ..FLOAT
        };
        let mut rows = Rows::default();
        rows.place(&Shape { rows: 2, ..FLOAT }, 0, 0);
        rows.place(&system, 2, 1);
        for (shape, row, column, conflict) in [
            (FLOAT, 1, 1, None),
            (FLOAT, 2, 0, None),
            (FLOAT, 1, 0, Some(Conflict::Overlap)),
            (FLOAT, 2, 2, Some(Conflict::ComponentOrder)),
            (system, 1, 1, Some(Conflict::Indexing)),
            (Shape { rows: 2, ..FLOAT }, 2, 0, Some(Conflict::Indexing)),
            (Shape { bits: 16, ..FLOAT }, 0, 1, Some(Conflict::DataWidth)),
            (
                Shape {
                    interpolation: Interpolation::Constant,
                    ..FLOAT
                },
                0,
                1,
                Some(Conflict::Interpolation),
            ),
            (
                Shape {
                    columns: 2,
                    ..FLOAT
                },
                5,
                3,
                Some(Conflict::OutOfRange),
            ),
            (FLOAT, u32::MAX, 0, Some(Conflict::OutOfRange)),
        ] {
            assert_eq!(
                rows.conflict(&shape, row, column),
                conflict,
                "at {row}, {column}"
            );
        }
        assert_eq!(rows.first_fit(&system, 0), Some((2, 0)));
    }
}
