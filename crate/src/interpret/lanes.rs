//! Operations across the lanes of a wave or a quad.

use super::arithmetic::{self, Kernel, Types};
use super::operations::{Fields, fields};
use super::scalar::Scalar;
use super::shader::{Operation, Slot};
use super::wave::{Mask, Wave};
use crate::dxil::DxOp::{self, *};
use crate::ir::BinaryOp;

/// How a sample's three coordinates change along x, and along y.
pub type Gradients = [[f64; 3]; 2];

pub fn executes(op: DxOp) -> bool {
    op.is_wave() || matches!(op, DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY)
}

pub fn of_mask(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// One lane's result. `previous` is that of the active lane before it.
pub fn execute(wave: &Wave, operation: &Operation, lane: usize, arguments: &[u64], previous: Option<Fields>) -> Fields {
    let (op, ty, slot) = (operation.op, operation.ty, operation.arguments.first().copied().unwrap_or(0));
    let is_uniform = matches!(
        op,
        WaveAnyTrue
            | WaveAllTrue
            | WaveActiveAllEqual
            | WaveActiveBallot
            | WaveAllBitCount
            | WaveActiveOp
            | WaveActiveBit
    );
    if let Some(result) = previous.filter(|_| is_uniform) {
        return result;
    }
    let (earlier, quad): (Mask, Mask) = (wave.mask & ((1 << lane) - 1), wave.mask & 15 << (lane & !3));
    let lanes_where = |test: &dyn Fn(u64) -> bool| {
        of_mask(wave.mask).filter(|&other| test(wave.get(slot, other))).fold(0, |mask: Mask, other| mask | 1 << other)
    };
    let reduce = |lanes: Mask, (kernel, identity): (Kernel, u64)| {
        let values = of_mask(lanes).map(|other| wave.get(slot, other));
        values.reduce(|a, b| kernel(Types::both(ty), a, b, 0)).unwrap_or(identity)
    };
    let partition = || earlier & arguments[1..5].iter().rfold(0, |mask: Mask, &word| mask << 32 | Mask::from(word));
    fields(&[match op {
        WaveActiveBallot => return words(wave.ballot(slot)),
        WaveMatch => return words(lanes_where(&|value| value == arguments[0])),
        WaveIsFirstLane => (earlier == 0).into(),
        WaveAnyTrue => (wave.ballot(slot) != 0).into(),
        WaveAllTrue => (wave.ballot(slot) == wave.mask).into(),
        WaveActiveAllEqual => (lanes_where(&|value| is_equal(ty, value, arguments[0])) == wave.mask).into(),
        WaveAllBitCount => wave.ballot(slot).count_ones().into(),
        WavePrefixBitCount => (wave.ballot(slot) & earlier).count_ones().into(),
        WaveMultiPrefixBitCount => (wave.ballot(slot) & partition()).count_ones().into(),
        WaveReadLaneFirst => wave.get(slot, wave.mask.trailing_zeros() as usize),
        WaveReadLaneAt => wave.get(slot, arguments[1] as u32 as usize),
        WaveActiveOp => reduce(wave.mask, arithmetic_reduction(ty, arguments[1], arguments[2] == 0)),
        WavePrefixOp => reduce(earlier, arithmetic_reduction(ty, arguments[1], arguments[2] == 0)),
        WaveActiveBit => reduce(wave.mask, bit_reduction(ty, arguments[1])),
        WaveMultiPrefixOp => match arguments[5] {
            kind @ 1..=3 => reduce(partition(), bit_reduction(ty, kind - 1)),
            kind => reduce(partition(), arithmetic_reduction(ty, kind.min(1), false)),
        },
        QuadReadLaneAt => wave.get(slot, lane & !3 | arguments[1] as usize & 3),
        QuadOp => wave.get(slot, lane ^ (arguments[1] % 3 + 1) as usize),
        QuadVote if arguments[1] == 0 => (wave.ballot(slot) & quad != 0).into(),
        QuadVote => (wave.ballot(slot) & quad == quad).into(),
        DerivCoarseX => ty.encode(difference(wave, ty, slot, lane & !3, 1)),
        DerivCoarseY => ty.encode(difference(wave, ty, slot, lane & !3, 2)),
        DerivFineX => ty.encode(difference(wave, ty, slot, lane & !1, 1)),
        _ => ty.encode(difference(wave, ty, slot, lane & !2, 2)),
    }])
}

/// The coarse derivatives of the coordinates that follow a texture and a sampler.
pub fn gradients(wave: &Wave, operation: &Operation, lane: usize) -> Gradients {
    let along = |step| [2, 3, 4].map(|at| difference(wave, Scalar::Float, operation.arguments[at], lane & !3, step));
    [along(1), along(2)]
}

fn difference(wave: &Wave, ty: Scalar, slot: Slot, from: usize, step: usize) -> f64 {
    ty.decode(wave.get(slot, from + step)) - ty.decode(wave.get(slot, from))
}

fn is_equal(ty: Scalar, a: u64, b: u64) -> bool {
    if ty.is_float() { ty.decode(a) == ty.decode(b) } else { a == b }
}

fn words(mask: Mask) -> Fields {
    fields(&[0, 32, 64, 96].map(|shift| u64::from((mask >> shift) as u32)))
}

/// Sum, product, minimum or maximum, with the result for no lanes.
fn arithmetic_reduction(ty: Scalar, kind: u64, is_signed: bool) -> (Kernel, u64) {
    match (kind, ty.is_float()) {
        (0, true) => (arithmetic::of_binary(BinaryOp::FAdd), 0),
        (0, false) => (arithmetic::of_binary(BinaryOp::Add), 0),
        (1, true) => (arithmetic::of_binary(BinaryOp::FMul), ty.encode(1.0)),
        (1, false) => (arithmetic::of_binary(BinaryOp::Mul), 1),
        (2, true) => (arithmetic::float_min, 0),
        (2, false) => (if is_signed { arithmetic::signed_min } else { arithmetic::unsigned_min }, 0),
        (_, true) => (arithmetic::float_max, 0),
        (_, false) => (if is_signed { arithmetic::signed_max } else { arithmetic::unsigned_max }, 0),
    }
}

/// And, or, or exclusive or.
fn bit_reduction(ty: Scalar, kind: u64) -> (Kernel, u64) {
    match kind {
        0 => (arithmetic::of_binary(BinaryOp::And), ty.wrap(u64::MAX)),
        1 => (arithmetic::of_binary(BinaryOp::Or), 0),
        _ => (arithmetic::of_binary(BinaryOp::Xor), 0),
    }
}
