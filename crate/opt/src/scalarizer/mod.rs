//! `scalarizer`: every vector, array and struct value becomes its scalars.
//!
//! It needs nothing. It leaves such values only where a call or a return needs them whole. There a
//! chain of inserts builds each operand, and extracts with constant indices read each result.
//!
//! ```text
//! %s = fadd <2 x float> %a, %b               %s.i0 = fadd float %a.i0, %b.i0
//! %x = extractelement <2 x float> %s, %i  => %s.i1 = fadd float %a.i1, %b.i1
//!                                            %c = icmp eq i32 %i, 1
//!                                            %x = select i1 %c, float %s.i1, float %s.i0
//! ```

mod memory;
mod parts;

use super::edges::erase_unreachable;
use super::memory::{choose, replace_at};
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::*;
use parts::{Parts, is_composite, scalar_types};
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let mut callees = Callees {
        intrinsics: Intrinsics::of(module),
        scalar: vec![None; module.functions.len()],
    };
    module.edit_bodies(&mut |builder| {
        if !builder
            .body
            .insts()
            .any(|inst| touches_composite(builder, inst))
        {
            return Ok(());
        }
        let parts = Parts::new(builder.body);
        Scalarizer {
            builder,
            callees: &mut callees,
            parts,
            phis: Vec::new(),
            arguments: Vec::new(),
        }
        .run()
    })?;
    if callees.scalar.iter().any(Option::is_some) {
        callees
            .intrinsics
            .remove_uncalled(module, &Intrinsic::is_elementwise);
    }
    Ok(())
}

#[inline]
fn touches_composite(builder: &Builder, inst: InstId) -> bool {
    let types = &builder.module.types;
    is_composite(types, builder.body[inst].ty)
        || !builder
            .body
            .is(inst, Opcodes::KEEPS_TYPE | Opcodes::FCMP | Opcodes::ICMP)
            && builder
                .body
                .operands(inst)
                .iter()
                .any(|&operand| is_composite(types, builder.type_of(operand)))
}

struct Callees {
    intrinsics: Intrinsics,
    /// The scalar overload of each elementwise intrinsic that was met, by function.
    scalar: Vec<Option<FuncId>>,
}

impl Callees {
    fn scalar_overload(&mut self, module: &mut Module, callee: FuncId) -> Option<FuncId> {
        let intrinsic = self.intrinsics[callee].filter(|intrinsic| intrinsic.is_elementwise())?;
        Some(
            *self.scalar.get_mut(callee.index())?.get_or_insert_with(|| {
                let signature = module.types.children(module.functions[callee].ty);
                let types: Vec<TypeId> = signature.map(|ty| module.types.scalar(ty)).collect();
                self.intrinsics.declare(module, intrinsic, &types)
            }),
        )
    }
}

struct Scalarizer<'a, 'm> {
    builder: &'a mut Builder<'m>,
    callees: &'a mut Callees,
    parts: Parts,
    /// Each old phi with the first of its new ones, whose ids are consecutive.
    phis: Vec<(InstId, InstId)>,
    /// The operands of the scalars being made.
    arguments: Vec<Value>,
}

impl Scalarizer<'_, '_> {
    fn run(mut self) -> Result<()> {
        let first_new = self.builder.body.inst_count();
        for block in erase_unreachable(self.builder.body) {
            let mut cursor = self.builder.body.first_inst(block);
            while let Some(inst) = self.builder.body.step(&mut cursor) {
                if inst.index() < first_new && touches_composite(self.builder, inst) {
                    self.builder.before(inst);
                    self.split(inst)?;
                    self.builder.check_growth()?;
                    // While it is in the cache. Its users find their scalars by its id.
                    if self.parts.is_split(inst.into()) && !self.builder.body.is(inst, Opcodes::PHI)
                    {
                        self.builder.body.erase(inst);
                    }
                }
            }
        }
        self.connect_phis()?;
        let body = &mut *self.builder.body;
        self.phis.iter().for_each(|&(old, _)| body.erase(old));
        for inst in (first_new..body.inst_count()).rev().map(InstId::new) {
            let is_volatile =
                || body.is(inst, Opcodes::LOAD) && body[inst].flags.contains(Flags::VOLATILE);
            if !body.is_used(inst) && !body.is(inst, Opcodes::STORE) && !is_volatile() {
                body.erase(inst);
            }
        }
        Ok(())
    }

    fn split(&mut self, inst: InstId) -> Result<()> {
        let Inst { op, ty, .. } = self.builder.body[inst];
        if let Op::Binary(_)
        | Op::FNeg
        | Op::ICmp(_)
        | Op::FCmp(_)
        | Op::Select
        | Op::Freeze
        | Op::Gep { .. } = op
        {
            return self.elementwise(inst, op);
        }
        let operands = self.builder.body.operand_list(inst);
        let lanes = self.builder.module.types.lanes(ty);
        let scalars = match (op, &operands[..]) {
            (Op::Phi, _) => return self.new_phis(inst),
            (Op::Load { atomic: None, .. }, _) => memory::load(self.builder, inst)?,
            (Op::Store { atomic: None, .. }, &[value, _]) => {
                let scalars = self.parts.list(self.builder, value)?;
                memory::store(self.builder, inst, &scalars)?;
                Values::new()
            }
            (Op::ExtractElement | Op::ExtractValue, &[whole, index])
                if self.reads_result(inst, whole, index) =>
            {
                return Ok(());
            }
            (Op::ExtractElement, &[vector, index]) => self.extract_lane(vector, index, ty)?,
            (Op::InsertElement, &[vector, value, index]) => {
                self.insert_lane(vector, value, index)?
            }
            (Op::ShuffleVector, &[left, right, mask]) => self.shuffle([left, right], mask, ty)?,
            (Op::ExtractValue, [whole, path @ ..]) => {
                self.parts.member(self.builder, *whole, path)?
            }
            (Op::InsertValue, [whole, member, path @ ..]) => {
                return self
                    .parts
                    .insert_member(self.builder, inst, *whole, *member, path);
            }
            (Op::Cast(CastOp::Bitcast), &[from])
                if self.builder.module.types.lanes(self.builder.type_of(from)) != lanes =>
            {
                self.regroup(from, ty)?
            }
            (
                Op::Call {
                    callee,
                    site,
                    bundled,
                },
                _,
            ) => {
                match lanes.and_then(|_| self.callees.scalar_overload(self.builder.module, callee))
                {
                    Some(callee) => {
                        return self.elementwise(
                            inst,
                            Op::Call {
                                callee,
                                site,
                                bundled,
                            },
                        );
                    }
                    None => return self.keep_whole(inst, &operands),
                }
            }
            (Op::Cast(_), _) => return self.elementwise(inst, op),
            _ => return self.keep_whole(inst, &operands),
        };
        match scalars[..] {
            [scalar] if !is_composite(&self.builder.module.types, ty) => {
                self.builder.replace(inst, scalar)
            }
            _ => self.parts.define(self.builder, inst, &scalars)?,
        }
        Ok(())
    }

    /// Whether it takes one scalar from a value that stays whole, and so is already as it should
    /// be.
    fn reads_result(&self, inst: InstId, whole: Value, index: Value) -> bool {
        let (module, ty) = (&*self.builder.module, self.builder.type_of(whole));
        self.parts.stays_whole(whole)
            && !is_composite(&module.types, self.builder.body[inst].ty)
            && module
                .as_int(index)
                .is_some_and(|index| Some(index) < module.types.member_count(ty))
    }

    fn keep_whole(&mut self, inst: InstId, operands: &[Value]) -> Result<()> {
        for (index, &operand) in operands.iter().enumerate() {
            if self.parts.is_split(operand) {
                let whole = self.parts.rebuild(self.builder, operand)?;
                self.builder.body.set_operand(inst, index, whole);
            }
        }
        Ok(())
    }

    /// One `op` for each scalar of the result. A scalar operand serves them all.
    fn elementwise(&mut self, inst: InstId, op: Op) -> Result<()> {
        let Scalarizer {
            builder,
            parts,
            arguments,
            ..
        } = self;
        let (old, count) = (builder.body[inst], builder.body.operands(inst).len());
        let types = scalar_types(builder, old.ty)?;
        let lanes = types.len();
        arguments.resize(lanes * count, inst.into());
        for index in 0..count {
            let operand = builder.body.operand(inst, index);
            let (start, step) = parts.start_or_repeat(builder, operand)?;
            for lane in 0..lanes {
                arguments[lane * count + index] = parts[start + lane * step];
            }
        }
        let first = builder.body.inst_count();
        for (lane, ty) in types.into_iter().enumerate() {
            let scalar = Inst {
                op,
                ty,
                name: old.name.lane(lane),
                ..old
            };
            builder.body.insert(
                &scalar,
                &arguments[lane * count..][..count],
                builder.position,
            );
        }
        self.replace_by_new(inst, first)
    }

    /// Records that the instructions from id `first` on are the scalars of `inst`.
    fn replace_by_new(&mut self, inst: InstId, first: usize) -> Result<()> {
        self.parts
            .define_new(self.builder, inst, first..self.builder.body.inst_count())
    }

    fn new_phis(&mut self, phi: InstId) -> Result<()> {
        let (old, first) = (self.builder.body[phi], self.builder.body.inst_count());
        self.phis.push((phi, InstId::new(first)));
        let old = Inst {
            attachments: AttachmentsId::NONE,
            ..old
        };
        for (lane, ty) in scalar_types(self.builder, old.ty)?.into_iter().enumerate() {
            self.builder.body.insert(
                &Inst {
                    ty,
                    name: old.name.lane(lane),
                    ..old
                },
                &[],
                self.builder.position,
            );
        }
        self.replace_by_new(phi, first)
    }

    fn connect_phis(&mut self) -> Result<()> {
        let (mut edges, mut operands) = (Vec::new(), Vec::new());
        for &(old, first) in &self.phis {
            edges.clear();
            for pair in self
                .builder
                .before(old)
                .body
                .operand_list(old)
                .chunks_exact(2)
            {
                edges.push((self.parts.range(self.builder, pair[0])?, pair[1]));
            }
            let count = edges.first().map_or(0, |(range, _)| range.len());
            self.parts.spend(self.builder, count * edges.len())?;
            for lane in 0..count {
                operands.clear();
                edges.iter().for_each(|(range, block)| {
                    operands.extend([self.parts[range.start + lane], *block])
                });
                self.builder
                    .body
                    .append_operands(InstId::new(first.index() + lane), &operands);
            }
        }
        Ok(())
    }

    fn extract_lane(&mut self, vector: Value, index: Value, ty: TypeId) -> Result<Values> {
        let mut range = self.parts.range(self.builder, vector)?;
        let lane = match self.builder.module.as_int(index) {
            Some(lane) => usize::try_from(lane)
                .ok()
                .and_then(|lane| range.nth(lane))
                .map(|at| self.parts[at]),
            None => {
                let index = self.lane_index(index);
                let lanes: Vec<_> = (0..).zip(range.map(|at| self.parts[at])).collect();
                choose(self.builder, index, &lanes)
            }
        };
        Ok(Values::from_slice(&[
            lane.unwrap_or_else(|| self.builder.poison(ty))
        ]))
    }

    fn insert_lane(&mut self, vector: Value, value: Value, index: Value) -> Result<Values> {
        let mut lanes = self.parts.list(self.builder, vector)?;
        match self.builder.module.as_int(index) {
            Some(lane) if lane < lanes.len() as u64 => lanes[lane as usize] = value,
            Some(_) => {}
            None => {
                let index = self.lane_index(index);
                for (at, lane) in (0..).zip(&mut lanes) {
                    *lane = replace_at(self.builder, index, at, value, *lane);
                }
            }
        }
        Ok(lanes)
    }

    /// As an `i32`, and without the widening that clang adds.
    fn lane_index(&mut self, index: Value) -> Value {
        let narrow = match self.builder.body.definition(index) {
            Some((Op::Cast(CastOp::ZExt), &[narrow])) => narrow,
            Some((Op::Cast(CastOp::SExt), &[narrow]))
                if self.builder.type_of(narrow) == TypeId::I32 =>
            {
                narrow
            }
            _ => index,
        };
        self.builder.resize(narrow, TypeId::I32, false)
    }

    fn shuffle(&mut self, [left, right]: [Value; 2], mask: Value, ty: TypeId) -> Result<Values> {
        let inputs = self
            .parts
            .range(self.builder, left)?
            .chain(self.parts.range(self.builder, right)?);
        let mut lanes = self.parts.list(self.builder, mask)?;
        for lane in &mut lanes {
            *lane = match self
                .builder
                .module
                .as_int(*lane)
                .and_then(|pick| inputs.clone().nth(pick as usize))
            {
                Some(at) => self.parts[at],
                None => self.builder.poison(self.builder.module.types.scalar(ty)),
            };
        }
        Ok(lanes)
    }

    /// A bitcast that changes the number of lanes.
    fn regroup(&mut self, from: Value, ty: TypeId) -> Result<Values> {
        let types = &self.builder.module.types;
        let (element, lanes) = (types.scalar(ty), types.lanes(ty).unwrap_or(1));
        let width = |ty| u64::from(types.scalar_bits(types.scalar(ty)).unwrap_or(0));
        let (from_width, width) = (width(self.builder.type_of(from)), width(ty));
        let from = self.parts.list(self.builder, from)?;
        let pieces: Vec<_> = (0..)
            .zip(from)
            .map(|(lane, value)| Piece {
                start: lane * from_width,
                value,
            })
            .collect();
        Ok((0..lanes)
            .map(|lane| read_bits(self.builder, &pieces, u64::from(lane) * width, element))
            .collect())
    }
}
