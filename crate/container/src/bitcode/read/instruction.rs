//! One instruction from its record. Whether its operands suit it is for the verifier to say.

use ir::{
    Align, Atomic, AtomicOp, CallSite, CastOp, Flags, FloatPredicate, Inst, IntPredicate, Op,
    Ordering, TailCall, TypeId,
};
use source::Result;

use super::operands::alignment;
use super::reader::{Locals, Reader};
use crate::bitcode::codes::{self, alloca, call, inst};
use crate::bitcode::stream::{Record, unfold_sign};

/// What ends the record of a load or a store.
struct Access {
    align: Align,
    flags: Flags,
    atomic: Option<Atomic>,
}

/// `flag` if the next operand is set, and otherwise none.
fn take_flag(record: &mut Record, flag: Flags) -> Result<Flags> {
    Ok(if record.take_bool()? {
        flag
    } else {
        Flags::empty()
    })
}

fn with_flags(op: Op, ty: TypeId, flags: Flags) -> Inst {
    Inst {
        flags,
        ..Inst::new(op, ty)
    }
}

impl Reader<'_> {
    /// Leaves the operands in [`Locals::operands`].
    pub(super) fn read_instruction(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
    ) -> Result<Inst> {
        locals.operands.clear();
        let inst = match record.code {
            inst::CALL => self.read_call(locals, record)?,
            inst::BINARY | inst::COMPARE => self.read_operation(locals, record)?,
            inst::CAST => self.read_cast(locals, record)?,
            inst::SELECT => self.read_select(locals, record)?,
            inst::EXTRACT_ELEMENT | inst::INSERT_ELEMENT | inst::SHUFFLE => {
                self.read_lane_access(locals, record)?
            }
            inst::EXTRACT_VALUE | inst::INSERT_VALUE => self.read_member_access(locals, record)?,
            inst::PHI => self.read_phi(locals, record)?,
            inst::RET => self.read_return(locals, record)?,
            inst::BR => self.read_branch(locals, record)?,
            inst::SWITCH => self.read_switch(locals, record)?,
            inst::UNREACHABLE => Inst::new(Op::Unreachable, TypeId::VOID),
            inst::ALLOCA => self.read_alloca(locals, record)?,
            inst::GEP => self.read_gep(locals, record)?,
            inst::LOAD | inst::ATOMIC_LOAD => self.read_load(locals, record)?,
            inst::STORE | inst::ATOMIC_STORE => self.read_store(locals, record)?,
            inst::ATOMIC_RMW => self.read_atomic_rmw(locals, record)?,
            inst::COMPARE_EXCHANGE => self.read_compare_exchange(locals, record)?,
            inst::FENCE => Inst::new(Op::Fence(self.take_atomic(record)?), TypeId::VOID),
            code => return Err(record.unknown("DXIL instruction", code.into())),
        };
        Ok(inst)
    }

    fn read_operation(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let mut ty = self.push_typed(locals, record)?;
        self.push_relative(locals, record, ty)?;
        let op = if record.code == inst::BINARY {
            Op::Binary(self.take_binary_op(record, ty)?)
        } else if self.module.types.scalar(ty).is_float() {
            Op::FCmp(record.take_enum(FloatPredicate::from_number, "predicate")?)
        } else {
            Op::ICmp(record.take_enum(IntPredicate::from_number, "predicate")?)
        };
        if record.code == inst::COMPARE {
            ty = self.module.types.shaped_like(ty, TypeId::I1);
        }
        let flags = codes::decode_flags(op, record.take_optional().unwrap_or(0));
        Ok(with_flags(op, ty, flags))
    }

    fn read_cast(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        self.push_typed(locals, record)?;
        let ty = self.take_value_type(record)?;
        let op = record.take_enum(CastOp::from_number, "cast")?;
        Ok(Inst::new(Op::Cast(op), ty))
    }

    fn read_select(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let ty = self.push_typed(locals, record)?;
        self.push_relative(locals, record, ty)?;
        self.push_typed(locals, record)?;
        // The condition is last in the record, and first in the IR.
        locals.operands.rotate_right(1);
        Ok(Inst::new(Op::Select, ty))
    }

    fn read_lane_access(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let vector = self.push_typed(locals, record)?;
        let lane = self.module.types.scalar(vector);
        match record.code {
            inst::EXTRACT_ELEMENT => {
                self.push_typed(locals, record)?;
                Ok(Inst::new(Op::ExtractElement, lane))
            }
            inst::INSERT_ELEMENT => {
                self.push_relative(locals, record, lane)?;
                self.push_typed(locals, record)?;
                Ok(Inst::new(Op::InsertElement, vector))
            }
            _ => {
                self.push_relative(locals, record, vector)?;
                let mask = self.push_typed(locals, record)?;
                let ty = self.module.types.shaped_like(mask, lane);
                Ok(Inst::new(Op::ShuffleVector, ty))
            }
        }
    }

    fn read_member_access(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let is_insertion = record.code == inst::INSERT_VALUE;
        let aggregate = self.push_typed(locals, record)?;
        if is_insertion {
            self.push_typed(locals, record)?;
        }
        let mut member = aggregate;
        while let Some(index) = record.take_optional() {
            let inner = self.module.types.member(member, index);
            member = inner.ok_or_else(|| record.unknown("member", index))?;
            locals
                .operands
                .push(self.module.const_i32(index as u32).into());
        }
        if is_insertion {
            Ok(Inst::new(Op::InsertValue, aggregate))
        } else {
            Ok(Inst::new(Op::ExtractValue, member))
        }
    }

    fn read_phi(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let ty = self.take_value_type(record)?;
        while let Some(distance) = record.take_optional() {
            let number = self.number_behind(unfold_sign(distance) as u32);
            self.push_absolute(locals, record, number, Some(ty))?;
            locals.push_block(record)?;
        }
        Ok(Inst::new(Op::Phi, ty))
    }

    fn read_return(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        if record.has_more() {
            self.push_typed(locals, record)?;
        }
        Ok(Inst::new(Op::Ret, TypeId::VOID))
    }

    fn read_branch(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        locals.push_block(record)?;
        if record.has_more() {
            locals.push_block(record)?;
            self.push_relative(locals, record, TypeId::I1)?;
            // The condition is last in the record, and first in the IR.
            locals.operands.rotate_right(1);
        }
        Ok(Inst::new(Op::Br, TypeId::VOID))
    }

    fn read_switch(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let ty = self.take_value_type(record)?;
        self.push_relative(locals, record, ty)?;
        locals.push_block(record)?;
        while let Some(case) = record.take_optional() {
            locals.operands.push(self.constant_at(record, case)?.into());
            locals.push_block(record)?;
        }
        Ok(Inst::new(Op::Switch, TypeId::VOID))
    }

    fn read_call(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let attributes = self.take_attribute_list(record)?;
        let kind = record.take()?;
        let mut stated_type = None;
        if kind & call::HAS_TYPE != 0 {
            stated_type = Some(record.take_entry(&self.types, "type")?);
        }
        // The IR has the callee in the opcode, not among the operands.
        self.push_typed(locals, record)?;
        let address = locals.operands.pop();
        let Some(callee) = address.and_then(|address| self.module.as_function(address)) else {
            return Err(record.error("a call is indirect, which DXIL does not allow"));
        };
        let ty = self.module.functions[callee].ty;
        if stated_type.is_some_and(|stated| stated != ty) {
            return Err(record.error("a call and its callee have different types"));
        }
        let (result, parameters) = self.module.types.signature(ty);
        for index in 0..parameters.len() {
            let (_, parameters) = self.module.types.signature(ty);
            match parameters[index] {
                TypeId::METADATA => self.push_metadata(locals, record)?,
                ty => self.push_relative(locals, record, ty)?,
            }
        }
        while record.has_more() {
            self.push_typed(locals, record)?;
        }
        let tail = if kind & call::MUST_TAIL != 0 {
            Some(TailCall::MustTail)
        } else if kind & call::TAIL != 0 {
            Some(TailCall::Tail)
        } else {
            None
        };
        let site = self.module.call_sites.intern(CallSite {
            attributes,
            convention: (kind >> call::CONVENTION_SHIFT) as u16 & call::CONVENTION_MASK,
            tail,
            bundles: Box::default(),
        });
        let op = Op::Call {
            callee,
            site,
            bundled: 0,
        };
        Ok(Inst::new(op, result))
    }

    fn read_alloca(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let mut allocated = self.take_type(record)?;
        let _count_type = record.take()?;
        let count = record.take()? as u32;
        let kind = record.take()?;
        if kind & alloca::HAS_VALUE_TYPE == 0 {
            allocated = self.module.types.pointee(allocated).unwrap_or(allocated);
        }
        // The IR leaves out a count of `i32 1`, as text does.
        let count_type = self.push_absolute(locals, record, count, None)?;
        if count_type == TypeId::I32 && self.module.as_int(locals.operands[0]) == Some(1) {
            locals.operands.clear();
        }
        let align = alignment(record, kind & alloca::ALIGNMENT_MASK)?;
        let ty = self.module.pointer_to(allocated, 0);
        Ok(Inst::new(Op::Alloca { allocated, align }, ty))
    }

    fn read_gep(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let flags = take_flag(record, Flags::INBOUNDS)?;
        let stated_source = self.take_type(record)?;
        let base = self.push_typed(locals, record)?;
        while record.has_more() {
            self.push_typed(locals, record)?;
        }
        let (source, result) = self.gep_types(record, base, &locals.operands[1..])?;
        if source != stated_source {
            return Err(record.error("the base of `getelementptr` points to another type"));
        }
        Ok(with_flags(Op::Gep { source }, result, flags))
    }

    fn read_load(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let ty = self.push_address(locals, record)?;
        // An even number of operands follows the result's type, which may be left out.
        let states_type = record.rest().len() % 2 == 1;
        if states_type && self.take_value_type(record)? != ty {
            return Err(record.error("the address of a load points to another type"));
        }
        let Access {
            align,
            flags,
            atomic,
        } = self.take_access(record)?;
        Ok(with_flags(Op::Load { align, atomic }, ty, flags))
    }

    fn read_store(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let pointee = self.push_address(locals, record)?;
        let stored = self.push_typed(locals, record)?;
        if stored != pointee {
            return Err(record.error("the address of a store points to another type"));
        }
        // The IR has the value first.
        locals.operands.reverse();
        let Access {
            align,
            flags,
            atomic,
        } = self.take_access(record)?;
        Ok(with_flags(Op::Store { align, atomic }, TypeId::VOID, flags))
    }

    fn read_atomic_rmw(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let ty = self.push_address(locals, record)?;
        self.push_relative(locals, record, ty)?;
        let op = record.take_enum(AtomicOp::from_number, "operation")?;
        let flags = take_flag(record, Flags::VOLATILE)?;
        let op = Op::AtomicRmw {
            op,
            align: Align::NONE,
            atomic: self.take_atomic(record)?,
        };
        Ok(with_flags(op, ty, flags))
    }

    fn read_compare_exchange(&mut self, locals: &mut Locals, record: &mut Record) -> Result<Inst> {
        let ty = self.push_address(locals, record)?;
        self.push_typed(locals, record)?;
        self.push_relative(locals, record, ty)?;
        let volatile = take_flag(record, Flags::VOLATILE)?;
        let op = Op::CmpXchg {
            align: Align::NONE,
            atomic: self.take_atomic(record)?,
            failure: record.take_enum(Ordering::from_number, "ordering")?,
        };
        let weak = take_flag(record, Flags::WEAK)?;
        let result = self.module.types.literal_struct(&[ty, TypeId::I1], false);
        Ok(with_flags(op, result, volatile | weak))
    }

    /// Adds a pointer operand, and returns its pointee type.
    fn push_address(&mut self, locals: &mut Locals, record: &mut Record) -> Result<TypeId> {
        let pointer = self.push_typed(locals, record)?;
        let pointee = self.module.types.pointee(pointer);
        pointee.ok_or_else(|| record.error("an address is not a pointer"))
    }

    fn take_access(&mut self, record: &mut Record) -> Result<Access> {
        let align = record.take()?;
        let align = alignment(record, align)?;
        let flags = take_flag(record, Flags::VOLATILE)?;
        let atomic = match record.code {
            inst::ATOMIC_LOAD | inst::ATOMIC_STORE => Some(self.take_atomic(record)?),
            _ => None,
        };
        Ok(Access {
            align,
            flags,
            atomic,
        })
    }

    fn take_atomic(&mut self, record: &mut Record) -> Result<Atomic> {
        let ordering = record.take_enum(Ordering::from_number, "ordering")?;
        let is_single_thread = !record.take_bool()?;
        let scope = is_single_thread.then(|| self.module.symbols.intern(codes::SINGLE_THREAD));
        Ok(Atomic { ordering, scope })
    }
}
