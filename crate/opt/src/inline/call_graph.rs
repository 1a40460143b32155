//! Finds the functions to expand and how much they will grow, and refuses recursion.

use ir::{Body, EntitySet, FuncId, InstId, Module, SecondaryMap};
use source::{Code, Diagnostic, Result};

use crate::globaldce::is_called_from_outside;

/// This many operands take about the memory of an instruction, so a huge switch or phi counts for
/// more than one against the budget.
const OPERANDS_PER_INSTRUCTION: usize = 4;

/// A call of a function that has a body.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub inst: InstId,
    pub callee: FuncId,
}

pub(super) fn calls_of_bodies(module: &Module, body: &Body) -> Vec<Call> {
    body.all_calls()
        .filter(|&(_, callee)| module.functions[callee].body.is_some())
        .map(|(inst, callee)| Call { inst, callee })
        .collect()
}

/// A function that stays, and the instructions that inlining adds to it.
pub(super) struct Expansion {
    pub root: FuncId,
    pub growth: usize,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Unvisited,
    OnStack,
    Measured {
        expanded_size: usize,
    },
}

/// A function on the stack of the depth-first search.
struct Frame<'a> {
    function: FuncId,
    body: &'a Body,
    uncounted_calls: Vec<Call>,
    /// The size of the calls that are counted, once they are expanded.
    growth: usize,
}

impl Frame<'_> {
    fn new(module: &Module, function: FuncId) -> Option<Frame<'_>> {
        let body = module.functions[function].body.as_ref()?;
        Some(Frame {
            function,
            body,
            uncounted_calls: calls_of_bodies(module, body),
            growth: 0,
        })
    }
}

/// The roots that call anything, callees first.
pub(super) fn plan_expansions(module: &Module) -> Result<Vec<Expansion>> {
    let roots = roots(module);
    let mut states = SecondaryMap::<FuncId, State>::new();
    let mut expansions = Vec::new();
    for start in module.functions.keys() {
        if !roots.contains(start) || !matches!(states[start], State::Unvisited) {
            continue;
        }
        let mut stack = Vec::from_iter(Frame::new(module, start));
        while let Some(frame) = stack.last_mut() {
            let function = frame.function;
            states[function] = State::OnStack;
            let Some(&call) = frame.uncounted_calls.last() else {
                let growth = frame.growth;
                let expanded_size = growth.saturating_add(size(frame.body));
                states[function] = State::Measured { expanded_size };
                if roots.contains(function) && growth > 0 {
                    expansions.push(Expansion {
                        root: function,
                        growth,
                    });
                }
                stack.pop();
                continue;
            };
            match states[call.callee] {
                State::Unvisited => stack.extend(Frame::new(module, call.callee)),
                State::OnStack => {
                    let error = recursion(module, function, call.callee);
                    return Err(error.at(frame.body[call.inst].span).into());
                }
                State::Measured { expanded_size } => {
                    frame.growth = frame.growth.saturating_add(expanded_size);
                    frame.uncounted_calls.pop();
                }
            }
        }
    }
    Ok(expansions)
}

/// The functions that are still needed when all their calls are inlined.
fn roots(module: &Module) -> EntitySet<FuncId> {
    let mut roots = EntitySet::new();
    let functions = module.functions.keys();
    roots.extend(functions.filter(|&function| is_called_from_outside(module, function)));
    // A function whose address is taken, as a constructor's is, is called in some other way.
    for constant in module.constants.keys() {
        let members = module.const_operands(constant).iter();
        roots.extend(members.filter_map(|&member| module.as_function(member)));
    }
    roots
}

fn size(body: &Body) -> usize {
    body.insts()
        .map(|inst| 1 + body.operands(inst).len() / OPERANDS_PER_INSTRUCTION)
        .sum()
}

fn recursion(module: &Module, caller: FuncId, callee: FuncId) -> Diagnostic {
    let name = module.function_name(callee);
    let through = if caller == callee {
        String::new()
    } else {
        format!(" through @{}", module.function_name(caller))
    };
    let message = format!("@{name} calls itself{through}, and DXIL has no recursion");
    Diagnostic::error(Code::Recursion, message).help("write it as a loop")
}
