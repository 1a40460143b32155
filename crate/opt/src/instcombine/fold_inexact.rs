//! Computes on constants the intrinsics that only an optimizing compile folds.
//!
//! A GPU approximates the float ones, so those that are precise are left to it. `libm` gives the
//! same result on every host.

use dxil::analysis::intrinsics::Intrinsic;
use ir::{ConstId, Module, TypeId, low_bits};

use super::fold::{Lane, Number, lanewise};

/// `is_fast` says whether the call may be approximated.
pub(super) fn call(
    module: &mut Module,
    intrinsic: Intrinsic,
    ty: TypeId,
    args: &[ConstId],
    is_fast: bool,
) -> Option<ConstId> {
    match (intrinsic, args) {
        (Intrinsic::F16ToF32, &[bits]) => {
            let half = module.const_bits(TypeId::HALF, module.as_int(bits)?);
            let value = module.as_float(half).filter(|value| !value.is_nan())?;
            Some(module.const_float(ty, value))
        }
        (Intrinsic::F32ToF16, &[value]) => {
            // GPUs round differently, so only a value that needs no rounding is known.
            let value = module.as_float(value)?;
            let half = module.const_float(TypeId::HALF, value);
            let half = Number::of(module, half).filter(|half| half.float == value)?;
            Some(module.const_bits(ty, half.bits))
        }
        _ if is_fast => lanewise(module, ty, args, &|numbers| {
            float_lane(intrinsic, numbers).map(Lane::Float)
        }),
        _ => lanewise(module, ty, args, &|numbers| {
            bits_lane(intrinsic, numbers).map(Lane::Bits)
        }),
    }
}

fn float_lane(intrinsic: Intrinsic, numbers: &[Number]) -> Option<f64> {
    let x = numbers.first()?.float;
    Some(match (intrinsic, numbers) {
        (Intrinsic::Sin, _) => libm::sin(x),
        (Intrinsic::Cos, _) => libm::cos(x),
        (Intrinsic::Tan, _) => libm::tan(x),
        (Intrinsic::Asin, _) => libm::asin(x),
        (Intrinsic::Acos, _) => libm::acos(x),
        (Intrinsic::Atan, _) => libm::atan(x),
        (Intrinsic::Sinh, _) => libm::sinh(x),
        (Intrinsic::Cosh, _) => libm::cosh(x),
        (Intrinsic::Tanh, _) => libm::tanh(x),
        (Intrinsic::Exp2, _) => libm::exp2(x),
        (Intrinsic::Log2, _) => libm::log2(x),
        (Intrinsic::Rsqrt, _) => 1.0 / x.sqrt(),
        (Intrinsic::Frac, _) => x - x.floor(),
        (Intrinsic::FMulAdd, [_, b, c]) => x * b.float + c.float,
        (Intrinsic::Fma, [_, b, c]) => libm::fma(x, b.float, c.float),
        (Intrinsic::Dot2 | Intrinsic::Dot3 | Intrinsic::Dot4, _) => {
            let (left, right) = numbers.split_at(numbers.len() / 2);
            left.iter().zip(right).map(|(a, b)| a.float * b.float).sum()
        }
        _ => return None,
    })
}

fn bits_lane(intrinsic: Intrinsic, numbers: &[Number]) -> Option<u64> {
    let a = *numbers.first()?;
    let bits = match intrinsic {
        Intrinsic::FirstBitSHigh if a.signed() < 0 => !a.bits & low_bits(a.width),
        Intrinsic::FirstBitSHigh | Intrinsic::FirstBitUHigh => a.bits,
        _ => return None,
    };
    // A narrower operand may be widened later, and DXIL counts from the top.
    (a.width >= u32::BITS).then(|| match bits {
        0 => u64::MAX,
        _ => (bits.leading_zeros() - (u64::BITS - a.width)).into(),
    })
}
