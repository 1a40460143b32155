//! `dxil-resource-access`: loads, stores and atomics through a pointer into a resource become calls
//! on its handle.
//!
//! It needs handles and resource pointers out of memory. Afterwards no pointer reaches into a
//! resource, and each handle comes straight from the call that makes it.
//!
//! ```text
//! %p = call ptr @llvm.dx.resource.getpointer(%h, i32 %i)
//! %q = getelementptr i8, ptr %p, i32 8
//! store float %v, ptr %q
//!   =>
//! call @llvm.dx.resource.store.rawbuffer(%h, %i, i32 8, %v)
//! ```

mod access;
mod atomic;
mod buffer;
mod chunks;
mod compare;
mod locate;
mod merge_graph;
mod merges;
mod min_precision;
mod null;
mod pieces;
mod place;
mod pointers;
mod recipe;
mod typed;

use dxil::analysis::address::gcd;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::has_native_16_bit;
use dxil::{Dialect, ResourceKind};
use ir::{Atomic, Builder, CastOp, Flags, Inst, InstId, Module, Op, TypeId, Types, Value};
use source::{Code, Diagnostic, Result, fail};

use self::access::Access;
use self::compare::compare;
use self::place::{HandleTypes, Place};
use self::pointers::{calls_of, derives_pointer, follow, makes_pointer};
use crate::context::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut pass = Pass {
        intrinsics: Intrinsics::of(module),
        handle_types: HandleTypes::default(),
        has_native_16_bit: has_native_16_bit(module),
        dialect: Dialect::of(module),
    };
    module.edit_bodies(&mut |builder| pass.lower_function(builder))?;
    pass.intrinsics.remove_uncalled(module, &makes_pointer);
    Ok(())
}

struct Pass {
    intrinsics: Intrinsics,
    handle_types: HandleTypes,
    has_native_16_bit: bool,
    dialect: Dialect,
}

impl Pass {
    fn lower_function(&mut self, builder: &mut Builder) -> Result<()> {
        // Handles go first, because resolving their merges makes merges of pointers.
        merges::resolve(builder, &mut self.intrinsics, Intrinsic::creates_handle)?;
        merges::resolve(builder, &mut self.intrinsics, makes_pointer)?;
        null::refuse_uses(builder, &self.intrinsics)?;
        if !self.has_native_16_bit {
            min_precision::widen_accesses(builder, &mut self.intrinsics)?;
        }
        let roots = calls_of(builder.body, &self.intrinsics, makes_pointer);
        let flow = follow(builder.body, &roots, derives_pointer);
        for user in flow.users {
            self.lower_user(builder.before(user), user)?;
            builder.check_growth()?;
        }
        for pointer in flow.derived {
            builder.body.erase(pointer);
        }
        Ok(())
    }

    fn lower_user(&mut self, builder: &mut Builder, inst: InstId) -> Result<()> {
        let Inst { op, span, .. } = builder.body[inst];
        let mut places = [None, None];
        for (place, operand) in places.iter_mut().zip(builder.body.operand_list(inst)) {
            *place = Place::of(builder, &self.intrinsics, &mut self.handle_types, operand)?;
        }
        match (op, places) {
            (Op::ICmp(predicate), places) => {
                let result = compare(builder, &self.intrinsics, predicate, places);
                builder.replace(inst, result);
                Ok(())
            }
            (Op::Store { .. }, [None, Some(place)]) => self.lower_access(builder, inst, place),
            (Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. }, [Some(place), None]) => {
                self.lower_access(builder, inst, place)
            }
            _ => {
                let message = format!(
                    "this `{}` takes a pointer into a resource, which has no address in DXIL",
                    op.text()
                );
                let help = "load from the pointer or store through it, and pass the value on";
                let error = Diagnostic::error(Code::Resource, message);
                Err(error.at(span).help(help).into())
            }
        }
    }

    fn lower_access(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        mut place: Place,
    ) -> Result<()> {
        let Inst {
            op,
            ty,
            flags,
            span,
            ..
        } = builder.body[inst];
        if !matches!(op, Op::Load { .. }) && !place.is_writable() {
            let name = place.handle_type.name(builder.module);
            return fail(Code::Resource, span, format!("a {name} cannot be written"));
        }
        // HLSL indexes only inside an element.
        let may_leave_element = self.dialect == Dialect::Llvm;
        let is_computed = place.offset.as_constant().is_none();
        if may_leave_element && is_computed && place.kind() == ResourceKind::TypedBuffer {
            place.wrap_into_element(builder);
        }
        let operands = builder.body.operand_list(inst);
        let alignment = self.stated_alignment(builder, inst);
        let (_, contents) = self.handle_types.describe(builder, place.handle)?;
        let mut access = Access {
            builder,
            intrinsics: &mut self.intrinsics,
            contents,
            has_native_16_bit: self.has_native_16_bit,
            // Nothing changes a resource that cannot be written, so any load of it will do.
            is_volatile: place.is_writable() && flags.contains(Flags::VOLATILE),
            alignment,
            dialect: self.dialect,
            place,
        };
        let result = match op {
            Op::Store { atomic, .. } => {
                store(&mut access, operands[0], atomic)?;
                builder.body.erase(inst);
                return Ok(());
            }
            Op::Load { atomic, .. } => load(&mut access, ty, atomic)?,
            Op::AtomicRmw { op, .. } => access.read_modify_write(op, operands[1])?,
            _ => access.compare_exchange(ty, operands[1], operands[2])?,
        };
        builder.replace(inst, result);
        Ok(())
    }

    fn stated_alignment(&self, builder: &Builder, inst: InstId) -> Option<u32> {
        // HLSL aligns every scalar, though clang says `align 1` for the fields of packed structs.
        if self.dialect != Dialect::Llvm {
            return None;
        }
        let bytes = opt::memory::Place::of(builder, inst)?.align.bytes()?;
        Some(bytes.min(8) as u32)
    }
}

/// Whether a load or store must become a single atomic operation.
fn is_indivisible(access: &Access, atomic: Option<Atomic>) -> bool {
    (atomic.is_some() && access.place.is_writable())
        || (access.is_volatile && access.kind().is_typed())
}

fn load(access: &mut Access, ty: TypeId, atomic: Option<Atomic>) -> Result<Value> {
    if is_indivisible(access, atomic) {
        return access.atomic_load(ty);
    }
    let stored = stored_type(&mut access.builder.module.types, ty);
    let value = if access.kind().is_typed() {
        access.load_typed(stored)?
    } else {
        access.load_chunks(stored)?
    };
    Ok(access.builder.cast(CastOp::Bitcast, value, ty))
}

fn store(access: &mut Access, value: Value, atomic: Option<Atomic>) -> Result<()> {
    if is_indivisible(access, atomic) {
        return access.atomic_store(value);
    }
    let ty = access.builder.type_of(value);
    let stored = stored_type(&mut access.builder.module.types, ty);
    let value = access.builder.cast(CastOp::Bitcast, value, stored);
    if access.kind().is_typed() {
        access.store_typed(value)
    } else {
        access.store_chunks(value)
    }
}

/// The type as which a `ty` moves. The optimizer reads one bit of a whole vector as a lane of
/// `<128 x i1>`, and such a value moves as whole integers.
fn stored_type(types: &mut Types, ty: TypeId) -> TypeId {
    let (Some(lanes), Some(lane_bits)) = (types.lanes(ty), types.int_bits(types.scalar(ty))) else {
        return ty;
    };
    let bits = lanes * lane_bits;
    if lane_bits % 8 == 0 || bits <= 64 || bits % 8 != 0 {
        return ty;
    }
    let unit = gcd(bits, 32);
    let int = types.int(unit);
    types.vector(int, bits / unit)
}
