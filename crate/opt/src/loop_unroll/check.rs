//! `dxil-check-unrolling`: deals with each `[unroll]` whose loop is still there.
//!
//! DXC refuses a loop that just counts from or to an unknown number, and so does this pass. DXC
//! accepts many of the others, in which it finds a bound or leaves the loop. Those stay loops here.
//!
//! ```text
//! [unroll] for (i = 0; i < id; i++)               an error
//! [unroll] for (i = 0; i < id && sum < 4; i++)    stays
//! ```

use dxil::analysis::effects::Effects;
use ir::{BlockId, Builder, Module, Op, Opcodes, Value};
use source::{Code, Diagnostic, Result};

use super::hints::{self, Hint};
use crate::loops::{Loop, headers};
use crate::value_table::UNCHANGING;

pub fn check(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        let cfg = builder.body.cfg();
        let headers: Vec<BlockId> = headers(&cfg).collect();
        for &header in &headers {
            if let Some((Hint::Required(_), branch)) = hints::of_loop(builder, &cfg, header)
                && only_counts(builder, &effects, &headers, &Loop::of(&cfg, header))
            {
                let message = "cannot unroll this loop: its bound is not known at compile time";
                let help = "give the most iterations as `[unroll(n)]`, or remove `[unroll]`";
                let error = Diagnostic::error(Code::Attribute, message).help(help);
                return Err(error.at(builder.body[branch].span).into());
            }
        }
        hints::remove_required(builder);
        Ok(())
    })
}

/// Whether the loop's one way out compares a counter with a bound, and both that and the counter's
/// start are constants, are read once and for all, or are another loop's counter.
fn only_counts(builder: &Builder, effects: &Effects, headers: &[BlockId], counted: &Loop) -> bool {
    let body = &*builder.body;
    let is_given = |value: Value| {
        let source = match body.definition(value) {
            Some((Op::ExtractValue, &[row, _])) => row,
            _ => value,
        };
        let Some(inst) = source.as_inst() else {
            return true;
        };
        let outside = body
            .block_of(inst)
            .filter(|&block| !counted.contains(block));
        if body.is(inst, Opcodes::PHI) {
            return outside.is_some_and(|block| headers.contains(&block));
        }
        let reads = effects.of_inst(builder.module, body, inst).reads;
        body.is(inst, Opcodes::CALL | Opcodes::LOAD)
            && (outside.is_some() || UNCHANGING.contains(reads))
    };
    let is_counter = |value: Value| {
        body.phis(counted.header).any(|phi| {
            let mut starts = body
                .incoming(phi)
                .filter(|&(_, from)| !counted.contains(from));
            value == phi.into() && starts.all(|(start, _)| is_given(start))
        })
    };
    let mut tests = counted
        .blocks
        .iter()
        .filter(|&&block| counted.is_left_from(body, block));
    let (Some(&test), None) = (tests.next(), tests.next()) else {
        return false;
    };
    let condition = body
        .terminator(test)
        .and_then(|branch| body.operands(branch).first());
    match condition.and_then(|&condition| body.definition(condition)) {
        Some((Op::ICmp(_), &[left, right])) => is_counter(left) && is_given(right),
        _ => false,
    }
}
