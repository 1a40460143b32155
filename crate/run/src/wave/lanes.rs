//! Operations across the lanes of a wave or a quad.

use super::state::{Mask, Wave};
use crate::arithmetic;
use crate::kernel::{LaneFunction, Types};
use crate::operations::{Fields, fields};
use crate::scalar::Scalar;
use crate::shader::{Operation, Shader};
use crate::slot::Slot;
use dxil::DxOp;
use ir::BinaryOp;

/// How a sample's three coordinates change along x, and along y.
pub type Gradients = [[f64; 3]; 2];

pub fn executes(op: DxOp) -> bool {
    op.is_wave()
        || matches!(
            op,
            DxOp::IsHelperLane
                | DxOp::DerivCoarseX
                | DxOp::DerivCoarseY
                | DxOp::DerivFineX
                | DxOp::DerivFineY
        )
}

pub fn of_mask(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// The lanes whose values an operation takes in. Helper lanes count in a quad, but not in the wave.
pub fn voters(wave: &Wave, shader: &Shader, op: DxOp) -> Mask {
    let live = wave.mask & !wave.helpers;
    // Helper lanes that are left alone vote among themselves, so that a loop over a wave's values
    // ends for them too.
    if op == DxOp::QuadVote || shader.helpers_join_wave_operations || live == 0 {
        wave.mask
    } else {
        live
    }
}

/// One lane's result. `previous` is that of the running lane before it.
pub fn execute(
    wave: &Wave,
    operation: &Operation,
    voters: Mask,
    lane: usize,
    arguments: &[u64],
    previous: Option<Fields>,
) -> Fields {
    let Operation { op, ty, .. } = *operation;
    let slot = operation.arguments.first().copied().unwrap_or(0);
    let is_uniform = matches!(
        op,
        DxOp::WaveAnyTrue
            | DxOp::WaveAllTrue
            | DxOp::WaveActiveAllEqual
            | DxOp::WaveActiveBallot
            | DxOp::WaveAllBitCount
            | DxOp::WaveActiveOp
            | DxOp::WaveActiveBit
    );
    if is_uniform && let Some(result) = previous {
        return result;
    }
    let earlier = voters & ((1 << lane) - 1);
    let quad = voters & 15 << (lane & !3);
    let ballot = || wave.ballot(slot) & voters;
    let lanes_where = |test: &dyn Fn(u64) -> bool| {
        of_mask(voters)
            .filter(|&other| test(wave.get(slot, other)))
            .fold(0, |mask: Mask, other| mask | 1 << other)
    };
    let reduce = |lanes: Mask, (kernel, identity): (LaneFunction, u64)| {
        let values = of_mask(lanes).map(|other| wave.get(slot, other));
        values
            .reduce(|a, b| kernel(Types::both(ty), a, b, 0))
            .unwrap_or(identity)
    };
    let partition = || {
        earlier
            & arguments[1..5]
                .iter()
                .rfold(0, |mask: Mask, &word| mask << 32 | Mask::from(word))
    };
    fields(&[match op {
        DxOp::WaveActiveBallot => return words(ballot()),
        DxOp::WaveMatch => return words(lanes_where(&|value| value == arguments[0])),
        DxOp::IsHelperLane => wave.is_helper(lane).into(),
        DxOp::WaveGetLaneIndex => lane as u64,
        DxOp::WaveGetLaneCount => wave.size.into(),
        DxOp::WaveIsFirstLane => (lane == voters.trailing_zeros() as usize).into(),
        DxOp::WaveAnyTrue => (ballot() != 0).into(),
        DxOp::WaveAllTrue => (ballot() == voters).into(),
        DxOp::WaveActiveAllEqual => {
            (lanes_where(&|value| is_equal(ty, value, arguments[0])) == voters).into()
        }
        DxOp::WaveAllBitCount => ballot().count_ones().into(),
        DxOp::WavePrefixBitCount => (ballot() & earlier).count_ones().into(),
        DxOp::WaveMultiPrefixBitCount => (ballot() & partition()).count_ones().into(),
        DxOp::WaveReadLaneFirst => wave.get(slot, voters.trailing_zeros() as usize),
        DxOp::WaveReadLaneAt => wave.get(slot, arguments[1] as u32 as usize),
        DxOp::WaveActiveOp => reduce(
            voters,
            arithmetic_reduction(ty, arguments[1], arguments[2] == 0),
        ),
        DxOp::WavePrefixOp => reduce(
            earlier,
            arithmetic_reduction(ty, arguments[1], arguments[2] == 0),
        ),
        DxOp::WaveActiveBit => reduce(voters, bit_reduction(ty, arguments[1])),
        DxOp::WaveMultiPrefixOp => match arguments[5] {
            kind @ 1..=3 => reduce(partition(), bit_reduction(ty, kind - 1)),
            kind => reduce(partition(), arithmetic_reduction(ty, kind.min(1), false)),
        },
        DxOp::QuadReadLaneAt => wave.get(slot, lane & !3 | arguments[1] as usize & 3),
        DxOp::QuadOp => wave.get(slot, lane ^ (arguments[1] % 3 + 1) as usize),
        DxOp::QuadVote if arguments[1] == 0 => (ballot() & quad != 0).into(),
        DxOp::QuadVote => (ballot() & quad == quad).into(),
        DxOp::DerivCoarseX => ty.encode(difference(wave, ty, slot, lane & !3, 1)),
        DxOp::DerivCoarseY => ty.encode(difference(wave, ty, slot, lane & !3, 2)),
        DxOp::DerivFineX => ty.encode(difference(wave, ty, slot, lane & !1, 1)),
        _ => ty.encode(difference(wave, ty, slot, lane & !2, 2)),
    }])
}

/// The coarse derivatives of the coordinates that follow a texture and a sampler.
pub fn gradients(wave: &Wave, operation: &Operation, lane: usize) -> Gradients {
    let mut gradients = [[0.0; 3]; 2];
    for (axis, &slot) in operation.arguments[2..5].iter().enumerate() {
        gradients[0][axis] = difference(wave, Scalar::Float, slot, lane & !3, 1);
        gradients[1][axis] = difference(wave, Scalar::Float, slot, lane & !3, 2);
    }
    gradients
}

/// How much `slot` grows from lane `from` to the lane that is `step` after it.
#[inline]
pub fn difference(wave: &Wave, ty: Scalar, slot: Slot, from: usize, step: usize) -> f64 {
    ty.decode(wave.get(slot, from + step)) - ty.decode(wave.get(slot, from))
}

fn is_equal(ty: Scalar, a: u64, b: u64) -> bool {
    if ty.is_float() {
        ty.decode(a) == ty.decode(b)
    } else {
        a == b
    }
}

fn words(mask: Mask) -> Fields {
    fields(&[0, 32, 64, 96].map(|shift| u64::from((mask >> shift) as u32)))
}

/// Sum, product, minimum or maximum, with the result for no lanes.
fn arithmetic_reduction(ty: Scalar, kind: u64, is_signed: bool) -> (LaneFunction, u64) {
    match (kind, ty.is_float()) {
        (0, true) => (arithmetic::of_binary(BinaryOp::FAdd).lane, 0),
        (0, false) => (arithmetic::of_binary(BinaryOp::Add).lane, 0),
        (1, true) => (arithmetic::of_binary(BinaryOp::FMul).lane, ty.encode(1.0)),
        (1, false) => (arithmetic::of_binary(BinaryOp::Mul).lane, 1),
        (2, true) => (arithmetic::float_min, 0),
        (2, false) => (
            if is_signed {
                arithmetic::signed_min
            } else {
                arithmetic::unsigned_min
            },
            0,
        ),
        (_, true) => (arithmetic::float_max, 0),
        (_, false) => (
            if is_signed {
                arithmetic::signed_max
            } else {
                arithmetic::unsigned_max
            },
            0,
        ),
    }
}

/// And, or, or exclusive or.
fn bit_reduction(ty: Scalar, kind: u64) -> (LaneFunction, u64) {
    match kind {
        0 => (arithmetic::of_binary(BinaryOp::And).lane, ty.wrap(u64::MAX)),
        1 => (arithmetic::of_binary(BinaryOp::Or).lane, 0),
        _ => (arithmetic::of_binary(BinaryOp::Xor).lane, 0),
    }
}
