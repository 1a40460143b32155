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
mod records;

use dxil::analysis::intrinsics::Intrinsics;
use ir::{Builder, InstId, Module, SecondaryMap, Value};
use source::Result;

use self::call_graph::{calls_of_bodies, roots_in_post_order};

/// This many operands take about the memory of an instruction, so a huge switch or phi counts for
/// more than one against the budget.
const OPERANDS_PER_INSTRUCTION: usize = 4;

pub fn run(module: &mut Module) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let mut surcharge = 0;
    for root in roots_in_post_order(module)? {
        module.edit_body(root, &mut |builder| {
            expand(builder, &mut intrinsics, &mut surcharge)
        })?;
    }
    Ok(())
}

/// Inlines every call of one function, and those that this brings in. `surcharge` sums what long
/// lists of operands count for against the budget.
fn expand(builder: &mut Builder, intrinsics: &mut Intrinsics, surcharge: &mut usize) -> Result<()> {
    let root_span = builder.span;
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
        for inst in callee.insts() {
            *surcharge += callee.operands(inst).len() / OPERANDS_PER_INSTRUCTION;
        }
        builder.module.functions[call.callee].body = Some(callee);
        // No one call is to blame for the size of a whole tree of them.
        builder.span = root_span;
        builder.check_growth_by(*surcharge)?;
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
