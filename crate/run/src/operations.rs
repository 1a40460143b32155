//! The `dx.op` operations that compute from their arguments alone.

use std::f64::consts::LN_2;

use super::arithmetic::{self, binary, unary};
use super::kernel::{Kernel, Types, kernel};
use super::scalar::{I32, Scalar, half_toward_zero};
use dxil::DxOp;

/// The fields of an operation's result; a scalar is the first.
pub type Fields = [u64; 8];

#[inline]
pub fn fields(values: &[u64]) -> Fields {
    let mut fields = [0; 8];
    fields[..values.len()].copy_from_slice(values);
    fields
}

/// What the search for a bit gives when there is none.
const NO_BIT: u64 = u32::MAX as u64;

/// An operation with up to three arguments and one result. `from` is the type of its first
/// argument.
pub fn kernel(op: DxOp) -> Option<Kernel> {
    Some(match op {
        DxOp::FAbs => kernel!(|types, a, _, _| a & types.from.wrap(u64::MAX) >> 1),
        DxOp::Saturate => {
            kernel!(|types, a, _, _| unary(types, a, |x| if x > 0.0 { x.min(1.0) } else { 0.0 }))
        }
        DxOp::IsNaN => kernel!(|types, a, _, _| types.from.decode(a).is_nan().into()),
        DxOp::IsInf => kernel!(|types, a, _, _| types.from.decode(a).is_infinite().into()),
        DxOp::IsFinite => kernel!(|types, a, _, _| types.from.decode(a).is_finite().into()),
        DxOp::IsNormal => kernel!(|types, a, _, _| is_normal(types.from, a).into()),
        DxOp::Cos => kernel!(|types, a, _, _| unary(types, a, libm::cos)),
        DxOp::Sin => kernel!(|types, a, _, _| apply_to_normal(types, a, libm::sin)),
        DxOp::Tan => {
            kernel!(|types, a, _, _| apply_to_normal(types, a, |x| libm::sin(x) / libm::cos(x)))
        }
        DxOp::Acos => kernel!(|types, a, _, _| unary(types, a, libm::acos)),
        DxOp::Asin => kernel!(|types, a, _, _| apply_to_normal(types, a, libm::asin)),
        DxOp::Atan => kernel!(|types, a, _, _| apply_to_normal(types, a, libm::atan)),
        DxOp::Hcos => kernel!(|types, a, _, _| unary(types, a, libm::cosh)),
        DxOp::Hsin => kernel!(|types, a, _, _| apply_to_normal(types, a, libm::sinh)),
        DxOp::Htan => kernel!(|types, a, _, _| apply_to_normal(types, a, libm::tanh)),
        DxOp::Exp => kernel!(|types, a, _, _| unary(types, a, |x| libm::exp(x * LN_2))),
        DxOp::Log => kernel!(|types, a, _, _| unary(types, a, libm::log2)),
        DxOp::Frc => kernel!(|types, a, _, _| fraction(types, a)),
        DxOp::Sqrt => kernel!(|types, a, _, _| unary(types, a, f64::sqrt)),
        DxOp::Rsqrt => kernel!(|types, a, _, _| unary(types, a, |x| 1.0 / x.sqrt())),
        DxOp::Round_ne => kernel!(|types, a, _, _| unary(types, a, f64::round_ties_even)),
        DxOp::Round_ni => kernel!(|types, a, _, _| unary(types, a, f64::floor)),
        DxOp::Round_pi => kernel!(|types, a, _, _| unary(types, a, f64::ceil)),
        DxOp::Round_z => kernel!(|types, a, _, _| unary(types, a, f64::trunc)),
        DxOp::Bfrev => kernel!(|types, a, _, _| a.reverse_bits() >> (64 - types.from.bits())),
        DxOp::Countbits => kernel!(|_, a, _, _| a.count_ones().into()),
        DxOp::FirstbitLo => kernel!(|_, a, _, _| if a == 0 {
            NO_BIT
        } else {
            a.trailing_zeros().into()
        }),
        DxOp::FirstbitHi => kernel!(|types, a, _, _| first_bit_high(types.from, a)),
        DxOp::FirstbitSHi => {
            kernel!(|types, a, _, _| first_bit_high(
                types.from,
                if types.from.signed(a) < 0 { !a } else { a }
            ))
        }
        DxOp::FMax => kernel!(arithmetic::float_max),
        DxOp::FMin => kernel!(arithmetic::float_min),
        DxOp::IMax => kernel!(arithmetic::signed_max),
        DxOp::IMin => kernel!(arithmetic::signed_min),
        DxOp::UMax => kernel!(arithmetic::unsigned_max),
        DxOp::UMin => kernel!(arithmetic::unsigned_min),
        DxOp::FMad => kernel!(multiply_add),
        DxOp::Fma => kernel!(|types, a, b, c| types.to.encode(libm::fma(
            types.to.decode(a),
            types.to.decode(b),
            types.to.decode(c)
        ))),
        DxOp::IMad | DxOp::UMad => {
            kernel!(|types, a, b, c| types.to.wrap(a.wrapping_mul(b).wrapping_add(c)))
        }
        DxOp::Msad => kernel!(masked_differences),
        DxOp::Ibfe => kernel!(|types, width, offset, value| bit_field(
            types.to,
            width,
            offset,
            types.to.signed(value).into(),
            true
        )),
        DxOp::Ubfe => kernel!(|types, width, offset, value| bit_field(
            types.to,
            width,
            offset,
            value.into(),
            false
        )),
        DxOp::Dot4AddI8Packed => kernel!(|_, sum, a, b| packed_dot(sum, a, b, true)),
        DxOp::Dot4AddU8Packed => kernel!(|_, sum, a, b| packed_dot(sum, a, b, false)),
        DxOp::MakeDouble => kernel!(|_, low, high, _| high << 32 | low),
        DxOp::BitcastI16toF16
        | DxOp::BitcastF16toI16
        | DxOp::BitcastI32toF32
        | DxOp::BitcastF32toI32
        | DxOp::BitcastI64toF64
        | DxOp::BitcastF64toI64 => arithmetic::COPY,
        DxOp::LegacyF32ToF16 => kernel!(|types, a, _, _| half_toward_zero(types.from.decode(a))),
        DxOp::LegacyF16ToF32 => kernel!(|types, a, _, _| types.to.encode(Scalar::Half.decode(a))),
        DxOp::LegacyDoubleToFloat => arithmetic::FLOAT_TO_FLOAT,
        DxOp::LegacyDoubleToSInt32 => kernel!(arithmetic::float_to_signed),
        DxOp::LegacyDoubleToUInt32 => kernel!(arithmetic::float_to_unsigned),
        // No resource here is tiled.
        DxOp::CheckAccessFullyMapped => kernel!(|_, _, _, _| 1),
        // No target is multisampled.
        DxOp::RenderTargetGetSampleCount => kernel!(|_, _, _, _| 1),
        _ => return None,
    })
}

/// An operation with more arguments or results than a kernel has. It is given the type of its
/// result's first field.
pub fn wide(op: DxOp) -> Option<fn(Scalar, &[u64]) -> Fields> {
    Some(match op {
        DxOp::IMul => {
            |_, operands| high_and_low((I32.signed(operands[0]) * I32.signed(operands[1])) as u64)
        }
        DxOp::UMul => |_, operands| high_and_low(operands[0].wrapping_mul(operands[1])),
        DxOp::UDiv => |_, operands| {
            fields(
                &[
                    operands[0].checked_div(operands[1]),
                    operands[0].checked_rem(operands[1]),
                ]
                .map(|part| part.unwrap_or(NO_BIT)),
            )
        },
        DxOp::UAddc => |_, operands| {
            fields(&[
                I32.wrap(operands[0].wrapping_add(operands[1])),
                operands[0].wrapping_add(operands[1]) >> 32 & 1,
            ])
        },
        DxOp::USubb => |_, operands| {
            fields(&[
                I32.wrap(operands[0].wrapping_sub(operands[1])),
                (operands[0] < operands[1]).into(),
            ])
        },
        DxOp::SplitDouble => |_, operands| fields(&[I32.wrap(operands[0]), operands[0] >> 32]),
        DxOp::Bfi => |_, operands| {
            let mask = ((1 << (operands[0] & 31)) - 1) << (operands[1] & 31);
            fields(&[I32.wrap(operands[2] << (operands[1] & 31) & mask | operands[3] & !mask)])
        },
        DxOp::Dot2AddHalf => dot_add_half,
        DxOp::Unpack4x8 => |ty, operands| {
            fields(&bytes(operands[1], operands[0] == 1).map(|byte| ty.wrap(byte as u64)))
        },
        DxOp::CycleCounterLegacy | DxOp::RenderTargetGetSamplePosition => |_, _| fields(&[]),
        _ => return None,
    })
}

/// `Pack4x8` of `values`, which have the type `ty`.
pub fn pack(ty: Scalar, mode: u64, values: &[u64]) -> u64 {
    let byte = |value: u64| match mode {
        1 => ty.signed(value).clamp(0, 255) as u8,
        2 => ty.signed(value).clamp(-128, 127) as u8,
        _ => value as u8,
    };
    values
        .iter()
        .rfold(0, |packed, &value| packed << 8 | u64::from(byte(value)))
}

/// Direct3D's tables give these functions of a denormal as zero, in `half` too.
fn apply_to_normal(types: Types, a: u64, function: fn(f64) -> f64) -> u64 {
    let flushed = if is_normal(types.from, a) {
        a
    } else {
        unary(types, a, |x| if x.is_finite() { x * 0.0 } else { x })
    };
    unary(types, flushed, function)
}

/// The fraction of a tiny negative number must stay below 1.
fn fraction(types: Types, a: u64) -> u64 {
    let fraction = unary(types, a, |x| x - x.floor());
    fraction - u64::from(types.to.decode(fraction) == 1.0)
}

fn is_normal(ty: Scalar, a: u64) -> bool {
    let smallest = if ty == Scalar::Half {
        1.0 / 16384.0
    } else {
        f32::MIN_POSITIVE.into()
    };
    (smallest..f64::INFINITY).contains(&ty.decode(a).abs())
}

/// Counted from the type's most significant bit.
fn first_bit_high(ty: Scalar, a: u64) -> u64 {
    match ty.wrap(a) {
        0 => NO_BIT,
        a => (a.leading_zeros() + ty.bits() - 64).into(),
    }
}

/// Not fused: the product is rounded.
fn multiply_add(types: Types, a: u64, b: u64, c: u64) -> u64 {
    binary(types, binary(types, a, b, |x, y| x * y), c, |x, y| x + y)
}

fn bit_field(ty: Scalar, width: u64, offset: u64, value: i128, is_signed: bool) -> u64 {
    let [width, offset] = [width, offset].map(|count| count as u32 & (ty.bits() - 1));
    if width == 0 {
        return 0;
    }
    let field_type = Scalar::Int(width as u8);
    let field = field_type.wrap((value >> offset) as u64);
    if is_signed {
        ty.wrap(field_type.signed(field) as u64)
    } else {
        field
    }
}

fn bytes(packed: u64, is_signed: bool) -> [i64; 4] {
    (packed as u32).to_le_bytes().map(|byte| {
        if is_signed {
            (byte as i8).into()
        } else {
            byte.into()
        }
    })
}

/// A zero byte of the reference is left out.
fn masked_differences(types: Types, reference: u64, source: u64, sum: u64) -> u64 {
    let pairs = bytes(reference, false)
        .into_iter()
        .zip(bytes(source, false));
    types.to.clamp_unsigned(
        sum.saturating_add(
            pairs
                .filter(|pair| pair.0 != 0)
                .map(|(a, b)| a.abs_diff(b))
                .sum(),
        ),
    )
}

fn packed_dot(sum: u64, a: u64, b: u64, is_signed: bool) -> u64 {
    let pairs = bytes(a, is_signed).into_iter().zip(bytes(b, is_signed));
    I32.wrap(sum.wrapping_add_signed(pairs.map(|(a, b)| a * b).sum()))
}

fn high_and_low(product: u64) -> Fields {
    fields(&[product >> 32, I32.wrap(product)])
}

/// The operands are a sum, then two vectors of two halves.
fn dot_add_half(ty: Scalar, operands: &[u64]) -> Fields {
    let half = |position: usize| Scalar::Half.decode(operands[position]);
    let sum = ty.decode(operands[0]) + half(1) * half(3) + half(2) * half(4);
    fields(&[ty.encode(sum)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operations_that_hlsl_seldom_reaches() {
        let (int, half) = (Types::both(I32), Types::both(Scalar::Half));
        let kernels = [
            (DxOp::Ubfe, int, [8, 4, 0xabcd], 0xbc),
            (DxOp::Ubfe, int, [8, 28, 0xf000_0000], 0xf),
            (DxOp::Ibfe, int, [8, 4, 0xabcd], 0xffff_ffbc),
            (DxOp::Ibfe, int, [8, 28, 0x8000_0000], 0xffff_fff8),
            (DxOp::Ibfe, int, [32, 4, 0xabcd], 0),
            (DxOp::Msad, int, [1, 9, 0xffff_fffe], 0xffff_ffff),
            (DxOp::FirstbitSHi, int, [0xffff_ffff, 0, 0], NO_BIT),
            (DxOp::IsNormal, half, [0x03ff, 0, 0], 0),
            (DxOp::Frc, half, [0x8001, 0, 0], 0x3bff),
            (DxOp::Hsin, half, [0x8001, 0, 0], 0x8000),
            (DxOp::FMin, half, [0, 0x8000, 0], 0x8000),
        ];
        for (op, types, [a, b, c], expected) in kernels {
            assert_eq!(
                (kernel(op).unwrap().lane)(types, a, b, c),
                expected,
                "{}",
                op.name()
            );
        }
        let wide_ones: [(_, &[u64], _); 6] = [
            (DxOp::IMul, &[0xffff_ffff, 2], [0xffff_ffff, 0xffff_fffe]),
            (DxOp::UMul, &[0xffff_ffff, 2], [1, 0xffff_fffe]),
            (DxOp::UDiv, &[7, 2], [3, 1]),
            (DxOp::USubb, &[1, 2], [0xffff_ffff, 1]),
            (DxOp::Bfi, &[8, 4, 0x123, 0xffff], [0xf23f, 0]),
            (
                DxOp::Dot2AddHalf,
                &[0x3f80_0000, 0x7bff, 0x3c00, 0x4000, 0x3c00],
                [131_010_f32.to_bits().into(), 0],
            ),
        ];
        for (op, arguments, expected) in wide_ones {
            let ty = if op == DxOp::Dot2AddHalf {
                Scalar::Float
            } else {
                I32
            };
            assert_eq!(
                wide(op).unwrap()(ty, arguments)[..2],
                expected,
                "{}",
                op.name()
            );
        }
    }

    #[test]
    fn what_a_compute_shader_cannot_run_is_only_what_needs_a_gpu() {
        use crate::resources;
        use crate::wave::lanes;
        let is_run = |op| {
            kernel(op).is_some()
                || wide(op).is_some()
                || lanes::executes(op)
                || resources::executes(op)
        };
        let in_loader = ["Handle", "Barrier", "ThreadId", "GroupId", "Pack4x8", "Dot"];
        let refused = [
            "RayQuery",
            "Feedback",
            "TempReg",
            "MinPrecXReg",
            "LoadInput",
            "StoreOutput",
        ];
        for op in DxOp::all().filter(|&op| op.is_in_stage(dxil::Stage::Compute) && !is_run(op)) {
            assert!(
                in_loader
                    .iter()
                    .chain(&refused)
                    .any(|word| op.name().contains(word)),
                "{}",
                op.name()
            );
        }
    }
}
