//! Finds which handles or pointers can reach each phi and select.
//!
//! The values that meet are sorted into families by their recipes. What tells two values apart is
//! a few integers, each of which gets a numbered slot.

use dxil::Dialect;
use dxil::analysis::address::{Address, gcd};
use dxil::analysis::intrinsics::Intrinsics;
use ir::{Body, Builder, InstId, Op, TypeId, Value, Values};
use rustc_hash::FxHashMap;
use source::{Code, Result, fail, limits};

use super::null;
use super::recipe::Recipe;

/// The slot for the number of the family.
pub const FAMILY_SLOT: usize = 0;
/// The slot for how far GEPs between merges have moved a pointer.
pub const DISTANCE_SLOT: usize = 1;
const FIRST_INGREDIENT_SLOT: usize = 2;

pub struct Ingredient {
    pub slot: usize,
    /// Its value, if that is the same constant in the whole family.
    pub constant: Option<Value>,
}

/// The values that have one recipe.
pub struct Family {
    pub recipe: Recipe,
    pub ingredients: Vec<Ingredient>,
}

/// What one edge brings to a merge.
pub enum Source {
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
pub struct Node {
    pub inst: InstId,
    pub sources: Vec<Source>,
    /// The families that can reach it, in rising order.
    pub families: Vec<usize>,
    /// A number that divides every distance that it can have moved; 0 if it has not moved.
    pub unit: u32,
    /// The nodes that have it as a source.
    successors: Vec<usize>,
}

#[derive(Default)]
pub struct MergeGraph {
    pub nodes: Vec<Node>,
    pub node_of: FxHashMap<Value, usize>,
    pub families: Vec<Family>,
    family_of: FxHashMap<Recipe, usize>,
    pub slot_types: Vec<TypeId>,
}

impl MergeGraph {
    pub fn new(builder: &Builder, intrinsics: &Intrinsics, merges: &[InstId]) -> Result<Self> {
        let mut graph = MergeGraph {
            slot_types: vec![TypeId::I32; FIRST_INGREDIENT_SLOT],
            ..MergeGraph::default()
        };
        for &inst in merges {
            graph.node_of.insert(inst.into(), graph.nodes.len());
            graph.nodes.push(Node {
                inst,
                sources: Vec::new(),
                families: Vec::new(),
                unit: 0,
                successors: Vec::new(),
            });
        }
        let is_null_unset = null::means_unset(Dialect::of(builder.module));
        for (number, &inst) in merges.iter().enumerate() {
            for value in merged_values(builder.body, inst) {
                let base = Address::of(builder.module, builder.body, value).base;
                let is_unset = is_null_unset && null::is_null_handle(builder.module, value);
                let source = if let Some(&node) = graph.node_of.get(&base) {
                    graph.nodes[node].successors.push(number);
                    Source::Merge {
                        node,
                        pointer: value,
                    }
                } else if is_unset || builder.module.is_undefined(value) {
                    Source::Undefined
                } else {
                    graph.add_root(builder, intrinsics, value)
                };
                graph.nodes[number].sources.push(source);
            }
        }
        graph.propagate_families(builder.body)?;
        graph.propagate_units(builder);
        Ok(graph)
    }

    fn add_root(&mut self, builder: &Builder, intrinsics: &Intrinsics, root: Value) -> Source {
        let (recipe, values) = Recipe::of(builder, intrinsics, root);
        let family = match self.family_of.get(&recipe) {
            Some(&family) => family,
            None => self.add_family(builder, recipe, &values),
        };
        for (ingredient, &value) in self.families[family].ingredients.iter_mut().zip(&values) {
            if ingredient.constant != Some(value) {
                ingredient.constant = None;
            }
        }
        Source::Root {
            family,
            ingredients: values,
        }
    }

    /// Families share slots: the second `i32` of one goes where that of another does.
    fn add_family(&mut self, builder: &Builder, recipe: Recipe, values: &[Value]) -> usize {
        let mut ingredients: Vec<Ingredient> = Vec::new();
        for &value in values {
            let ty = builder.type_of(value);
            let is_free = |slot| ingredients.iter().all(|taken| taken.slot != slot);
            let end = self.slot_types.len();
            let slot = (FIRST_INGREDIENT_SLOT..end)
                .find(|&slot| self.slot_types[slot] == ty && is_free(slot))
                .unwrap_or(end);
            if slot == end {
                self.slot_types.push(ty);
            }
            let constant = value.as_const().map(Value::from);
            ingredients.push(Ingredient { slot, constant });
        }
        let family = self.families.len();
        self.family_of.insert(recipe.clone(), family);
        self.families.push(Family {
            recipe,
            ingredients,
        });
        family
    }

    fn propagate_families(&mut self, body: &Body) -> Result<()> {
        let mut worklists = vec![Vec::new(); self.families.len()];
        for (number, node) in self.nodes.iter().enumerate() {
            for source in &node.sources {
                if let Source::Root { family, .. } = *source {
                    worklists[family].push(number);
                }
            }
        }
        for (family, mut worklist) in worklists.into_iter().enumerate() {
            while let Some(number) = worklist.pop() {
                let node = &mut self.nodes[number];
                let limit = limits::MERGED_RESOURCES;
                if node.families.len() > limit {
                    let message = format!("this value may be any of more than {limit} resources");
                    return fail(Code::Limit, body[node.inst].span, message);
                }
                if node.families.last() != Some(&family) {
                    node.families.push(family);
                    worklist.extend(&node.successors);
                }
            }
        }
        Ok(())
    }

    fn propagate_units(&mut self, builder: &Builder) {
        let mut worklist = Vec::new();
        for (number, node) in self.nodes.iter().enumerate() {
            for source in &node.sources {
                if let Source::Merge { pointer, .. } = *source {
                    let offset = Address::of(builder.module, builder.body, pointer).offset;
                    let scales = offset.terms.iter().map(|term| term.scale.unsigned_abs());
                    worklist.push((number, scales.fold(offset.constant.unsigned_abs(), gcd)));
                }
            }
        }
        while let Some((number, unit)) = worklist.pop() {
            let node = &mut self.nodes[number];
            let unit = gcd(unit, node.unit);
            if unit != node.unit {
                node.unit = unit;
                worklist.extend(node.successors.iter().map(|&next| (next, unit)));
            }
        }
    }

    /// For each slot, whether its value at `node` is known only at run time.
    pub fn varying_slots(&self, node: &Node) -> Vec<bool> {
        let mut varies = vec![false; self.slot_types.len()];
        varies[FAMILY_SLOT] = node.families.len() > 1;
        varies[DISTANCE_SLOT] = node.unit != 0;
        for &family in &node.families {
            for ingredient in &self.families[family].ingredients {
                varies[ingredient.slot] |= ingredient.constant.is_none();
            }
        }
        varies
    }
}

/// The values among which a phi or a select chooses.
fn merged_values(body: &Body, merge: InstId) -> Values {
    if body[merge].op == Op::Phi {
        body.incoming(merge).map(|(value, _)| value).collect()
    } else {
        Values::from(&body.operands(merge)[1..])
    }
}
