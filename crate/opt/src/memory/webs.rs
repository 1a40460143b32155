//! Finds the pointers that meet in phis, selects and comparisons, which are here called merges.

use dxil::analysis::address::Address;
use ir::{Builder, InstId, IntPredicate, Op, Opcodes, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::variable_type;

/// Pointers that meet, directly or not.
#[derive(Default)]
pub(super) struct Web {
    pub merges: Vec<InstId>,
    /// The bases that are no phi or select.
    pub roots: Vec<Value>,
}

/// Disjoint sets of values, each named by one of its members.
#[derive(Default)]
pub(super) struct UnionFind {
    parents: FxHashMap<Value, Value>,
}

impl UnionFind {
    pub fn find(&mut self, mut value: Value) -> Value {
        while let Some(&parent) = self.parents.get(&value) {
            let grandparent = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(value, grandparent);
            value = grandparent;
        }
        value
    }

    pub fn unite(&mut self, first: Value, second: Value) {
        let first = self.find(first);
        let second = self.find(second);
        if first != second {
            self.parents.insert(second, first);
        }
    }

    /// Groups `values` by their sets. Groups and members keep their order, and repeats are dropped.
    pub fn group(&mut self, values: impl IntoIterator<Item = Value>) -> Vec<Vec<Value>> {
        let mut groups: Vec<Vec<Value>> = Vec::new();
        let mut group_of_set = FxHashMap::default();
        let mut visited = FxHashSet::default();
        for value in values.into_iter().filter(|&value| visited.insert(value)) {
            let group = *group_of_set.entry(self.find(value)).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[group].push(value);
        }
        groups
    }
}

/// The webs of a function. Comparisons of pointers into two variables are folded, and so join none.
pub(super) fn find_webs(builder: &mut Builder) -> Vec<Web> {
    let mut merges = builder
        .body
        .inst_list_of(Opcodes::PHI | Opcodes::SELECT | Opcodes::ICMP);
    merges.retain(|&inst| is_merge(builder, inst));
    merges.retain(|&merge| !fold_distinct_variables(builder, merge));

    let mut sets = UnionFind::default();
    let mut members: Vec<Value> = merges.iter().map(|&merge| merge.into()).collect();
    for &merge in &merges {
        for (_, Address { base, .. }) in pointer_operands(builder, merge) {
            if !builder.module.is_undefined(base) && !builder.module.is_zero(base) {
                sets.unite(merge.into(), base);
                members.push(base);
            }
        }
    }
    let mut webs = Vec::new();
    for group in sets.group(members) {
        let mut web = Web::default();
        for member in group {
            match member.as_inst() {
                Some(inst) if is_merge(builder, inst) => web.merges.push(inst),
                _ => web.roots.push(member),
            }
        }
        webs.push(web);
    }
    webs
}

/// The index and the address of each operand of `merge` that is a pointer.
pub(super) fn pointer_operands(builder: &Builder, merge: InstId) -> Vec<(usize, Address)> {
    let operands = builder.body.operands(merge).iter().copied().enumerate();
    operands
        .filter(|&(_, operand)| is_pointer(builder, operand))
        .map(|(index, pointer)| (index, Address::of(builder.module, builder.body, pointer)))
        .collect()
}

fn is_pointer(builder: &Builder, value: Value) -> bool {
    builder.module.types.space(builder.type_of(value)).is_some()
}

fn is_merge(builder: &Builder, inst: InstId) -> bool {
    match builder.body[inst].op {
        Op::Phi | Op::Select => is_pointer(builder, inst.into()),
        Op::ICmp(_) => is_pointer(builder, builder.body.operand(inst, 0)),
        _ => false,
    }
}

/// Folds `merge` if it tests pointers into two variables for equality, and tells whether it did.
fn fold_distinct_variables(builder: &mut Builder, merge: InstId) -> bool {
    let Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) = builder.body[merge].op else {
        return false;
    };
    let [(_, left), (_, right)] = &pointer_operands(builder, merge)[..] else {
        return false;
    };
    let are_distinct = left.base != right.base
        && variable_type(builder, left.base).is_some()
        && variable_type(builder, right.base).is_some();
    if are_distinct {
        let outcome = builder.int(TypeId::I1, (predicate == IntPredicate::Ne).into());
        builder.body.replace(merge, outcome);
    }
    are_distinct
}
