//! `dxil-common-forms`: rewrites what the validator takes but drivers are not tested on, since DXC
//! does not write it.
//!
//! It needs legal scalars, and leaves them so. Its list comes from comparing our output with DXC's.
//!
//! ```text
//! %bit = fptoui float %x to i1     =>   %word = fptoui float %x to i32
//!                                       %bit = icmp ne i32 %word, 0
//! ```

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::LowPrecision;
use ir::{
    Atomic, BinaryOp, Body, Builder, CastOp, Flags, FloatPredicate, InstId, IntPredicate, Module,
    Op, Ordering, TypeId, Value,
};
use opt::funnel::{Sources, funnel, sources};
use source::Result;

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let is_wide_product = |intrinsic| matches!(intrinsic, Intrinsic::IMul | Intrinsic::UMul);
    module.edit_bodies(&mut |builder| {
        for (call, intrinsic) in intrinsics.calls(builder.body, &is_wide_product) {
            expand_wide_product(builder, call, intrinsic == Intrinsic::IMul);
        }
        for inst in builder.body.inst_list() {
            rewrite(builder.before(inst), &mut intrinsics, inst);
        }
        add_case_blocks(builder);
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_wide_product);
    Ok(())
}

fn rewrite(builder: &mut Builder, intrinsics: &mut Intrinsics, inst: InstId) {
    match (builder.body[inst].op, builder.body.operands(inst)) {
        (Op::Cast(op), &[value]) => {
            if let Some(result) = cast(builder, intrinsics, op, value, builder.type_of(inst)) {
                builder.replace(inst, result);
            }
        }
        (Op::FCmp(predicate), &[left, right]) => {
            if let Some(result) = float_comparison(builder, predicate, left, right) {
                builder.replace(inst, result);
            }
        }
        (Op::ICmp(IntPredicate::Eq), &[left, right]) if builder.type_of(left) == TypeId::I1 => {
            let differ = builder.binary(BinaryOp::Xor, left, right);
            let agree = builder.binary_int(BinaryOp::Xor, differ, 1);
            builder.replace(inst, agree);
        }
        (Op::Switch, &[value, default, case, target]) => {
            let matches = builder.icmp(IntPredicate::Eq, value, case);
            builder.body.set_operands(inst, &[matches, target, default]);
            builder.body.set_op(inst, Op::Br);
        }
        (Op::Switch, &[value, ..]) if builder.type_of(value) == TypeId::I64 => {
            narrow_switch(builder, inst)
        }
        (Op::AtomicRmw { .. } | Op::CmpXchg { .. }, _) => strengthen_atomic(builder.body, inst),
        _ => {}
    }
}

/// Makes an atomic operation `seq_cst` and not `weak`. That is DXIL's only form, and it implies any
/// other.
fn strengthen_atomic(body: &mut Body, inst: InstId) {
    let mut op = body[inst].op;
    if let Op::AtomicRmw { atomic, .. } | Op::CmpXchg { atomic, .. } = &mut op {
        *atomic = Atomic::SEQ_CST;
    }
    if let Op::CmpXchg { failure, .. } = &mut op {
        *failure = Ordering::SeqCst;
        body.set_flags(inst, body[inst].flags.difference(Flags::WEAK));
    }
    body.set_op(inst, op);
}

/// A `half` of minimum precision has no bits to cast, yet may share memory with integers.
fn has_minimum_precision(module: &Module) -> bool {
    LowPrecision::of(module) == Some(LowPrecision::Minimum)
}

/// Rewrites a cast to or from `i1`, or between a float and its bits. Any other gives `None`.
fn cast(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    op: CastOp,
    value: Value,
    to: TypeId,
) -> Option<Value> {
    Some(match (op, builder.type_of(value), to) {
        (CastOp::FpToUi | CastOp::FpToSi, _, TypeId::I1) => {
            let word = builder.cast(op, value, TypeId::I32);
            builder.icmp_int(IntPredicate::Ne, word, 0)
        }
        (CastOp::Trunc, _, TypeId::I1) => {
            let low_bit = builder.binary_int(BinaryOp::And, value, 1);
            builder.icmp_int(IntPredicate::Ne, low_bit, 0)
        }
        (CastOp::SiToFp, TypeId::I1, _) => {
            let [set, clear] = [-1.0, 0.0].map(|number| builder.float(to, number));
            builder.select(value, set, clear)
        }
        (CastOp::Bitcast, TypeId::DOUBLE, TypeId::I64) => {
            let pair = builder
                .module
                .types
                .literal_struct(&[TypeId::I32; 2], false);
            let words = intrinsics.call(builder, Intrinsic::SplitDouble, pair, &[value]);
            let [low, high] = [0, 1].map(|index| {
                let word = builder.extract(words, index);
                builder.cast(CastOp::ZExt, word, to)
            });
            let high = builder.binary_int(BinaryOp::Shl, high, 32);
            builder.binary(BinaryOp::Or, high, low)
        }
        (CastOp::Bitcast, TypeId::I64, TypeId::DOUBLE) => {
            let high = builder.binary_int(BinaryOp::LShr, value, 32);
            let words = [value, high].map(|wide| builder.cast(CastOp::Trunc, wide, TypeId::I32));
            intrinsics.call(builder, Intrinsic::AsDouble, to, &words)
        }
        (CastOp::Bitcast, TypeId::HALF, TypeId::I16) if has_minimum_precision(builder.module) => {
            let float = builder.cast(CastOp::FpExt, value, TypeId::FLOAT);
            let word = intrinsics.call(builder, Intrinsic::F32ToF16, TypeId::I32, &[float]);
            builder.cast(CastOp::Trunc, word, to)
        }
        (CastOp::Bitcast, TypeId::I16, TypeId::HALF) if has_minimum_precision(builder.module) => {
            let word = builder.cast(CastOp::ZExt, value, TypeId::I32);
            let float = intrinsics.call(builder, Intrinsic::F16ToF32, TypeId::FLOAT, &[word]);
            builder.cast(CastOp::FpTrunc, float, to)
        }
        _ => return None,
    })
}

/// Makes two comparisons of `one` or `ueq`, for which HLSL has no operator.
fn float_comparison(
    builder: &mut Builder,
    predicate: FloatPredicate,
    left: Value,
    right: Value,
) -> Option<Value> {
    let (halves, join) = match predicate {
        FloatPredicate::One => ([FloatPredicate::Olt, FloatPredicate::Ogt], BinaryOp::Or),
        FloatPredicate::Ueq => ([FloatPredicate::Ule, FloatPredicate::Uge], BinaryOp::And),
        _ => return None,
    };
    let [first, second] = halves.map(|half| builder.fcmp(half, left, right));
    Some(builder.binary(join, first, second))
}

/// Switches on the number of the case that matches. LLVM makes 64-bit switches out of plain
/// comparisons, and dxil-spirv refuses them.
fn narrow_switch(builder: &mut Builder, switch: InstId) {
    let mut operands = builder.body.operand_list(switch);
    let wide = operands[0];
    let mut selector = builder.i32(0);
    for (number, case) in (1..).zip(operands[2..].chunks_exact_mut(2)) {
        let matches = builder.icmp(IntPredicate::Eq, wide, case[0]);
        case[0] = builder.i32(number);
        selector = builder.select(matches, case[0], selector);
    }
    operands[0] = selector;
    builder.body.set_operands(switch, &operands);
}

/// Gives a switch a block of its own for each target that can be reached without passing the
/// switch. dxil-spirv makes invalid SPIR-V of some cases that jump straight out.
fn add_case_blocks(builder: &mut Builder) {
    let is_switch = |body: &Body, block| {
        body.terminator(block)
            .is_some_and(|inst| body[inst].op == Op::Switch)
    };
    let cfg = builder.body.cfg();
    for &target in cfg.reverse_post_order() {
        let mut switches = sources(&cfg, target);
        switches.retain(|&source| {
            is_switch(builder.body, source) && !cfg.dominators().dominates(source, target)
        });
        // A back edge gets its block from `loop-simplify`, which moves the loop's hint with it.
        switches.retain(|&source| !cfg.dominators().dominates(target, source));
        if !switches.is_empty() {
            let groups: Vec<Sources> = switches.into_iter().map(|source| vec![source]).collect();
            funnel(builder, target, &groups);
        }
    }
}

/// Replaces the words that are extracted from `llvm.dx.imul` or `llvm.dx.umul`, of which the high
/// one comes first.
fn expand_wide_product(builder: &mut Builder, call: InstId, is_signed: bool) {
    let &[left, right] = builder.body.call_args(call) else {
        return;
    };
    let words = [
        high_product(builder.before(call), left, right, is_signed),
        builder.binary(BinaryOp::Mul, left, right),
    ];
    for user in builder.body.users(call).collect::<Vec<_>>() {
        if let (Op::ExtractValue, &[_, index]) =
            (builder.body[user].op, builder.body.operands(user))
        {
            let is_low = builder.module.as_int(index) == Some(1);
            builder.body.replace(user, words[usize::from(is_low)]);
        }
    }
    if !builder.body.is_used(call) {
        builder.body.erase(call);
    }
}

/// Long multiplication in 16-bit digits, so that the shader does not come to need 64-bit integers.
fn high_product(builder: &mut Builder, left: Value, right: Value, is_signed: bool) -> Value {
    use BinaryOp::{AShr, Add, And, LShr, Mul};
    let shift = if is_signed { AShr } else { LShr };
    let [left_low, right_low] = [left, right].map(|word| builder.binary_int(And, word, 0xffff));
    let [left_high, right_high] = [left, right].map(|word| builder.binary_int(shift, word, 16));
    let multiply_add = |builder: &mut Builder, first, second, addend| {
        let product = builder.binary(Mul, first, second);
        builder.binary(Add, product, addend)
    };

    let lowest = builder.binary(Mul, left_low, right_low);
    let carry = builder.binary_int(LShr, lowest, 16);
    let first_middle = multiply_add(builder, left_high, right_low, carry);
    let digit = builder.binary_int(And, first_middle, 0xffff);
    let second_middle = multiply_add(builder, left_low, right_high, digit);
    let carries = [first_middle, second_middle].map(|middle| builder.binary_int(shift, middle, 16));
    let carry = builder.binary(Add, carries[0], carries[1]);
    multiply_add(builder, left_high, right_high, carry)
}
