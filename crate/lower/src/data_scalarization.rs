//! `dxil-data-scalarization`: a variable that is a vector, or an array of them, is declared as
//! arrays.
//!
//! It needs nothing, and every byte stays where it is: the padding of a vector becomes an element.
//! Accesses are the business of `scalarizer`, and structs that of `dxil-flatten-arrays`.
//!
//! ```text
//! @cache = global [8 x <4 x float>]  =>  @cache = global [8 x [4 x float]]
//! ```

use dxil::GROUPSHARED_SPACE;
use dxil::analysis::leaves::members_in_memory;
use ir::{Align, Builder, ConstId, ConstKind, GlobalId, Module, Op, Opcodes, Type, TypeId};
use source::Result;

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    for id in module.globals.keys() {
        if matches!(module.globals[id].space, 0 | GROUPSHARED_SPACE) {
            scalarize_global(module, id);
        }
    }
    module.edit_bodies(&mut |Builder { module, body, .. }| {
        for inst in body.inst_list_of(Opcodes::ALLOCA) {
            if let Op::Alloca { allocated, align } = body[inst].op
                && let Some(allocated) = as_arrays(module, allocated)
            {
                body.set_op(inst, Op::Alloca { allocated, align });
            }
        }
        Ok(())
    })
}

fn scalarize_global(module: &mut Module, id: GlobalId) {
    let old_type = module.globals[id].ty;
    let Some(new_type) = as_arrays(module, old_type) else {
        return;
    };
    if let Some(initializer) = module.globals[id].initializer {
        module.globals[id].initializer = Some(retype(module, initializer, new_type));
    }
    let global = &mut module.globals[id];
    global.ty = new_type;
    // Accesses may rely on the vector's alignment, which is higher than an array's.
    if global.header.align == Align::NONE {
        global.header.align = Align::of(module.types.alignment(old_type));
    }
}

/// The type with an array in place of its vector, or `None` if it stays as it is.
fn as_arrays(module: &mut Module, ty: TypeId) -> Option<TypeId> {
    match module.types[ty] {
        Type::Array { element, length } => {
            let element = as_arrays(module, element)?;
            Some(module.types.array(element, length))
        }
        Type::Vector { element, .. } => {
            let size = module.types.size(ty);
            let lane_size = module.types.size(element);
            let has_addressable_lanes = members_in_memory(module, ty).is_some();
            if !has_addressable_lanes || size.checked_rem(lane_size) != Some(0) {
                return None;
            }
            Some(module.types.array(element, size / lane_size))
        }
        _ => None,
    }
}

/// Gives an initializer the type that [`as_arrays`] made, with zeros for a vector's padding.
fn retype(module: &mut Module, constant: ConstId, ty: TypeId) -> ConstId {
    let Type::Array { element, length } = module.types[ty] else {
        return constant;
    };
    match module.constants[constant].kind.clone() {
        ConstKind::Aggregate(members) => {
            let mut members: Vec<_> = members
                .iter()
                .map(|&member| retype(module, member, element))
                .collect();
            members.resize(length as usize, module.const_zero(element));
            module.const_aggregate(ty, &members)
        }
        ConstKind::Null => module.const_zero(ty),
        _ => module.const_undef(ty),
    }
}
