//! What a vertex or pixel shader does with its signatures: the columns that it touches, and which
//! inputs feed which outputs (DXC's view id state).

use crate::analysis::address::Address;
use crate::{DxOp, Entry, OpFunctions, SIGNATURE_ROWS, SignatureElement};
use ir::cfg::Dominators;
use ir::{Body, InstId, Module, Op, Value, ValueKind};

/// A set of a signature's scalars: four bits for each row.
type Scalars = u128;

/// After so many sweeps over a function, its flow counts as unknown.
const SWEEPS: usize = 32;

/// A call of `loadInput`, `storeOutput` or `viewID`.
struct Access {
    call: InstId,
    op: DxOp,
    scalars: Scalars,
}

/// Sets the masks of the entry's elements, and gives the words of `!dx.viewIdState`.
pub fn analyze(module: &Module, ops: &OpFunctions, entry: &mut Entry) -> Vec<u32> {
    let Some(body) = &module.functions[entry.function].body else {
        return Vec::new();
    };
    let mut accesses = Vec::new();
    for call in body.insts() {
        if let Some(op @ (DxOp::LoadInput | DxOp::StoreOutput | DxOp::ViewID)) =
            ops.op(module, body, call)
        {
            let elements = &mut entry.signatures[usize::from(op == DxOp::StoreOutput)];
            let scalars = if op == DxOp::ViewID {
                Some(1)
            } else {
                touch(module, body.call_args(call), elements)
            };
            accesses.push(Access {
                call,
                op,
                scalars: scalars.unwrap_or(0),
            });
        }
    }
    let [inputs, outputs] = [0, 1].map(|side| {
        let all = entry.signatures[side].iter().fold(0, |all, element| {
            all | column(element, element.columns.saturating_sub(1), None)
        });
        Scalars::BITS - all.leading_zeros()
    });

    let flow = Flow::new(module, body);
    let mut words = vec![inputs, outputs];
    for (source, count) in [(DxOp::ViewID, 1), (DxOp::LoadInput, inputs)] {
        let sources: Vec<&Access> = accesses
            .iter()
            .filter(|access| access.op == source)
            .collect();
        if source == DxOp::ViewID && sources.is_empty() {
            continue;
        }
        // Where the flow is not known, whatever is read feeds every output.
        let all = sources.iter().fold(0, |all, source| all | source.scalars);
        let reaching = flow.as_ref().and_then(|flow| flow.spread(&sources));
        let stores = accesses
            .iter()
            .filter(|access| access.op == DxOp::StoreOutput);
        let feeds: Vec<_> = stores
            .map(|store| {
                (
                    reaching
                        .as_ref()
                        .map_or(all, |sets| sets[store.call.index()]),
                    store.scalars,
                )
            })
            .collect();
        for input in 0..count {
            let fed = feeds
                .iter()
                .filter(|feed| feed.0 >> input & 1 != 0)
                .fold(0, |fed, feed| fed | feed.1);
            words.extend((0..outputs.div_ceil(32)).map(|word| (fed >> (32 * word)) as u32));
        }
    }
    if inputs + outputs == 0 {
        Vec::new()
    } else {
        words
    }
}

/// Opcodes the column that a call with these arguments reaches, and gives the scalars that it may
/// be.
fn touch(
    module: &Module,
    arguments: &[Value],
    elements: &mut [SignatureElement],
) -> Option<Scalars> {
    let &[_, id, row, index, _] = arguments else {
        return None;
    };
    let element = elements.get_mut(usize::try_from(module.as_int(id)?).ok()?)?;
    let (row, index) = (
        module.as_int(row),
        module.as_int(index).filter(|&index| index < 4)? as u32,
    );
    element.usage_mask |= 1 << index;
    element.dynamic_mask |= u32::from(row.is_none()) << index;
    Some(column(element, index, row))
}

/// One column of an element, in one row or in all. An element with no place has none.
fn column(element: &SignatureElement, index: u32, only_row: Option<u64>) -> Scalars {
    let (Ok(first), Ok(start @ 0..4)) = (
        u32::try_from(element.start_row),
        u32::try_from(element.start_column),
    ) else {
        return 0;
    };
    let rows = (first..SIGNATURE_ROWS)
        .zip(0..u64::from(element.rows))
        .filter(|(_, row)| only_row.is_none_or(|only| only == *row));
    rows.fold(0, |scalars: Scalars, (row, _)| {
        scalars | 1 << (4 * row + (start + index).min(3))
    })
}

/// What can change what. Its nodes are the instructions, then the blocks, then the constants (for
/// globals).
struct Flow {
    /// Pairs of a cause and an effect, in the order in which the effects first run.
    edges: Vec<(usize, usize)>,
    nodes: usize,
}

impl Flow {
    /// `None` if it cannot tell, or not in linear time.
    fn new(module: &Module, body: &Body) -> Option<Flow> {
        let (blocks, constants) = (body.inst_count(), body.inst_count() + body.block_count());
        let node = |value: Value| match value.kind() {
            ValueKind::Inst(inst) => Some(inst.index()),
            ValueKind::Block(block) => Some(blocks + block.index()),
            ValueKind::Const(_) if module.types.space(body.type_of(module, value)).is_some() => {
                Some(constants + Address::of(module, body, value).base.as_const()?.index())
            }
            _ => None,
        };
        let mut edges = Vec::new();
        let mut link = |cause: Value, effect: Value| edges.extend(node(cause).zip(node(effect)));

        let cfg = body.cfg();
        let post_dominators = Dominators::post(&cfg);
        let mut budget = 64 * body.block_count() + 4096;
        for &block in cfg.reverse_post_order() {
            for inst in body.block_insts(block) {
                let op = body[inst].op;
                if op
                    .callee()
                    .is_some_and(|callee| module.functions[callee].body.is_some())
                {
                    return None;
                }
                link(block.into(), inst.into());
                for &operand in body.operands(inst) {
                    match operand.as_block() {
                        // A phi's value depends on the way that its block was entered.
                        Some(source) if op == Op::Phi => {
                            link(body.terminator(source)?.into(), inst.into())
                        }
                        Some(_) => {}
                        None => link(operand, inst.into()),
                    }
                }
                // A variable holds whatever is stored anywhere in it.
                if let Some(pointer) = op.accessed_operand() {
                    let variable = Address::of(module, body, body.operand(inst, pointer)).base;
                    link(variable, inst.into());
                    if !matches!(op, Op::Load { .. }) {
                        link(inst.into(), variable);
                    }
                }
            }
            // A branch decides whether the blocks run that lie between it and where its ways meet
            // again.
            let (branch, meeting) = (body.terminator(block)?, post_dominators.parent(block));
            for &successor in cfg.successors(block) {
                let way = std::iter::successors(Some(successor), |&on| post_dominators.parent(on));
                for decided in way.take_while(|&on| Some(on) != meeting) {
                    budget = budget.checked_sub(1)?;
                    link(branch.into(), decided.into());
                }
            }
        }
        Some(Flow {
            edges,
            nodes: constants + module.constants.len(),
        })
    }

    /// For each node, the scalars of the sources that reach it. Each sweep carries them once more
    /// round the loops.
    fn spread(&self, sources: &[&Access]) -> Option<Vec<Scalars>> {
        let mut sets = vec![0; self.nodes];
        sources
            .iter()
            .for_each(|source| sets[source.call.index()] = source.scalars);
        for _ in 0..SWEEPS {
            let mut is_settled = true;
            for &(cause, effect) in &self.edges {
                is_settled &= sets[cause] & !sets[effect] == 0;
                sets[effect] |= sets[cause];
            }
            if is_settled {
                return Some(sets);
            }
        }
        None
    }
}
