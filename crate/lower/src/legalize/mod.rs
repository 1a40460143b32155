//! `dxil-legalize`: rewrites the scalar instructions and control flow that DXIL does not have.
//!
//! It needs scalars, flat arrays and reducible control flow. It leaves no `freeze`, `fneg`,
//! `unreachable`, undefined operand, division by a constant 0, loop without an exit, exact `frem`,
//! or integer of a width that DXIL lacks. Calls keep their signatures and arguments. No pass after
//! it may fold constants, which could bring those back.
//!
//! ```text
//! %a = trunc i32 %x to i8         %b = add i32 %x, 1
//! %b = add i8 %a, 1          →    %c = and i32 %b, 255
//! %c = zext i8 %b to i32
//! ```

mod control;
mod low_bits;
mod remainder;
mod widths;

use super::Context;
use dxil::OpFunctions;
use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::target::has_native_16_bit;
use ir::*;
use opt::dce::erase_dead;
use opt::edges::LostEdges;
use opt::instcombine::fold_expressions;
use source::{Code, Diagnostic, Result};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    fold_expressions(module);
    let has_native_16_bit = has_native_16_bit(module);
    let is_odd = |ty| match module.types.int_bits(ty) {
        Some(16) => !has_native_16_bit,
        width => !matches!(width, None | Some(1 | 32 | 64)),
    };
    let odd_types: Vec<_> = module.types.ids().map(is_odd).collect();
    let (effects, operations) = (Effects::of(module), OpFunctions::of(module));
    let mut intrinsics = Intrinsics::of(module);
    module.edit_bodies(&mut |builder| {
        let mut lost = LostEdges::new(builder.body);
        control::avoid_unreachable(builder, &mut lost);
        let order = lost.erase_unreachable(builder.body);
        let found = legalize_instructions(builder, &order, &odd_types)?;
        if found.has_freeze {
            forget_poison(builder.body);
        }
        if found.needs_retyping {
            widths::retype(builder, &order, &odd_types)?;
            legalize_instructions(builder, &order, &odd_types)?;
            erase_dead(builder, &effects);
        }
        found
            .unreachables
            .iter()
            .for_each(|&inst| control::replace_unreachable(builder, &operations, inst));
        for (at, &inst) in found.exact_remainders.iter().enumerate().rev() {
            remainder::expand(builder.before(inst), inst);
            builder.check_growth()?;
        }
        control::give_loops_exits(builder, &mut intrinsics, &mut context.warnings);
        Ok(())
    })
}

#[derive(Default)]
struct Found {
    has_freeze: bool,
    /// An integer of an odd width, or the low part of a 64-bit one.
    needs_retyping: bool,
    exact_remainders: Vec<InstId>,
    unreachables: Vec<InstId>,
}

/// Does what one instruction needs on its own. In this order, each sees its operands as they will
/// stay.
fn legalize_instructions(
    builder: &mut Builder,
    order: &[BlockId],
    odd_types: &[bool],
) -> Result<Found> {
    let mut found = Found::default();
    let is_odd = |ty: TypeId| odd_types.get(ty.index()) == Some(&true);
    for &block in order {
        let mut cursor = builder.body.first_inst(block);
        while let Some(inst) = builder.body.step(&mut cursor) {
            let (op, ty) = (builder.body[inst].op, builder.body[inst].ty);
            found.needs_retyping |= is_odd(ty);
            if let Op::Call { .. } | Op::DebugRecord { .. } = op {
                continue;
            }
            for index in 0..builder.body.operands(inst).len() {
                let Some(constant) = builder.body.operand(inst, index).as_const() else {
                    continue;
                };
                found.needs_retyping |= is_odd(builder.module.constants[constant].ty);
                if !matches!(
                    builder.module.constants[constant].kind,
                    ConstKind::Int(_) | ConstKind::Float(_)
                ) {
                    define_operand(builder, inst, index, constant)?;
                }
            }
            match (op, builder.body.operands(inst)) {
                (Op::Freeze, &[value]) => {
                    found.has_freeze = true;
                    builder.body.replace(inst, value);
                }
                (Op::FNeg, &[value]) => {
                    let zero = builder.float(ty, -0.0);
                    builder.body.set_op(inst, Op::Binary(BinaryOp::FSub));
                    builder.body.set_operands(inst, &[zero, value]);
                }
                (Op::Binary(BinaryOp::FRem), _) if remainder::needs_loops(builder, inst) => {
                    found.exact_remainders.push(inst)
                }
                (Op::Binary(op), &[left, right]) if !op.is_float() => {
                    integer_operation(builder, inst, op, left, right)
                }
                (Op::ICmp(predicate), &[left, right])
                    if builder.type_of(left) == TypeId::I1
                        && !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) =>
                {
                    let wide = [left, right].map(|bit| {
                        builder
                            .before(inst)
                            .resize(bit, TypeId::I32, predicate.is_signed())
                    });
                    builder.body.set_operands(inst, &wide);
                }
                (Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr | CastOp::IntToPtr), _) => {
                    return Err(address_as_number(builder, inst).into());
                }
                (Op::Cast(_) | Op::ICmp(_) | Op::Switch, &[first, ..]) => {
                    let from = builder.type_of(first);
                    found.needs_retyping |=
                        is_odd(from) || from == TypeId::I64 && op == Op::Cast(CastOp::Trunc);
                    if op == Op::Switch && from == TypeId::I1 {
                        resize_operands(builder, inst, 0, false);
                    }
                }
                (Op::Gep { source }, _) => {
                    found.needs_retyping |= resize_operands(builder, inst, 1, true);
                    keep_in_bounds(builder, inst, source);
                }
                (Op::ExtractElement, _) => {
                    found.needs_retyping |= resize_operands(builder, inst, 1, false)
                }
                (Op::InsertElement, _) => {
                    found.needs_retyping |= resize_operands(builder, inst, 2, false)
                }
                (Op::Unreachable, _) => found.unreachables.push(inst),
                _ => {}
            }
        }
    }
    Ok(found)
}

/// Makes an undefined number zero. In a phi too, so that a frozen one is the same number at each
/// use.
fn define_operand(
    builder: &mut Builder,
    inst: InstId,
    index: usize,
    constant: ConstId,
) -> Result<()> {
    let (op, ty) = (builder.body[inst].op, builder.module.constants[constant].ty);
    let is_number = builder
        .module
        .types
        .scalar_bits(builder.module.types.scalar(ty))
        .is_some();
    // Lanes that are on their way to a call, where being undefined may be what is meant.
    let gathers_lanes = matches!(op, Op::InsertElement | Op::InsertValue | Op::ShuffleVector);
    match builder.module.constants[constant].kind {
        ConstKind::Expr { .. } if is_number => return Err(address_as_number(builder, inst).into()),
        ConstKind::Undef | ConstKind::Poison if is_number && !gathers_lanes => {
            builder
                .body
                .set_operand(inst, index, builder.module.const_zero(ty));
        }
        ConstKind::Poison if !is_number => {
            builder
                .body
                .set_operand(inst, index, builder.module.const_undef(ty))
        }
        _ => {}
    }
    Ok(())
}

fn address_as_number(builder: &Builder, inst: InstId) -> Diagnostic {
    Diagnostic::error(
        Code::Unsupported,
        "DXIL cannot turn an address into a number, or a number into an address",
    )
    .at(builder.body[inst].span)
    .help("index an array with `getelementptr`")
}

fn integer_operation(builder: &mut Builder, inst: InstId, op: BinaryOp, left: Value, right: Value) {
    use BinaryOp::*;
    let ty = builder.body[inst].ty;
    let result = match (op, builder.module.types.scalar(ty)) {
        // What Direct3D gives at run time.
        (UDiv | SDiv | URem | SRem, _) if builder.module.is_zero(right) => {
            builder.int(ty, u64::MAX)
        }
        (Add | Sub, TypeId::I1) => builder.before(inst).binary(Xor, left, right),
        (Mul, TypeId::I1) => builder.before(inst).binary(And, left, right),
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
        if builder
            .module
            .types
            .int_bits(builder.type_of(operand))
            .is_some_and(|bits| bits != 32)
        {
            let resized = builder.before(inst).resize(operand, TypeId::I32, is_signed);
            builder.body.set_operand(inst, index, resized);
        }
    }
    builder.body.inst_count() > count
}

/// A constant index outside a variable is on a path that is never taken, but the validator refuses
/// it.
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

/// With `freeze` gone, nothing would stop the poison that these flags make, in a driver that is
/// built on LLVM.
fn forget_poison(body: &mut Body) {
    for inst in body.inst_list_of(Opcodes::INT_BINARY) {
        body.set_flags(
            inst,
            body[inst]
                .flags
                .difference(Flags::NUW | Flags::NSW | Flags::EXACT),
        );
    }
}
