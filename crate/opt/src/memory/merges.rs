//! Phis, selects and comparisons of pointers into variables become those of indices.
//!
//! ```text
//! %p = phi ptr [ %a, %entry ], [ %next, %loop ]       %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
//! %next = getelementptr float, ptr %p, i32 1      =>  %p = getelementptr [4 x i8], ptr %a, i32 %i
//! ```

use rustc_hash::FxHashMap;

use super::access::{erase_unused_pointer, hoist, step, variable_type};
use super::join;
use dxil::analysis::address::{Address, gcd};
use ir::*;
use source::Result;

/// The index that stands for `null`.
const NULL: u32 = 1 << 31;

/// Pointers that meet, directly or not, in phis, selects and comparisons.
#[derive(Default)]
pub struct Web {
    pub merges: Vec<InstId>,
    /// The bases that are no phi or select.
    pub roots: Vec<Value>,
}

/// Sets of values, each named by one of its members.
#[derive(Default)]
pub struct Sets(FxHashMap<Value, Value>);

impl Sets {
    pub fn leader(&mut self, mut value: Value) -> Value {
        while let Some(&parent) = self.0.get(&value) {
            let grandparent = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(value, grandparent);
            value = grandparent;
        }
        value
    }

    pub fn unite(&mut self, first: Value, second: Value) {
        let (first, second) = (self.leader(first), self.leader(second));
        if first != second {
            self.0.insert(second, first);
        }
    }
}

#[inline]
pub fn is_merge(module: &Module, body: &Body, inst: InstId) -> bool {
    let value = if body.is(inst, Opcodes::ICMP) {
        body.operand(inst, 0)
    } else {
        inst.into()
    };
    body.is(inst, marks()) && module.types.space(body.type_of(module, value)).is_some()
}

/// Every merge has one of these.
pub fn marks() -> Opcodes {
    Opcodes::PHI | Opcodes::SELECT | Opcodes::ICMP
}

/// Each operand of a merge that is a pointer, with its place.
fn inputs(builder: &Builder, merge: InstId) -> Vec<(usize, Address)> {
    let operands = builder.body.operands(merge).iter().copied().enumerate();
    let pointers = operands.filter(|&(_, operand)| {
        builder
            .module
            .types
            .space(builder.type_of(operand))
            .is_some()
    });
    pointers
        .map(|(at, pointer)| (at, Address::of(builder.module, builder.body, pointer)))
        .collect()
}

fn points_nowhere(module: &Module, base: Value) -> bool {
    module.is_undefined(base) || module.is_zero(base)
}

pub fn find_webs(builder: &mut Builder) -> Vec<Web> {
    let mut merges = builder.body.inst_list_of(marks());
    merges.retain(|&inst| is_merge(builder.module, builder.body, inst));
    merges.retain(|&merge| !fold_distinct_variables(builder, merge));
    let (mut sets, mut roots) = (Sets::default(), Vec::new());
    for &merge in &merges {
        for (_, Address { base, .. }) in inputs(builder, merge) {
            if !points_nowhere(builder.module, base) {
                sets.unite(merge.into(), base);
                roots.push(base);
            }
        }
    }
    let (mut webs, mut numbers) = (Vec::<Web>::new(), FxHashMap::<Value, usize>::default());
    for merge in merges {
        let number = *numbers
            .entry(sets.leader(merge.into()))
            .or_insert(webs.len());
        webs.resize_with(webs.len().max(number + 1), Web::default);
        webs[number].merges.push(merge);
    }
    let mut seen = FxHashMap::<Value, usize>::default();
    for root in roots {
        let is_merge = root
            .as_inst()
            .is_some_and(|inst| is_merge(builder.module, builder.body, inst));
        if !is_merge && seen.insert(root, 0).is_none() {
            webs[numbers[&sets.leader(root)]].roots.push(root);
        }
    }
    webs
}

/// Pointers into two variables are never equal.
fn fold_distinct_variables(builder: &mut Builder, merge: InstId) -> bool {
    let Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) = builder.body[merge].op else {
        return false;
    };
    let [(_, left), (_, right)] = &inputs(builder, merge)[..] else {
        return false;
    };
    let are_distinct = left.base != right.base
        && [left, right]
            .iter()
            .all(|it| variable_type(builder, it.base).is_some());
    if are_distinct {
        let outcome = builder.int(TypeId::I1, (predicate == IntPredicate::Ne).into());
        builder.body.replace(merge, outcome);
    }
    are_distinct
}

/// Rewrites each web that points into one variable or argument, or into several locals, which it
/// joins. The function has no unreachable blocks.
pub fn index_merged_pointers(builder: &mut Builder) -> Result<()> {
    let mut last_phis = vec![None; builder.body.block_count()];
    builder
        .body
        .blocks()
        .for_each(|block| last_phis[block.index()] = builder.body.phis(block).last());
    for Web { merges, roots } in find_webs(builder) {
        let root = match roots[..] {
            [] => builder.zero(TypeId::PTR),
            [only] if only.as_arg().is_some() || variable_type(builder, only).is_some() => only,
            _ => match join::locals(builder, &roots)? {
                Some(joined) => joined,
                None => continue,
            },
        };
        root.as_inst()
            .into_iter()
            .for_each(|alloca| hoist(builder, alloca));
        index_web(builder, &merges, root, &last_phis);
    }
    Ok(())
}

fn index_web(builder: &mut Builder, merges: &[InstId], root: Value, last_phis: &[Option<InstId>]) {
    let mut unit = 0;
    for (_, Address { offset, .. }) in merges.iter().flat_map(|&merge| inputs(builder, merge)) {
        let scales = offset.terms.iter().map(|term| term.scale);
        unit = scales
            .chain([offset.constant])
            .fold(unit, |unit, bytes| gcd(unit, bytes.unsigned_abs()));
    }
    // Pointers that all lie at the root itself still must not look misaligned.
    let unit = if unit == 0 { 1 << 16 } else { unit };

    // Each merge keeps its operands for now, and its users get a GEP from the root.
    for &merge in merges {
        let Inst { op, ty, .. } = builder.body[merge];
        if let Op::ICmp(predicate) = op {
            builder.body.set_op(merge, Op::ICmp(signed(predicate)));
            continue;
        }
        let unknown = builder.i32(0);
        let last_phi = builder
            .body
            .block_of(merge)
            .filter(|_| op == Op::Phi)
            .and_then(|block| last_phis[block.index()]);
        let gep = step(
            builder.after(last_phi.unwrap_or(merge)),
            root,
            unknown,
            unit,
        );
        let pointer = builder.cast(CastOp::AddrSpaceCast, gep, ty);
        builder.body.replace_uses(merge, pointer);
        gep.as_inst()
            .into_iter()
            .for_each(|gep| builder.body.set_operand(gep, 1, merge));
        builder.body.rewrite(
            merge,
            &Inst {
                ty: TypeId::I32,
                flags: Flags::empty(),
                ..builder.body[merge]
            },
        );
    }
    for &merge in merges {
        // Two edges from one block must bring one value.
        let mut by_edge = FxHashMap::<Value, Value>::default();
        for (at, Address { base, offset }) in inputs(builder, merge) {
            let (pointer, mut edge) = (builder.before(merge).body.operand(merge, at), None);
            if builder.body[merge].op == Op::Phi {
                edge = Some(builder.body.operand(merge, at + 1));
            }
            if let Some(block) = edge.and_then(Value::as_block) {
                builder.position = builder.body.before_terminator(block);
            }
            let index = match edge.and_then(|edge| by_edge.get(&edge)) {
                Some(&index) => index,
                None if builder.module.is_zero(base) && base != root => builder.i32(NULL),
                None => offset.emit(builder, unit),
            };
            by_edge.extend(edge.map(|edge| (edge, index)));
            builder.body.set_operand(merge, at, index);
            erase_unused_pointer(builder.body, pointer);
        }
    }
}

/// An index can be -1, at the end of a loop that goes backwards.
fn signed(predicate: IntPredicate) -> IntPredicate {
    match predicate {
        IntPredicate::Ugt => IntPredicate::Sgt,
        IntPredicate::Uge => IntPredicate::Sge,
        IntPredicate::Ult => IntPredicate::Slt,
        IntPredicate::Ule => IntPredicate::Sle,
        other => other,
    }
}
