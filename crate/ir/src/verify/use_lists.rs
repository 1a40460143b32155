//! Compares the use lists and the cached graph with the operands. Only a fault in `ir` or in a pass
//! can make them differ.

use source::Result;

use super::check::{At, require};
use crate::body::Body;
use crate::uses::Use;
use crate::value::{Value, ValueKind};

pub fn check(body: &Body) -> Result<()> {
    let is_local =
        |operand: &&Value| !matches!(operand.kind(), ValueKind::Const(_) | ValueKind::Metadata(_));
    let operands = body.insts().flat_map(|inst| body.operands(inst));
    let mut unlisted = operands.filter(is_local).count();
    let args = body.args.keys().map(Value::from);
    let blocks = body.blocks.keys().map(Value::from);
    let insts = body.insts.keys().map(Value::from);
    for value in args.chain(blocks).chain(insts) {
        for Use { user, index } in body.uses(value) {
            let span = body[user].span;
            let is_placed = body
                .block_of(user)
                .is_some_and(|block| body.is_placed(block));
            require(
                is_placed,
                "an instruction that is in no block still has operands",
            )
            .at(span)?;
            let is_real = body.operands(user).get(index) == Some(&value) && unlisted > 0;
            require(is_real, "a use list names an operand that is another value").at(span)?;
            unlisted -= 1;
        }
    }
    require(
        body.cfg().has_edges_of(&body.compute_cfg()),
        "the graph of blocks is out of date",
    )?;
    require(
        unlisted == 0,
        "an operand is missing from its value's use list",
    )
}
