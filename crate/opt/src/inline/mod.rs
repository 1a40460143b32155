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

mod call_graph;
mod copy;

use dxil::analysis::intrinsics::Intrinsics;
use ir::{Builder, InstId, Module, SecondaryMap, Value};
use source::Result;

use self::call_graph::{calls_of_bodies, plan_expansions};

pub fn run(module: &mut Module) -> Result<()> {
    let expansions = plan_expansions(module)?;
    // A call tree can grow exponentially, so the budget is asked before anything is copied.
    let mut growth = 0_usize;
    for expansion in &expansions {
        growth = growth.saturating_add(expansion.growth);
        module.edit_body(expansion.root, &mut |builder| {
            builder.check_growth_by(growth)
        })?;
    }
    let mut intrinsics = Intrinsics::of(module);
    for expansion in &expansions {
        module.edit_body(expansion.root, &mut |builder| {
            expand(builder, &mut intrinsics)
        })?;
    }
    Ok(())
}

/// Inlines every call of one function, and those that this brings in.
fn expand(builder: &mut Builder, intrinsics: &mut Intrinsics) -> Result<()> {
    let mut worklist = calls_of_bodies(builder.module, builder.body);
    let mut results = Vec::new();
    // The last call goes first, so that no instruction is moved by more than one split of its
    // block.
    while let Some(call) = worklist.pop() {
        let Some(callee) = builder.module.functions[call.callee].body.take() else {
            continue;
        };
        if let Some(result) = copy::inline_call(builder, intrinsics, call, &callee, &mut worklist) {
            results.push((call.inst, result));
        }
        builder.module.functions[call.callee].body = Some(callee);
        builder.check_growth()?;
    }
    forward_results(builder, &results);
    Ok(())
}

/// Gives the uses of each call to its result. A result may itself be a call, and uses move once for
/// a whole chain.
fn forward_results(builder: &mut Builder, results: &[(InstId, Value)]) {
    let mut result_of = SecondaryMap::<InstId, Option<Value>>::new();
    for &(call, result) in results {
        result_of[call] = Some(result);
    }
    let mut chain = Vec::new();
    for &(call, _) in results {
        let mut end = Value::from(call);
        while let Some(link) = end.as_inst()
            && let Some(next) = result_of[link].take()
        {
            chain.push(link);
            end = next;
        }
        // In unreachable code a call can be its own result.
        if let Some(inst) = end.as_inst()
            && builder.body.block_of(inst).is_none()
        {
            end = builder.poison(builder.type_of(end));
        }
        for link in chain.drain(..) {
            builder.replace(link, end);
            result_of[link] = Some(end);
        }
    }
}
