//! A block of constants. One may name a later one, so the block is read whole before any is made.

use ir::{BlockId, CastOp, ConstId, ConstKind, Flags, Op, TypeId, Value, check_count};
use source::{Result, limits};

use super::budget::Extent;
use super::reader::Reader;
use crate::bitcode::codes::{self, constant};
use crate::bitcode::stream::{Record, unfold_sign};

/// Stands in the value table for a constant that is not made yet. Being no constant, it makes one
/// that contains itself an error.
const PLACEHOLDER: BlockId = BlockId::new(0);

/// The constants of a block that are yet to be made.
struct Pending {
    /// The value number of the block's first constant.
    first_number: usize,
    /// Each record with its type. It is taken out when its making starts.
    records: Vec<Option<(TypeId, Record)>>,
    /// How many constants are being made, each an operand of the one before.
    depth: u32,
}

impl Reader<'_> {
    pub(super) fn read_constants(&mut self) -> Result<()> {
        let mut records = Vec::new();
        let mut record = Record::default();
        let mut ty = TypeId::I32;
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            check_count(
                records.len() + 1,
                limits::BLOCK_CONSTANTS,
                "constants in one block",
            )
            .map_err(|error| error.at_byte(record.offset))?;
            if record.code == constant::SET_TYPE {
                ty = self.take_value_type(&mut record)?;
            } else {
                records.push(Some((ty, std::mem::take(&mut record))));
            }
        }

        let first_number = self.values.len();
        self.values
            .resize(first_number + records.len(), PLACEHOLDER.into());
        let mut pending = Pending {
            first_number,
            records,
            depth: 0,
        };
        for index in 0..pending.records.len() {
            self.make_constant(&mut pending, index)?;
        }
        Ok(())
    }

    /// Makes the block's constant at `index`, if there is one and it is still pending.
    fn make_constant(&mut self, pending: &mut Pending, index: usize) -> Result<()> {
        let Some((ty, mut record)) = pending.records.get_mut(index).and_then(Option::take) else {
            return Ok(());
        };
        if pending.depth == limits::NESTING {
            return Err(record.past_limit("a constant is nested deeper than the limit"));
        }
        pending.depth += 1;
        let id = self.read_constant(pending, &mut record, ty)?;
        pending.depth -= 1;

        let operands = self.module.const_operands(id).iter();
        let mut extent = Extent::around(operands.map(|&operand| self.constant_extents[operand]));
        extent.bytes = extent.bytes.saturating_add(self.type_extents[ty].bytes);
        self.constant_extents[id] = extent.within_limits(&record)?;
        self.values[pending.first_number + index] = id.into();
        Ok(())
    }

    /// The constant that the next operand names, which must have type `ty`.
    fn take_constant(
        &mut self,
        pending: &mut Pending,
        record: &mut Record,
        ty: TypeId,
    ) -> Result<ConstId> {
        let number = record.take()?;
        if let Some(index) = (number as usize).checked_sub(pending.first_number) {
            self.make_constant(pending, index)?;
        }
        let constant = self.constant_at(record, number)?;
        if self.module.constants[constant].ty != ty {
            return Err(record.error("an operand of a constant has the wrong type"));
        }
        Ok(constant)
    }

    fn take_typed_constant(
        &mut self,
        pending: &mut Pending,
        record: &mut Record,
    ) -> Result<ConstId> {
        let ty = self.take_type(record)?;
        self.take_constant(pending, record, ty)
    }

    fn read_constant(
        &mut self,
        pending: &mut Pending,
        record: &mut Record,
        ty: TypeId,
    ) -> Result<ConstId> {
        match record.code {
            constant::NULL => Ok(self.module.const_zero(ty)),
            constant::UNDEF | constant::POISON => Ok(self.module.const_undef(ty)),
            constant::INTEGER if self.module.types.int_bits(ty).is_some() => {
                let value = unfold_sign(record.take()?);
                Ok(self.module.const_bits(ty, value as u64))
            }
            constant::FLOAT if ty.is_float() => Ok(self.module.const_bits(ty, record.take()?)),
            constant::AGGREGATE | constant::DATA | constant::STRING | constant::C_STRING => {
                self.read_aggregate(pending, record, ty)
            }
            constant::CAST => {
                let op = Op::Cast(record.take_enum(CastOp::from_number, "cast")?);
                let operand = self.take_typed_constant(pending, record)?;
                Ok(self.expression(ty, op, Flags::empty(), &[operand]))
            }
            constant::BINARY => {
                let op = Op::Binary(self.take_binary_op(record, ty)?);
                let left = self.take_constant(pending, record, ty)?;
                let right = self.take_constant(pending, record, ty)?;
                let flags = codes::decode_flags(op, record.take_optional().unwrap_or(0));
                Ok(self.expression(ty, op, flags, &[left, right]))
            }
            constant::GEP => self.read_constant_gep(pending, record, Flags::empty()),
            constant::INBOUNDS_GEP => self.read_constant_gep(pending, record, Flags::INBOUNDS),
            code => {
                let message =
                    format!("a constant of kind {code} is not DXIL, or does not fit its type");
                Err(record.error(message))
            }
        }
    }

    fn expression(&mut self, ty: TypeId, op: Op, flags: Flags, operands: &[ConstId]) -> ConstId {
        let operands = operands.into();
        self.module.constant(
            ty,
            ConstKind::Expr {
                op,
                flags,
                operands,
            },
        )
    }

    /// The result's type is worked out from the operands. LLVM's writer takes all pointers for one
    /// type, so the block's current type may be another's.
    fn read_constant_gep(
        &mut self,
        pending: &mut Pending,
        record: &mut Record,
        flags: Flags,
    ) -> Result<ConstId> {
        // Pairs of a type and a constant follow the source type, which may be left out.
        let mut stated_source = None;
        if record.rest().len() % 2 == 1 {
            stated_source = Some(self.take_type(record)?);
        }
        let base = self.take_typed_constant(pending, record)?;
        let mut operands = vec![base];
        while record.has_more() {
            operands.push(self.take_typed_constant(pending, record)?);
        }
        let indices: Vec<Value> = operands[1..].iter().map(|&index| index.into()).collect();
        let (source, result) = self.gep_types(record, self.module.constants[base].ty, &indices)?;
        if stated_source.is_some_and(|stated| stated != source) {
            let message = "the base of a constant `getelementptr` points to another type";
            return Err(record.error(message));
        }
        Ok(self.expression(result, Op::Gep { source }, flags, &operands))
    }

    fn read_aggregate(
        &mut self,
        pending: &mut Pending,
        record: &mut Record,
        ty: TypeId,
    ) -> Result<ConstId> {
        // A C string's record leaves out the zero at its end.
        let count = record.rest().len() as u64 + u64::from(record.code == constant::C_STRING);
        if self.module.types.member_count(ty) != Some(count) {
            let message = format!("a constant has {count} members, which its type does not");
            return Err(record.error(message));
        }
        let mut members = Vec::new();
        for index in 0..count {
            let member_type = self.module.types.member(ty, index).unwrap_or(TypeId::VOID);
            if record.code == constant::AGGREGATE {
                members.push(self.take_constant(pending, record, member_type)?);
            } else if self.module.types.scalar_bits(member_type).is_some() {
                let bits = record.take_optional().unwrap_or(0);
                members.push(self.module.const_bits(member_type, bits));
            } else {
                let message = "a constant gives numbers for members that are not numbers";
                return Err(record.error(message));
            }
        }
        Ok(self.module.const_aggregate(ty, &members))
    }
}
