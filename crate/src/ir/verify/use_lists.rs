//! Compares the use lists, the marks and what a body keeps with the operands. Only a fault in `ir` or in a pass can make them differ.

use super::*;

pub fn check(body: &Body) -> Result<()> {
    let is_local = |operand: &&Value| !matches!(operand.kind(), ValueKind::Const(_) | ValueKind::Metadata(_));
    let mut unlisted: usize = body.insts().map(|inst| body.operands(inst).iter().filter(is_local).count()).sum();
    let args = body.args.ids().map(Value::from);
    for value in args.chain(body.blocks.ids().map(Value::from)).chain(body.seats.ids().map(Value::from)) {
        for Use { user, index } in body.uses(value) {
            let is_placed = body.block_of(user).is_some_and(|block| body.is_placed(block));
            at(body.span(user), require(is_placed, "an instruction that is in no block still has operands"))?;
            let is_real = body.operands(user).get(index) == Some(&value) && unlisted > 0;
            at(body.span(user), require(is_real, "a use list names an operand that is another value"))?;
            unlisted -= 1;
        }
    }
    for inst in body.insts() {
        let has_constant = body.operands(inst).iter().any(|operand| operand.as_const().is_some());
        let is_marked = !has_constant || body.is(inst, Marks::CONSTANT) && body.may_have(Marks::CONSTANT);
        at(body.span(inst), require(is_marked, "a constant operand is not marked"))?;
    }
    let calls = body.all_calls().map(|(call, _)| call);
    at(Span::NONE, require(calls.eq(body.marked(Marks::CALL)), "the list of calls is out of date"))?;
    at(Span::NONE, require(body.cfg().is_like(&cfg::Cfg::new(body)), "the graph of blocks is out of date"))?;
    at(Span::NONE, require(unlisted == 0, "an operand is missing from its value's use list"))
}
