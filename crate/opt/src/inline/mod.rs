//! `inline`: copies every defined function into its callers, as drivers expect of DXIL.
//!
//! It leaves entry points and exported functions calling only declarations; `globaldce` then
//! removes the rest. Only those functions are expanded, from the top down, so the work is that of
//! the result. Recursion is an error.
//!
//! ```text
//! define internal i32 @twice(i32 %x) {
//!   %y = add i32 %x, %x
//!   ret i32 %y                           →    %y = add i32 %n, %n
//! }
//! %r = call i32 @twice(i32 %n)
//! ```

mod copy;

use super::globaldce::is_called_from_outside;
use dxil::analysis::intrinsics::Intrinsics;
use ir::*;
use source::limits;
use source::{Code, Diagnostic, Result};

pub fn run(module: &mut Module) -> Result<()> {
    if module
        .bodies()
        .all(|(_, body)| calls_of_bodies(module, body).is_empty())
    {
        return Ok(());
    }
    let mut is_root: Vec<_> = module
        .functions
        .keys()
        .map(|id| is_called_from_outside(module, id))
        .collect();
    // A function whose address is taken, as a constructor's is, is called in some other way.
    for constant in module.constants.keys() {
        let members = module
            .const_operands(constant)
            .iter()
            .filter_map(|&member| module.as_function(member));
        members.for_each(|function| {
            is_root[function.index()] = module.functions[function].body.is_some()
        });
    }
    let mut intrinsics = Intrinsics::of(module);
    for root in callers_to_expand(module, &is_root)? {
        module.edit_body(root, &mut |builder| {
            // The last call goes first, so that no instruction is moved by more than one split of
            // its block.
            let mut calls = calls_of_bodies(builder.module, builder.body);
            let mut results = Vec::new();
            while let Some((call, callee)) = calls.pop() {
                let source = builder.module.functions[callee]
                    .body
                    .take()
                    .unwrap_or_default();
                let result =
                    copy::replace_call(builder, &mut intrinsics, call, &source, &mut calls);
                results.extend(result.map(|result| (call, result)));
                builder.module.functions[callee].body = Some(source);
            }
            forward_results(builder, &results);
            Ok(())
        })?;
    }
    Ok(())
}

/// Gives the uses of each call to its result. A result may itself be a call, and uses move once for
/// a whole chain.
fn forward_results(builder: &mut Builder, results: &[(InstId, Value)]) {
    let mut result_of = vec![None; builder.body.inst_count()];
    results
        .iter()
        .for_each(|&(call, result)| result_of[call.index()] = Some(result));
    let mut chain = Vec::new();
    for &(call, _) in results {
        let mut end = Value::from(call);
        while let Some(next) = end
            .as_inst()
            .and_then(|link| result_of[link.index()].take())
        {
            chain.extend(end.as_inst());
            end = next;
        }
        // In unreachable code a call can be its own result.
        if end
            .as_inst()
            .is_some_and(|inst| builder.body.block_of(inst).is_none())
        {
            end = builder.poison(builder.type_of(end));
        }
        for link in chain.drain(..) {
            builder.replace(link, end);
            result_of[link.index()] = Some(end);
        }
    }
}

/// A call, and the defined function that it calls.
type Call = (InstId, FuncId);

fn call_of_body(module: &Module, body: &Body, inst: InstId) -> Option<Call> {
    Some((
        inst,
        body[inst]
            .op
            .callee()
            .filter(|&callee| module.functions[callee].body.is_some())?,
    ))
}

fn calls_of_bodies(module: &Module, body: &Body) -> Vec<Call> {
    body.all_calls()
        .filter(|&(_, callee)| module.functions[callee].body.is_some())
        .collect()
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Underway,
    /// The instructions and operands of the function once it is expanded.
    Size(usize),
}

/// The roots that call anything, callees first. It refuses recursion and too large a result before
/// any work is done.
fn callers_to_expand(module: &Module, is_root: &[bool]) -> Result<Vec<FuncId>> {
    let mut visits = vec![Visit::NotYet; module.functions.len()];
    let (mut order, mut written, mut copied) = (Vec::new(), 0_usize, 0_usize);
    // Each function under way, with the calls that are still to be counted and the size of those
    // that are.
    let mut stack: Vec<(FuncId, &Body, Vec<Call>, usize)> = Vec::new();
    let enter = |function: FuncId| {
        let body = module.functions[function].body.as_ref()?;
        Some((function, body, calls_of_bodies(module, body), 0))
    };
    for root in module.functions.keys().filter(|id| is_root[id.index()]) {
        stack.extend(
            matches!(visits[root.index()], Visit::NotYet)
                .then(|| enter(root))
                .flatten(),
        );
        while let Some((function, body, calls, callees)) = stack.last_mut() {
            visits[function.index()] = Visit::Underway;
            let Some(&(call, callee)) = calls.last() else {
                let own: usize = body.insts().map(|inst| 1 + body.operands(inst).len()).sum();
                visits[function.index()] = Visit::Size(callees.saturating_add(own));
                written += own;
                if is_root[function.index()] && *callees > 0 {
                    copied = copied.saturating_add(*callees);
                    order.push(*function);
                }
                if copied > written + limits::INLINING_GROWTH {
                    return Err(too_large(module, *function).into());
                }
                stack.pop();
                continue;
            };
            match visits[callee.index()] {
                Visit::NotYet => stack.extend(enter(callee)),
                Visit::Underway => {
                    return Err(recursion(module, *function, callee)
                        .at(body[call].span)
                        .into());
                }
                Visit::Size(size) => {
                    *callees = callees.saturating_add(size);
                    calls.pop();
                }
            }
        }
    }
    Ok(order)
}

fn recursion(module: &Module, caller: FuncId, callee: FuncId) -> Diagnostic {
    let through = if caller == callee {
        String::new()
    } else {
        format!(" through @{}", module.function_name(caller))
    };
    let message = format!(
        "@{} calls itself{through}, and DXIL has no recursion",
        module.function_name(callee)
    );
    Diagnostic::error(Code::Recursion, message).help("write it as a loop")
}

fn too_large(module: &Module, root: FuncId) -> Diagnostic {
    let (name, most) = (module.function_name(root), limits::INLINING_GROWTH);
    Diagnostic::error(
        Code::Limit,
        format!("inlining into @{name} adds more than {most} instructions and operands"),
    )
    .at(module.functions[root].header.span)
    .help("call a large function from one place, in a loop")
}
