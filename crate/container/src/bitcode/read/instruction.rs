//! One instruction from its record. Whether its operands suit it is for the verifier to say.

use super::constants::binary_op;
use super::function::Locals;
use super::{Reader, alignment, keyword};
use crate::bitcode::codes::{self, inst};
use crate::bitcode::stream::{Record, unfold_sign};
use ir::*;
use source::Result;

/// An instruction but for its operands, which are left in [`Locals::operands`].
type Parts = (Op, TypeId, Flags);

fn block_operand(locals: &mut Locals, record: &mut Record) -> Result<()> {
    locals
        .operands
        .push(record.pick(&locals.blocks, "block")?.into());
    Ok(())
}

fn flag(record: &mut Record, flag: Flags) -> Result<Flags> {
    Ok(if record.take()? == 0 {
        Flags::empty()
    } else {
        flag
    })
}

impl Reader<'_> {
    /// `None` for a call of a debug intrinsic.
    pub(super) fn read_instruction(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
    ) -> Result<Option<Parts>> {
        locals.operands.clear();
        match record.code {
            inst::CALL => self.read_call(locals, record),
            inst::PHI | inst::RET | inst::BR | inst::SWITCH | inst::UNREACHABLE => self
                .read_control(locals, record)
                .map(|(op, ty)| Some((op, ty, Flags::empty()))),
            inst::BINARY | inst::COMPARE | inst::CAST | inst::SELECT => {
                self.read_arithmetic(locals, record).map(Some)
            }
            inst::EXTRACT_ELEMENT
            | inst::INSERT_ELEMENT
            | inst::SHUFFLE
            | inst::EXTRACT_VALUE
            | inst::INSERT_VALUE => self
                .read_member_access(locals, record)
                .map(|(op, ty)| Some((op, ty, Flags::empty()))),
            _ => self.read_memory(locals, record).map(Some),
        }
    }

    fn read_arithmetic(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Parts> {
        let ty = self.operand(locals, None, record)?;
        if record.code == inst::CAST {
            let result = self.value_type(record)?;
            return Ok((
                Op::Cast(keyword(record, "cast", CastOp::from_number)?),
                result,
                Flags::empty(),
            ));
        }
        self.operand(locals, Some(ty), record)?;
        let op = match record.code {
            inst::SELECT => {
                self.operand(locals, None, record)?;
                locals.operands.rotate_right(1);
                Op::Select
            }
            inst::BINARY => Op::Binary(binary_op(&self.module, ty, record)?),
            _ if self.module.types.scalar(ty).is_float() => {
                Op::FCmp(keyword(record, "predicate", FloatPredicate::from_number)?)
            }
            _ => Op::ICmp(keyword(record, "predicate", IntPredicate::from_number)?),
        };
        let result = if record.code == inst::COMPARE {
            self.module.types.shaped_like(ty, TypeId::I1)
        } else {
            ty
        };
        Ok((
            op,
            result,
            codes::decode_flags(op, record.optional().unwrap_or(0)),
        ))
    }

    fn read_member_access(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
    ) -> Result<(Op, TypeId)> {
        let whole = self.operand(locals, None, record)?;
        let lane = self.module.types.scalar(whole);
        match record.code {
            inst::EXTRACT_ELEMENT => self
                .operand(locals, None, record)
                .map(|_| (Op::ExtractElement, lane)),
            inst::INSERT_ELEMENT => {
                self.operand(locals, Some(lane), record)?;
                self.operand(locals, None, record)
                    .map(|_| (Op::InsertElement, whole))
            }
            inst::SHUFFLE => {
                self.operand(locals, Some(whole), record)?;
                let mask = self.operand(locals, None, record)?;
                Ok((Op::ShuffleVector, self.module.types.shaped_like(mask, lane)))
            }
            code => {
                if code == inst::INSERT_VALUE {
                    self.operand(locals, None, record)?;
                }
                let mut member = whole;
                while let Some(index) = record.optional() {
                    member = self
                        .module
                        .types
                        .member(member, index)
                        .ok_or_else(|| record.unknown("member", index))?;
                    locals
                        .operands
                        .push(self.module.const_i32(index as u32).into());
                }
                Ok(if code == inst::INSERT_VALUE {
                    (Op::InsertValue, whole)
                } else {
                    (Op::ExtractValue, member)
                })
            }
        }
    }

    fn read_control(&mut self, locals: &mut Locals, record: &mut Record) -> Result<(Op, TypeId)> {
        let op = match record.code {
            inst::PHI => {
                let ty = self.value_type(record)?;
                while let Some(back) = record.optional() {
                    let number = (self.values.len() as u32).wrapping_sub(unfold_sign(back) as u32);
                    self.numbered_operand(locals, number, Some(ty), record)?;
                    block_operand(locals, record)?;
                }
                return Ok((Op::Phi, ty));
            }
            inst::RET if record.has_more() => {
                self.operand(locals, None, record).map(|_| Op::Ret)?
            }
            inst::RET => Op::Ret,
            inst::BR => {
                block_operand(locals, record)?;
                if record.has_more() {
                    block_operand(locals, record)?;
                    self.operand(locals, Some(TypeId::I1), record)?;
                    locals.operands.rotate_right(1);
                }
                Op::Br
            }
            inst::SWITCH => {
                let ty = self.value_type(record)?;
                self.operand(locals, Some(ty), record)?;
                block_operand(locals, record)?;
                while let Some(number) = record.optional() {
                    locals
                        .operands
                        .push(self.constant_at(number, record)?.into());
                    block_operand(locals, record)?;
                }
                Op::Switch
            }
            _ => Op::Unreachable,
        };
        Ok((op, TypeId::VOID))
    }

    fn read_call(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Option<Parts>> {
        let (attributes, kind) = (self.attribute_list(record)?, record.take()?);
        let stated = if kind & codes::CALL_HAS_TYPE != 0 {
            Some(record.pick(&self.types, "type")?)
        } else {
            None
        };
        self.operand(locals, None, record)?;
        let callee = locals
            .operands
            .pop()
            .and_then(|address| self.module.as_function(address));
        let callee =
            callee.ok_or_else(|| record.error("a call is indirect, which DXIL does not allow"))?;
        let ty = self.module.functions[callee].ty;
        if stated.is_some_and(|stated| stated != ty) {
            return Err(record.error("a call and its callee have different types"));
        }
        let (result, parameters) = self.module.types.signature(ty);
        if result == TypeId::VOID && self.is_debug_intrinsic(callee) {
            return Ok(None);
        }
        for index in 0..parameters.len() {
            self.operand(
                locals,
                Some(self.module.types.signature(ty).1[index]),
                record,
            )?;
        }
        while record.has_more() {
            self.operand(locals, None, record)?;
        }
        let tails = [
            (codes::MUST_TAIL_CALL, TailCall::MustTail),
            (codes::TAIL_CALL, TailCall::Tail),
        ];
        let tail = tails
            .into_iter()
            .find(|(bit, _)| kind & bit != 0)
            .map(|(_, tail)| tail);
        let site = CallSite {
            attributes,
            convention: (kind >> 1) as u16 & 0x3ff,
            tail,
            bundles: Box::default(),
        };
        Ok(Some((
            Op::Call {
                callee,
                site: self.module.call_sites.intern(site),
                bundled: 0,
            },
            result,
            Flags::empty(),
        )))
    }

    /// Reads a pointer operand, and returns what it points to.
    fn address(&mut self, locals: &mut Locals, record: &mut Record) -> Result<TypeId> {
        let pointer = self.operand(locals, None, record)?;
        self.module
            .types
            .pointee(pointer)
            .ok_or_else(|| record.error("an address is not a pointer"))
    }

    fn atomic(&mut self, record: &mut Record) -> Result<Atomic> {
        let ordering = keyword(record, "ordering", Ordering::from_number)?;
        Ok(Atomic {
            ordering,
            scope: (record.take()? == 0).then(|| self.module.symbols.intern(codes::SINGLE_THREAD)),
        })
    }

    /// What ends the record of a load or a store.
    fn access(&mut self, record: &mut Record) -> Result<(Align, Flags, Option<Atomic>)> {
        let (align, flags) = (record.take()?, flag(record, Flags::VOLATILE)?);
        let is_atomic = matches!(record.code, inst::ATOMIC_LOAD | inst::ATOMIC_STORE);
        Ok((
            alignment(record, align)?,
            flags,
            if is_atomic {
                Some(self.atomic(record)?)
            } else {
                None
            },
        ))
    }

    fn read_memory(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Parts> {
        match record.code {
            inst::ALLOCA => {
                let (stated, _, count, align) = (
                    self.ty(record)?,
                    record.take()?,
                    record.take()?,
                    record.take()?,
                );
                let pointee = self
                    .module
                    .types
                    .pointee(stated)
                    .filter(|_| align & codes::ALLOCA_HAS_VALUE_TYPE == 0);
                let allocated = pointee.unwrap_or(stated);
                let count_type = self.numbered_operand(locals, count as u32, None, record)?;
                locals.operands.retain(|&count| {
                    count_type != TypeId::I32 || self.module.as_int(count) != Some(1)
                });
                let op = Op::Alloca {
                    allocated,
                    align: alignment(record, align & 31)?,
                };
                Ok((op, self.module.pointer_to(allocated, 0), Flags::empty()))
            }
            inst::GEP => {
                let (flags, source) = (flag(record, Flags::INBOUNDS)?, self.ty(record)?);
                let base = self.operand(locals, None, record)?;
                while record.has_more() {
                    self.operand(locals, None, record)?;
                }
                match self.gep_types(base, &locals.operands[1..], record)? {
                    (pointee, result) if pointee == source => {
                        Ok((Op::Gep { source }, result, flags))
                    }
                    _ => Err(record.error("the base of `getelementptr` points to another type")),
                }
            }
            inst::LOAD | inst::ATOMIC_LOAD => {
                let ty = self.address(locals, record)?;
                if record.rest().len() % 2 == 1 && self.value_type(record)? != ty {
                    return Err(record.error("the address of a load points to another type"));
                }
                let (align, flags, atomic) = self.access(record)?;
                Ok((Op::Load { align, atomic }, ty, flags))
            }
            inst::STORE | inst::ATOMIC_STORE => {
                if self.address(locals, record)? != self.operand(locals, None, record)? {
                    return Err(record.error("the address of a store points to another type"));
                }
                locals.operands.reverse();
                let (align, flags, atomic) = self.access(record)?;
                Ok((Op::Store { align, atomic }, TypeId::VOID, flags))
            }
            inst::ATOMIC_RMW => {
                let ty = self.address(locals, record)?;
                self.operand(locals, Some(ty), record)?;
                let (op, flags) = (
                    keyword(record, "operation", AtomicOp::from_number)?,
                    flag(record, Flags::VOLATILE)?,
                );
                Ok((
                    Op::AtomicRmw {
                        op,
                        align: Align::NONE,
                        atomic: self.atomic(record)?,
                    },
                    ty,
                    flags,
                ))
            }
            inst::COMPARE_EXCHANGE => {
                let ty = self.address(locals, record)?;
                self.operand(locals, None, record)?;
                self.operand(locals, Some(ty), record)?;
                let (flags, atomic) = (flag(record, Flags::VOLATILE)?, self.atomic(record)?);
                let op = Op::CmpXchg {
                    align: Align::NONE,
                    atomic,
                    failure: keyword(record, "ordering", Ordering::from_number)?,
                };
                Ok((
                    op,
                    self.module.types.literal_struct(&[ty, TypeId::I1], false),
                    flags | flag(record, Flags::WEAK)?,
                ))
            }
            inst::FENCE => Ok((
                Op::Fence(self.atomic(record)?),
                TypeId::VOID,
                Flags::empty(),
            )),
            code => Err(record.unknown("DXIL instruction", code.into())),
        }
    }
}
