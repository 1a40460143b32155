//! The walk over a function, and the instructions that only move wide integers.

use ir::BinaryOp::{SDiv, SRem, UDiv, URem};
use ir::{CastOp, Inst, InstId, IntPredicate, Op, TypeId, Value, Values};
use opt::edges::erase_unreachable;
use opt::memory::Place;
use source::Result;

use super::splitter::Splitter;

impl Splitter<'_, '_> {
    pub fn split_function(&mut self) -> Result<()> {
        self.check_signature()?;
        let mut insts = Vec::new();
        for block in erase_unreachable(self.builder.body) {
            insts.extend(self.builder.body.block_insts(block));
        }
        insts.retain(|&inst| self.touches_wide(inst));
        self.end_blocks_after_divisions(&insts);
        for &inst in &insts {
            self.builder.before(inst);
            self.split(inst)?;
            self.builder.check_growth()?;
        }
        for &inst in &insts {
            if self.builder.body[inst].op == Op::Phi {
                self.connect_phi(inst)?;
            }
        }
        for inst in insts {
            if self.holds_wide(self.builder.body[inst].ty) {
                self.builder.body.erase(inst);
            }
        }
        Ok(())
    }

    fn check_signature(&mut self) -> Result<()> {
        let ty = self.builder.module.functions[self.builder.function].ty;
        let types: Vec<TypeId> = self.types().children(ty).collect();
        if types.into_iter().any(|ty| self.holds_wide(ty)) {
            return self.refuse("pass to or from a function that is linked");
        }
        Ok(())
    }

    fn touches_wide(&mut self, inst: InstId) -> bool {
        let operands = self.builder.body.operand_list(inst);
        self.holds_wide(self.builder.body[inst].ty)
            || operands
                .into_iter()
                .any(|operand| self.holds_wide(self.builder.type_of(operand)))
    }

    /// Makes room for the loop that each division becomes. Splitting its block now, from the end,
    /// moves each instruction only once.
    fn end_blocks_after_divisions(&mut self, insts: &[InstId]) {
        for &inst in insts.iter().rev() {
            if let Op::Binary(UDiv | SDiv | URem | SRem) = self.builder.body[inst].op
                && let Some(block) = self.builder.body.block_of(inst)
                && let Some(next) = self.builder.body.next_inst(inst)
                && let Some(rest) = self.builder.body.split_before(next)
            {
                self.builder.before(inst).at_end(block).branch(rest);
            }
        }
    }

    fn split(&mut self, inst: InstId) -> Result<()> {
        let Inst { op, ty, .. } = self.builder.body[inst];
        let operands = self.builder.body.operand_list(inst);
        let parts = match (op, &operands[..]) {
            (Op::Phi, _) => self.new_phis(inst, ty)?,
            (Op::Freeze, &[value]) => self.freeze(value)?,
            (Op::Select, &[condition, then, otherwise]) => {
                self.select_parts(condition, then, otherwise)?
            }
            (Op::Load { atomic: None, .. }, _) => {
                let Some(place) = Place::of(self.builder, inst) else {
                    return Ok(());
                };
                self.load(place, ty)?
            }
            (Op::Store { atomic: None, .. }, &[value, _]) => {
                let Some(place) = Place::of(self.builder, inst) else {
                    return Ok(());
                };
                let parts = self.parts_of(value)?;
                self.store(place, self.builder.type_of(value), &parts)?;
                self.builder.body.erase(inst);
                return Ok(());
            }
            (Op::ExtractValue, [whole, path @ ..]) => self.extract_member(*whole, path)?,
            (Op::InsertValue, [whole, member, path @ ..]) => {
                self.insert_member(*whole, *member, path)?
            }
            (Op::ExtractElement | Op::InsertElement, [vector, ..]) if self.is_split(*vector) => {
                self.access_lane(&operands)?
            }
            (Op::ShuffleVector, &[left, right, mask]) => self.shuffle(left, right, mask)?,
            (Op::Gep { .. } | Op::Alloca { .. } | Op::ExtractElement | Op::InsertElement, _) => {
                return self.narrow_indices(inst);
            }
            (Op::Switch, _) => return self.switch_on_case_number(inst),
            (Op::Cast(CastOp::Bitcast), &[value]) => self.bitcast(value, ty)?,
            (Op::Binary(_) | Op::ICmp(_) | Op::Cast(_) | Op::Call { .. }, _) => {
                self.elementwise(op, ty, &operands)?
            }
            _ => return self.refuse(&format!("be used in this `{}`", op.text())),
        };
        if self.holds_wide(ty) {
            return self.define(inst, parts);
        }
        self.builder.replace(inst, parts[0]);
        Ok(())
    }

    fn new_phis(&mut self, phi: InstId, ty: TypeId) -> Result<Values> {
        let Some(block) = self.builder.body.block_of(phi) else {
            return Ok(Values::new());
        };
        let zero = self.builder.zero(ty);
        let zeros = self.parts_of(zero)?;
        let mut phis = Values::new();
        for part in zeros {
            let ty = self.builder.type_of(part);
            phis.push(self.builder.phi(block, ty).into());
        }
        Ok(phis)
    }

    fn connect_phi(&mut self, old: InstId) -> Result<()> {
        let phis = self.parts_of(old.into())?;
        let edges: Vec<_> = self.builder.before(old).body.incoming(old).collect();
        for (value, block) in edges {
            let parts = self.parts_of(value)?;
            for (phi, part) in phis.iter().filter_map(|phi| phi.as_inst()).zip(parts) {
                self.builder.body.add_incoming(phi, part, block);
            }
        }
        Ok(())
    }

    fn freeze(&mut self, value: Value) -> Result<Values> {
        let mut parts = self.parts_of(value)?;
        for part in &mut parts {
            let ty = self.builder.type_of(*part);
            *part = self.builder.emit(Op::Freeze, ty, &[*part]);
        }
        Ok(parts)
    }

    fn select_parts(&mut self, condition: Value, then: Value, otherwise: Value) -> Result<Values> {
        let conditions = self.builder.lanes(condition);
        let then = self.parts_of(then)?;
        let otherwise = self.parts_of(otherwise)?;
        let parts_per_lane = then.len() / conditions.len();
        let select = |position: usize| {
            self.builder.select(
                conditions[position / parts_per_lane],
                then[position],
                otherwise[position],
            )
        };
        Ok((0..then.len()).map(select).collect())
    }

    /// Replaces each wide index by its lowest limb, since addresses have 32 bits.
    fn narrow_indices(&mut self, inst: InstId) -> Result<()> {
        for (position, operand) in self.builder.body.operand_list(inst).into_iter().enumerate() {
            if self.is_split(operand) {
                let lanes = self.lanes_of(operand)?;
                let lowest: Values = lanes.iter().map(|limbs| limbs[0]).collect();
                let shape = self.builder.type_of(operand);
                let ty = self.builder.module.types.shaped_like(shape, TypeId::I32);
                let index = self.builder.compose(ty, &lowest);
                self.builder.body.set_operand(inst, position, index);
            }
        }
        Ok(())
    }

    /// Numbers the cases from 1, and switches on the number of the one that matches.
    fn switch_on_case_number(&mut self, switch: InstId) -> Result<()> {
        let value = self.parts_of(self.builder.body.operand(switch, 0))?;
        let mut matching = self.builder.i32(0);
        for position in (2..self.builder.body.operands(switch).len()).step_by(2) {
            let case = self.parts_of(self.builder.body.operand(switch, position))?;
            let is_equal = self.compare_limbs(IntPredicate::Eq, &value, &case);
            let number = self.builder.i32(position as u32 / 2);
            matching = self.builder.select(is_equal, number, matching);
            self.builder.body.set_operand(switch, position, number);
            self.builder.check_growth()?;
        }
        self.builder.body.set_operand(switch, 0, matching);
        Ok(())
    }
}
