//! Finds the functions to expand, and refuses recursion.

use ir::{Body, EntitySet, FuncId, InstId, Module, SecondaryMap};
use source::{Code, Diagnostic, Result};

use crate::globaldce::is_called_from_outside;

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

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Unvisited,
    OnStack,
    Finished,
}

/// A function on the stack of the depth-first search.
struct Frame<'a> {
    function: FuncId,
    body: &'a Body,
    unvisited_calls: Vec<Call>,
}

impl Frame<'_> {
    fn new(module: &Module, function: FuncId) -> Option<Frame<'_>> {
        let body = module.functions[function].body.as_ref()?;
        Some(Frame {
            function,
            body,
            unvisited_calls: calls_of_bodies(module, body),
        })
    }
}

/// The functions to expand, callees first.
pub(super) fn roots_in_post_order(module: &Module) -> Result<Vec<FuncId>> {
    let roots = roots(module);
    let mut states = SecondaryMap::<FuncId, State>::new();
    let mut order = Vec::new();
    for start in module.functions.keys() {
        if !roots.contains(start) || states[start] != State::Unvisited {
            continue;
        }
        let mut stack = Vec::from_iter(Frame::new(module, start));
        while let Some(frame) = stack.last_mut() {
            let function = frame.function;
            states[function] = State::OnStack;
            let Some(call) = frame.unvisited_calls.pop() else {
                states[function] = State::Finished;
                if roots.contains(function) {
                    order.push(function);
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
                State::Finished => {}
            }
        }
    }
    Ok(order)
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

fn recursion(module: &Module, caller: FuncId, callee: FuncId) -> Diagnostic {
    let name = module.function_name(callee);
    let through = if caller == callee {
        String::new()
    } else {
        format!(" through `{}`", module.function_name(caller))
    };
    let message = format!("`{name}` calls itself{through}, and DXIL has no recursion");
    Diagnostic::error(Code::Recursion, message).help("write it as a loop")
}
