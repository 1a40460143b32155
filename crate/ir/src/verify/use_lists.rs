//! Compares the use lists and the cached graph with the operands. Only a fault in `ir` or in a pass
//! can make them differ.

use super::*;

pub fn check(body: &Body) -> Result<()> {
    let is_local =
        |operand: &&Value| !matches!(operand.kind(), ValueKind::Const(_) | ValueKind::Metadata(_));
    let mut unlisted: usize = body
        .insts()
        .map(|inst| body.operands(inst).iter().filter(is_local).count())
        .sum();
    let args = body.args.keys().map(Value::from);
    for value in args
        .chain(body.blocks.keys().map(Value::from))
        .chain(body.insts.keys().map(Value::from))
    {
        for Use { user, index } in body.uses(value) {
            let is_placed = body
                .block_of(user)
                .is_some_and(|block| body.is_placed(block));
            at(
                body[user].span,
                require(
                    is_placed,
                    "an instruction that is in no block still has operands",
                ),
            )?;
            let is_real = body.operands(user).get(index) == Some(&value) && unlisted > 0;
            at(
                body[user].span,
                require(is_real, "a use list names an operand that is another value"),
            )?;
            unlisted -= 1;
        }
    }
    at(
        Span::NONE,
        require(
            body.cfg().is_like(&body.compute_cfg()),
            "the graph of blocks is out of date",
        ),
    )?;
    at(
        Span::NONE,
        require(
            unlisted == 0,
            "an operand is missing from its value's use list",
        ),
    )
}
