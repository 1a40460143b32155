//! The steps for blocks, branches and phis.

use rustc_hash::FxHashMap;

use super::function::Function;
use super::order::{Stop, stops};
use crate::shader::{Label, Step};
use ir::{BlockId, InstId, Op, SecondaryMap, Value};
use source::Result;

struct Edges {
    /// Each block has two labels from here on: its start, and the end of the loop that it heads.
    first_label: Label,
    /// Whether the steps being made lie in the loop that a block heads.
    is_in_loop: SecondaryMap<BlockId, bool>,
    /// The phis that each edge sets.
    moves: FxHashMap<(BlockId, BlockId), Vec<(InstId, Value)>>,
}

impl Edges {
    fn start(&self, block: BlockId) -> Label {
        self.first_label + 2 * block.index() as Label
    }

    /// Lanes that go round a loop first wait at its end for the others.
    fn target(&self, block: BlockId) -> Label {
        self.start(block) + Label::from(self.is_in_loop[block])
    }
}

impl Function<'_, '_> {
    pub fn load(mut self) -> Result<()> {
        let body = self.body;
        let mut edges = Edges {
            first_label: self.loader.new_labels(2 * body.block_count()),
            is_in_loop: SecondaryMap::new(),
            moves: FxHashMap::default(),
        };
        for block in body.blocks() {
            for phi in body.phis(block) {
                self.slots[phi] = self.loader.new_slots(self.width(body[phi].ty)? as usize);
                for (value, from) in body.incoming(phi) {
                    let moves = edges.moves.entry((from, block)).or_default();
                    // A phi names a block once for each edge from it.
                    if moves.last().is_none_or(|&(last, _)| last != phi) {
                        moves.push((phi, value));
                    }
                }
            }
        }
        self.loader.place_label(self.callee.label);
        for stop in stops(body) {
            match stop {
                Stop::Block { block, is_header } => {
                    edges.is_in_loop[block] = is_header;
                    self.loader.place_label(edges.start(block));
                    self.block(block, &mut edges)?;
                }
                Stop::LoopEnd { header } => {
                    self.loader.place_label(edges.target(header));
                    edges.is_in_loop[header] = false;
                    self.push(Step::Jump(edges.start(header)));
                }
            }
        }
        Ok(())
    }

    fn block(&mut self, block: BlockId, edges: &mut Edges) -> Result<()> {
        let body = self.body;
        for inst in body.block_insts(block) {
            match body[inst].op {
                Op::Phi => {}
                Op::Br | Op::Switch => self.branch(block, inst, edges)?,
                Op::Unreachable => self.push(Step::Unreachable),
                Op::Ret => {
                    if let &[value] = body.operands(inst) {
                        let from = self.slot(value)?;
                        let width = self.width(body.type_of(self.module, value))?;
                        self.copy(from, self.callee.result, width);
                    }
                    self.push(Step::Return);
                }
                _ => self.slots[inst] = self.instruction(inst)?,
            }
        }
        Ok(())
    }

    /// An edge that sets phis gets steps of its own, straight after the branch.
    fn branch(&mut self, block: BlockId, inst: InstId, edges: &mut Edges) -> Result<()> {
        let values = self.body.operands(inst);
        let mut labels = Vec::new();
        let mut own_labels = FxHashMap::default();
        let mut detours = Vec::new();
        for to in self.body.successors(block) {
            if let Some(moves) = edges.moves.remove(&(block, to)) {
                let label = self.loader.new_labels(1);
                own_labels.insert(to, label);
                detours.push((label, moves, edges.target(to)));
            }
            labels.push(own_labels.get(&to).copied().unwrap_or(edges.target(to)));
        }
        let value = self.slot(values[0])?;
        match (self.body[inst].op, &labels[..]) {
            (Op::Br, &[then, otherwise]) => self.push(Step::Branch {
                condition: value,
                then,
                otherwise,
            }),
            (_, &[only]) if detours.is_empty() => self.push(Step::Jump(only)),
            (_, &[default, ref labels @ ..]) if !labels.is_empty() => {
                let cases = values
                    .iter()
                    .skip(2)
                    .filter_map(|&case| self.module.as_int(case));
                self.push(Step::Switch {
                    value,
                    cases: cases.zip(labels.iter().copied()).collect(),
                    default,
                });
            }
            _ => {}
        }
        for (label, moves, target) in detours {
            self.loader.place_label(label);
            self.set_phis(&moves)?;
            self.push(Step::Jump(target));
        }
        Ok(())
    }

    /// All phis change at once, so a value that is one of them is put aside first.
    fn set_phis(&mut self, moves: &[(InstId, Value)]) -> Result<()> {
        let first = moves.first().map_or(0, |&(phi, _)| self.slots[phi]);
        let mut copies = Vec::new();
        for &(phi, value) in moves {
            let mut from = self.slot(value)?;
            let to = self.slots[phi];
            let width = self.width(self.body[phi].ty)?;
            if (first..to).contains(&from) {
                from = self.copy_to_new(from, width);
            }
            copies.push((from, to, width));
        }
        for (from, to, width) in copies {
            self.copy(from, to, width);
        }
        Ok(())
    }
}
