//! `dxil-split-structs`: each field of a local struct becomes a local of its own.
//!
//! An array that is indexed at run time then keeps only itself in memory. An index is taken to stay
//! inside its own array, which HLSL promises and LLVM does not.
//!
//! ```text
//! %s = alloca { float, [8 x float] }    →    %s.0 = alloca float
//!                                            %s.1 = alloca [8 x float]
//! ```

use dxil::Dialect;
use dxil::analysis::address::Address;
use dxil::analysis::leaves::member_at;
use ir::{Builder, ConstId, InstId, Module, Op, Opcodes, TypeId, Values};
use opt::debug_records::Splitting;
use opt::memory::access::{LocalUses, accessed_type, allocated_type, step};
use source::Result;

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if Dialect::of(module) != Dialect::Hlsl {
        return Ok(());
    }
    module.edit_bodies(&mut |builder| {
        let mut pending = builder.body.inst_list_of(Opcodes::ALLOCA);
        let mut splitting = Splitting::new(builder);
        while let Some(alloca) = pending.pop() {
            let ty = allocated_type(builder, alloca.into()).unwrap_or(TypeId::VOID);
            let fields = split(builder, alloca).unwrap_or_default();
            for (number, &field) in fields.iter().enumerate() {
                let types = &builder.module.types;
                let (start, field_type) =
                    (types.field_offsets(ty)[number], types.fields(ty)[number]);
                splitting.add(builder.module, alloca, start, field_type, field);
            }
            pending.extend(fields.iter().filter_map(|field| field.as_inst()));
        }
        splitting.finish(builder);
        Ok(())
    })
}

/// What a load or a store touches.
enum Part {
    /// A field, from `start` bytes into it.
    Field {
        number: usize,
        start: u64,
        address: Address,
    },
    /// It stores a constant over the whole struct.
    Whole(ConstId),
}

/// Gives the new locals.
fn split(builder: &mut Builder, alloca: InstId) -> Option<Values> {
    let ty = allocated_type(builder, alloca.into())?;
    let field_types = builder.module.types.fields(ty).to_vec();
    if field_types.is_empty() {
        return None;
    }
    let mut uses = LocalUses::of(builder.body, alloca)?;
    uses.accesses.sort();
    let parts = uses
        .accesses
        .iter()
        .map(|&access| part_of(builder, ty, access));
    let parts: Vec<_> = parts.collect::<Option<_>>()?;

    builder.before(alloca);
    let fields: Values = field_types
        .iter()
        .map(|&field| builder.alloca(field))
        .collect();
    for (&access, part) in uses.accesses.iter().zip(parts) {
        builder.before(access);
        match part {
            Part::Field {
                number,
                start,
                address,
            } => {
                let mut pointer = builder.offset_pointer(fields[number], start);
                for term in address.offset.terms {
                    pointer = step(builder, pointer, term.index, term.scale as u32);
                }
                let operand = builder.body[access].op.accessed_operand()?;
                builder.body.set_operand(access, operand, pointer);
            }
            Part::Whole(constant) => {
                for (number, &field) in (0..).zip(&fields) {
                    let member = builder.extract(constant.into(), number);
                    builder.store(member, field);
                }
                builder.body.erase(access);
            }
        }
    }
    for &pointer in uses.pointers.iter().rev().chain([&alloca]) {
        builder.body.erase(pointer);
    }
    Some(fields)
}

fn part_of(builder: &Builder, ty: TypeId, access: InstId) -> Option<Part> {
    let Builder { module, body, .. } = builder;
    let op = body[access].op;
    let address = Address::of(module, body, body.operand(access, op.accessed_operand()?));
    let accessed = accessed_type(builder, access);
    if accessed == ty {
        let is_whole_store =
            matches!(op, Op::Store { .. }) && address.offset.as_constant() == Some(0);
        if !is_whole_store {
            return None;
        }
        return body.operand(access, 0).as_const().map(Part::Whole);
    }
    let offset = u64::try_from(address.offset.constant).ok()?;
    let (number, field) = member_at(&module.types, ty, offset)?;
    let start = offset - u64::from(field.offset);
    let size = module.types.size(field.ty);
    let is_inside = start + module.types.store_size(accessed) <= size
        && address
            .offset
            .terms
            .iter()
            .all(|term| u64::try_from(term.scale).is_ok_and(|scale| scale <= size));
    is_inside.then_some(Part::Field {
        number: number as usize,
        start,
        address,
    })
}
