//! `dxil-data-scalarization`: a variable that is a vector, or an array of them, is declared as
//! arrays.
//!
//! It needs nothing, and every byte stays where it is: the padding of a vector becomes an element.
//! Accesses are the business of `scalarizer`, and structs that of `dxil-flatten-arrays`.
//!
//! ```text
//! @cache = addrspace(3) global [8 x <4 x float>]  =>  @cache = addrspace(3) global [8 x [4 x float]]
//! ```

use crate::Context;
use dxil::GROUPSHARED_SPACE;
use dxil::analysis::leaves::members_in_memory;
use ir::*;
use source::Result;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    for id in module.globals.keys() {
        let Global {
            ty,
            space,
            initializer,
            header: Header { align, .. },
            ..
        } = module.globals[id];
        let Some(arrays) =
            as_arrays(module, ty).filter(|_| space == 0 || space == GROUPSHARED_SPACE)
        else {
            continue;
        };
        let initializer = initializer.map(|constant| retype(module, constant, arrays));
        let align = if align == Align::NONE {
            Align::of(module.types.alignment(ty))
        } else {
            align
        };
        let global = &mut module.globals[id];
        (global.ty, global.initializer, global.header.align) = (arrays, initializer, align);
    }
    if !module
        .types
        .ids()
        .any(|ty| module.types.lanes(ty).is_some())
    {
        return Ok(());
    }
    module.edit_bodies(&mut |Builder { module, body, .. }| {
        for inst in body.inst_list_of(Opcodes::ALLOCA) {
            if let Op::Alloca { allocated, align } = body[inst].op {
                body.set_op(
                    inst,
                    Op::Alloca {
                        allocated: as_arrays(module, allocated).unwrap_or(allocated),
                        align,
                    },
                );
            }
        }
        Ok(())
    })
}

/// `None` if it stays as it is.
fn as_arrays(module: &mut Module, ty: TypeId) -> Option<TypeId> {
    let (element, length) = match module.types[ty] {
        Type::Array { element, length } => (as_arrays(module, element)?, length),
        Type::Vector { element, .. } => {
            let (size, lane) = (module.types.size(ty), module.types.size(element));
            members_in_memory(module, ty).filter(|_| size.checked_rem(lane) == Some(0))?;
            (element, size / lane)
        }
        _ => return None,
    };
    Some(module.types.array(element, length))
}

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
