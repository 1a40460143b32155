//! Gives each slot of a local an alloca of its own, which is only loaded and stored whole.

use dxil::analysis::address::{Address, Offset};
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::{Leaf, put_together, take_apart};
use ir::{Align, Builder, Flags, Module, Op, TypeId, Value};
use source::Result;

use super::plan::{Access, Plan};
use crate::memory::access::erase_unused_pointer;
use crate::select::{choose, replace_at};
use crate::ssa::Variable;

/// Carries out `plan`, and gives the new allocas.
pub(super) fn split(builder: &mut Builder, plan: &Plan) -> Result<Vec<Variable>> {
    let name = builder.body[plan.alloca].name;
    builder.before(plan.alloca);
    let mut variables = Vec::new();
    for (number, slot) in plan.slots.0.iter().enumerate() {
        let op = Op::Alloca {
            allocated: slot.ty,
            align: Align::NONE,
        };
        let alloca = builder.insert(op, TypeId::PTR, Flags::empty(), &[]);
        builder.body.set_name(alloca, name.lane(number));
        variables.push(Variable {
            alloca,
            ty: slot.ty,
        });
    }

    for access in &plan.accesses {
        builder.before(access.inst);
        let index = emit_index(builder, access);
        Rewriter {
            plan,
            variables: &variables,
            access,
            index,
        }
        .rewrite(builder);
        builder.check_growth()?;
    }
    for &pointer in &plan.pointers {
        erase_unused_pointer(builder.body, pointer.into());
    }
    if !builder.body.is_used(plan.alloca) {
        builder.body.erase(plan.alloca);
    }
    Ok(variables)
}

/// The offset of `access` in units of its stride. The plan cannot hold it, since rewriting another
/// access may replace the values that it is computed from.
fn emit_index(builder: &mut Builder, access: &Access) -> Value {
    let offset = match access.offsets.len() {
        0 | 1 => Offset::default(),
        _ => Address::of(builder.module, builder.body, access.place.pointer).offset,
    };
    offset.emit(builder, access.stride.max(1))
}

/// Where a leaf lies when the index of its access has one value.
struct Choice {
    index: u32,
    /// The variables that hold the leaf, each after the bit of the leaf that it starts at.
    parts: Vec<(u64, Variable)>,
}

/// Rewrites one access.
struct Rewriter<'a> {
    plan: &'a Plan,
    /// The variable of each slot.
    variables: &'a [Variable],
    access: &'a Access,
    index: Value,
}

impl Rewriter<'_> {
    fn rewrite(&self, builder: &mut Builder) {
        let Access {
            inst, ref leaves, ..
        } = *self.access;
        if let Op::Load { .. } = builder.body[inst].op {
            let values: Vec<_> = leaves
                .iter()
                .map(|&leaf| self.load(builder, leaf))
                .collect();
            let whole = put_together(builder, builder.body[inst].ty, &mut values.into_iter());
            builder.replace(inst, whole);
        } else {
            let mut values = Vec::new();
            take_apart(builder, builder.body.operand(inst, 0), &mut values);
            for (&leaf, value) in leaves.iter().zip(values) {
                self.store(builder, leaf, value);
            }
            builder.body.erase(inst);
        }
    }

    fn choices(&self, module: &Module, leaf: Leaf) -> Vec<Choice> {
        let slots = &self.plan.slots;
        let size = module.types.store_size(leaf.ty) as u32;
        let choice_at = |offset: u32| {
            let start = offset + leaf.offset;
            let part = |slot: usize| {
                (
                    u64::from(slots.0[slot].start - start) * 8,
                    self.variables[slot],
                )
            };
            Choice {
                index: offset / self.access.stride.max(1),
                parts: slots.overlapping(start, size).map(part).collect(),
            }
        };
        let offsets = self.plan.offsets(module, self.access, leaf);
        offsets.into_iter().map(choice_at).collect()
    }

    fn load(&self, builder: &mut Builder, leaf: Leaf) -> Value {
        if !self.plan.promotes(builder.module, leaf) {
            return self.access.place.load(builder, leaf).into();
        }
        let mut values = Vec::new();
        for choice in self.choices(builder.module, leaf) {
            let mut pieces = Vec::new();
            for (start, Variable { alloca, ty }) in choice.parts {
                let value = builder.load(ty, alloca.into());
                pieces.push(Piece { start, value });
            }
            values.push((choice.index, read_bits(builder, &pieces, 0, leaf.ty)));
        }
        choose(builder, self.index, &values).unwrap_or_else(|| builder.undef(leaf.ty))
    }

    fn store(&self, builder: &mut Builder, leaf: Leaf, value: Value) {
        if !self.plan.promotes(builder.module, leaf) {
            return self.access.place.store(builder, leaf.offset, value);
        }
        if builder.module.is_undefined(value) {
            return;
        }
        let choices = self.choices(builder.module, leaf);
        for choice in &choices {
            for &(start, Variable { alloca, ty }) in &choice.parts {
                let mut part = read_bits(builder, &[Piece { start: 0, value }], start, ty);
                if choices.len() > 1 {
                    let old = builder.load(ty, alloca.into());
                    part = replace_at(builder, self.index, choice.index, part, old);
                }
                builder.store(part, alloca.into());
            }
        }
    }
}
