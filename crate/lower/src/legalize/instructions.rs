//! The rewrites that one instruction needs on its own.

use ir::BinaryOp::{AShr, Add, And, LShr, Mul, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
use ir::{
    BinaryOp, BlockId, Builder, CastOp, ConstId, ConstKind, Inst, InstId, IntPredicate, Op, Type,
    TypeId, Value,
};
use source::{Code, Diagnostic, Result};

use super::remainder;
use super::widths::LegalWidths;

/// What is left to do, since it reaches beyond one instruction.
#[derive(Default)]
pub struct Remaining {
    pub had_freeze: bool,
    /// Whether there is an integer of an illegal width, or the low part of a 64-bit one.
    pub needs_retyping: bool,
    pub exact_remainders: Vec<InstId>,
    pub unreachables: Vec<InstId>,
}

/// Rewrites the instructions of the blocks in `order`. That is their reverse post-order, so that
/// each sees its operands as they will stay.
pub fn legalize_instructions(
    builder: &mut Builder,
    order: &[BlockId],
    legal: LegalWidths,
) -> Result<Remaining> {
    let mut remaining = Remaining::default();
    for &block in order {
        let mut cursor = builder.body.first_inst(block);
        while let Some(inst) = builder.body.step(&mut cursor) {
            let Inst { op, ty, .. } = builder.body[inst];
            remaining.needs_retyping |= legal.illegal_width(builder, ty).is_some();
            if let Op::Call { .. } | Op::DebugRecord { .. } = op {
                continue;
            }
            for index in 0..builder.body.operands(inst).len() {
                if let Some(constant) = builder.body.operand(inst, index).as_const() {
                    let ty = builder.type_of(constant);
                    remaining.needs_retyping |= legal.illegal_width(builder, ty).is_some();
                    define_operand(builder, inst, index, constant)?;
                }
            }
            legalize(builder.before(inst), inst, legal, &mut remaining)?;
        }
    }
    Ok(remaining)
}

fn legalize(
    builder: &mut Builder,
    inst: InstId,
    legal: LegalWidths,
    remaining: &mut Remaining,
) -> Result<()> {
    let Inst { op, ty, .. } = builder.body[inst];
    match (op, builder.body.operands(inst)) {
        (Op::Freeze, &[value]) => {
            remaining.had_freeze = true;
            builder.body.replace(inst, value);
        }
        (Op::FNeg, &[value]) => {
            let zero = builder.float(ty, -0.0);
            builder.body.set_op(inst, Op::Binary(BinaryOp::FSub));
            builder.body.set_operands(inst, &[zero, value]);
        }
        (Op::Binary(BinaryOp::FRem), _) if remainder::needs_loops(builder, inst) => {
            remaining.exact_remainders.push(inst)
        }
        (Op::Binary(op), &[left, right]) if !op.is_float() => {
            integer_operation(builder, inst, op, left, right)
        }
        (Op::ICmp(predicate), &[left, _])
            if builder.type_of(left) == TypeId::I1
                && !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) =>
        {
            resize_operands(builder, inst, 0, predicate.is_signed());
        }
        (Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr | CastOp::IntToPtr), _) => {
            return Err(address_as_number(builder, inst).into());
        }
        (Op::Switch, &[value, ..]) if builder.type_of(value) == TypeId::I1 => {
            resize_operands(builder, inst, 0, false);
        }
        (Op::Cast(_) | Op::ICmp(_) | Op::Switch, &[first, ..]) => {
            let from = builder.type_of(first);
            let takes_low_part = from == TypeId::I64 && op == Op::Cast(CastOp::Trunc);
            remaining.needs_retyping |=
                takes_low_part || legal.illegal_width(builder, from).is_some();
        }
        (Op::Gep { source }, _) => {
            remaining.needs_retyping |= resize_operands(builder, inst, 1, true);
            keep_in_bounds(builder, inst, source);
        }
        (Op::ExtractElement, _) => {
            remaining.needs_retyping |= resize_operands(builder, inst, 1, false)
        }
        (Op::InsertElement, _) => {
            remaining.needs_retyping |= resize_operands(builder, inst, 2, false)
        }
        (Op::Unreachable, _) => remaining.unreachables.push(inst),
        _ => {}
    }
    Ok(())
}

/// Makes an undefined number zero. It does so in a phi too, so that a frozen one is the same number
/// at each use.
fn define_operand(
    builder: &mut Builder,
    inst: InstId,
    index: usize,
    constant: ConstId,
) -> Result<()> {
    let module = &mut *builder.module;
    let ty = module.constants[constant].ty;
    let is_number = module.types.scalar_bits(module.types.scalar(ty)).is_some();
    // Such lanes are on their way to a call, where being undefined may be what is meant.
    let gathers_lanes = matches!(
        builder.body[inst].op,
        Op::InsertElement | Op::InsertValue | Op::ShuffleVector
    );
    let replacement = match module.constants[constant].kind {
        ConstKind::Expr { .. } if is_number => return Err(address_as_number(builder, inst).into()),
        ConstKind::Undef | ConstKind::Poison if is_number && !gathers_lanes => {
            module.const_zero(ty)
        }
        ConstKind::Poison if !is_number => module.const_undef(ty),
        _ => return Ok(()),
    };
    builder.body.set_operand(inst, index, replacement);
    Ok(())
}

fn address_as_number(builder: &Builder, inst: InstId) -> Diagnostic {
    let message = "DXIL cannot turn an address into a number, or a number into an address";
    Diagnostic::error(Code::Unsupported, message)
        .at(builder.body[inst].span)
        .help("index an array with `getelementptr`")
}

/// Replaces a division by a constant 0, and arithmetic on `i1`.
fn integer_operation(builder: &mut Builder, inst: InstId, op: BinaryOp, left: Value, right: Value) {
    let ty = builder.body[inst].ty;
    let result = match (op, builder.module.types.scalar(ty)) {
        // All ones is what Direct3D gives at run time.
        (UDiv | SDiv | URem | SRem, _) if builder.module.is_zero(right) => {
            builder.int(ty, u64::MAX)
        }
        (Add | Sub, TypeId::I1) => builder.binary(Xor, left, right),
        (Mul, TypeId::I1) => builder.binary(And, left, right),
        // One bit can only be divided by 1 and shifted by 0.
        (UDiv | SDiv | Shl | LShr | AShr, TypeId::I1) => left,
        (URem | SRem, TypeId::I1) => builder.zero(ty),
        _ => return,
    };
    builder.replace(inst, result);
}

/// Makes the integer operands from `first` on `i32`, and tells whether that took an instruction.
fn resize_operands(builder: &mut Builder, inst: InstId, first: usize, is_signed: bool) -> bool {
    let count = builder.body.inst_count();
    for index in first..builder.body.operands(inst).len() {
        let operand = builder.body.operand(inst, index);
        let ty = builder.type_of(operand);
        if ty != TypeId::I32 && builder.module.types.int_bits(ty).is_some() {
            let resized = builder.resize(operand, TypeId::I32, is_signed);
            builder.body.set_operand(inst, index, resized);
        }
    }
    builder.body.inst_count() > count
}

/// Makes a constant index outside its variable 0. It is on a path that is never taken, but the
/// validator refuses it.
fn keep_in_bounds(builder: &mut Builder, gep: InstId, source: TypeId) {
    let Builder { module, body, .. } = builder;
    if let (&Type::Array { length, .. }, &[base, zero, index]) =
        (&module.types[source], body.operands(gep))
        && module.is_zero(zero)
        && module.as_int(index).is_some_and(|index| index >= length)
    {
        let variable = match (body.definition(base), module.as_global(base)) {
            (Some((Op::Alloca { allocated, .. }, [])), _) => Some(allocated),
            (_, global) => global.map(|global| module.globals[global].ty),
        };
        if variable == Some(source) {
            body.set_operand(gep, 2, zero);
        }
    }
}
