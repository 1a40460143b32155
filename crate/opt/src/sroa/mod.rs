//! `sroa`: turns locals into SSA values.
//!
//! It needs nothing. It leaves in memory only the locals whose address escapes, and numbers that
//! are picked at run time from more than a few places. Handles and pointers leave memory however
//! they are indexed. It also folds loads from constant tables.
//!
//! ```text
//! %s = alloca { i32, float }
//! %f = getelementptr i8, ptr %s, i32 4
//! store float %x, ptr %f                 →    %y = fmul float %x, %x
//! %v = load float, ptr %f
//! %y = fmul float %v, %v
//! ```

mod plan;
mod rewrite;
mod slots;

use dxil::analysis::leaves::{holds_references, read_value};
use ir::{Builder, InstId, Module, Op, Opcodes, TypeId, Use};
use source::{Result, limits};

pub use self::plan::Indexed;
use self::plan::Plan;
use crate::debug_records::Splitting;
use crate::edges::erase_unreachable;
use crate::memory::access::{accessed_type, allocated_type, constant_behind, erase_unused_pointer};
use crate::memory::{chains, merges};
use crate::ssa::{Variable, promote};

pub fn run(module: &mut Module) -> Result<()> {
    run_with(module, Indexed::Promote)
}

pub fn run_with(module: &mut Module, indexed: Indexed) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let holds_references = holds_references(module);
    module.edit_bodies(&mut |builder| {
        erase_unreachable(builder.body);
        // Promoting a local that held the address of another lets that one be promoted next.
        for _ in 0..limits::NESTING {
            chains::shorten(builder);
            let has_folded = fold_constant_loads(builder);
            merges::index_merged_pointers(builder)?;
            let variables = split_locals(builder, &holds_references, indexed)?;
            promote(builder, &variables)?;
            if !has_folded && variables.is_empty() {
                break;
            }
        }
        Ok(())
    })
}

/// Splits the locals that can be split, and gives all that are now ready to be promoted.
fn split_locals(
    builder: &mut Builder,
    holds_references: &[bool],
    indexed: Indexed,
) -> Result<Vec<Variable>> {
    let mut variables = Vec::new();
    let mut splitting = Splitting::new(builder);
    for alloca in builder.body.inst_list_of(Opcodes::ALLOCA) {
        let Some(allocated) = allocated_type(builder, alloca.into()) else {
            continue;
        };
        if let Some(ty) = promotable_type(builder, alloca) {
            variables.push(Variable { alloca, ty });
        } else if let Some(plan) = Plan::new(builder, alloca, allocated, holds_references, indexed)
        {
            let parts = rewrite::split(builder, &plan)?;
            for (slot, part) in plan.slots.0.iter().zip(&parts) {
                splitting.add(
                    builder.module,
                    alloca,
                    slot.start.into(),
                    slot.ty,
                    part.alloca.into(),
                );
            }
            variables.extend(parts);
        }
    }
    splitting.finish(builder);
    Ok(variables)
}

/// The type of a local's loads and stores, if it has no other uses and they need no splitting.
fn promotable_type(builder: &Builder, alloca: InstId) -> Option<TypeId> {
    let mut common_type = None;
    for Use { user, index } in builder.body.uses(alloca) {
        let ty = accessed_type(builder, user);
        let is_access = matches!(
            (builder.body[user].op, index),
            (Op::Load { .. }, 0) | (Op::Store { .. }, 1)
        );
        if !is_access || *common_type.get_or_insert(ty) != ty {
            return None;
        }
    }
    common_type.filter(|&ty| !builder.module.types.is_aggregate(ty))
}

/// Replaces each load from a known place in a constant global, and tells whether there was any.
fn fold_constant_loads(builder: &mut Builder) -> bool {
    let mut has_changed = false;
    for load in builder.body.inst_list_of(Opcodes::LOAD) {
        let pointer = builder.body.operand(load, 0);
        let ty = builder.body[load].ty;
        if let Some((table, offset)) = constant_behind(builder, pointer)
            && let Some(value) = read_value(builder.before(load), table, offset, ty)
        {
            builder.body.replace(load, value);
            erase_unused_pointer(builder.body, pointer);
            has_changed = true;
        }
    }
    has_changed
}
