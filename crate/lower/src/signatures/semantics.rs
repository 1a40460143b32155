//! A signature that the module does not record: its shapes come from the calls, and its semantics
//! from an option.

use dxil::shader_info::names::SIGNATURES;
use dxil::{ComponentType, SIGNATURE_ROWS, SignatureElement};
use ir::{Module, TypeId};
use source::{Error, Result, Span};

use super::access::Access;
use super::direction::Direction;
use super::error::error;
use super::given::{Item, Matrix, item_error};

/// What the calls show of one element. A matrix is still one long row here.
pub struct Slot {
    pub rows: u32,
    pub columns: u32,
    pub scalar: TypeId,
    /// The place of its first access among the entry's.
    pub first_access: usize,
    pub span: Span,
}

/// The elements of one direction by id, each as large as its accesses show.
pub fn slots(module: &Module, accesses: &[Access], direction: Direction) -> Result<Vec<Slot>> {
    let mut slots: Vec<Option<Slot>> = Vec::new();
    for (place, access) in accesses.iter().enumerate() {
        if access.direction != direction {
            continue;
        }
        let Some(row @ ..SIGNATURE_ROWS) = access.constant_row(module) else {
            return Err(needs_record(
                access.span,
                "the row is not a constant from 0 to 31",
            ));
        };
        if slots.len() <= access.id {
            slots.resize_with(access.id + 1, || None);
        }
        let slot = slots[access.id].get_or_insert(Slot {
            rows: 0,
            columns: 0,
            scalar: access.scalar,
            first_access: place,
            span: access.span,
        });
        slot.rows = slot.rows.max(row + access.rows);
        slot.columns = slot.columns.max(access.column + access.columns);
    }
    if let Some(id) = slots.iter().position(Option::is_none)
        && let Some(Some(last)) = slots.last()
    {
        let message = format!(
            "no call names element {id}, which comes before this one, so its type is unknown"
        );
        return Err(needs_record(last.span, &message));
    }
    Ok(slots.into_iter().flatten().collect())
}

/// The error for calls that do not show the shape of their signature.
fn needs_record(span: Span, message: &str) -> Error {
    let remedy =
        format!("list the elements, with their types and numbers of rows, in !{SIGNATURES}");
    error(span, message).help(remedy).into()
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
        let Some(component_type) = self.component_type(item.is_signed) else {
            return Err(item_error(text, self.span, "is for a value that is no integer").into());
        };
        let mut element = SignatureElement::new(component_type, self.rows, self.columns);
        if let Some(matrix) = item.matrix {
            self.reshape_accesses(text, matrix, accesses)?;
            element.rows *= matrix.columns;
            element.columns = matrix.rows;
        } else if self.is_matrix() {
            return Err(self.unknown_shape(text));
        }
        if element.rows > SIGNATURE_ROWS {
            let message = format!("'{text}' does not fit in the signature's {SIGNATURE_ROWS} rows");
            return Err(error(self.span, message).into());
        }
        element.name = item.name.into();
        element.kind = item.kind;
        element.interpolation = item.interpolation;
        element.indices = (0..element.rows)
            .map(|row| item.first_index.wrapping_add(row))
            .collect();
        element.span = self.span;
        Ok(element)
    }

    /// Gives `None` if a float is said to be signed or unsigned.
    fn component_type(&self, is_signed: Option<bool>) -> Option<ComponentType> {
        Some(match (self.scalar, is_signed) {
            (TypeId::FLOAT | TypeId::HALF, Some(_)) => return None,
            (TypeId::FLOAT, None) => ComponentType::F32,
            (TypeId::HALF, None) => ComponentType::F16,
            (TypeId::I16, Some(true)) => ComponentType::I16,
            (TypeId::I16, _) => ComponentType::U16,
            (_, Some(true)) => ComponentType::I32,
            _ => ComponentType::U32,
        })
    }

    /// Gives each of the matrix's columns a row of the signature.
    fn reshape_accesses(&self, text: &str, matrix: Matrix, accesses: &mut [Access]) -> Result<()> {
        let Access { id, direction, .. } = accesses[self.first_access];
        for access in accesses {
            if access.direction != direction || access.id != id {
                continue;
            }
            if access.columns != matrix.rows * matrix.columns || access.rows != self.rows {
                let fault = format!(
                    "does not have the shape of its value, a {}",
                    self.type_name()
                );
                return Err(item_error(text, self.span, &fault).into());
            }
            access.rows *= matrix.columns;
            access.columns = matrix.rows;
        }
        Ok(())
    }

    fn unknown_shape(&self, text: &str) -> Error {
        let items: Vec<String> = Matrix::shapes_of(self.columns)
            .map(|shape| format!("'column_major {shape} {text}'"))
            .collect();
        let message = format!(
            "'{text}' is a {}, whose shape the module does not record",
            self.type_name()
        );
        let remedy = format!(
            "write {}; for a row-major matrix, declare an array of vectors instead",
            items.join(" or ")
        );
        error(self.span, message).help(remedy).into()
    }
}
