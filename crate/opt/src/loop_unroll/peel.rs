//! Copies a loop's first iterations in front of it.

use ir::{
    AttachmentsId, BlockId, Body, Builder, Inst, InstId, Name, Op, Position, SecondaryMap, Value,
    Values,
};
use rustc_hash::FxHashSet;
use source::Result;

use crate::cloning::Cloner;
use crate::edges::redirect_edges;
use crate::loops::Loop;
use crate::ssa::{SsaUpdater, partition_incoming, uses_outside};

/// Peels `count` iterations off a loop. The uses after the loop are left to `updater`.
///
/// If it `repeats`, the back edges then lead to the first copy, which unrolls the loop in part.
/// All the copies leave through the loop's own exit blocks, so the same lanes meet there.
pub(super) fn iterations(
    builder: &mut Builder,
    updater: &mut SsaUpdater,
    peeled: &Loop,
    count: u32,
    repeats: bool,
) -> Result<()> {
    // A use after the loop must see whichever copy of its value ran last.
    for inst in peeled.insts(builder.body).collect::<Vec<_>>() {
        let uses = uses_outside(builder.body, inst, |block| peeled.contains(block));
        updater.detach(builder, inst, &uses);
    }
    let peeler = Peeler {
        peeled,
        phis: phis_after_iteration(builder.body, peeled),
    };
    let mut previous = peeled.last_entering;
    let mut first_copy = None;
    for _ in 0..count {
        let mut cloner = Cloner::default();
        previous = peeler.peel(builder.body, &mut cloner, previous);
        first_copy.get_or_insert(cloner);
        builder.check_growth()?;
    }
    if repeats && let Some(first_copy) = first_copy {
        move_back_edges(builder.body, peeled, &first_copy);
    }
    Ok(())
}

/// Call it before these loops are peeled, none of which lies in another. A debug record after one
/// cannot tell which copy of its value ran last.
pub(super) fn forget_values_after<'a>(body: &mut Body, loops: impl Iterator<Item = &'a Loop>) {
    let mut headers = SecondaryMap::<BlockId, Option<BlockId>>::new();
    for peeled in loops {
        for &block in &peeled.blocks {
            headers[block] = Some(peeled.header);
        }
    }
    body.map_records(&mut |body, next, mut record, out| {
        let loop_of = |inst| headers[body.block_of(inst)?];
        let home = record.value.and_then(|value| loop_of(value.as_inst()?));
        if home.is_some() && home != loop_of(next) {
            record.value = None;
        }
        out.push(record);
    });
}

/// Leads the loop's back edges to the header of a copy.
fn move_back_edges(body: &mut Body, peeled: &Loop, copy: &Cloner) {
    let header = copy.block(peeled.header);
    redirect_edges(body, peeled.header, |source| {
        peeled.contains(source).then_some(header)
    });
    for phi in body.phis(peeled.header).collect::<Vec<_>>() {
        let (back, entering) = partition_incoming(body, phi, |from| peeled.contains(from));
        body.set_operands(phi, &entering);
        if let Some(copied) = copy.value(phi.into()).as_inst() {
            body.append_operands(copied, &back);
        }
    }
}

/// The phis of the header and of the exits, each with its operands for the edges from the loop.
fn phis_after_iteration(body: &Body, peeled: &Loop) -> Vec<(InstId, Values)> {
    let mut visited = FxHashSet::default();
    let mut phis = Vec::new();
    for target in peeled
        .blocks
        .iter()
        .flat_map(|&block| body.successors(block))
    {
        if (target == peeled.header || !peeled.contains(target)) && visited.insert(target) {
            for phi in body.phis(target) {
                let (from_loop, _) = partition_incoming(body, phi, |from| peeled.contains(from));
                phis.push((phi, from_loop));
            }
        }
    }
    phis
}

struct Peeler<'a> {
    peeled: &'a Loop,
    /// What [`phis_after_iteration`] gives.
    phis: Vec<(InstId, Values)>,
}

impl Peeler<'_> {
    /// Puts a copy of one iteration after the block `previous`. Gives the last block of the copy
    /// that enters the loop.
    fn peel(&self, body: &mut Body, cloner: &mut Cloner, mut previous: BlockId) -> BlockId {
        let mut latch_copies = FxHashSet::default();
        let mut last_latch = previous;
        for &block in &self.peeled.blocks {
            previous = body.add_block_after(previous);
            cloner.map(block, previous);
            if body
                .successors(block)
                .any(|target| target == self.peeled.header)
            {
                latch_copies.insert(previous);
                last_latch = previous;
            }
            for original in body.block_insts(block).collect::<Vec<_>>() {
                self.copy_inst(body, cloner, original, previous);
            }
        }
        cloner.connect(body);

        let header_copy = cloner.block(self.peeled.header);
        redirect_edges(body, self.peeled.header, |source| {
            (!self.peeled.contains(source)).then_some(header_copy)
        });
        redirect_edges(body, header_copy, |source| {
            latch_copies.contains(&source).then_some(self.peeled.header)
        });
        self.add_edges_to_phis(body, cloner);
        last_latch
    }

    fn copy_inst(&self, body: &mut Body, cloner: &mut Cloner, original: InstId, block: BlockId) {
        let mut inst = Inst {
            name: Name::None,
            ..body[original]
        };
        let mut operands = body.operand_list(original);
        if inst.op == Op::Phi && body.block_of(original) == Some(self.peeled.header) {
            // The copy takes over the edges that enter the loop.
            let (back, entering) =
                partition_incoming(body, original, |from| self.peeled.contains(from));
            body.set_operands(original, &back);
            operands = entering;
        } else if inst.op.is_terminator() && operands.contains(&self.peeled.header.into()) {
            // A copy is no loop, so it has no use for a loop's hints.
            inst.attachments = AttachmentsId::NONE;
        }
        let copy = cloner.copy(body, original, &inst, operands, Position::End(block));
        for record in body.records_before(original) {
            cloner.copy_record(body.updated(record), copy);
        }
    }

    /// Gives the phis of the header and of the exits a value for each edge that leaves the copy.
    fn add_edges_to_phis(&self, body: &mut Body, cloner: &Cloner) {
        for (phi, from_loop) in &self.phis {
            let copy_of = |&value: &Value| cloner.value(value);
            let from_copy: Values = from_loop.iter().map(copy_of).collect();
            body.append_operands(*phi, &from_copy);
        }
    }
}
