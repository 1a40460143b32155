//! Chooses the arrays that hold a variable's bytes, from how it is accessed.
//!
//! The bytes are cut into rows as long as the step that all indices share. If the accesses then
//! line up in columns, each column keeps its own type, and unused bytes take no room.
//! If they overlap, all bytes go into equal cells, and an access is made of several cells or of
//! part of one.

use std::collections::BTreeMap;

use dxil::analysis::address::gcd;
use ir::{Module, Type, TypeId, Types, Value};
use source::{Code, Diagnostic, Result};

use super::variables::{ScalarAccess, Variable};

/// The bytes `start..start + bytes` of each row.
#[derive(Clone, Copy)]
pub struct Column {
    pub start: u32,
    pub bytes: u32,
    pub array: usize,
    /// How many columns of its array lie before it.
    pub rank: u32,
}

/// The columns of one element type, row after row.
pub struct Array {
    pub element: TypeId,
    pub columns: u32,
    pub length: u32,
    /// The type to declare, which for a single element is no array.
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
    /// Gives `None` for a variable whose contents do not matter.
    pub fn choose(
        module: &mut Module,
        variable: &Variable,
        keeps_i16: bool,
    ) -> Result<Option<Layout>> {
        let is_observed = variable.is_read || variable.is_shared || variable.escapes;
        if variable.scalars.is_empty() || !is_observed {
            return Ok(None);
        }
        for scalar in &variable.scalars {
            check(module, variable, scalar)?;
        }
        let planner = Planner {
            types: &module.types,
            variable,
            keeps_i16,
        };
        let plan = planner.plan();
        let mut layout = Layout {
            lead: plan.lead,
            row_bytes: plan.row_bytes,
            columns: Vec::new(),
            arrays: Vec::new(),
            is_shared: variable.is_shared,
        };
        for field in plan.fields {
            layout.add_column(field, variable.base);
        }
        layout.size_arrays(&mut module.types, variable);
        Ok(Some(layout))
    }

    /// Whether the one array has each of the variable's bytes where the variable had it.
    pub fn keeps_bytes_in_place(&self) -> bool {
        let is_in_place = |column: &Column| column.start == column.rank * column.bytes;
        let bytes: u32 = self.columns.iter().map(|column| column.bytes).sum();
        self.arrays.len() == 1
            && self.lead == 0
            && bytes == self.row_bytes
            && self.columns.iter().all(is_in_place)
    }

    /// Adds a column to the array of its element type.
    fn add_column(&mut self, field: Field, base: Value) {
        let Field {
            start,
            bytes,
            element,
        } = field;
        let known = self
            .arrays
            .iter()
            .position(|array| array.element == element);
        let array = known.unwrap_or(self.arrays.len());
        if known.is_none() {
            self.arrays.push(Array {
                element,
                columns: 0,
                length: 0,
                ty: element,
                base,
            });
        }
        let rank = self.arrays[array].columns;
        self.columns.push(Column {
            start,
            bytes,
            array,
            rank,
        });
        self.arrays[array].columns += 1;
    }

    fn size_arrays(&mut self, types: &mut Types, variable: &Variable) {
        let last_byte = self.lead + variable.size - 1;
        for column in &self.columns {
            let array = &mut self.arrays[column.array];
            let last_row = (last_byte - column.start) / self.row_bytes;
            array.length = array.length.max(last_row * array.columns + column.rank + 1);
        }
        // An argument may point at more than it says, so even one element that is indexed is an
        // array.
        let is_indexed = variable
            .scalars
            .iter()
            .any(|scalar| scalar.positions.period != 0);
        for array in &mut self.arrays {
            if array.length > 1 || is_indexed {
                array.ty = types.array(array.element, array.length.into());
            }
        }
    }

    pub fn column_at(&self, offset: u32) -> Column {
        let later = self
            .columns
            .partition_point(|column| column.start <= offset % self.row_bytes);
        self.columns[later.saturating_sub(1)]
    }
}

fn check(module: &Module, variable: &Variable, scalar: &ScalarAccess) -> Result<()> {
    let (message, help) = match module.types[scalar.ty] {
        Type::Vector { .. } => (
            "a vector of bits cannot be flattened whole",
            "run `scalarizer` first",
        ),
        _ if module.types.scalar_bits(scalar.ty).is_none() => (
            "this keeps a pointer or a resource in memory, which DXIL cannot do",
            "keep it in a local, or in a static global that only an entry uses, \
             and never read its bytes as a number",
        ),
        _ if scalar.is_atomic && !variable.is_shared => (
            "DXIL has atomic operations only on groupshared memory and resources",
            "use a plain load and store",
        ),
        _ => return Ok(()),
    };
    let error = Diagnostic::error(Code::Memory, message);
    Err(error.at(scalar.span).help(help).into())
}

/// A column that is not yet part of an array.
struct Field {
    start: u32,
    bytes: u32,
    element: TypeId,
}

struct Plan {
    lead: u32,
    row_bytes: u32,
    fields: Vec<Field>,
}

struct Planner<'a> {
    types: &'a Types,
    variable: &'a Variable,
    keeps_i16: bool,
}

impl Planner<'_> {
    fn plan(&self) -> Plan {
        if !self.variable.escapes
            && !self.is_flat()
            && let Some(plan) = self.columns()
        {
            return plan;
        }
        self.cells()
    }

    fn bytes(&self, ty: TypeId) -> u32 {
        self.types.store_size(ty) as u32
    }

    fn integer_for(&self, bytes: u32) -> TypeId {
        match bytes {
            2 if self.keeps_i16 => TypeId::I16,
            0..=4 => TypeId::I32,
            _ => TypeId::I64,
        }
    }

    fn element_for(&self, scalar: &ScalarAccess) -> TypeId {
        if scalar.ty.is_float() && !scalar.is_atomic {
            scalar.ty
        } else {
            self.integer_for(self.bytes(scalar.ty))
        }
    }

    /// Whether the variable is declared and used as DXIL wants, and so keeps its length.
    fn is_flat(&self) -> bool {
        let Some(ty) = self.variable.ty else {
            return false;
        };
        let element = match self.types[ty] {
            Type::Array { element, .. } => element,
            _ => ty,
        };
        let bytes = self.bytes(element);
        self.variable.scalars.iter().all(|scalar| {
            scalar.ty == element
                && self.element_for(scalar) == element
                && (bytes >= 4 || !scalar.is_atomic)
                && self.types.size(element) == u64::from(bytes)
                && scalar.positions.common_divisor(bytes) == bytes
        })
    }

    /// A column for each place in a row that is accessed, unless two of them overlap.
    fn columns(&self) -> Option<Plan> {
        let variable = self.variable;
        let periods = variable
            .scalars
            .iter()
            .map(|scalar| scalar.positions.period);
        let row_bytes = match periods.fold(0, gcd) {
            0 => variable.size,
            step => step,
        };
        let mut by_start = BTreeMap::new();
        for scalar in &variable.scalars {
            let start = scalar.positions.start as u32 % row_bytes;
            let bytes = self.bytes(scalar.ty);
            // Groupshared memory is too scarce for a word to each byte.
            let is_too_narrow =
                (bytes == 1 && variable.is_shared) || (bytes < 4 && scalar.is_atomic);
            if is_too_narrow || bytes > 8 || start + bytes > row_bytes {
                return None;
            }
            let element = self.element_for(scalar);
            let field = by_start.entry(start).or_insert(Field {
                start,
                bytes,
                element,
            });
            if field.bytes != bytes {
                return None;
            }
            if field.element != element {
                field.element = self.integer_for(bytes);
            }
        }
        let fields: Vec<Field> = by_start.into_values().collect();
        let overlaps = |pair: &[Field]| pair[0].start + pair[0].bytes > pair[1].start;
        if fields.windows(2).any(overlaps) {
            return None;
        }
        Some(Plan {
            lead: 0,
            row_bytes,
            fields,
        })
    }

    fn widest_atomic(&self) -> Option<&ScalarAccess> {
        self.variable
            .scalars
            .iter()
            .filter(|scalar| scalar.is_atomic)
            .max_by_key(|scalar| self.bytes(scalar.ty))
    }

    /// How many bytes to put ahead of the variable, so that its widest atomic operation is aligned.
    fn lead(&self) -> u32 {
        match self.widest_atomic() {
            Some(atomic) if !self.variable.escapes => {
                (atomic.positions.start as u32).wrapping_neg() % self.bytes(atomic.ty)
            }
            _ => 0,
        }
    }

    /// One column of equal cells, which holds every byte.
    fn cells(&self) -> Plan {
        let scalars = &self.variable.scalars;
        let mut unit = 8;
        for scalar in scalars {
            unit = gcd(unit, scalar.positions.common_divisor(self.bytes(scalar.ty)));
        }
        let first = self.element_for(&scalars[0]);
        let is_uniform = scalars.iter().all(|scalar| scalar.ty == first);
        let element = match self.widest_atomic() {
            Some(atomic) => self.integer_for(self.bytes(atomic.ty).max(4)),
            None if is_uniform && self.bytes(first) == unit => first,
            None => self.integer_for(unit),
        };
        let bytes = self.bytes(element);
        Plan {
            lead: self.lead(),
            row_bytes: bytes,
            fields: vec![Field {
                start: 0,
                bytes,
                element,
            }],
        }
    }
}
