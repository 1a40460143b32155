//! Chooses the arrays that hold a variable's bytes, from how it is accessed.
//!
//! The bytes are cut into rows as long as the step that all indices share. If the accesses then
//! line up in columns, each column keeps its own type and bytes that nothing touches take no room.
//! If they overlap, all bytes go into equal cells, and an access is made of several cells or of
//! part of one.

use super::variables::{Touch, Variable};
use dxil::analysis::address::gcd;
use ir::*;
use source::{Code, Diagnostic, Result};

/// The bytes `start..start + bytes` of each row.
#[derive(Clone, Copy)]
pub struct Column {
    pub start: u32,
    pub bytes: u32,
    pub array: usize,
    /// Its place among the columns of its array.
    pub place: u32,
}

/// The columns of one element type, row after row.
pub struct Array {
    pub element: TypeId,
    pub columns: u32,
    pub length: u32,
    /// A single element is no array.
    pub ty: TypeId,
    pub base: Value,
}

pub struct Layout {
    /// Bytes ahead of the variable in its first row. They align the atomic operations of a packed
    /// struct.
    pub lead: u32,
    pub row_bytes: u32,
    pub columns: Vec<Column>,
    pub arrays: Vec<Array>,
    pub is_shared: bool,
}

impl Layout {
    /// `None` for a variable whose contents do not matter.
    pub fn choose(
        module: &mut Module,
        variable: &Variable,
        native_16_bit: bool,
    ) -> Result<Option<Layout>> {
        if variable.touches.is_empty()
            || !(variable.is_read || variable.is_shared || variable.is_pinned)
        {
            return Ok(None);
        }
        variable
            .touches
            .iter()
            .try_for_each(|touch| check(module, variable, touch))?;
        let planner = Planner {
            types: &module.types,
            variable,
            native_16_bit,
        };
        let columns = if variable.is_pinned || planner.is_flat() {
            None
        } else {
            planner.columns()
        };
        let lead = if columns.is_some() || variable.is_pinned {
            0
        } else {
            planner.lead()
        };
        let (row_bytes, columns) = columns.unwrap_or_else(|| planner.cells());

        let mut layout = Layout {
            lead,
            row_bytes,
            columns: Vec::new(),
            arrays: Vec::new(),
            is_shared: variable.is_shared,
        };
        for &(start, bytes, element) in &columns {
            let array = layout
                .arrays
                .iter()
                .position(|array| array.element == element)
                .unwrap_or_else(|| {
                    layout.arrays.push(Array {
                        element,
                        columns: 0,
                        length: 0,
                        ty: element,
                        base: variable.base,
                    });
                    layout.arrays.len() - 1
                });
            layout.columns.push(Column {
                start,
                bytes,
                array,
                place: layout.arrays[array].columns,
            });
            layout.arrays[array].columns += 1;
        }
        for column in &layout.columns {
            let (array, last_row) = (
                &mut layout.arrays[column.array],
                (lead + variable.size - 1 - column.start) / row_bytes,
            );
            array.length = array
                .length
                .max(last_row * array.columns + column.place + 1);
        }
        // An argument may point at more than it says.
        let is_indexed = variable
            .touches
            .iter()
            .any(|touch| touch.positions.period != 0);
        for array in layout
            .arrays
            .iter_mut()
            .filter(|array| array.length > 1 || is_indexed)
        {
            array.ty = module.types.array(array.element, array.length.into());
        }
        Ok(Some(layout))
    }

    pub fn column_at(&self, offset: u32) -> Column {
        let later = self
            .columns
            .partition_point(|column| column.start <= offset % self.row_bytes);
        self.columns[later.saturating_sub(1)]
    }
}

fn check(module: &Module, variable: &Variable, touch: &Touch) -> Result<()> {
    let (message, help) = match module.types[touch.ty] {
        Type::Vector { .. } => (
            "a vector of bits cannot be flattened whole",
            "run `scalarizer` first",
        ),
        _ if module.types.scalar_bits(touch.ty).is_none() => (
            "this keeps a pointer or a resource in memory, which DXIL cannot do",
            "keep it in a local, or in a static global that only an entry uses, and never read its bytes as a number",
        ),
        _ if touch.is_atomic && !variable.is_shared => (
            "DXIL has atomic operations only on groupshared memory and resources",
            "use a plain load and store",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(Code::Memory, message)
        .at(touch.span)
        .help(help)
        .into())
}

/// The bytes of a row, and the start, size and element type of each column.
type Plan = (u32, Vec<(u32, u32, TypeId)>);

struct Planner<'a> {
    types: &'a Types,
    variable: &'a Variable,
    native_16_bit: bool,
}

impl Planner<'_> {
    fn bytes(&self, ty: TypeId) -> u32 {
        self.types.store_size(ty) as u32
    }

    fn integer_for(&self, bytes: u32) -> TypeId {
        match bytes {
            2 if self.native_16_bit => TypeId::I16,
            0..=4 => TypeId::I32,
            _ => TypeId::I64,
        }
    }

    fn element_for(&self, touch: &Touch) -> TypeId {
        if touch.ty.is_float() && !touch.is_atomic {
            touch.ty
        } else {
            self.integer_for(self.bytes(touch.ty))
        }
    }

    /// Whether it is declared and used as DXIL wants, and so keeps its length.
    fn is_flat(&self) -> bool {
        let element = self.variable.ty.map(|ty| {
            if let Type::Array { element, .. } = self.types[ty] {
                element
            } else {
                ty
            }
        });
        self.variable.touches.iter().all(|touch| {
            let bytes = self.bytes(touch.ty);
            (element, self.element_for(touch)) == (Some(touch.ty), touch.ty)
                && (bytes >= 4 || !touch.is_atomic)
                && self.types.size(touch.ty) == u64::from(bytes)
                && touch.positions.common_divisor(bytes) == bytes
        })
    }

    fn columns(&self) -> Option<Plan> {
        let Variable {
            touches,
            size,
            is_shared,
            ..
        } = self.variable;
        let step = touches
            .iter()
            .fold(0, |step, touch| gcd(step, touch.positions.period));
        let row_bytes = if step == 0 { *size } else { step };
        let mut keys = Vec::<u64>::with_capacity(touches.len());
        for touch in touches {
            let (start, bytes) = (
                touch.positions.start as u32 % row_bytes,
                self.bytes(touch.ty),
            );
            // Groupshared memory is too scarce for a word to each byte.
            if start + bytes > row_bytes
                || bytes > 8
                || bytes == 1 && *is_shared
                || bytes < 4 && touch.is_atomic
            {
                return None;
            }
            keys.push(
                u64::from(start) << 32
                    | u64::from(bytes) << 16
                    | self.element_for(touch).index() as u64,
            );
        }
        keys.sort_unstable();
        keys.dedup();
        let mut columns = Vec::<(u32, u32, TypeId)>::new();
        for key in keys {
            let (start, bytes, element) = (
                (key >> 32) as u32,
                key as u32 >> 16,
                TypeId::new(key as u16 as usize),
            );
            match columns.last_mut() {
                Some(last) if (last.0, last.1) == (start, bytes) => {
                    last.2 = self.integer_for(bytes)
                }
                Some(last) if last.0 + last.1 > start => return None,
                _ => columns.push((start, bytes, element)),
            }
        }
        Some((row_bytes, columns))
    }

    fn widest_atomic(&self) -> Option<&Touch> {
        self.variable
            .touches
            .iter()
            .filter(|touch| touch.is_atomic)
            .max_by_key(|touch| self.bytes(touch.ty))
    }

    fn lead(&self) -> u32 {
        self.widest_atomic().map_or(0, |touch| {
            (touch.positions.start as u32).wrapping_neg() % self.bytes(touch.ty)
        })
    }

    fn cells(&self) -> Plan {
        let touches = &self.variable.touches;
        let common = touches.iter().fold(8, |common, touch| {
            gcd(common, touch.positions.common_divisor(self.bytes(touch.ty)))
        });
        let first = self.element_for(&touches[0]);
        let element = match self.widest_atomic() {
            Some(atomic) => self.integer_for(self.bytes(atomic.ty).max(4)),
            None if self.bytes(first) == common
                && touches.iter().all(|touch| touch.ty == first) =>
            {
                first
            }
            None => self.integer_for(common),
        };
        (self.bytes(element), vec![(0, self.bytes(element), element)])
    }
}
