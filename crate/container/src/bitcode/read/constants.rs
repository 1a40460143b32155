//! A block of constants. One may name a later one, so the block is read whole before any is made.

use super::{Extent, Reader, keyword};
use crate::bitcode::codes::{self, constant};
use crate::bitcode::stream::{Record, unfold_sign};
use ir::*;
use source::Result;
use source::limits;

/// Stands in the table of values for a constant that is not made yet.
const UNMADE: BlockId = BlockId::new(0);

/// The records of a block, each with its type. One is taken out when its making starts.
struct Pending {
    first: usize,
    records: Vec<Option<(TypeId, Record)>>,
    depth: u32,
}

/// The operation with this number, on operands of this type.
pub(super) fn binary_op(module: &Module, ty: TypeId, record: &mut Record) -> Result<BinaryOp> {
    let (number, is_float) = (record.take()?, module.types.scalar(ty).is_float());
    let found = BinaryOp::ALL
        .iter()
        .find(|op| u64::from(op.number()) == number && op.is_float() == is_float);
    found
        .copied()
        .ok_or_else(|| record.unknown("operation", number))
}

impl Reader<'_> {
    /// The constant with this value number.
    pub(super) fn constant_at(&mut self, number: u64, record: &Record) -> Result<ConstId> {
        let value = usize::try_from(number)
            .ok()
            .and_then(|index| self.values.get(index));
        let constant = value
            .and_then(|value| value.as_const())
            .ok_or_else(|| record.unknown("constant", number))?;
        self.charge(record, self.constant_extent(constant).bytes)
            .map(|()| constant)
    }

    pub(super) fn constant_extent(&self, constant: ConstId) -> Extent {
        self.constant_extents
            .get(constant.index())
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn read_constants(&mut self) -> Result<()> {
        let mut pending = Pending {
            first: self.values.len(),
            records: Vec::new(),
            depth: 0,
        };
        let (mut record, mut ty) = (Record::default(), TypeId::I32);
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            check_count(
                pending.records.len() + 1,
                limits::BLOCK_CONSTANTS,
                "constants in one block",
            )
            .map_err(|error| error.at_byte(record.offset))?;
            match record.code {
                constant::SET_TYPE => ty = self.value_type(&mut record)?,
                _ => pending
                    .records
                    .push(Some((ty, std::mem::take(&mut record)))),
            }
        }
        self.values
            .resize(pending.first + pending.records.len(), UNMADE.into());
        (0..pending.records.len()).try_for_each(|index| self.make(&mut pending, index))
    }

    fn make(&mut self, pending: &mut Pending, index: usize) -> Result<()> {
        let Some((ty, mut record)) = pending.records.get_mut(index).and_then(Option::take) else {
            return Ok(());
        };
        if pending.depth == limits::NESTING {
            return Err(record.past_limit("a constant is nested deeper than the limit"));
        }
        pending.depth += 1;
        let id = self.read_constant(pending, ty, &mut record)?;
        pending.depth -= 1;
        let mut extent = Extent::around(
            &mut self
                .module
                .const_operands(id)
                .iter()
                .map(|&id| self.constant_extent(id)),
        );
        extent.bytes = extent.bytes.saturating_add(self.type_extent(ty).bytes);
        self.values[pending.first + index] = id.into();
        extent.keep(&mut self.constant_extents, id.index(), &record)
    }

    /// The constant that the next operand names, which must have type `ty`.
    fn operand_constant(
        &mut self,
        pending: &mut Pending,
        ty: Option<TypeId>,
        record: &mut Record,
    ) -> Result<ConstId> {
        let number = record.take()?;
        self.make(pending, (number as usize).wrapping_sub(pending.first))?;
        let constant = self.constant_at(number, record)?;
        if Some(self.module.constants[constant].ty) != ty {
            return Err(record.error("an operand of a constant has the wrong type"));
        }
        Ok(constant)
    }

    fn typed_constant(&mut self, pending: &mut Pending, record: &mut Record) -> Result<ConstId> {
        let ty = self.ty(record)?;
        self.operand_constant(pending, Some(ty), record)
    }

    fn read_constant(
        &mut self,
        pending: &mut Pending,
        mut ty: TypeId,
        record: &mut Record,
    ) -> Result<ConstId> {
        let (op, flags, operands) = match record.code {
            constant::NULL => return Ok(self.module.const_zero(ty)),
            constant::UNDEF | constant::POISON => return Ok(self.module.const_undef(ty)),
            constant::INTEGER if self.module.types.int_bits(ty).is_some() => {
                return Ok(self
                    .module
                    .const_bits(ty, unfold_sign(record.take()?) as u64));
            }
            constant::FLOAT if ty.is_float() => {
                return Ok(self.module.const_bits(ty, record.take()?));
            }
            constant::AGGREGATE | constant::DATA | constant::STRING | constant::C_STRING => {
                return self.read_aggregate(pending, ty, record);
            }
            constant::CAST => {
                let op = Op::Cast(keyword(record, "cast", CastOp::from_number)?);
                (
                    op,
                    Flags::empty(),
                    vec![self.typed_constant(pending, record)?],
                )
            }
            constant::BINARY => {
                let op = Op::Binary(binary_op(&self.module, ty, record)?);
                let left = self.operand_constant(pending, Some(ty), record)?;
                let right = self.operand_constant(pending, Some(ty), record)?;
                (
                    op,
                    codes::decode_flags(op, record.optional().unwrap_or(0)),
                    vec![left, right],
                )
            }
            constant::GEP | constant::INBOUNDS_GEP => {
                let stated = if record.rest().len() % 2 == 1 {
                    Some(self.ty(record)?)
                } else {
                    None
                };
                let mut operands = vec![self.typed_constant(pending, record)?];
                while record.has_more() {
                    operands.push(self.typed_constant(pending, record)?);
                }
                let indices: Vec<Value> = operands[1..].iter().map(|&index| index.into()).collect();
                let (source, result) =
                    self.gep_types(self.module.constants[operands[0]].ty, &indices, record)?;
                if stated.is_some_and(|stated| stated != source) {
                    return Err(record
                        .error("the base of a constant `getelementptr` points to another type"));
                }
                // LLVM's writer takes all pointers for one type, so the block's current type may be
                // another's.
                ty = result;
                let flags = if record.code == constant::GEP {
                    Flags::empty()
                } else {
                    Flags::INBOUNDS
                };
                (Op::Gep { source }, flags, operands)
            }
            code => {
                return Err(record.error(format!(
                    "a constant of kind {code} is not DXIL, or does not fit its type"
                )));
            }
        };
        Ok(self.module.constant(
            ty,
            ConstKind::Expr {
                op,
                flags,
                operands: operands.into(),
            },
        ))
    }

    fn read_aggregate(
        &mut self,
        pending: &mut Pending,
        ty: TypeId,
        record: &mut Record,
    ) -> Result<ConstId> {
        let count = record.rest().len() as u64 + u64::from(record.code == constant::C_STRING);
        if self.module.types.member_count(ty) != Some(count) {
            return Err(record.error(format!(
                "a constant has {count} members, which its type does not"
            )));
        }
        let mut members = Vec::new();
        for index in 0..count {
            members.push(match self.module.types.member(ty, index) {
                member if record.code == constant::AGGREGATE => {
                    self.operand_constant(pending, member, record)?
                }
                Some(member) if self.module.types.scalar_bits(member).is_some() => self
                    .module
                    .const_bits(member, record.optional().unwrap_or(0)),
                _ => {
                    return Err(
                        record.error("a constant gives numbers for members that are not numbers")
                    );
                }
            });
        }
        Ok(self.module.const_aggregate(ty, &members))
    }

    /// What a `getelementptr` from a pointer of type `base` steps over, and the type of its result.
    pub(super) fn gep_types(
        &mut self,
        base: TypeId,
        indices: &[Value],
        record: &Record,
    ) -> Result<(TypeId, TypeId)> {
        let module = &mut self.module;
        let Type::Pointer {
            pointee: Some(source),
            space,
        } = module.types[base]
        else {
            return Err(record.error("the base of `getelementptr` is not a pointer"));
        };
        let step = |ty, &index: &Value| {
            module
                .types
                .member(ty, module.as_int(index).unwrap_or(u64::MAX))
        };
        let reached = indices.iter().skip(1).try_fold(source, step);
        let reached = reached
            .ok_or_else(|| record.error("an index of `getelementptr` does not fit the type"))?;
        Ok((source, module.pointer_to(reached, space)))
    }
}
