//! A kernel: one arithmetic operation, for one lane or for a run of lanes.

use super::scalar::Scalar;

/// The types of a kernel's first operand and of its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Types {
    pub from: Scalar,
    pub to: Scalar,
}

impl Types {
    pub const fn both(ty: Scalar) -> Types {
        Types { from: ty, to: ty }
    }
}

/// Computes one lane's result from three operands, of which it may ignore some. It must take any
/// bits, since it is also given those of lanes that are not running.
pub type LaneFunction = fn(Types, u64, u64, u64) -> u64;

#[derive(Clone, Copy)]
pub struct Kernel {
    pub lane: LaneFunction,
    /// Applies `lane` to as many lanes as there are results. A wave pays for one indirect call, and
    /// not each lane.
    pub lanes: fn(Types, [&[u64]; 3], &mut [u64]),
}

/// Makes a [`Kernel`] of a [`LaneFunction`], which is inlined into the loop over the lanes.
macro_rules! kernel {
    ($function:expr) => {
        $crate::kernel::Kernel {
            lane: $function,
            lanes: |types, operands, results| {
                $crate::kernel::map_lanes($function, types, operands, results)
            },
        }
    };
}
pub(super) use kernel;

#[inline]
pub fn map_lanes(
    function: impl Fn(Types, u64, u64, u64) -> u64,
    types: Types,
    [a, b, c]: [&[u64]; 3],
    results: &mut [u64],
) {
    const FLOATS: Types = Types::both(Scalar::FlushedFloat);
    let lanes = results.iter_mut().zip(a).zip(b).zip(c);
    // Most of a shader is arithmetic on floats. With their type as a constant, the loop does not
    // look at it.
    if types == FLOATS {
        for (((result, &a), &b), &c) in lanes {
            *result = function(FLOATS, a, b, c);
        }
    } else {
        for (((result, &a), &b), &c) in lanes {
            *result = function(types, a, b, c);
        }
    }
}
