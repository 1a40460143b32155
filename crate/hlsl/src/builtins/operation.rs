//! What a call of a built-in function becomes.

use dxil::DxOp;
use dxil::analysis::intrinsics::Intrinsic;
use ir::AtomicOp;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// One call of an intrinsic, with the arguments as they are.
    Llvm(Intrinsic),
    /// The intrinsic for floats, for signed integers, or for unsigned ones.
    ByKind(Intrinsic, Intrinsic, Intrinsic),
    /// One DXIL operation, which takes the arguments' components, and these for its bytes.
    Dxil(DxOp, &'static [u8]),
    /// The DXIL operation for each lane of the first argument.
    PerLane(DxOp, &'static [u8]),
    /// The DXIL operation for each lane of the result, which takes that lane's position last.
    Components(DxOp),
    /// As `Components`, with the matrix transposed.
    Transposed(DxOp),
    Formula(Formula),
    Atomic(Atomic),
    /// An intrinsic that takes a texture. The second one is for calls that pass a `clamp`.
    Texture(Intrinsic, Intrinsic),
    /// The gather of a channel, or with a `reference` its comparison.
    Gather(u32),
    Method(Method),
}

/// Arithmetic that no single intrinsic stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formula {
    Abs,
    AddUint64,
    All,
    And,
    Any,
    Bitcast,
    Clip,
    ColorToBytes,
    CountBits,
    Determinant,
    Distance,
    DistanceVector,
    Dot,
    FaceForward,
    FirstBitHigh,
    Fmod,
    Frexp,
    Fwidth,
    IsFinite,
    Ldexp,
    Length,
    Lit,
    Modf,
    Msad4,
    Mul,
    Pow,
    NonUniform,
    Normalize,
    Or,
    Reflect,
    Refract,
    Sign,
    SinCos,
    SmoothStep,
    SplitDouble,
    Transpose,
    EvaluateSnapped,
    QuadAll,
    QuadAny,
    WaveMatch,
    IsolineFactors,
    /// One of the `Process...TessFactors` functions.
    TessFactors(Reduction),
}

/// How the factors of a patch's edges give that of its inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    Average,
    Max,
    Min,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Atomic {
    /// `Min` and `Max` become their unsigned kin for unsigned values.
    Update(AtomicOp),
    CompareExchange,
}

/// What else an object does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Reads the element at `location`, which for a texture with mips ends with the level.
    Load,
    Store,
    Dimensions,
    /// Adds this to the counter.
    Count(i8),
    Append,
    Consume,
    Emit,
    Cut,
}

impl Operation {
    /// Whether its result depends on which lanes of the wave are active.
    pub fn is_wave(self) -> bool {
        match self {
            Operation::Llvm(intrinsic) | Operation::ByKind(_, intrinsic, _) => {
                intrinsic.dx_op().is_some_and(DxOp::is_wave)
            }
            Operation::Dxil(op, _) | Operation::PerLane(op, _) => op.is_wave(),
            Operation::Formula(formula) => matches!(
                formula,
                Formula::WaveMatch | Formula::QuadAll | Formula::QuadAny
            ),
            _ => false,
        }
    }
}
