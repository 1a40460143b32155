//! Phis and selects of handles and of pointers into resources, which DXIL cannot have.
//!
//! The values that meet are sorted by their recipes. Each phi or select becomes ones of integers:
//! the ingredients, and which recipe it is. A use makes the value again; if several recipes can
//! reach it, it is repeated under a switch.

use rustc_hash::FxHashMap;

use super::null;
use super::recipe::{Recipe, displace};
use super::{follow, is_step, makes_pointer};
use dxil::Dialect;
use dxil::analysis::address::{Address, Offset, Term, gcd};
use dxil::analysis::intrinsics::Intrinsics;
use ir::*;
use source::limits;
use source::{Code, Result, fail};

/// The slot for the number of the recipe.
const CHOICE: usize = 0;
/// The slot for how far GEPs between merges have moved a pointer.
const DISTANCE: usize = 1;

/// The values that have one recipe.
struct Family {
    recipe: Recipe,
    /// For each ingredient, its slot, and its value if that is the same constant in all.
    ingredients: Vec<(usize, Option<Value>)>,
}

enum Source {
    Undefined,
    Root {
        family: usize,
        ingredients: Values,
    },
    /// Another merge, perhaps through GEPs.
    Merge {
        node: usize,
        pointer: Value,
    },
}

/// A phi or a select.
struct Node {
    inst: InstId,
    sources: Vec<Source>,
    /// Those that can reach it.
    families: Vec<usize>,
    /// A number that divides every distance that it can have moved; 0 if it has not.
    unit: u32,
    /// By slot, the phi or select that takes its place.
    slots: Vec<Option<InstId>>,
}

struct Merges<'a, 'b> {
    builder: &'a mut Builder<'b>,
    intrinsics: &'a mut Intrinsics,
    nodes: Vec<Node>,
    node_of: FxHashMap<Value, usize>,
    families: Vec<Family>,
    slot_types: Vec<TypeId>,
}

/// Takes out every phi and select that `roots` reach. It says whether there was one.
pub fn resolve(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    roots: Vec<InstId>,
) -> Result<bool> {
    let (derived, _) = follow(builder.body, roots, true);
    let merges = derived
        .into_iter()
        .filter(|&inst| matches!(builder.body[inst].op, Op::Phi | Op::Select));
    let node = |inst| Node {
        inst,
        sources: Vec::new(),
        families: Vec::new(),
        unit: 0,
        slots: Vec::new(),
    };
    let nodes: Vec<_> = merges.map(node).collect();
    if nodes.is_empty() {
        return Ok(false);
    }
    let node_of = nodes
        .iter()
        .enumerate()
        .map(|(at, node)| (node.inst.into(), at))
        .collect();
    let mut merges = Merges {
        builder,
        intrinsics,
        nodes,
        node_of,
        families: Vec::new(),
        slot_types: vec![TypeId::I32; 2],
    };
    merges.find_sources();
    merges.spread()?;
    merges.merge_slots()?;
    merges.rewrite_uses()?;
    Ok(true)
}

impl Merges<'_, '_> {
    fn address(&self, value: Value) -> Address {
        Address::of(self.builder.module, self.builder.body, value)
    }

    fn find_sources(&mut self) {
        let mut known = FxHashMap::<Recipe, usize>::default();
        let is_null_unset = null::means_unset(Dialect::of(self.builder.module));
        for at in 0..self.nodes.len() {
            let inst = self.nodes[at].inst;
            let operands = self.builder.body.operand_list(inst);
            let (first, step) = if self.builder.body[inst].op == Op::Phi {
                (0, 2)
            } else {
                (1, 1)
            };
            for &value in operands[first..].iter().step_by(step) {
                let source = match self.node_of.get(&self.address(value).base) {
                    Some(&node) => Source::Merge {
                        node,
                        pointer: value,
                    },
                    None if self.builder.module.is_undefined(value) => Source::Undefined,
                    None if is_null_unset && null::is_null_handle(self.builder.module, value) => {
                        Source::Undefined
                    }
                    None => {
                        let (recipe, ingredients) =
                            Recipe::of(self.builder, self.intrinsics, value);
                        let family = *known.entry(recipe.clone()).or_insert(self.families.len());
                        self.join_family(family, recipe, &ingredients);
                        Source::Root {
                            family,
                            ingredients,
                        }
                    }
                };
                self.nodes[at].sources.push(source);
            }
        }
    }

    /// Families share slots: the second `i32` of one goes where that of another does.
    fn join_family(&mut self, family: usize, recipe: Recipe, values: &[Value]) {
        if family == self.families.len() {
            let mut ingredients: Vec<(usize, _)> = Vec::new();
            for &value in values {
                let ty = self.builder.type_of(value);
                let is_free = |&slot: &usize| {
                    self.slot_types[slot] == ty && ingredients.iter().all(|taken| taken.0 != slot)
                };
                let slot = (DISTANCE + 1..self.slot_types.len())
                    .find(is_free)
                    .unwrap_or(self.slot_types.len());
                self.slot_types
                    .resize(self.slot_types.len().max(slot + 1), ty);
                ingredients.push((slot, value.as_const().map(Value::from)));
            }
            self.families.push(Family {
                recipe,
                ingredients,
            });
        }
        for ((_, constant), &value) in self.families[family].ingredients.iter_mut().zip(values) {
            *constant = constant.filter(|&constant| constant == value);
        }
    }

    /// Carries each family, and each distance, to the merges that it reaches.
    fn spread(&mut self) -> Result<()> {
        let (mut feeds, mut starts) = (
            vec![Vec::new(); self.nodes.len()],
            vec![Vec::new(); self.families.len()],
        );
        let mut moved = Vec::new();
        for (at, node) in self.nodes.iter().enumerate() {
            for source in &node.sources {
                match *source {
                    Source::Root { family, .. } => starts[family].push(at),
                    Source::Merge { node, pointer } => {
                        let offset = self.address(pointer).offset;
                        let unit = offset
                            .terms
                            .iter()
                            .fold(offset.constant.unsigned_abs(), |unit, term| {
                                gcd(unit, term.scale.unsigned_abs())
                            });
                        feeds[node].push(at);
                        moved.push((at, unit));
                    }
                    Source::Undefined => {}
                }
            }
        }
        for (family, mut pending) in starts.into_iter().enumerate() {
            while let Some(at) = pending.pop() {
                let node = &mut self.nodes[at];
                if node.families.len() > limits::MERGED_RESOURCES {
                    let message = format!(
                        "this value may be any of more than {} resources",
                        limits::MERGED_RESOURCES
                    );
                    return fail(Code::Limit, self.builder.body[node.inst].span, message);
                } else if node.families.last() != Some(&family) {
                    node.families.push(family);
                    pending.extend(&feeds[at]);
                }
            }
        }
        while let Some((at, unit)) = moved.pop() {
            let unit = gcd(unit, self.nodes[at].unit);
            if std::mem::replace(&mut self.nodes[at].unit, unit) != unit {
                moved.extend(feeds[at].iter().map(|&next| (next, unit)));
            }
        }
        Ok(())
    }

    fn merge_slots(&mut self) -> Result<()> {
        for node in &mut self.nodes {
            let mut is_needed = vec![false; self.slot_types.len()];
            (is_needed[CHOICE], is_needed[DISTANCE]) = (node.families.len() > 1, node.unit != 0);
            let ingredients = node
                .families
                .iter()
                .flat_map(|&family| &self.families[family].ingredients);
            ingredients
                .filter(|ingredient| ingredient.1.is_none())
                .for_each(|&(slot, _)| is_needed[slot] = true);
            let (op, builder) = (
                self.builder.body[node.inst].op,
                self.builder.before(node.inst),
            );
            let slots = is_needed.into_iter().zip(&self.slot_types);
            node.slots = slots
                .map(|(is_needed, &ty)| {
                    is_needed.then(|| builder.insert(op, ty, Flags::empty(), &[]))
                })
                .collect();
            builder.check_growth()?;
        }
        for at in 0..self.nodes.len() {
            let (inst, slots) = (self.nodes[at].inst, self.nodes[at].slots.clone());
            let (old, mut by_block) = (self.builder.body.operand_list(inst), FxHashMap::default());
            for (slot, merged) in slots
                .into_iter()
                .enumerate()
                .filter_map(|(slot, merged)| Some((slot, merged?)))
            {
                let mut operands = old.clone();
                for edge in 0..self.nodes[at].sources.len() {
                    self.builder.before(merged);
                    if self.builder.body[inst].op == Op::Select {
                        operands[edge + 1] = self.slot_value(at, edge, slot);
                    } else if let Some(from) = old[edge * 2 + 1].as_block() {
                        self.builder.position = self.builder.body.before_terminator(from);
                        operands[edge * 2] = *by_block
                            .entry((from, slot))
                            .or_insert_with(|| self.slot_value(at, edge, slot));
                    }
                }
                self.builder.body.set_operands(merged, &operands);
            }
        }
        Ok(())
    }

    /// What one edge of a merge brings to a slot.
    fn slot_value(&mut self, at: usize, edge: usize, slot: usize) -> Value {
        let found = match (&self.nodes[at].sources[edge], slot) {
            (Source::Undefined, _) => None,
            (&Source::Root { family, .. }, CHOICE) => Some(self.builder.i32(family as u32)),
            (Source::Root { .. }, DISTANCE) => Some(self.builder.i32(0)),
            (
                Source::Root {
                    family,
                    ingredients,
                },
                _,
            ) => self.families[*family]
                .ingredients
                .iter()
                .position(|own| own.0 == slot)
                .map(|at| ingredients[at]),
            (&Source::Merge { node, pointer }, DISTANCE) => {
                let mut offset = self.address(pointer).offset;
                offset.terms.extend(self.distance(node));
                Some(offset.emit(self.builder, self.nodes[at].unit))
            }
            (&Source::Merge { node, .. }, _) => {
                match (self.nodes[node].slots[slot], &self.nodes[node].families[..]) {
                    (None, &[only]) if slot == CHOICE => Some(self.builder.i32(only as u32)),
                    (merged, _) => merged.map(Value::from),
                }
            }
        };
        found.unwrap_or_else(|| self.builder.poison(self.slot_types[slot]))
    }

    fn distance(&self, node: usize) -> Option<Term> {
        Some(Term {
            index: self.nodes[node].slots[DISTANCE]?.into(),
            scale: self.nodes[node].unit as i32,
        })
    }

    /// The value of a merge, moved by `offset`, if it is of `family`.
    fn make(&mut self, node: usize, family: usize, mut offset: Offset) -> Value {
        let Family {
            recipe,
            ingredients,
        } = &self.families[family];
        let value = |&(slot, constant): &(usize, Option<Value>)| {
            constant.or(self.nodes[node].slots[slot].map(Value::from))
        };
        let made = recipe.make(
            self.builder,
            self.intrinsics,
            &ingredients.iter().filter_map(value).collect::<Values>(),
        );
        offset.terms.extend(self.distance(node));
        displace(self.builder, made, &offset)
    }

    fn rewrite_uses(&mut self) -> Result<()> {
        let (old, users) = follow(
            self.builder.body,
            self.nodes.iter().map(|node| node.inst).collect(),
            false,
        );
        let mut is_user = vec![false; self.builder.body.inst_count()];
        users
            .into_iter()
            .filter(|&user| !self.node_of.contains_key(&user.into()))
            .for_each(|user| is_user[user.index()] = true);
        // Last first, which keeps splitting blocks linear.
        let mut pending: Vec<_> = self
            .builder
            .body
            .insts()
            .filter(|inst| is_user[inst.index()])
            .collect();
        while let Some(user) = pending.pop() {
            let merged = |(index, &operand): (usize, &Value)| {
                let is_derived = self
                    .builder
                    .body
                    .definition(operand)
                    .is_some_and(|(op, _)| is_step(op));
                let Address { base, offset } = if is_derived {
                    self.address(operand)
                } else {
                    Address {
                        base: operand,
                        offset: Offset::default(),
                    }
                };
                Some((index, *self.node_of.get(&base)?, offset))
            };
            if let Some((index, node, offset)) = self
                .builder
                .body
                .operands(user)
                .iter()
                .enumerate()
                .find_map(merged)
            {
                let merged = self.builder.before(user).body.operand(user, index);
                if self.builder.body[user].op.is_terminator() {
                    return fail(
                        Code::Resource,
                        self.builder.span,
                        "an exported function cannot return a resource",
                    );
                }
                self.rewrite_use(Use { user, index }, node, offset, &mut pending);
                self.builder.check_growth()?;
            }
        }
        old.into_iter()
            .for_each(|inst| self.builder.body.erase(inst));
        Ok(())
    }

    /// It lists in `pending` what may have another such operand.
    fn rewrite_use(
        &mut self,
        Use { user, index }: Use,
        node: usize,
        offset: Offset,
        pending: &mut Vec<InstId>,
    ) {
        let (families, operands) = (
            self.nodes[node].families.clone(),
            self.builder.body.operand_list(user),
        );
        let (Inst { op, ty, flags, .. }, wanted) = (
            self.builder.body[user],
            self.builder.type_of(operands[index]),
        );
        let mut repeat = |this: &mut Self, family: usize| {
            let (mut operands, made) = (operands.clone(), this.make(node, family, offset.clone()));
            operands[index] = this.builder.cast(CastOp::AddrSpaceCast, made, wanted);
            let copy = this.builder.insert(op, ty, flags, &operands);
            pending.push(copy);
            Value::from(copy)
        };
        let (Some(choice), Some(head)) = (
            self.nodes[node].slots[CHOICE],
            self.builder.body.block_of(user),
        ) else {
            let copy = repeat(self, families[0]);
            return self.builder.replace(user, copy);
        };
        // Making a pointer does nothing, so all can be made; the selects go with the other merges
        // of pointers.
        if self
            .intrinsics
            .called_by(self.builder.body, user)
            .is_some_and(makes_pointer)
        {
            let mut chosen = repeat(self, families[0]);
            for &family in &families[1..] {
                let (pointer, is_it) = (
                    repeat(self, family),
                    self.builder
                        .icmp_int(IntPredicate::Eq, choice.into(), family as u64),
                );
                chosen = self.builder.select(is_it, pointer, chosen);
            }
            return self.builder.replace(user, chosen);
        }
        let Some(rest) = self.builder.body.split_before(user) else {
            return;
        };
        let (mut cases, mut results, mut previous) = (vec![choice.into()], Vec::new(), head);
        for &family in &families {
            previous = self.builder.body.add_block_after(previous);
            self.builder.position = Position::End(previous);
            results.extend([repeat(self, family), previous.into()]);
            self.builder.branch(rest);
            cases.extend((family != families[0]).then(|| self.builder.i32(family as u32)));
            cases.push(previous.into());
        }
        self.builder
            .at(Position::End(head))
            .emit(Op::Switch, TypeId::VOID, &cases);
        if ty == TypeId::VOID {
            return self.builder.body.erase(user);
        }
        let result = self.builder.phi(rest, ty);
        self.builder.body.set_operands(result, &results);
        self.builder.replace(user, result.into());
    }
}
