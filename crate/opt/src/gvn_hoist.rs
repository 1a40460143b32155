//! `gvn-hoist`: computes before a branch what both its arms compute.
//!
//! As in DXC, the handles of single resources, the thread's ids and the inputs at fixed places go
//! to the function's first block, where `gvn` then finds one of each.
//!
//! ```text
//! if (c) x = a * b + 1;        t = a * b;
//! else   x = a * b - 1;   →    if (c) x = t + 1; else x = t - 1;
//! ```

use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, OpFunctions};
use ir::{BlockId, Builder, InstId, Module, Opcodes, Position};
use source::Result;

use crate::diamonds::Fork;
use crate::value_table::{TIMELESS, UNCHANGING, ValueTable, merge};

/// Which argument of a handle's creation is the number of registers.
const RANGE_SIZE: usize = 2;

pub fn run(module: &mut Module) -> Result<()> {
    if module
        .bodies()
        .all(|(_, body)| body.blocks().nth(1).is_none())
    {
        return Ok(());
    }
    let effects = Effects::of(module);
    let operations = OpFunctions::of(module);
    module.edit_bodies(&mut |builder| {
        hoist_to_entry(builder, &effects, &operations);
        let cfg = builder.body.cfg();
        for &block in cfg.reverse_post_order() {
            if let Some(fork) = Fork::of(builder.body, block)
                && cfg.predecessors(fork.then).len() == 1
                && cfg.predecessors(fork.otherwise).len() == 1
            {
                hoist_from_arms(builder, &effects, fork);
            }
        }
        Ok(())
    })
}

/// Also merges the equal ones, so that what the arms compute from them is equal too.
fn hoist_to_entry(builder: &mut Builder, effects: &Effects, operations: &OpFunctions) {
    let Some(entry) = builder.body.entry_block() else {
        return;
    };
    let mut table = ValueTable::default();
    for call in builder.body.inst_list_of(Opcodes::CALL) {
        if !is_fixed(builder, effects, operations, call) {
            continue;
        }
        let body = &mut *builder.body;
        let first = *table.latest_equal(body, call, TIMELESS);
        if first != call {
            merge(body, first, call);
        } else if body.block_of(call) != Some(entry) {
            body.place(call, body.before_terminator(entry));
        }
    }
}

/// Whether a call is valid anywhere, and gives the same throughout a thread's life.
fn is_fixed(builder: &Builder, effects: &Effects, operations: &OpFunctions, call: InstId) -> bool {
    use Intrinsic::{
        FlatThreadIdInGroup, GroupId, HandleFromBinding, HandleFromImplicitBinding, ThreadId,
        ThreadIdInGroup,
    };
    let Builder { module, body, .. } = builder;
    let args = body.call_args(call);
    args.iter().all(|arg| arg.as_const().is_some())
        && match effects.intrinsics().called_by(body, call) {
            // An element of an array may be unbound where a branch guards it.
            Some(HandleFromBinding | HandleFromImplicitBinding) => {
                args.get(RANGE_SIZE).and_then(|&size| module.as_int(size)) == Some(1)
            }
            Some(ThreadId | GroupId | ThreadIdInGroup | FlatThreadIdInGroup) => true,
            Some(_) => false,
            None => operations.op(module, body, call) == Some(DxOp::LoadInput),
        }
}

fn hoist_from_arms(builder: &mut Builder, effects: &Effects, fork: Fork) {
    let mut table = ValueTable::default();
    for inst in movable_insts(builder, effects, fork.then) {
        table.latest_equal(builder.body, inst, TIMELESS);
    }
    for inst in movable_insts(builder, effects, fork.otherwise) {
        // Both arms use its operands, so those are known before the branch.
        let twin = *table.latest_equal(builder.body, inst, TIMELESS);
        if builder.body.block_of(twin) == Some(fork.then) {
            builder.body.place(twin, Position::Before(fork.branch));
        }
        if twin != inst {
            merge(builder.body, twin, inst);
        }
    }
}

fn movable_insts(builder: &Builder, effects: &Effects, block: BlockId) -> Vec<InstId> {
    let Builder { module, body, .. } = builder;
    let can_move = |&inst: &InstId| {
        let behavior = effects.of_inst(module, body, inst);
        !body.is(inst, Opcodes::PHI | Opcodes::ALLOCA)
            && !behavior.has_side_effects()
            && !behavior.is_convergent
            && UNCHANGING.contains(behavior.reads)
    };
    body.block_insts(block).filter(can_move).collect()
}
