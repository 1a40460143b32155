//! Computes on constants the intrinsics that lowering itself needs folded.

use dxil::analysis::intrinsics::Intrinsic;
use ir::{ConstId, Module, TypeId};

use super::fold::{Lane, Number, lanewise};

pub(super) fn call(
    module: &mut Module,
    intrinsic: Intrinsic,
    ty: TypeId,
    args: &[ConstId],
) -> Option<ConstId> {
    if !intrinsic.is_elementwise() {
        return None;
    }
    lanewise(module, ty, args, &|numbers| {
        float_lane(intrinsic, numbers)
            .map(Lane::Float)
            .or_else(|| bits_lane(intrinsic, numbers).map(Lane::Bits))
    })
}

fn float_lane(intrinsic: Intrinsic, numbers: &[Number]) -> Option<f64> {
    let x = numbers.first()?.float;
    Some(match (intrinsic, numbers) {
        (Intrinsic::Sqrt, _) => x.sqrt(),
        (Intrinsic::Floor, _) => x.floor(),
        (Intrinsic::Ceil, _) => x.ceil(),
        (Intrinsic::Trunc, _) => x.trunc(),
        (Intrinsic::RoundEven | Intrinsic::Rint | Intrinsic::NearbyInt, _) => x.round_ties_even(),
        (Intrinsic::Saturate, _) if x > 0.0 => x.min(1.0),
        (Intrinsic::Saturate, _) => 0.0,
        // The validator refuses these operations on an infinite constant.
        (Intrinsic::Log2, _) if x == f64::INFINITY => x,
        (
            Intrinsic::Log2
            | Intrinsic::Asin
            | Intrinsic::Acos
            | Intrinsic::DdxCoarse
            | Intrinsic::DdyCoarse
            | Intrinsic::DdxFine
            | Intrinsic::DdyFine,
            _,
        ) if !x.is_finite() => f64::NAN,
        (Intrinsic::MinNum | Intrinsic::MinimumNum, [_, y]) => {
            skipping_nan(x, y.float, x.total_cmp(&y.float).is_lt())
        }
        (Intrinsic::MaxNum | Intrinsic::MaximumNum, [_, y]) => {
            skipping_nan(x, y.float, x.total_cmp(&y.float).is_ge())
        }
        _ => return None,
    })
}

/// The preferred one of `x` and `y`, or the other if that one is NaN.
fn skipping_nan(x: f64, y: f64, prefers_x: bool) -> f64 {
    if y.is_nan() || (prefers_x && !x.is_nan()) {
        x
    } else {
        y
    }
}

fn bits_lane(intrinsic: Intrinsic, numbers: &[Number]) -> Option<u64> {
    let a = *numbers.first()?;
    Some(match (intrinsic, numbers) {
        (Intrinsic::FAbs, _) => a.bits & !a.sign_bit(),
        (Intrinsic::IsNan, _) => a.float.is_nan().into(),
        (Intrinsic::IsInf, _) => a.float.is_infinite().into(),
        (Intrinsic::Abs, _) => a.signed().unsigned_abs(),
        (Intrinsic::Ctpop, _) => a.bits.count_ones().into(),
        (Intrinsic::Ctlz, _) => (a.bits.leading_zeros() - (u64::BITS - a.width)).into(),
        (Intrinsic::Cttz, _) => a.bits.trailing_zeros().min(a.width).into(),
        (Intrinsic::FirstBitLow, _) if a.bits == 0 => u64::MAX,
        (Intrinsic::FirstBitLow, _) => a.bits.trailing_zeros().into(),
        (Intrinsic::BitReverse, _) => a.bits.reverse_bits() >> (u64::BITS - a.width),
        (Intrinsic::SMax, [_, b]) => a.signed().max(b.signed()) as u64,
        (Intrinsic::SMin, [_, b]) => a.signed().min(b.signed()) as u64,
        (Intrinsic::UMax, [_, b]) => a.bits.max(b.bits),
        (Intrinsic::UMin, [_, b]) => a.bits.min(b.bits),
        (Intrinsic::AsDouble, [_, high]) => high.bits << 32 | a.bits,
        (Intrinsic::IMad | Intrinsic::UMad, [_, b, c]) => {
            a.bits.wrapping_mul(b.bits).wrapping_add(c.bits)
        }
        _ => return None,
    })
}
