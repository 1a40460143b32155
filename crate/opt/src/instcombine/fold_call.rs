//! Computes intrinsics on constants. Sines, logarithms and their kin are left to the driver: hosts
//! differ in them.

use super::fold::{Lane, Number, lanewise};
use dxil::analysis::intrinsics::Intrinsic::{self, *};
use ir::*;

pub fn call(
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
        (Sqrt, _) => x.sqrt(),
        (Floor, _) => x.floor(),
        (Ceil, _) => x.ceil(),
        (Trunc, _) => x.trunc(),
        (RoundEven | Rint | NearbyInt, _) => x.round_ties_even(),
        (Saturate, _) if x > 0.0 => x.min(1.0),
        (Saturate, _) => 0.0,
        // The validator refuses these operations on an infinite constant.
        (Log2, _) if x == f64::INFINITY => x,
        (Log2 | Asin | Acos | DdxCoarse | DdyCoarse | DdxFine | DdyFine, _) if !x.is_finite() => {
            f64::NAN
        }
        (MinNum | MinimumNum | MaxNum | MaximumNum, [_, other]) => {
            let is_first =
                x.total_cmp(&other.float).is_lt() == matches!(intrinsic, MinNum | MinimumNum);
            if other.float.is_nan() || is_first && !x.is_nan() {
                x
            } else {
                other.float
            }
        }
        _ => return None,
    })
}

fn bits_lane(intrinsic: Intrinsic, numbers: &[Number]) -> Option<u64> {
    let a = *numbers.first()?;
    Some(match (intrinsic, numbers) {
        (FAbs, _) => a.bits & !a.sign_bit(),
        (IsNan, _) => a.float.is_nan().into(),
        (IsInf, _) => a.float.is_infinite().into(),
        (Abs, _) => a.signed().unsigned_abs(),
        (Ctpop, _) => a.bits.count_ones().into(),
        (Ctlz, _) => (a.bits.leading_zeros() - (64 - a.width)).into(),
        (Cttz, _) => a.bits.trailing_zeros().min(a.width).into(),
        (FirstBitLow, _) if a.bits == 0 => u64::MAX,
        (FirstBitLow, _) => a.bits.trailing_zeros().into(),
        (BitReverse, _) => a.bits.reverse_bits() >> (64 - a.width),
        (SMax, [_, b]) => a.signed().max(b.signed()) as u64,
        (SMin, [_, b]) => a.signed().min(b.signed()) as u64,
        (UMax, [_, b]) => a.bits.max(b.bits),
        (UMin, [_, b]) => a.bits.min(b.bits),
        (AsDouble, [_, high]) => high.bits << 32 | a.bits,
        (IMad | UMad, [_, b, c]) => a.bits.wrapping_mul(b.bits).wrapping_add(c.bits),
        _ => return None,
    })
}
