//! What a cbuffer or a structured buffer's element holds, as a tree.

use std::fmt::Write;

use super::annotations::Matrix;
use crate::ComponentType;

/// A variable, a field, or as the root a whole cbuffer or element.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    /// Empty if the producer gave none.
    pub name: String,
    /// As HLSL spells it, without the lengths of arrays.
    pub type_name: String,
    /// From the start of the root, in the first element of each array around it.
    pub offset: u32,
    /// From its first byte to its last, through all elements.
    pub size: u32,
    /// The lengths of an array, outermost first.
    pub dimensions: Vec<u32>,
    /// The distance between two innermost elements.
    pub stride: u32,
    /// `None` for a struct.
    pub numbers: Option<Numbers>,
    pub members: Vec<Member>,
    /// For a cbuffer's own variable, whether the code reads it, if that is recorded.
    pub is_used: Option<bool>,
}

/// A scalar, a vector or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    /// `None` for an integer of which the producer does not say whether it has a sign.
    pub component_type: Option<ComponentType>,
    /// The bytes of one component.
    pub bytes: u32,
    /// `None` unless it is a vector.
    pub length: Option<u32>,
    pub matrix: Option<Matrix>,
    /// The distance between two of the vectors that a matrix is stored as.
    pub vector_stride: u32,
    /// The first bit and the width of a bit field.
    pub bits: Option<[u32; 2]>,
}

/// What the bytes of a component mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Float,
    Signed,
    Unsigned,
    /// An integer that may or may not have a sign.
    Bits,
}

impl Numbers {
    pub fn kind(self) -> Kind {
        match self.component_type {
            None => Kind::Bits,
            Some(ComponentType::I1) => Kind::Bool,
            Some(ComponentType::I16 | ComponentType::I32 | ComponentType::I64) => Kind::Signed,
            Some(other) if other.is_float() => Kind::Float,
            Some(_) => Kind::Unsigned,
        }
    }

    /// Rows, then columns. A vector is one row.
    pub fn shape(self) -> (u32, u32) {
        match self.matrix {
            Some(matrix) => (matrix.rows, matrix.columns),
            None => (1, self.length.unwrap_or(1)),
        }
    }

    /// Where a component lies, from the first.
    pub fn offset_of(self, row: u32, column: u32) -> u32 {
        let (vector, lane) = match self.matrix {
            Some(matrix) if !matrix.is_row_major => (column, row),
            _ => (row, column),
        };
        vector * self.vector_stride + lane * self.bytes
    }

    /// How HLSL picks the component that starts at `offset`: `.y`, `[1][2]`, or for a scalar nothing.
    fn component_at(self, offset: u32) -> Option<String> {
        let (rows, columns) = self.shape();
        let mut places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let (row, column) = places.find(|&(row, column)| self.offset_of(row, column) == offset)?;
        Some(match (self.matrix, self.length) {
            (Some(_), _) => format!("[{row}][{column}]"),
            (None, Some(_)) => format!(".{}", "xyzw".chars().nth(column as usize)?),
            (None, None) => String::new(),
        })
    }

    pub fn size(self) -> u32 {
        let (rows, columns) = self.shape();
        self.offset_of(rows - 1, columns - 1) + self.bytes
    }
}

impl Member {
    /// The way from this root to the scalar that starts at the byte `offset`, such as
    /// `.lights[2].color.y`. It is `None` for padding, and ends early at a member without a name.
    pub fn path_at(&self, mut offset: u32) -> Option<String> {
        let mut path = String::new();
        let mut member = self;
        loop {
            if !member.spans(offset) {
                return None;
            }
            if !member.dimensions.is_empty() {
                let element = (offset - member.offset) / member.stride.max(1);
                offset -= element * member.stride;
                member.write_indices(element, &mut path);
            }
            if let Some(numbers) = member.numbers {
                return Some(path + &numbers.component_at(offset - member.offset)?);
            }
            member = member.members.iter().find(|inner| inner.spans(offset))?;
            if member.name.is_empty() {
                return Some(path);
            }
            path.push('.');
            path += &member.name;
        }
    }

    fn spans(&self, offset: u32) -> bool {
        let within = offset.checked_sub(self.offset);
        within.is_some_and(|within| within < self.size)
    }

    /// Appends `[i][j]` for the innermost element of this number.
    fn write_indices(&self, mut element: u32, path: &mut String) {
        let mut indices = Vec::new();
        for &length in self.dimensions.iter().rev() {
            indices.push(element % length.max(1));
            element /= length.max(1);
        }
        for index in indices.into_iter().rev() {
            let _ = write!(path, "[{index}]");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_names_the_scalar_at_an_offset() {
        let floats = |name: &str, offset, length| Member {
            name: name.into(),
            offset,
            size: 4 * length,
            numbers: Some(Numbers {
                component_type: Some(ComponentType::F32),
                bytes: 4,
                length: Some(length),
                matrix: None,
                vector_stride: 16,
                bits: None,
            }),
            ..Member::default()
        };
        let lights = Member {
            name: "lights".into(),
            offset: 16,
            size: 5 * 32 + 28,
            dimensions: vec![2, 3],
            stride: 32,
            members: vec![floats("place", 16, 2), floats("color", 32, 3)],
            ..Member::default()
        };
        let root = Member {
            size: 204,
            members: vec![floats("time", 0, 1), lights],
            ..Member::default()
        };
        for (offset, path) in [
            (0, Some(".time.x")),
            (4, None),
            (20, Some(".lights[0][0].place.y")),
            (24, None),
            (104, Some(".lights[0][2].color.z")),
            (108, None),
            (112, Some(".lights[1][0].place.x")),
            (204, None),
        ] {
            assert_eq!(root.path_at(offset).as_deref(), path, "at {offset}");
        }
    }
}
