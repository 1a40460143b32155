//! `sroa`: locals become SSA values.
//!
//! It needs nothing. It leaves in memory only the locals whose address escapes, and numbers that
//! are picked at run time from more than a few places. Handles and pointers leave memory however
//! they are indexed. It also folds loads from constant tables.
//!
//! ```text
//! %s = alloca { i32, float }
//! %f = getelementptr i8, ptr %s, i32 4
//! store float %x, ptr %f                =>  %y = fmul float %x, %x
//! %v = load float, ptr %f
//! %y = fmul float %v, %v
//! ```

mod promote;
mod split;

use crate::edges::erase_unreachable;
use crate::memory::access::{allocated_type, erase_unused_pointer};
use crate::memory::survey::Survey;
use crate::memory::{chains, merges};
use dxil::analysis::address::Address;
use dxil::analysis::leaves::{holds_references, read_value};
use ir::*;
use source::Result;
use source::limits;

pub fn run(module: &mut Module) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let holds_references = holds_references(module);
    module.edit_bodies(&mut |builder| {
        // A round can uncover the next: a local whose address another one held.
        for round in 0..limits::NESTING {
            let survey = Survey::of(builder);
            if round == 0 && (survey.has_locals || survey.has_merges || survey.has_chains) {
                erase_unreachable(builder.body);
            }
            if survey.has_chains {
                chains::shorten(builder);
            }
            let mut has_changed = survey.has_constant_pointers && fold_constant_loads(builder);
            if survey.has_merges {
                merges::index_merged_pointers(builder)?;
            }
            if survey.has_locals {
                has_changed |= split_and_promote(builder, &holds_references)?;
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    })
}

fn split_and_promote(builder: &mut Builder, holds_references: &[bool]) -> Result<bool> {
    let mut scalars = Vec::new();
    for alloca in builder.body.inst_list_of(Opcodes::ALLOCA) {
        if let Some(ty) = allocated_type(builder, alloca.into()) {
            split::split(builder, alloca, ty, holds_references, &mut scalars)?;
        }
    }
    if !scalars.is_empty() {
        promote::promote(builder, &scalars)?;
    }
    Ok(!scalars.is_empty())
}

fn fold_constant_loads(builder: &mut Builder) -> bool {
    let mut has_changed = false;
    for load in builder.body.inst_list_of(Opcodes::LOAD) {
        let (
            Inst {
                op: Op::Load { .. },
                ty,
                ..
            },
            &[pointer],
        ) = (&builder.body[load], builder.body.operands(load))
        else {
            continue;
        };
        let (ty, Address { base, offset }) =
            (*ty, Address::of(builder.module, builder.body, pointer));
        let Some(global) = builder
            .module
            .as_global(base)
            .map(|global| &builder.module.globals[global])
        else {
            continue;
        };
        let table = global
            .initializer
            .filter(|_| global.is_constant && !global.is_externally_initialized);
        if let (Some(table), Some(offset @ 0..)) = (table, offset.as_constant())
            && let Some(value) = read_value(builder.before(load), table, offset as u32, ty)
        {
            builder.body.replace(load, value);
            erase_unused_pointer(builder.body, pointer);
            has_changed = true;
        }
    }
    has_changed
}
