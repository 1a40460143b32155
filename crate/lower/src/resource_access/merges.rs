//! Removes phis and selects of handles and of pointers into resources, which DXIL cannot have.
//!
//! Each becomes phis or selects of integers, one for each slot of the [`MergeGraph`] that varies. A
//! use makes the value again from those. If several families can reach a use, it is repeated under
//! a switch.

use dxil::analysis::address::{Address, Offset, Term};
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Builder, CastOp, Flags, Inst, InstId, IntPredicate, Op, TypeId, Value, Values};
use rustc_hash::FxHashMap;
use source::{Code, Result, fail};

use super::merge_graph::{DISTANCE_SLOT, FAMILY_SLOT, Family, Ingredient, MergeGraph, Source};
use super::pointers::{Flow, calls_of, derives_pointer, follow, is_merge, makes_pointer};
use super::recipe::displace;

/// Removes every phi and select that is reached by a call of an intrinsic that `is_root` picks.
pub fn resolve(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    is_root: fn(Intrinsic) -> bool,
) -> Result<()> {
    let roots = calls_of(builder.body, intrinsics, is_root);
    let passes_on = |op| derives_pointer(op) || is_merge(op);
    let mut merges = follow(builder.body, &roots, passes_on).derived;
    merges.retain(|&inst| is_merge(builder.body[inst].op));
    if merges.is_empty() {
        return Ok(());
    }
    let graph = MergeGraph::new(builder, intrinsics, &merges)?;
    let mut rewriter = Rewriter {
        builder,
        intrinsics,
        graph: &graph,
        slots: Vec::new(),
        worklist: Vec::new(),
    };
    rewriter.create_slots()?;
    for node in 0..merges.len() {
        rewriter.connect_slots(node);
    }
    rewriter.rewrite_uses(&merges)
}

struct Rewriter<'a, 'b> {
    builder: &'a mut Builder<'b>,
    intrinsics: &'a mut Intrinsics,
    graph: &'a MergeGraph,
    /// By node and slot, the phi or select of integers, if the slot varies there.
    slots: Vec<Vec<Option<InstId>>>,
    /// Instructions that may still have an operand that comes from a merge.
    worklist: Vec<InstId>,
}

/// An operand that is the value of `node`, moved by `offset`.
struct MergedUse {
    user: InstId,
    index: usize,
    node: usize,
    offset: Offset,
}

impl Rewriter<'_, '_> {
    /// Inserts the phis and selects without operands, since in a loop they refer to each other.
    fn create_slots(&mut self) -> Result<()> {
        for node in &self.graph.nodes {
            let builder = self.builder.before(node.inst);
            let op = builder.body[node.inst].op;
            let varying = self.graph.varying_slots(node);
            let mut slots = Vec::new();
            for (varies, &ty) in varying.into_iter().zip(&self.graph.slot_types) {
                slots.push(varies.then(|| builder.insert(op, ty, Flags::empty(), &[])));
            }
            self.slots.push(slots);
            builder.check_growth()?;
        }
        Ok(())
    }

    fn connect_slots(&mut self, node: usize) {
        let old = self.graph.nodes[node].inst;
        for slot in 0..self.graph.slot_types.len() {
            let Some(new) = self.slots[node][slot] else {
                continue;
            };
            self.builder.before(new);
            if self.builder.body[old].op == Op::Select {
                let condition = self.builder.body.operand(old, 0);
                let then = self.edge_value(node, 0, slot);
                let otherwise = self.edge_value(node, 1, slot);
                self.builder
                    .body
                    .set_operands(new, &[condition, then, otherwise]);
                continue;
            }
            // Two edges from one block must bring the same value.
            let mut by_block = FxHashMap::default();
            let incoming: Vec<_> = self.builder.body.incoming(old).collect();
            for (edge, (_, from)) in incoming.into_iter().enumerate() {
                self.builder.position = self.builder.body.before_terminator(from);
                let value = *by_block
                    .entry(from)
                    .or_insert_with(|| self.edge_value(node, edge, slot));
                self.builder.body.add_incoming(new, value, from);
            }
        }
    }

    /// What one edge of a merge brings to a slot. It is poison if the edge has no use for the slot.
    fn edge_value(&mut self, target: usize, edge: usize, slot: usize) -> Value {
        let graph = self.graph;
        let value = match graph.nodes[target].sources[edge] {
            Source::Undefined => None,
            Source::Root { family, .. } if slot == FAMILY_SLOT => {
                Some(self.builder.i32(family as u32))
            }
            Source::Root { .. } if slot == DISTANCE_SLOT => Some(self.builder.i32(0)),
            Source::Root {
                family,
                ref ingredients,
            } => {
                let layout = &graph.families[family].ingredients;
                let position = layout.iter().position(|ingredient| ingredient.slot == slot);
                position.map(|position| ingredients[position])
            }
            Source::Merge { node, pointer } if slot == DISTANCE_SLOT => {
                let address = Address::of(self.builder.module, self.builder.body, pointer);
                let distance = self.plus_distance(address.offset, node);
                Some(distance.emit(self.builder, graph.nodes[target].unit))
            }
            Source::Merge { node, .. } => match graph.nodes[node].families[..] {
                [only] if slot == FAMILY_SLOT => Some(self.builder.i32(only as u32)),
                _ => self.slot(node, slot),
            },
        };
        value.unwrap_or_else(|| self.builder.poison(graph.slot_types[slot]))
    }

    fn slot(&self, node: usize, slot: usize) -> Option<Value> {
        self.slots[node][slot].map(Value::from)
    }

    /// Adds to `offset` how far the pointer has moved on its way to `node`.
    fn plus_distance(&self, mut offset: Offset, node: usize) -> Offset {
        if let Some(index) = self.slot(node, DISTANCE_SLOT) {
            let scale = self.graph.nodes[node].unit as i32;
            offset.terms.push(Term { index, scale });
        }
        offset
    }

    fn rewrite_uses(&mut self, merges: &[InstId]) -> Result<()> {
        let Flow { derived, mut users } = follow(self.builder.body, merges, derives_pointer);
        users.retain(|&user| !self.graph.node_of.contains_key(&user.into()));
        self.worklist = users;
        // The last user goes first, which keeps the splitting of blocks linear.
        while let Some(user) = self.worklist.pop() {
            let Some(merged) = self.first_merged_use(user) else {
                continue;
            };
            self.builder.before(user);
            if self.builder.body[user].op.is_terminator() {
                let message = "an exported function cannot return a resource";
                return fail(Code::Resource, self.builder.span, message);
            }
            self.rewrite_use(&merged);
            self.builder.check_growth()?;
        }
        for inst in derived {
            self.builder.body.erase(inst);
        }
        Ok(())
    }

    fn first_merged_use(&self, user: InstId) -> Option<MergedUse> {
        let body = &*self.builder.body;
        for (index, &operand) in body.operands(user).iter().enumerate() {
            let Address { base, offset } = Address::of(self.builder.module, body, operand);
            if let Some(&node) = self.graph.node_of.get(&base) {
                return Some(MergedUse {
                    user,
                    index,
                    node,
                    offset,
                });
            }
        }
        None
    }

    fn rewrite_use(&mut self, merged: &MergedUse) {
        let called = self.intrinsics.called_by(self.builder.body, merged.user);
        match self.slot(merged.node, FAMILY_SLOT) {
            Some(choice) if called.is_some_and(makes_pointer) => {
                self.select_pointer(merged, choice)
            }
            Some(choice) => self.repeat_under_switch(merged, choice),
            None => {
                let copy = self.copy_user(merged, self.graph.nodes[merged.node].families[0]);
                self.builder.replace(merged.user, copy);
            }
        }
    }

    /// Copies the user, with the merged operand made again as a value of `family`.
    fn copy_user(&mut self, merged: &MergedUse, family: usize) -> Value {
        let Family {
            recipe,
            ingredients,
        } = &self.graph.families[family];
        let value_of = |ingredient: &Ingredient| {
            ingredient
                .constant
                .or(self.slot(merged.node, ingredient.slot))
        };
        let values: Values = ingredients.iter().filter_map(value_of).collect();
        let root = recipe.make(self.builder, self.intrinsics, &values);
        let offset = self.plus_distance(merged.offset.clone(), merged.node);
        let moved = displace(self.builder, root, &offset);

        let mut operands = self.builder.body.operand_list(merged.user);
        let operand_type = self.builder.type_of(operands[merged.index]);
        operands[merged.index] = self
            .builder
            .cast(CastOp::AddrSpaceCast, moved, operand_type);
        let Inst { op, ty, flags, .. } = self.builder.body[merged.user];
        let copy = self.builder.insert(op, ty, flags, &operands);
        self.worklist.push(copy);
        copy.into()
    }

    /// Making a pointer has no effect, so that of every family is made. The selects among them are
    /// removed later, with the other merges of pointers.
    fn select_pointer(&mut self, merged: &MergedUse, choice: Value) {
        let families = &self.graph.nodes[merged.node].families;
        let mut chosen = self.copy_user(merged, families[0]);
        for &family in &families[1..] {
            let pointer = self.copy_user(merged, family);
            let is_chosen = self
                .builder
                .icmp_int(IntPredicate::Eq, choice, family as u64);
            chosen = self.builder.select(is_chosen, pointer, chosen);
        }
        self.builder.replace(merged.user, chosen);
    }

    fn repeat_under_switch(&mut self, merged: &MergedUse, choice: Value) {
        let user = merged.user;
        let Some(head) = self.builder.body.block_of(user) else {
            return;
        };
        let Some(rest) = self.builder.body.split_before(user) else {
            return;
        };
        let mut cases = Vec::new();
        let mut results = Vec::new();
        let mut block = head;
        for &family in &self.graph.nodes[merged.node].families {
            block = self.builder.body.add_block_after(block);
            self.builder.at_end(block);
            results.push((self.copy_user(merged, family), block));
            self.builder.branch(rest);
            cases.push((family as u64, block));
        }
        let (_, default) = cases.remove(0);
        self.builder.at_end(head).switch(choice, default, &cases);

        let ty = self.builder.body[user].ty;
        if ty == TypeId::VOID {
            self.builder.body.erase(user);
            return;
        }
        let phi = self.builder.phi(rest, ty);
        for (result, block) in results {
            self.builder.body.add_incoming(phi, result, block);
        }
        self.builder.replace(user, phi.into());
    }
}
