//! `scalarizer`: splits every vector, array and struct value into its scalars.
//!
//! It needs nothing. It leaves such values only where a call or a return needs them whole. There a
//! chain of inserts builds each operand, and extracts with constant indices read each result.
//!
//! ```text
//! %s = fadd <2 x float> %a, %b                    %s.i0 = fadd float %a.i0, %b.i0
//! %x = extractelement <2 x float> %s, %i     →    %s.i1 = fadd float %a.i1, %b.i1
//!                                                 %c = icmp eq i32 %i, 1
//!                                                 %x = select i1 %c, float %s.i1, float %s.i0
//! ```

mod lanes;
mod members;
mod memory;
mod table;

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{
    AttachmentsId, Body, Builder, CastOp, Flags, FuncId, Inst, InstId, Module, Op, Value, Values,
};
use rustc_hash::FxHashMap;
use source::Result;

use self::members::{is_composite, scalar_types};
use self::table::ScalarTable;
use crate::debug_records::split_vectors;
use crate::edges::erase_unreachable;

pub fn run(module: &mut Module) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let mut overloads = ScalarOverloads {
        intrinsics: Intrinsics::of(module),
        by_callee: FxHashMap::default(),
    };
    module.edit_bodies(&mut |builder| {
        let scalarizer = Scalarizer {
            builder,
            overloads: &mut overloads,
            table: ScalarTable::default(),
            split_phis: Vec::new(),
        };
        scalarizer.run()
    })?;
    if !overloads.by_callee.is_empty() {
        overloads
            .intrinsics
            .remove_uncalled(module, &Intrinsic::is_elementwise);
    }
    Ok(())
}

/// The scalar overload of each elementwise intrinsic that is called on vectors.
struct ScalarOverloads {
    intrinsics: Intrinsics,
    by_callee: FxHashMap<FuncId, FuncId>,
}

impl ScalarOverloads {
    fn of(&mut self, module: &mut Module, callee: FuncId) -> Option<FuncId> {
        let intrinsic = self.intrinsics[callee].filter(|intrinsic| intrinsic.is_elementwise())?;
        let overload = self.by_callee.entry(callee).or_insert_with(|| {
            let signature = module.types.children(module.functions[callee].ty);
            let types: Vec<_> = signature.map(|ty| module.types.scalar(ty)).collect();
            self.intrinsics.declare(module, intrinsic, &types)
        });
        Some(*overload)
    }
}

struct Scalarizer<'a, 'm> {
    builder: &'a mut Builder<'m>,
    overloads: &'a mut ScalarOverloads,
    table: ScalarTable,
    /// Each phi with its scalars. Those get their operands last, which may be defined further down.
    split_phis: Vec<(InstId, Vec<InstId>)>,
}

impl Scalarizer<'_, '_> {
    fn run(mut self) -> Result<()> {
        let first_new = self.builder.body.inst_count();
        for block in erase_unreachable(self.builder.body) {
            for inst in self.builder.body.block_insts(block).collect::<Vec<_>>() {
                if !touches_composite(self.builder, inst) {
                    continue;
                }
                self.builder.before(inst);
                self.split(inst)?;
                self.builder.check_growth()?;
                // Its users still find its scalars by its id.
                if self.table.is_split(inst.into()) && self.builder.body[inst].op != Op::Phi {
                    self.builder.body.erase(inst);
                }
            }
        }
        for (phi, scalar_phis) in std::mem::take(&mut self.split_phis) {
            self.connect_phi(phi, &scalar_phis)?;
        }
        split_vectors(self.builder, &|value| self.table.known(value));
        erase_unused_scalars(self.builder.body, first_new);
        Ok(())
    }

    fn split(&mut self, inst: InstId) -> Result<()> {
        let Scalarizer { builder, table, .. } = self;
        let Inst { op, ty, .. } = builder.body[inst];
        let operands = builder.body.operand_list(inst);
        let types = &builder.module.types;
        let scalars = match (op, &operands[..]) {
            (Op::Phi, _) => self.split_phi(inst)?,
            (Op::Load { atomic: None, .. }, _) => memory::load(builder, inst)?,
            (Op::Store { atomic: None, .. }, &[value, _]) => {
                let scalars = table.scalars(builder, value)?;
                memory::store(builder, inst, scalars)?;
                Values::new()
            }
            (Op::ExtractElement | Op::ExtractValue, &[whole, index])
                if table.stays_whole(whole) && extracts_scalar(builder, inst, whole, index) =>
            {
                return Ok(());
            }
            (Op::ExtractElement, &[vector, index]) => {
                let lane = lanes::extract(builder, table, vector, index)?;
                Values::from_slice(&[lane.unwrap_or_else(|| builder.poison(ty))])
            }
            (Op::InsertElement, &[vector, value, index]) => {
                lanes::insert(builder, table, vector, value, index)?
            }
            (Op::ShuffleVector, &[left, right, mask]) => {
                lanes::shuffle(builder, table, left, right, mask)?
            }
            (Op::ExtractValue, [whole, path @ ..]) => table.member(builder, *whole, path)?,
            (Op::InsertValue, [whole, member, path @ ..]) => {
                return table.insert_member(builder, inst, *whole, *member, path);
            }
            (Op::Cast(CastOp::Bitcast), &[source])
                if types.lanes(builder.type_of(source)) != types.lanes(ty) =>
            {
                lanes::bitcast(builder, table, source, ty)?
            }
            (
                Op::Call {
                    callee,
                    site,
                    bundled,
                },
                _,
            ) if types.lanes(ty).is_some() => match self.overloads.of(builder.module, callee) {
                Some(callee) => self.elementwise(
                    inst,
                    Op::Call {
                        callee,
                        site,
                        bundled,
                    },
                )?,
                None => return self.keep_whole(inst),
            },
            (
                Op::Binary(_)
                | Op::FNeg
                | Op::Cast(_)
                | Op::ICmp(_)
                | Op::FCmp(_)
                | Op::Select
                | Op::Freeze
                | Op::Gep { .. },
                _,
            ) => self.elementwise(inst, op)?,
            _ => return self.keep_whole(inst),
        };
        match scalars[..] {
            [scalar] if !is_composite(&self.builder.module.types, ty) => {
                self.builder.replace(inst, scalar);
                Ok(())
            }
            _ => self.table.define(self.builder, inst, &scalars),
        }
    }

    /// Builds again those operands of `inst` that were split.
    fn keep_whole(&mut self, inst: InstId) -> Result<()> {
        for (index, operand) in self.builder.body.operand_list(inst).into_iter().enumerate() {
            if self.table.is_split(operand) {
                let whole = self.table.rebuild(self.builder, operand)?;
                self.builder.body.set_operand(inst, index, whole);
            }
        }
        Ok(())
    }

    /// Makes one `op` for each scalar of the result. A scalar operand serves them all.
    fn elementwise(&mut self, inst: InstId, op: Op) -> Result<Values> {
        let Scalarizer { builder, table, .. } = self;
        let whole = builder.body[inst];
        let types = scalar_types(builder, whole.ty)?;
        let mut operands_by_lane = vec![Values::new(); types.len()];
        for operand in builder.body.operand_list(inst) {
            let scalars = table.scalars(builder, operand)?;
            for (operands, &scalar) in operands_by_lane.iter_mut().zip(scalars.iter().cycle()) {
                operands.push(scalar);
            }
        }
        let mut scalars = Values::new();
        for (lane, (ty, operands)) in types.into_iter().zip(&operands_by_lane).enumerate() {
            let scalar = Inst {
                op,
                ty,
                name: whole.name.lane(lane),
                ..whole
            };
            scalars.push(
                builder
                    .body
                    .insert(&scalar, operands, builder.position)
                    .into(),
            );
        }
        Ok(scalars)
    }

    fn split_phi(&mut self, phi: InstId) -> Result<Values> {
        let builder = &mut *self.builder;
        let whole = builder.body[phi];
        let mut scalar_phis = Vec::new();
        for (lane, ty) in scalar_types(builder, whole.ty)?.into_iter().enumerate() {
            let scalar = Inst {
                ty,
                name: whole.name.lane(lane),
                attachments: AttachmentsId::NONE,
                ..whole
            };
            scalar_phis.push(builder.body.insert(&scalar, &[], builder.position));
        }
        let scalars = scalar_phis.iter().map(|&scalar| scalar.into()).collect();
        self.split_phis.push((phi, scalar_phis));
        Ok(scalars)
    }

    /// Gives the scalars of `phi` their operands, and erases it.
    fn connect_phi(&mut self, phi: InstId, scalar_phis: &[InstId]) -> Result<()> {
        let Scalarizer { builder, table, .. } = self;
        builder.before(phi);
        let mut operands_by_lane = vec![Values::new(); scalar_phis.len()];
        for (value, source) in builder.body.incoming(phi).collect::<Vec<_>>() {
            table.charge(builder, scalar_phis.len())?;
            let scalars = table.scalars(builder, value)?;
            for (operands, &scalar) in operands_by_lane.iter_mut().zip(scalars) {
                operands.extend([scalar, source.into()]);
            }
        }
        for (&scalar_phi, operands) in scalar_phis.iter().zip(&operands_by_lane) {
            builder.body.append_operands(scalar_phi, operands);
        }
        builder.body.erase(phi);
        Ok(())
    }
}

fn touches_composite(builder: &Builder, inst: InstId) -> bool {
    let is_composite = |&value: &Value| is_composite(&builder.module.types, builder.type_of(value));
    is_composite(&inst.into()) || builder.body.operands(inst).iter().any(is_composite)
}

/// Whether `inst` takes one scalar from `whole`, at a constant index that is in range.
fn extracts_scalar(builder: &Builder, inst: InstId, whole: Value, index: Value) -> bool {
    let types = &builder.module.types;
    let count = types.member_count(builder.type_of(whole)).unwrap_or(0);
    let is_in_range = builder
        .module
        .as_int(index)
        .is_some_and(|index| index < count);
    is_in_range && !is_composite(types, builder.body[inst].ty)
}

/// Erases the unused instructions from id `first_new` on. Going backwards meets users first.
fn erase_unused_scalars(body: &mut Body, first_new: usize) {
    for inst in (first_new..body.inst_count()).rev().map(InstId::new) {
        let must_stay = match body[inst].op {
            Op::Store { .. } => true,
            Op::Load { .. } => body[inst].flags.contains(Flags::VOLATILE),
            _ => false,
        };
        if !must_stay && !body.is_used(inst) {
            body.erase(inst);
        }
    }
}
