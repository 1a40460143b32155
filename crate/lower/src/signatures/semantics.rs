//! A signature that the module does not record: its shapes come from the calls, and its semantics
//! from an option.

use super::access::Access;
use super::error;
use super::given::{Item, Matrix, item_error};
use dxil::{ComponentType, SIGNATURE_ROWS, SignatureElement};
use ir::{Module, TypeId};
use source::{Result, Span};

/// What the calls show of one element. A matrix is still one long row here.
pub struct Slot {
    pub rows: u32,
    pub columns: u32,
    pub scalar: TypeId,
    /// The place of its first access among the entry's.
    pub first_access: usize,
    pub span: Span,
}

/// The elements of one side by id, each as large as its accesses show.
pub fn slots(module: &Module, accesses: &[Access], side: usize) -> Result<Vec<Slot>> {
    const REMEDY: &str =
        "list the elements, with their types and numbers of rows, in !dx.semantic.signatures";
    let mut slots: Vec<Option<Slot>> = Vec::new();
    for (place, access) in accesses
        .iter()
        .enumerate()
        .filter(|(_, access)| access.side == side)
    {
        let Some(row) = access
            .constant_row(module)
            .filter(|&row| row < SIGNATURE_ROWS)
        else {
            return Err(error(access.span, "the row is not a constant from 0 to 31")
                .help(REMEDY)
                .into());
        };
        if slots.len() <= access.id {
            slots.resize_with(access.id + 1, || None);
        }
        let empty = Slot {
            rows: 0,
            columns: 0,
            scalar: access.scalar,
            first_access: place,
            span: access.span,
        };
        let slot = slots[access.id].get_or_insert(empty);
        slot.rows = slot.rows.max(row + access.rows);
        slot.columns = slot.columns.max(access.column + access.columns);
    }
    if let Some(id) = slots.iter().position(Option::is_none) {
        let span = slots
            .iter()
            .flatten()
            .next_back()
            .map_or(Span::NONE, |last| last.span);
        let message = format!(
            "no call names element {id}, which comes before this one, so its type is unknown"
        );
        return Err(error(span, message).help(REMEDY).into());
    }
    Ok(slots.into_iter().flatten().collect())
}

impl Slot {
    /// Whether only a flattened matrix has so many numbers.
    pub fn is_matrix(&self) -> bool {
        self.columns > 4
    }

    /// Its type as HLSL spells it, as far as the IR tells.
    pub fn type_name(&self) -> String {
        let mut name = String::from(match self.scalar {
            TypeId::FLOAT => "float",
            TypeId::HALF => "half",
            TypeId::I1 => "bool",
            TypeId::I16 => "[u]int16_t",
            _ => "[u]int",
        });
        if self.is_matrix() {
            name = format!("matrix of {} {name}s", self.columns);
        } else if self.columns > 1 {
            name += &self.columns.to_string();
        }
        if self.rows > 1 {
            name += &format!("[{}]", self.rows);
        }
        name
    }

    /// The element that the item `text` makes of it. The accesses of a matrix get its shape.
    pub fn element(&self, text: &str, accesses: &mut [Access]) -> Result<SignatureElement> {
        let item = Item::parse(text, self.span)?;
        let refuse = |fault: &str| Err(item_error(text, self.span, fault).into());
        let component_type = match (self.scalar, item.is_signed) {
            (TypeId::FLOAT | TypeId::HALF, Some(_)) => {
                return refuse("is for a value that is no integer");
            }
            (TypeId::FLOAT, None) => ComponentType::F32,
            (TypeId::HALF, None) => ComponentType::F16,
            (TypeId::I16, Some(true)) => ComponentType::I16,
            (TypeId::I16, _) => ComponentType::U16,
            (_, Some(true)) => ComponentType::I32,
            _ => ComponentType::U32,
        };
        let mut element = SignatureElement::new(component_type, self.rows, self.columns);
        if let Some(matrix) = item.matrix {
            let id = accesses[self.first_access].id;
            let side = accesses[self.first_access].side;
            for access in accesses
                .iter_mut()
                .filter(|access| access.side == side && access.id == id)
            {
                if access.columns != matrix.rows * matrix.columns || access.rows != self.rows {
                    return refuse(&format!(
                        "does not have the shape of its value, a {}",
                        self.type_name()
                    ));
                }
                // Each of the matrix's columns takes a row of the signature.
                access.rows *= matrix.columns;
                access.columns = matrix.rows;
            }
            element.rows *= matrix.columns;
            element.columns = matrix.rows;
        }
        if element.rows > SIGNATURE_ROWS {
            return Err(error(
                self.span,
                format!("'{text}' does not fit in the signature's 32 rows"),
            )
            .into());
        }
        element.name = item.name.into();
        element.kind = item.kind;
        element.interpolation = item.interpolation;
        element.indices = (0..element.rows)
            .map(|row| item.first_index.wrapping_add(row))
            .collect();
        element.span = self.span;
        if element.columns > 4 {
            let shapes = Matrix::shapes_of(self.columns)
                .map(|shape| format!("'column_major {shape} {text}'"));
            let shapes = shapes.collect::<Vec<_>>().join(" or ");
            let message = format!(
                "'{text}' is a {}, whose shape the module does not record",
                self.type_name()
            );
            let remedy = format!(
                "write {shapes}; for a row-major matrix, declare an array of vectors instead"
            );
            return Err(error(self.span, message).help(remedy).into());
        }
        Ok(element)
    }
}
