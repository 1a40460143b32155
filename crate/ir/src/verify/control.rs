//! The shape of blocks, phis against edges, and dominance.

use super::*;

/// Checks that each block is phis, then other instructions, then one terminator.
pub fn check_shape(body: &Body, function: Span) -> Result<()> {
    at(
        function,
        require(
            body.entry_block().is_some(),
            "a function that is defined needs a block",
        ),
    )?;
    for block in body.blocks() {
        let end = body
            .last_inst(block)
            .map_or(body[block].span, |last| body[last].span);
        at(
            end,
            require(
                body.terminator(block).is_some(),
                "a block must end in a terminator",
            ),
        )?;
        let mut previous = Opcodes::PHI;
        for inst in body.block_insts(block) {
            let marks = Opcodes::of(body[inst].op);
            if marks.intersects(Opcodes::PHI) && !previous.intersects(Opcodes::PHI) {
                return at(
                    body[inst].span,
                    fault("a phi must come before all else in its block"),
                );
            }
            if previous.intersects(Opcodes::TERMINATOR) {
                return at(
                    body[inst].span,
                    fault("nothing may follow a terminator in its block"),
                );
            }
            previous = marks;
        }
    }
    match body.entry_block().and_then(|entry| {
        body.users(entry)
            .find(|&user| body[user].op.is_terminator())
    }) {
        Some(branch) => at(
            body[branch].span,
            fault("nothing may branch to a function's first block"),
        ),
        None => Ok(()),
    }
}

/// Checks phis and dominance, in a body whose instructions are each well formed.
pub fn check_flow(module: &Module, body: &Body) -> Result<()> {
    // Most small functions are one block, and need no graph.
    let cfg = (body.block_count() > 1).then(|| body.cfg());
    let is_reachable = |block| cfg.as_ref().is_none_or(|cfg| cfg.is_reachable(block));
    let dominators = cfg.as_ref().map(|cfg| cfg.dominators());
    let dominates =
        |above, below| dominators.is_none_or(|dominators| dominators.dominates(above, below));
    let mut edges = vec![Edges::default(); body.block_count()];
    let mut is_passed = vec![false; body.inst_count()];
    let mut unreachable = Vec::new();
    for block in body.blocks() {
        check_phis(module, body, block, &mut edges)?;
        if !is_reachable(block) {
            unreachable.extend(
                body.block_insts(block)
                    .filter(|&inst| body[inst].op != Op::Phi),
            );
            continue;
        }
        for inst in body.block_insts(block) {
            let (operands, is_phi) = (body.operands(inst), body.is(inst, Opcodes::PHI));
            for (index, used) in operands.iter().enumerate() {
                let Some(used) = used.as_inst() else { continue };
                let Some(home) = body.block_of(used) else {
                    continue;
                };
                let is_available = match is_phi
                    .then(|| operands.get(index + 1)?.as_block())
                    .flatten()
                {
                    Some(from) => !is_reachable(from) || dominates(home, from),
                    None if home == block => is_passed[used.index()],
                    None => dominates(home, block),
                };
                if !is_available && !is_debug_use(module, body[inst].op, index) {
                    let message = [
                        &shown(module, body[used].name),
                        " is not defined on every path that leads to this use",
                    ];
                    return at(body[inst].span, fault(message.concat()));
                }
            }
            is_passed[inst.index()] = true;
        }
    }
    check_for_cycles(module, body, &unreachable)
}

fn is_debug_use(module: &Module, op: Op, index: usize) -> bool {
    match op {
        Op::DebugRecord { .. } => true,
        Op::Call { callee, .. } => {
            module
                .types
                .signature(module.functions[callee].ty)
                .1
                .get(index)
                == Some(&TypeId::METADATA)
        }
        _ => false,
    }
}

fn shown(module: &Module, name: Name) -> String {
    if name == Name::None {
        "one with no name".into()
    } else {
        ["%", &module.name_text(name)].concat()
    }
}

/// The edges from one block into the block being checked.
#[derive(Clone, Copy, Default)]
struct Edges {
    count: u32,
    /// How many of them the phi being checked has listed, and with which value.
    listed: u32,
    value: Option<Value>,
}

fn check_phis(module: &Module, body: &Body, block: BlockId, edges: &mut [Edges]) -> Result<()> {
    if body.phis(block).next().is_none() {
        return Ok(());
    }
    let predecessors: Values = body
        .predecessors(block)
        .filter(|&from| body.is_placed(from))
        .map(Value::from)
        .collect();
    let predecessors = || predecessors.iter().filter_map(|from| from.as_block());
    predecessors().for_each(|from| edges[from.index()].count += 1);
    for phi in body.phis(block) {
        let blame = |from: BlockId, before: &str, after: &str| {
            at(
                body[phi].span,
                fault([before, &shown(module, body[from].name), after].concat()),
            )
        };
        for (value, from) in body.incoming(phi) {
            let edges = &mut edges[from.index()];
            edges.listed += 1;
            if edges.count == 0 {
                return blame(
                    from,
                    "the phi lists the block ",
                    ", which does not branch here",
                );
            }
            if edges
                .value
                .replace(value)
                .is_some_and(|other| other != value)
            {
                return blame(from, "the phi has two different values for the block ", "");
            }
        }
        if let Some(from) =
            predecessors().find(|from| edges[from.index()].listed != edges[from.index()].count)
        {
            return blame(
                from,
                "the phi needs one entry for each branch here from the block ",
                "",
            );
        }
        predecessors()
            .for_each(|from| (edges[from.index()].listed, edges[from.index()].value) = (0, None));
    }
    predecessors().for_each(|from| edges[from.index()].count = 0);
    Ok(())
}

/// Dominance says nothing of unreachable code, yet a pass that follows operands must come to an end
/// there too.
fn check_for_cycles(module: &Module, body: &Body, unreachable: &[InstId]) -> Result<()> {
    if unreachable.is_empty() {
        return Ok(());
    }
    // Peels off instructions that no other one left uses. What stays is on or behind a cycle.
    let mut uses_left = vec![None; body.inst_count()];
    unreachable
        .iter()
        .for_each(|inst| uses_left[inst.index()] = Some(0_u32));
    let operands = |inst| {
        body.operands(inst)
            .iter()
            .filter_map(|operand| operand.as_inst())
    };
    for used in unreachable.iter().flat_map(|&inst| operands(inst)) {
        uses_left[used.index()] = uses_left[used.index()].map(|count| count + 1);
    }
    let mut unused: Vec<InstId> = unreachable
        .iter()
        .copied()
        .filter(|inst| uses_left[inst.index()] == Some(0))
        .collect();
    while let Some(inst) = unused.pop() {
        for used in operands(inst) {
            uses_left[used.index()] = uses_left[used.index()].map(|count| count - 1);
            unused.extend((uses_left[used.index()] == Some(0)).then_some(used));
        }
    }
    match unreachable
        .iter()
        .rfind(|inst| uses_left[inst.index()] != Some(0))
    {
        Some(&inst) => at(
            body[inst].span,
            fault(
                [
                    &shown(module, body[inst].name),
                    " is defined in terms of itself",
                ]
                .concat(),
            ),
        ),
        None => Ok(()),
    }
}
