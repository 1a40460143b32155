//! The shape of blocks, phis against edges, and dominance.

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use source::{Result, Span};

use super::check::{At, Check, fault, require};
use crate::body::{Body, Inst};
use crate::cfg::Cfg;
use crate::ids::{BlockId, InstId, TypeId};
use crate::instruction::Op;
use crate::module::Module;
use crate::symbol::Name;
use crate::value::Value;

/// Checks that each block is phis, then other instructions, then one terminator.
pub fn check_shape(body: &Body, function: Span) -> Result<()> {
    let Some(entry) = body.entry_block() else {
        return fault("a function that is defined needs a block").at(function);
    };
    for block in body.blocks() {
        let last = body.last_inst(block);
        let end = last.map_or(body[block].span, |last| body[last].span);
        require(
            body.terminator(block).is_some(),
            "a block must end in a terminator",
        )
        .at(end)?;
        let mut previous = Op::Phi;
        for inst in body.block_insts(block) {
            let Inst { op, span, .. } = body[inst];
            if op == Op::Phi && previous != Op::Phi {
                return fault("a phi must come before all else in its block").at(span);
            }
            if previous.is_terminator() {
                return fault("nothing may follow a terminator in its block").at(span);
            }
            previous = op;
        }
    }
    let mut users = body.users(entry);
    match users.find(|&user| body[user].op.is_terminator()) {
        Some(branch) => {
            fault("nothing may branch to a function's first block").at(body[branch].span)
        }
        None => Ok(()),
    }
}

/// Checks phis and dominance, in a body whose instructions are each well formed.
pub fn check_flow(module: &Module, body: &Body) -> Result<()> {
    let cfg = body.cfg();
    let mut passed = EntitySet::new();
    let mut unreachable = Vec::new();
    for block in body.blocks() {
        check_phis(module, body, block)?;
        for inst in body.block_insts(block) {
            if cfg.is_reachable(block) {
                check_dominance(module, body, &cfg, block, inst, &passed).at(body[inst].span)?;
                passed.insert(inst);
            } else if body[inst].op != Op::Phi {
                unreachable.push(inst);
            }
        }
    }
    check_for_cycles(module, body, &unreachable)
}

/// Checks that the operands of `inst` dominate it. `passed` has those before it in its `block`.
fn check_dominance(
    module: &Module,
    body: &Body,
    cfg: &Cfg,
    block: BlockId,
    inst: InstId,
    passed: &EntitySet<InstId>,
) -> Check {
    let dominators = cfg.dominators();
    let op = body[inst].op;
    let operands = body.operands(inst);
    for (index, operand) in operands.iter().enumerate() {
        let Some(used) = operand.as_inst() else {
            continue;
        };
        let Some(home) = body.block_of(used) else {
            continue;
        };
        let is_available = if op == Op::Phi
            && let Some(source) = operands[index + 1].as_block()
        {
            !cfg.is_reachable(source) || dominators.dominates(home, source)
        } else if home == block {
            passed.contains(used)
        } else {
            dominators.dominates(home, block)
        };
        if !is_available && !is_debug_use(module, op, index) {
            let name = local_name(module, body[used].name);
            return fault(format!(
                "{name} is not defined on every path that leads to this use"
            ));
        }
    }
    Ok(())
}

fn is_debug_use(module: &Module, op: Op, index: usize) -> bool {
    match op {
        Op::DebugRecord { .. } => true,
        Op::Call { callee, .. } => {
            let (_, parameters) = module.types.signature(module.functions[callee].ty);
            parameters.get(index) == Some(&TypeId::METADATA)
        }
        _ => false,
    }
}

fn local_name(module: &Module, name: Name) -> String {
    match name {
        Name::None => "one with no name".into(),
        _ => format!("%{}", module.name_text(name)),
    }
}

/// The edges from one predecessor into the block being checked.
#[derive(Default)]
struct Edges {
    count: u32,
    /// How many of them the phi being checked has listed.
    listed: u32,
    /// The value that it lists for them.
    value: Option<Value>,
}

fn check_phis(module: &Module, body: &Body, block: BlockId) -> Result<()> {
    if body.phis(block).next().is_none() {
        return Ok(());
    }
    let predecessors: Vec<BlockId> = body
        .predecessors(block)
        .filter(|&source| body.is_placed(source))
        .collect();
    let mut edges = FxHashMap::<BlockId, Edges>::default();
    for &source in &predecessors {
        edges.entry(source).or_default().count += 1;
    }
    let name = |block: BlockId| local_name(module, body[block].name);
    for phi in body.phis(block) {
        let span = body[phi].span;
        for (value, source) in body.incoming(phi) {
            let Some(edges) = edges.get_mut(&source) else {
                let source = name(source);
                return fault(format!(
                    "the phi lists the block {source}, which does not branch here"
                ))
                .at(span);
            };
            edges.listed += 1;
            if *edges.value.get_or_insert(value) != value {
                let source = name(source);
                return fault(format!(
                    "the phi has two different values for the block {source}"
                ))
                .at(span);
            }
        }
        let is_miscounted = |source: &&BlockId| edges[source].listed != edges[source].count;
        if let Some(&source) = predecessors.iter().find(is_miscounted) {
            let rule = "the phi needs one entry for each branch here";
            return fault(format!("{rule} from the block {}", name(source))).at(span);
        }
        for edges in edges.values_mut() {
            edges.listed = 0;
            edges.value = None;
        }
    }
    Ok(())
}

/// Dominance says nothing of unreachable code, yet a pass that follows operands must come to an end
/// there too. `unreachable` has that code without its phis.
fn check_for_cycles(module: &Module, body: &Body, unreachable: &[InstId]) -> Result<()> {
    let operands = |inst| {
        body.operands(inst)
            .iter()
            .filter_map(|operand| operand.as_inst())
    };
    let mut uses_left: FxHashMap<InstId, u32> = unreachable.iter().map(|&inst| (inst, 0)).collect();
    for used in unreachable.iter().flat_map(|&inst| operands(inst)) {
        if let Some(count) = uses_left.get_mut(&used) {
            *count += 1;
        }
    }
    // Instructions that no other one uses are peeled off. What stays is on or behind a cycle.
    let mut unused = unreachable.to_vec();
    unused.retain(|inst| uses_left[inst] == 0);
    while let Some(inst) = unused.pop() {
        for used in operands(inst) {
            let Some(count) = uses_left.get_mut(&used) else {
                continue;
            };
            *count -= 1;
            if *count == 0 {
                unused.push(used);
            }
        }
    }
    let Some(&inst) = unreachable.iter().rfind(|inst| uses_left[inst] > 0) else {
        return Ok(());
    };
    let name = local_name(module, body[inst].name);
    fault(format!("{name} is defined in terms of itself")).at(body[inst].span)
}
