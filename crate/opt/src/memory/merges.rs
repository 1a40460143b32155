//! Turns phis, selects and comparisons of pointers into variables into those of indices.
//!
//! ```text
//! %p = phi ptr [ %a, %entry ], [ %q, %loop ]       %i = phi i32 [ 0, %entry ], [ %j, %loop ]
//! %q = getelementptr float, ptr %p, i32 1     →    %p = getelementptr [4 x i8], ptr %a, i32 %i
//! ```

use dxil::analysis::address::{Address, gcd};
use ir::{BlockId, Builder, CastOp, Flags, InstId, IntPredicate, Op, SecondaryMap, TypeId, Value};
use rustc_hash::FxHashMap;
use source::Result;

use super::access::{erase_unused_pointer, hoist, step, variable_type};
use super::join;
use super::webs::{Web, find_webs, pointer_operands};

/// The index that stands for `null`.
const NULL_INDEX: u32 = 1 << 31;
/// The unit of pointers that all lie at the root itself. It is large, so that they look aligned.
const UNIT_AT_ROOT: u32 = 1 << 16;

/// Rewrites each web that points into one variable or argument, or into several locals, which it
/// joins. The function has no unreachable blocks.
pub fn index_merged_pointers(builder: &mut Builder) -> Result<()> {
    let mut last_phis = SecondaryMap::<BlockId, Option<InstId>>::new();
    for block in builder.body.blocks() {
        last_phis[block] = builder.body.phis(block).last();
    }
    for Web { merges, roots } in find_webs(builder) {
        let root = match roots[..] {
            [] => builder.zero(TypeId::PTR),
            [only] if only.as_arg().is_some() || variable_type(builder, only).is_some() => only,
            _ => match join::locals(builder, &roots)? {
                Some(joined) => joined,
                None => continue,
            },
        };
        if let Some(alloca) = root.as_inst() {
            hoist(builder, alloca);
        }
        let unit = common_unit(builder, &merges);
        // Once every result is a GEP from the root, so is every operand.
        for &merge in &merges {
            match (builder.body[merge].op, builder.body.block_of(merge)) {
                (Op::ICmp(predicate), _) => {
                    builder.body.set_op(merge, Op::ICmp(signed(predicate)));
                    continue;
                }
                (Op::Phi, Some(block)) => builder.after(last_phis[block].unwrap_or(merge)),
                _ => builder.after(merge),
            };
            index_result(builder, merge, root, unit);
        }
        for &merge in &merges {
            index_operands(builder, merge, root, unit);
        }
    }
    Ok(())
}

/// The greatest number of bytes that divides the offset of every pointer that is merged.
fn common_unit(builder: &Builder, merges: &[InstId]) -> u32 {
    let mut unit = 0;
    for &merge in merges {
        for (_, Address { offset, .. }) in pointer_operands(builder, merge) {
            let scales = offset.terms.iter().map(|term| term.scale);
            unit = scales
                .chain([offset.constant])
                .map(i32::unsigned_abs)
                .fold(unit, gcd);
        }
    }
    if unit == 0 { UNIT_AT_ROOT } else { unit }
}

/// Makes a phi or a select give an index, and gives its users a GEP from `root` with that index.
fn index_result(builder: &mut Builder, merge: InstId, root: Value, unit: u32) {
    let placeholder = builder.i32(0);
    let gep = step(builder, root, placeholder, unit);
    let pointer = builder.cast(CastOp::AddrSpaceCast, gep, builder.body[merge].ty);
    builder.body.replace_uses(merge, pointer);
    if let Some(gep) = gep.as_inst() {
        builder.body.set_operand(gep, 1, merge);
    }
    builder.body.set_type(merge, TypeId::I32);
    builder.body.set_flags(merge, Flags::empty());
}

/// Replaces each pointer that `merge` takes by its index from `root`.
fn index_operands(builder: &mut Builder, merge: InstId, root: Value, unit: u32) {
    // Every edge from one block must give a phi the same value.
    let mut index_from_block = FxHashMap::default();
    for (operand, address) in pointer_operands(builder, merge) {
        let emit_index = |builder: &mut Builder| {
            if builder.module.is_zero(address.base) && address.base != root {
                builder.i32(NULL_INDEX)
            } else {
                address.offset.emit(builder, unit)
            }
        };
        builder.before(merge);
        let index = if builder.body[merge].op == Op::Phi
            && let Some(source) = builder.body.operand(merge, operand + 1).as_block()
        {
            builder.position = builder.body.before_terminator(source);
            *index_from_block
                .entry(source)
                .or_insert_with(|| emit_index(builder))
        } else {
            emit_index(builder)
        };
        let pointer = builder.body.operand(merge, operand);
        builder.body.set_operand(merge, operand, index);
        erase_unused_pointer(builder.body, pointer);
    }
}

/// Indices are compared as signed, since a loop that goes backwards ends at -1.
fn signed(predicate: IntPredicate) -> IntPredicate {
    match predicate {
        IntPredicate::Ugt => IntPredicate::Sgt,
        IntPredicate::Uge => IntPredicate::Sge,
        IntPredicate::Ult => IntPredicate::Slt,
        IntPredicate::Ule => IntPredicate::Sle,
        other => other,
    }
}
