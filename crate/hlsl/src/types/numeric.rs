//! Scalars, vectors and matrices.
//!
//! Their components are called lanes. A matrix's lanes are numbered row by row, in whichever order
//! memory holds them.

use std::fmt;

use smallvec::SmallVec;

use super::scalar::Scalar;
use crate::options::MatrixOrder;

/// A choice of lanes, in order.
pub type Lanes = SmallVec<[u8; 16]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u8),
    /// Rows, then columns.
    Matrix(u8, u8),
}

impl Shape {
    pub fn lanes(self) -> u8 {
        let (rows, columns) = self.dimensions();
        rows * columns
    }

    /// Rows, then columns. A vector is one row.
    pub fn dimensions(self) -> (u8, u8) {
        match self {
            Shape::Scalar => (1, 1),
            Shape::Vector(length) => (1, length),
            Shape::Matrix(rows, columns) => (rows, columns),
        }
    }

    /// A scalar for one lane, and else a vector.
    pub fn of_lanes(count: usize) -> Shape {
        if count == 1 {
            Shape::Scalar
        } else {
            Shape::Vector(count as u8)
        }
    }

    /// The lane that each lane of `target` gets in a conversion, if there is such a conversion.
    pub fn lanes_for(self, target: Shape) -> Option<Lanes> {
        let count = target.lanes();
        let is_line = |shape: Shape| matches!(shape.dimensions(), (1, _) | (_, 1));
        match (self, target) {
            _ if self.lanes() == 1 || count == 1 => Some((0..count).map(|_| 0).collect()),
            (Shape::Matrix(rows, columns), Shape::Matrix(kept_rows, kept_columns)) => {
                let corner =
                    (0..count).map(|lane| lane / kept_columns * columns + lane % kept_columns);
                (kept_rows <= rows && kept_columns <= columns).then(|| corner.collect())
            }
            _ => {
                let truncates = count < self.lanes() && is_line(self) && is_line(target);
                (count == self.lanes() || truncates).then(|| (0..count).collect())
            }
        }
    }

    /// The shape in which an operator takes two operands: the larger one, if the other can fill it.
    pub fn combine(self, other: Shape) -> Option<Shape> {
        let (larger, smaller) = if self.lanes() >= other.lanes() {
            (self, other)
        } else {
            (other, self)
        };
        if smaller.lanes_for(larger).is_some() {
            Some(larger)
        } else {
            larger.lanes_for(smaller).map(|_| smaller)
        }
    }
}

/// The range that a typed resource maps its integers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Norm {
    #[default]
    None,
    Unsigned,
    Signed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
    /// It and `norm` say how memory holds a value. They make no difference to the value's type.
    pub order: MatrixOrder,
    pub norm: Norm,
}

impl Numeric {
    pub const fn new(scalar: Scalar, shape: Shape) -> Numeric {
        Numeric {
            scalar,
            shape,
            order: MatrixOrder::ColumnMajor,
            norm: Norm::None,
        }
    }

    pub fn lanes(self) -> u8 {
        self.shape.lanes()
    }

    pub fn with_scalar(self, scalar: Scalar) -> Numeric {
        Numeric { scalar, ..self }
    }

    pub fn with_shape(self, shape: Shape) -> Numeric {
        Numeric::new(self.scalar, shape)
    }

    /// How many vectors memory holds it as, and their length.
    pub fn stored_vectors(self) -> (u8, u8) {
        match (self.shape, self.order) {
            (Shape::Matrix(rows, columns), MatrixOrder::ColumnMajor) => (columns, rows),
            _ => self.shape.dimensions(),
        }
    }

    /// Which of those vectors holds a lane, and where.
    pub fn stored_position(self, lane: u8) -> (u8, u8) {
        let (_, columns) = self.shape.dimensions();
        let (row, column) = (lane / columns, lane % columns);
        if self.is_transposed() {
            (column, row)
        } else {
            (row, column)
        }
    }

    /// Whether it is a matrix that memory holds column by column.
    pub fn is_transposed(self) -> bool {
        matches!(self.shape, Shape::Matrix(..)) && self.order == MatrixOrder::ColumnMajor
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.scalar.name();
        match self.shape {
            Shape::Scalar => write!(formatter, "{name}"),
            Shape::Vector(length) => write!(formatter, "{name}{length}"),
            Shape::Matrix(rows, columns) => write!(formatter, "{name}{rows}x{columns}"),
        }
    }
}
