//! Where values are used, and where a phi's values come from.

use ir::{BlockId, Body, InstId, Op, Use, Values};

/// The block that a value must be available in. A phi uses its value at the end of the block that
/// the value comes from.
pub(super) fn block_of_use(body: &Body, found: Use) -> Option<BlockId> {
    match body[found.user].op {
        Op::Phi => body.operand(found.user, found.index + 1).as_block(),
        _ => body.block_of(found.user),
    }
}

/// The uses of `inst` outside a region, such as a loop. They come in no particular order.
pub fn uses_outside(body: &Body, inst: InstId, is_inside: impl Fn(BlockId) -> bool) -> Vec<Use> {
    body.uses(inst)
        .filter(|&found| block_of_use(body, found).is_some_and(|block| !is_inside(block)))
        .collect()
}

/// A phi's operands for the edges from the blocks that `is_picked` picks, and for the others.
pub fn partition_incoming(
    body: &Body,
    phi: InstId,
    is_picked: impl Fn(BlockId) -> bool,
) -> (Values, Values) {
    let mut picked = Values::new();
    let mut others = Values::new();
    for (value, source) in body.incoming(phi) {
        if is_picked(source) {
            picked.extend([value, source.into()]);
        } else {
            others.extend([value, source.into()]);
        }
    }
    (picked, others)
}
