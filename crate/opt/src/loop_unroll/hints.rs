//! Reads the hints on unrolling from `!llvm.loop`.

use dxil::shader_info::names::REQUIRED_UNROLLING;
use ir::cfg::Cfg;
use ir::{BlockId, Builder, InstId};

use crate::edges::LOOP_HINT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// HLSL's `[unroll]`. A count ends the loop after so many iterations.
    Required(Option<u32>),
    /// Unroll it wholly, if its bound is known.
    Full,
    /// Put so many iterations into each, which changes no result.
    Count(u32),
    /// HLSL's `[loop]`.
    Disable,
}

/// The hint of a loop, and the back edge that bears it.
pub(super) fn of_loop(builder: &Builder, cfg: &Cfg, header: BlockId) -> Option<(Hint, InstId)> {
    let latches = cfg.retreating_predecessors(header).iter();
    // The hint on a block of an inner loop is that loop's.
    let mut own = latches.filter(|&&latch| cfg.loops().innermost(latch) == Some(header));
    own.find_map(|&latch| {
        let branch = builder.body.terminator(latch)?;
        Some((of_branch(builder, branch)?, branch))
    })
}

fn of_branch(builder: &Builder, branch: InstId) -> Option<Hint> {
    let module = &*builder.module;
    let node = module.attachment(builder.body[branch].attachments, LOOP_HINT)?;
    module.metadata.children(node).find_map(|hint| {
        let name = module.md_as_text(module.metadata.operand(hint, 0)?)?;
        let count = module.metadata.operand(hint, 1);
        let count = count.and_then(|count| u32::try_from(module.md_as_int(count)?).ok());
        match &*name {
            REQUIRED_UNROLLING => Some(Hint::Required(count.filter(|&count| count > 0))),
            "llvm.loop.unroll.full" | "llvm.loop.unroll.enable" => Some(Hint::Full),
            "llvm.loop.unroll.count" => count.map(Hint::Count),
            "llvm.loop.unroll.disable" => Some(Hint::Disable),
            _ => None,
        }
    })
}

/// Takes `!llvm.loop` off a branch.
pub(super) fn remove(builder: &mut Builder, branch: InstId) {
    let attachments = builder.body[branch].attachments;
    let rest = builder.module.with_attachment(attachments, LOOP_HINT, None);
    builder.body.set_attachments(branch, rest);
}

/// Takes each `[unroll]` off its branch. One is left where folding has cut a loop's back edge.
pub(super) fn remove_required(builder: &mut Builder) {
    for block in builder.body.blocks().collect::<Vec<_>>() {
        if let Some(branch) = builder.body.terminator(block)
            && let Some(Hint::Required(_)) = of_branch(builder, branch)
        {
            remove(builder, branch);
        }
    }
}
