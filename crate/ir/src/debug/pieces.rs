//! Which bits of its variable a record is about.

use std::iter::successors;

use source::limits;

use super::nodes::Argument;
use super::records::Record;
use super::schema::EXPRESSION;
use crate::ids::MdId;
use crate::metadata::MdField;
use crate::module::Module;

/// A range of a variable's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    pub size: u64,
}

impl Module {
    /// The bits of a `!DILocalVariable`, if its type states them.
    pub fn variable_bits(&self, variable: MdId) -> Option<u64> {
        let base_of = |&ty: &MdId| self.debug_reference(ty, "baseType");
        successors(self.debug_reference(variable, "type"), base_of)
            .take(limits::NESTING as usize)
            .find_map(|ty| self.debug_number(ty, "size").filter(|&size| size != 0))
    }

    /// The piece that a record is about. `None` if its expression computes anything.
    pub fn piece_of(&self, record: &Record) -> Option<Piece> {
        let number = |text| self.symbols.text(text).parse::<u32>().ok().map(u64::from);
        match *self.debug_fields(record.expression) {
            [] => Some(Piece {
                offset: 0,
                size: self.variable_bits(record.variable)?,
            }),
            [
                (_, MdField::Text(operation)),
                (_, MdField::Text(offset)),
                (_, MdField::Text(size)),
            ] if self.symbols.is(operation, "DW_OP_bit_piece") => Some(Piece {
                offset: number(offset)?,
                size: number(size)?,
            }),
            _ => None,
        }
    }

    /// A record about `inner`, which counts from the start of the piece of `record`. `None` unless
    /// it lies within that.
    pub fn narrowed(&mut self, record: &Record, inner: Piece) -> Option<Record> {
        let outer = self.piece_of(record)?;
        if inner.size == 0 || inner.offset.checked_add(inner.size)? > outer.size {
            return None;
        }
        if inner.size == outer.size {
            return Some(*record);
        }
        let fields = [
            ("", Argument::Word("DW_OP_bit_piece")),
            ("", Argument::Number(outer.offset + inner.offset)),
            ("", Argument::Number(inner.size)),
        ];
        let expression = self.debug_node(EXPRESSION, &fields);
        Some(Record {
            expression,
            ..*record
        })
    }

    /// A record about one of the `lanes` of the vector that `record` is about.
    pub fn narrowed_to_lane(&mut self, record: &Record, lane: u64, lanes: u64) -> Option<Record> {
        let whole = self.piece_of(record)?.size;
        // A vector of three lanes may be padded to four.
        let size = [lanes, lanes.next_power_of_two()]
            .into_iter()
            .find_map(|count| (whole.checked_rem(count)? == 0).then(|| whole / count))?;
        let offset = lane * size;
        self.narrowed(record, Piece { offset, size })
    }
}
