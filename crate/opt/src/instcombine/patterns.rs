//! What the rules share to match and to change instructions.

use ir::{BinaryOp, Body, Builder, InstId, Op, TypeId, Value};

/// Whether the only constant stands on the left, where the rules do not look for one.
pub(super) fn has_constant_on_left(left: Value, right: Value) -> bool {
    left.as_const().is_some() && right.as_const().is_none()
}

/// The operands of `value`, if it is the result of `op`.
pub(super) fn binary_operands(body: &Body, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
    match body.definition(value)? {
        (Op::Binary(found), &[left, right]) if found == op => Some((left, right)),
        _ => None,
    }
}

/// The width of an integer type that the rules can compute with.
pub(super) fn int_width(builder: &Builder, ty: TypeId) -> Option<u32> {
    builder
        .module
        .types
        .int_bits(ty)
        .filter(|&bits| bits <= u64::BITS)
}

/// Changes `inst` in place, and gives it as a rule's result. It keeps its flags.
pub(super) fn rewrite(
    builder: &mut Builder,
    inst: InstId,
    op: Op,
    operands: &[Value],
) -> Option<Value> {
    builder.body.set_op(inst, op);
    builder.body.set_operands(inst, operands);
    Some(inst.into())
}

/// The operands of `value`, if it is the result of `op` and has one use. A rule that replaces that
/// use then makes it dead.
pub(super) fn sole_operands(body: &Body, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
    body.only_use(value.as_inst()?)?;
    binary_operands(body, value, op)
}

/// The operand that two pairs share, and the other one of each.
pub(super) fn common_operand(
    (a, b): (Value, Value),
    (c, d): (Value, Value),
) -> Option<(Value, Value, Value)> {
    let pairings = [(a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)];
    let mut matches = pairings
        .into_iter()
        .filter(|&(first, _, second, _)| first == second);
    matches
        .next()
        .map(|(common, left, _, right)| (common, left, right))
}
