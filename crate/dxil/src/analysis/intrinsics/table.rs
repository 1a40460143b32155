//! Every intrinsic that is known, with what passes need to know of it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::signature::Pattern::{
    Any, Element, Elements, F16, F32, F64, Float, Floats, Handle, I1, I8, I32, I32s, Int, Ints,
    Numbers, Optional, OrPair, Pair, PerLane, Pointer, Rest, T, Void,
};
use super::signature::{Parameter, Pattern, Signature};
use crate::ops::DxOp;

/// What a call does besides computing its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing: it may be moved, merged and dropped.
    Pure,
    /// It depends on which lanes are active: it may be dropped, but must stay in its block.
    Lanes,
    /// It reads a resource, and no memory that a pointer reaches.
    Read,
    /// It reads a resource and depends on the active lanes, as a sample with derivatives does.
    Sample,
    /// It must stay.
    Write,
}

/// A family of intrinsics that passes treat alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Elementwise,
    Hint,
    Trap,
    HandleCreation,
    ResourceAccess,
}

pub(super) struct Row {
    pub name: &'static str,
    pub signature: Signature,
    pub effect: Effect,
    pub family: Option<Family>,
    pub op: Option<DxOp>,
    pub op_constants: &'static [u8],
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

macro_rules! intrinsics {
    ($(
        $variant:ident $name:literal $(| $old_name:literal)?
        $(<T: $bound:ident>)? ($($parameter:ident: $ty:expr),*) -> $result:expr,
        $effect:ident $(, $family:ident)? $(=> $op:ident $(($($constant:expr),*))?)?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
        pub enum Intrinsic { $($variant),* }

        impl Intrinsic {
            /// The intrinsic with exactly this name, which has no `llvm.` and no suffixes.
            pub(super) fn from_stem(stem: &str) -> Option<Intrinsic> {
                const STEMS: &[(&str, Intrinsic)] =
                    &[$(($name, Intrinsic::$variant), $(($old_name, Intrinsic::$variant),)?)*];
                static BY_STEM: LazyLock<FxHashMap<&str, Intrinsic>> =
                    LazyLock::new(|| STEMS.iter().copied().collect());
                BY_STEM.get(stem).copied()
            }
        }

        /// Indexed by [`Intrinsic`].
        pub(super) static ROWS: &[Row] = &[$(Row {
            name: $name,
            signature: Signature {
                bound: optional!($($bound)?),
                parameters: &[$(Parameter { name: stringify!($parameter), ty: $ty }),*],
                result: $result,
            },
            effect: Effect::$effect,
            family: optional!($(Family::$family)?),
            op: optional!($(DxOp::$op)?),
            op_constants: &[$($($($constant),*)?)?],
        }),*];
    };
}

// The constant operands of `WaveActiveOp` and `WavePrefixOp`.
const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const MIN: u8 = 2;
const MAX: u8 = 3;
const SIGNED: u8 = 0;
const UNSIGNED: u8 = 1;

// The constant operand of `WaveActiveBit`.
const AND: u8 = 0;
const OR: u8 = 1;
const XOR: u8 = 2;

// The constant operand of `QuadOp`.
const ACROSS_X: u8 = 0;
const ACROSS_Y: u8 = 1;
const ACROSS_DIAGONAL: u8 = 2;

// The bits of `Barrier`'s mode.
const SYNC: u8 = 1;
const DEVICE: u8 = 2;
const GROUPSHARED: u8 = 8;

/// What a texture gives: alone, or with whether its memory was mapped.
const TEXEL: Pattern = OrPair(&Numbers, &I1);

// A row has the variant, the name after `llvm.` (and after `|` that of an earlier release), the
// signature, the effect and the family. After `=>` comes the DXIL operation that it becomes, with
// the constants that follow its own arguments. A call at a type that the operation lacks is
// expanded instead.
intrinsics! {
    FAbs "fabs" <T: Floats>(x: T) -> T, Pure, Elementwise => FAbs;
    Cos "cos" <T: Floats>(x: T) -> T, Pure, Elementwise => Cos;
    Sin "sin" <T: Floats>(x: T) -> T, Pure, Elementwise => Sin;
    Tan "tan" <T: Floats>(x: T) -> T, Pure, Elementwise => Tan;
    Acos "acos" <T: Floats>(x: T) -> T, Pure, Elementwise => Acos;
    Asin "asin" <T: Floats>(x: T) -> T, Pure, Elementwise => Asin;
    Atan "atan" <T: Floats>(x: T) -> T, Pure, Elementwise => Atan;
    Cosh "cosh" <T: Floats>(x: T) -> T, Pure, Elementwise => Hcos;
    Sinh "sinh" <T: Floats>(x: T) -> T, Pure, Elementwise => Hsin;
    Tanh "tanh" <T: Floats>(x: T) -> T, Pure, Elementwise => Htan;
    Exp2 "exp2" <T: Floats>(x: T) -> T, Pure, Elementwise => Exp;
    Log2 "log2" <T: Floats>(x: T) -> T, Pure, Elementwise => Log;
    Sqrt "sqrt" <T: Floats>(x: T) -> T, Pure, Elementwise => Sqrt;
    RoundEven "roundeven" <T: Floats>(x: T) -> T, Pure, Elementwise => Round_ne;
    Rint "rint" <T: Floats>(x: T) -> T, Pure, Elementwise => Round_ne;
    NearbyInt "nearbyint" <T: Floats>(x: T) -> T, Pure, Elementwise => Round_ne;
    Floor "floor" <T: Floats>(x: T) -> T, Pure, Elementwise => Round_ni;
    Ceil "ceil" <T: Floats>(x: T) -> T, Pure, Elementwise => Round_pi;
    Trunc "trunc" <T: Floats>(x: T) -> T, Pure, Elementwise => Round_z;
    MaxNum "maxnum" <T: Floats>(a: T, b: T) -> T, Pure, Elementwise => FMax;
    MinNum "minnum" <T: Floats>(a: T, b: T) -> T, Pure, Elementwise => FMin;
    FMulAdd "fmuladd" <T: Floats>(a: T, b: T, c: T) -> T, Pure, Elementwise => FMad;
    Fma "fma" <T: Floats>(a: T, b: T, c: T) -> T, Pure, Elementwise => Fma;
    BitReverse "bitreverse" <T: Ints>(x: T) -> T, Pure, Elementwise => Bfrev;
    SMax "smax" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise => IMax;
    SMin "smin" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise => IMin;
    UMax "umax" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise => UMax;
    UMin "umin" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise => UMin;
    Ctpop "ctpop" <T: Ints>(x: T) -> T, Pure, Elementwise => Countbits;
    Abs "abs" <T: Ints>(x: T, min_is_poison: I1) -> T, Pure, Elementwise;
    Ctlz "ctlz" <T: Ints>(x: T, zero_is_poison: I1) -> T, Pure, Elementwise;
    Cttz "cttz" <T: Ints>(x: T, zero_is_poison: I1) -> T, Pure, Elementwise;
    ByteSwap "bswap" <T: Ints>(x: T) -> T, Pure, Elementwise;
    FunnelLeft "fshl" <T: Ints>(high: T, low: T, shift: T) -> T, Pure, Elementwise;
    FunnelRight "fshr" <T: Ints>(high: T, low: T, shift: T) -> T, Pure, Elementwise;
    SAddSat "sadd.sat" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise;
    UAddSat "uadd.sat" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise;
    SSubSat "ssub.sat" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise;
    USubSat "usub.sat" <T: Ints>(a: T, b: T) -> T, Pure, Elementwise;
    SShlSat "sshl.sat" <T: Ints>(x: T, shift: T) -> T, Pure, Elementwise;
    UShlSat "ushl.sat" <T: Ints>(x: T, shift: T) -> T, Pure, Elementwise;
    SCmp "scmp" <T: Ints>(a: T, b: T) -> PerLane(&Int), Pure, Elementwise;
    UCmp "ucmp" <T: Ints>(a: T, b: T) -> PerLane(&Int), Pure, Elementwise;
    FpToSiSat "fptosi.sat" <T: Floats>(x: T) -> PerLane(&Int), Pure, Elementwise;
    FpToUiSat "fptoui.sat" <T: Floats>(x: T) -> PerLane(&Int), Pure, Elementwise;
    LRound "lround" <T: Floats>(x: T) -> PerLane(&Int), Pure, Elementwise;
    LlRound "llround" <T: Floats>(x: T) -> PerLane(&Int), Pure, Elementwise;
    LRint "lrint" <T: Floats>(x: T) -> PerLane(&Int), Pure, Elementwise;
    LlRint "llrint" <T: Floats>(x: T) -> PerLane(&Int), Pure, Elementwise;
    Atan2 "atan2" <T: Floats>(y: T, x: T) -> T, Pure, Elementwise;
    CopySign "copysign" <T: Floats>(magnitude: T, sign: T) -> T, Pure, Elementwise;
    Exp "exp" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Exp10 "exp10" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Log "log" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Log10 "log10" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Pow "pow" <T: Floats>(x: T, exponent: T) -> T, Pure, Elementwise;
    Powi "powi" <T: Floats>(x: T, exponent: Int) -> T, Pure, Elementwise;
    Ldexp "ldexp" <T: Floats>(x: T, exponent: PerLane(&Int)) -> T, Pure, Elementwise;
    Round "round" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Maximum "maximum" <T: Floats>(a: T, b: T) -> T, Pure, Elementwise;
    Minimum "minimum" <T: Floats>(a: T, b: T) -> T, Pure, Elementwise;
    MaximumNum "maximumnum" <T: Floats>(a: T, b: T) -> T, Pure, Elementwise;
    MinimumNum "minimumnum" <T: Floats>(a: T, b: T) -> T, Pure, Elementwise;
    IsFpClass "is.fpclass" <T: Floats>(x: T, classes: I32) -> PerLane(&I1), Pure, Elementwise;
    Canonicalize "canonicalize" <T: Floats>(x: T) -> T, Pure, Elementwise;
    ArithmeticFence "arithmetic.fence" <T: Floats>(x: T) -> T, Pure, Elementwise;

    Saturate "dx.saturate" <T: Floats>(x: T) -> T, Pure, Elementwise => Saturate;
    Frac "dx.frac" <T: Floats>(x: T) -> T, Pure, Elementwise => Frc;
    Rsqrt "dx.rsqrt" <T: Floats>(x: T) -> T, Pure, Elementwise => Rsqrt;
    IsNan "dx.isnan" <T: Floats>(x: T) -> PerLane(&I1), Pure, Elementwise => IsNaN;
    IsInf "dx.isinf" <T: Floats>(x: T) -> PerLane(&I1), Pure, Elementwise => IsInf;
    IMad "dx.imad" <T: Ints>(a: T, b: T, c: T) -> T, Pure, Elementwise => IMad;
    UMad "dx.umad" <T: Ints>(a: T, b: T, c: T) -> T, Pure, Elementwise => UMad;
    FirstBitLow "dx.firstbitlow" <T: Ints>(x: T) -> PerLane(&I32), Pure, Elementwise => FirstbitLo;
    FirstBitUHigh "dx.firstbituhigh" <T: Ints>(x: T) -> PerLane(&I32),
        Pure, Elementwise => FirstbitHi;
    FirstBitSHigh "dx.firstbitshigh" <T: Ints>(x: T) -> PerLane(&I32),
        Pure, Elementwise => FirstbitSHi;
    AsDouble "dx.asdouble" <T: I32s>(low: T, high: T) -> PerLane(&F64),
        Pure, Elementwise => MakeDouble;
    F16ToF32 "dx.legacyf16tof32" <T: I32s>(x: T) -> PerLane(&F32),
        Pure, Elementwise => LegacyF16ToF32;
    F32ToF16 "dx.legacyf32tof16" <T: Floats>(x: T) -> PerLane(&I32),
        Pure, Elementwise => LegacyF32ToF16;
    NClamp "dx.nclamp" | "dx.clamp" <T: Floats>(x: T, min: T, max: T) -> T, Pure, Elementwise;
    SClamp "dx.sclamp" <T: Ints>(x: T, min: T, max: T) -> T, Pure, Elementwise;
    UClamp "dx.uclamp" <T: Ints>(x: T, min: T, max: T) -> T, Pure, Elementwise;
    Degrees "dx.degrees" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Radians "dx.radians" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Lerp "dx.lerp" <T: Floats>(from: T, to: T, t: T) -> T, Pure, Elementwise;
    Rcp "dx.rcp" <T: Floats>(x: T) -> T, Pure, Elementwise;
    Sign "dx.sign" <T: Numbers>(x: T) -> PerLane(&I32), Pure, Elementwise;
    Step "dx.step" <T: Floats>(edge: T, x: T) -> T, Pure, Elementwise;
    DdxCoarse "dx.ddx.coarse" <T: Floats>(x: T) -> T, Lanes, Elementwise => DerivCoarseX;
    DdyCoarse "dx.ddy.coarse" <T: Floats>(x: T) -> T, Lanes, Elementwise => DerivCoarseY;
    DdxFine "dx.ddx.fine" <T: Floats>(x: T) -> T, Lanes, Elementwise => DerivFineX;
    DdyFine "dx.ddy.fine" <T: Floats>(x: T) -> T, Lanes, Elementwise => DerivFineY;
    WaveAllEqual "dx.wave.all.equal" <T: Numbers>(x: T) -> PerLane(&I1),
        Lanes, Elementwise => WaveActiveAllEqual;
    WaveReadLane "dx.wave.readlane" <T: Numbers>(x: T, lane: I32) -> T,
        Lanes, Elementwise => WaveReadLaneAt;
    WaveReadFirstLane "dx.wave.readlane.first" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => WaveReadLaneFirst;
    WaveSum "dx.wave.reduce.sum" | "dx.wave.active.sum" <T: Numbers>(
        x: T
    ) -> T, Lanes, Elementwise => WaveActiveOp(SUM, SIGNED);
    WaveUSum "dx.wave.reduce.usum" | "dx.wave.active.usum" <T: Ints>(
        x: T
    ) -> T, Lanes, Elementwise => WaveActiveOp(SUM, UNSIGNED);
    WaveProduct "dx.wave.product" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => WaveActiveOp(PRODUCT, SIGNED);
    WaveUProduct "dx.wave.uproduct" <T: Ints>(x: T) -> T,
        Lanes, Elementwise => WaveActiveOp(PRODUCT, UNSIGNED);
    WaveMin "dx.wave.reduce.min" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => WaveActiveOp(MIN, SIGNED);
    WaveUMin "dx.wave.reduce.umin" <T: Ints>(x: T) -> T,
        Lanes, Elementwise => WaveActiveOp(MIN, UNSIGNED);
    WaveMax "dx.wave.reduce.max" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => WaveActiveOp(MAX, SIGNED);
    WaveUMax "dx.wave.reduce.umax" <T: Ints>(x: T) -> T,
        Lanes, Elementwise => WaveActiveOp(MAX, UNSIGNED);
    WaveAnd "dx.wave.reduce.and" <T: Ints>(x: T) -> T, Lanes, Elementwise => WaveActiveBit(AND);
    WaveOr "dx.wave.reduce.or" <T: Ints>(x: T) -> T, Lanes, Elementwise => WaveActiveBit(OR);
    WaveXor "dx.wave.reduce.xor" <T: Ints>(x: T) -> T, Lanes, Elementwise => WaveActiveBit(XOR);
    WavePrefixSum "dx.wave.prefix.sum" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => WavePrefixOp(SUM, SIGNED);
    WavePrefixUSum "dx.wave.prefix.usum" <T: Ints>(x: T) -> T,
        Lanes, Elementwise => WavePrefixOp(SUM, UNSIGNED);
    WavePrefixProduct "dx.wave.prefix.product" <T: Numbers>(
        x: T
    ) -> T, Lanes, Elementwise => WavePrefixOp(PRODUCT, SIGNED);
    WavePrefixUProduct "dx.wave.prefix.uproduct" <T: Ints>(
        x: T
    ) -> T, Lanes, Elementwise => WavePrefixOp(PRODUCT, UNSIGNED);
    QuadAcrossX "dx.quad.read.across.x" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => QuadOp(ACROSS_X);
    QuadAcrossY "dx.quad.read.across.y" <T: Numbers>(x: T) -> T,
        Lanes, Elementwise => QuadOp(ACROSS_Y);
    QuadAcrossDiagonal "dx.quad.read.across.diagonal" <T: Numbers>(
        x: T
    ) -> T, Lanes, Elementwise => QuadOp(ACROSS_DIAGONAL);

    // Hints, which say nothing that DXIL needs.
    Assume "assume" (operands: Rest) -> Void, Write, Hint;
    LifetimeStart "lifetime.start" (operands: Rest) -> Void, Write, Hint;
    LifetimeEnd "lifetime.end" (operands: Rest) -> Void, Write, Hint;
    InvariantStart "invariant.start" (operands: Rest) -> Any, Write, Hint;
    InvariantEnd "invariant.end" (operands: Rest) -> Void, Write, Hint;
    ScopeDeclaration "experimental.noalias.scope.decl" (operands: Rest) -> Void, Write, Hint;
    DoNothing "donothing" () -> Void, Write, Hint;
    SideEffect "sideeffect" () -> Void, Write, Hint;
    FakeUse "fake.use" (operands: Rest) -> Void, Write, Hint;
    PseudoProbe "pseudoprobe" (operands: Rest) -> Void, Write, Hint;
    Prefetch "prefetch" (operands: Rest) -> Void, Write, Hint;
    VarAnnotation "var.annotation" (operands: Rest) -> Void, Write, Hint;
    Expect "expect" <T: Ints>(x: T, operands: Rest) -> T, Pure, Hint;
    Annotation "annotation" <T: Any>(x: T, operands: Rest) -> T, Pure, Hint;
    PointerAnnotation "ptr.annotation" <T: Any>(x: T, operands: Rest) -> T, Pure, Hint;
    Copy "ssa.copy" <T: Any>(x: T) -> T, Pure, Hint;
    LaunderInvariantGroup "launder.invariant.group" <T: Any>(x: T) -> T, Pure, Hint;
    StripInvariantGroup "strip.invariant.group" <T: Any>(x: T) -> T, Pure, Hint;
    IsConstant "is.constant" (x: Any) -> I1, Pure, Hint;
    Debug "dbg" (operands: Rest) -> Void, Write;
    ConvergenceEntry "experimental.convergence.entry" () -> Any, Lanes;
    ConvergenceLoop "experimental.convergence.loop" () -> Any, Lanes;
    ConvergenceAnchor "experimental.convergence.anchor" () -> Any, Lanes;
    // Ours: always true, and opaque to every pass.
    Break "dx.break" () -> I1, Write;

    Trap "trap" () -> Void, Write, Trap;
    DebugTrap "debugtrap" () -> Void, Write, Trap;
    SanitizerTrap "ubsantrap" (kind: I8) -> Void, Write, Trap;

    Memcpy "memcpy" (destination: Pointer, source: Pointer, bytes: Int, is_volatile: I1) -> Void,
        Write;
    Memmove "memmove" (destination: Pointer, source: Pointer, bytes: Int, is_volatile: I1) -> Void,
        Write;
    Memset "memset" (destination: Pointer, byte: I8, bytes: Int, is_volatile: I1) -> Void, Write;

    SAddOverflow "sadd.with.overflow" <T: Ints>(a: T, b: T) -> Pair(&T, &PerLane(&I1)), Pure;
    UAddOverflow "uadd.with.overflow" <T: Ints>(a: T, b: T) -> Pair(&T, &PerLane(&I1)), Pure;
    SSubOverflow "ssub.with.overflow" <T: Ints>(a: T, b: T) -> Pair(&T, &PerLane(&I1)), Pure;
    USubOverflow "usub.with.overflow" <T: Ints>(a: T, b: T) -> Pair(&T, &PerLane(&I1)), Pure;
    SMulOverflow "smul.with.overflow" <T: Ints>(a: T, b: T) -> Pair(&T, &PerLane(&I1)), Pure;
    UMulOverflow "umul.with.overflow" <T: Ints>(a: T, b: T) -> Pair(&T, &PerLane(&I1)), Pure;
    SinCos "sincos" <T: Floats>(x: T) -> Pair(&T, &T), Pure;
    Modf "modf" <T: Floats>(x: T) -> Pair(&T, &T), Pure;
    Frexp "frexp" <T: Floats>(x: T) -> Pair(&T, &PerLane(&Int)), Pure;
    ReduceAdd "vector.reduce.add" <T: Ints>(x: T) -> Element, Pure;
    ReduceMul "vector.reduce.mul" <T: Ints>(x: T) -> Element, Pure;
    ReduceAnd "vector.reduce.and" <T: Ints>(x: T) -> Element, Pure;
    ReduceOr "vector.reduce.or" <T: Ints>(x: T) -> Element, Pure;
    ReduceXor "vector.reduce.xor" <T: Ints>(x: T) -> Element, Pure;
    ReduceSMax "vector.reduce.smax" <T: Ints>(x: T) -> Element, Pure;
    ReduceSMin "vector.reduce.smin" <T: Ints>(x: T) -> Element, Pure;
    ReduceUMax "vector.reduce.umax" <T: Ints>(x: T) -> Element, Pure;
    ReduceUMin "vector.reduce.umin" <T: Ints>(x: T) -> Element, Pure;
    ReduceFAdd "vector.reduce.fadd" <T: Floats>(start: Element, x: T) -> Element, Pure;
    ReduceFMul "vector.reduce.fmul" <T: Floats>(start: Element, x: T) -> Element, Pure;
    ReduceFMax "vector.reduce.fmax" <T: Floats>(x: T) -> Element, Pure;
    ReduceFMin "vector.reduce.fmin" <T: Floats>(x: T) -> Element, Pure;
    ReduceFMaximum "vector.reduce.fmaximum" <T: Floats>(x: T) -> Element, Pure;
    ReduceFMinimum "vector.reduce.fminimum" <T: Floats>(x: T) -> Element, Pure;
    Reverse "vector.reverse" <T: Numbers>(x: T) -> T, Pure;
    MatrixMultiply "matrix.multiply" <T: Numbers>(
        a: Elements, b: Elements, a_rows: I32, a_columns: I32, b_columns: I32
    ) -> T, Pure;
    MatrixTranspose "matrix.transpose" <T: Numbers>(x: T, rows: I32, columns: I32) -> T, Pure;

    All "dx.all" <T: Numbers>(x: T) -> I1, Pure;
    Any "dx.any" <T: Numbers>(x: T) -> I1, Pure;
    Cross "dx.cross" <T: Floats>(a: T, b: T) -> T, Pure;
    Length "dx.length" <T: Floats>(x: T) -> Element, Pure;
    Normalize "dx.normalize" <T: Floats>(x: T) -> T, Pure;
    FDot "dx.fdot" <T: Floats>(a: T, b: T) -> Element, Pure;
    SDot "dx.sdot" <T: Ints>(a: T, b: T) -> Element, Pure;
    UDot "dx.udot" <T: Ints>(a: T, b: T) -> Element, Pure;
    Dot2 "dx.dot2" <T: Float>(ax: T, ay: T, bx: T, by: T) -> T, Pure => Dot2;
    Dot3 "dx.dot3" <T: Float>(
        ax: T, ay: T, az: T, bx: T, by: T, bz: T
    ) -> T, Pure => Dot3;
    Dot4 "dx.dot4" <T: Float>(
        ax: T, ay: T, az: T, aw: T, bx: T, by: T, bz: T, bw: T
    ) -> T, Pure => Dot4;
    Dot2Add "dx.dot2add" (
        sum: F32, ax: F16, ay: F16, bx: F16, by: F16
    ) -> F32, Pure => Dot2AddHalf;
    Dot4AddI8 "dx.dot4add.i8packed" (sum: I32, a: I32, b: I32) -> I32, Pure => Dot4AddI8Packed;
    Dot4AddU8 "dx.dot4add.u8packed" (sum: I32, a: I32, b: I32) -> I32, Pure => Dot4AddU8Packed;
    SplitDouble "dx.splitdouble" <T: Floats>(x: T) -> Pair(&PerLane(&I32), &PerLane(&I32)),
        Pure => SplitDouble;
    IMul "dx.imul" <T: I32s>(a: T, b: T) -> Pair(&T, &T), Pure => IMul;
    UMul "dx.umul" <T: I32s>(a: T, b: T) -> Pair(&T, &T), Pure => UMul;

    ThreadId "dx.thread.id" (axis: I32) -> I32, Pure => ThreadId;
    GroupId "dx.group.id" (axis: I32) -> I32, Pure => GroupId;
    ThreadIdInGroup "dx.thread.id.in.group" (axis: I32) -> I32, Pure => ThreadIdInGroup;
    FlatThreadIdInGroup "dx.flattened.thread.id.in.group" () -> I32,
        Pure => FlattenedThreadIdInGroup;
    LoadInput "dx.load.input" (element: I32, row: I32, column_and_vertex: Rest) -> Any, Write;
    StoreOutput "dx.store.output" (
        element: I32, row: I32, column: Any, value: Any, older_operands: Rest
    ) -> Void, Write;
    Discard "dx.discard" (condition: I1) -> Void, Write => Discard;
    AllBarrier "dx.all.memory.barrier" () -> Void, Write => Barrier(DEVICE | GROUPSHARED);
    AllBarrierSync "dx.all.memory.barrier.with.group.sync" () -> Void,
        Write => Barrier(DEVICE | GROUPSHARED | SYNC);
    DeviceBarrier "dx.device.memory.barrier" () -> Void, Write => Barrier(DEVICE);
    DeviceBarrierSync "dx.device.memory.barrier.with.group.sync" () -> Void,
        Write => Barrier(DEVICE | SYNC);
    GroupBarrier "dx.group.memory.barrier" () -> Void, Write => Barrier(GROUPSHARED);
    GroupBarrierSync "dx.group.memory.barrier.with.group.sync" () -> Void,
        Write => Barrier(GROUPSHARED | SYNC);
    InterlockedAdd "dx.interlocked.add" <T: Ints>(address: Pointer, value: T) -> T, Write;
    InterlockedOr "dx.interlocked.or" <T: Ints>(address: Pointer, value: T) -> T, Write;
    WaveIsFirstLane "dx.wave.is.first.lane" () -> I1, Lanes => WaveIsFirstLane;
    WaveLaneIndex "dx.wave.getlaneindex" () -> I32, Lanes => WaveGetLaneIndex;
    WaveLaneCount "dx.wave.get.lane.count" () -> I32, Lanes => WaveGetLaneCount;
    WaveAny "dx.wave.any" (condition: I1) -> I1, Lanes => WaveAnyTrue;
    WaveAll "dx.wave.all" (condition: I1) -> I1, Lanes => WaveAllTrue;
    WaveBallot "dx.wave.ballot" (condition: I1) -> Any, Lanes => WaveActiveBallot;
    WaveCountBits "dx.wave.active.countbits" (condition: I1) -> I32, Lanes => WaveAllBitCount;
    WavePrefixCountBits "dx.wave.prefix.bit.count" (condition: I1) -> I32,
        Lanes => WavePrefixBitCount;

    HandleFromBinding "dx.resource.handlefrombinding" | "dx.handle.fromBinding" (
        space: I32, register: I32, range_size: I32, index: I32,
        non_uniform: Optional(&I1), traits: Optional(&I32), name: Optional(&Pointer)
    ) -> Handle, Pure, HandleCreation;
    HandleFromImplicitBinding "dx.resource.handlefromimplicitbinding" (
        order: I32, space: I32, range_size: I32, index: I32,
        non_uniform: Optional(&I1), traits: Optional(&I32), name: Optional(&Pointer)
    ) -> Handle, Pure, HandleCreation;
    HandleFromHeap "dx.resource.handlefromheap" (index: I32, traits: Optional(&I32)) -> Handle,
        Pure, HandleCreation;
    CastHandle "dx.resource.casthandle" | "dx.cast.handle" (handle: Any) -> Any, Pure;
    NonUniformIndex "dx.resource.nonuniformindex" (index: I32) -> I32, Pure;
    GetPointer "dx.resource.getpointer" (resource: Handle, index: Ints) -> Pointer, Pure;
    GetBasePointer "dx.resource.getbasepointer" (resource: Handle) -> Pointer, Pure;
    LoadTypedBuffer "dx.resource.load.typedbuffer" (
        buffer: Handle, index: I32
    ) -> Pair(&Numbers, &I1), Read, ResourceAccess => BufferLoad;
    StoreTypedBuffer "dx.resource.store.typedbuffer" | "dx.typedBufferStore" (
        buffer: Handle, index: I32, value: Numbers
    ) -> Void, Write, ResourceAccess => BufferStore;
    LoadRawBuffer "dx.resource.load.rawbuffer" (
        buffer: Handle, index: I32, offset: I32
    ) -> Pair(&Numbers, &I1), Read, ResourceAccess => RawBufferLoad;
    StoreRawBuffer "dx.resource.store.rawbuffer" (
        buffer: Handle, index: I32, offset: I32, value: Numbers
    ) -> Void, Write, ResourceAccess => RawBufferStore;
    LoadRow2 "dx.resource.load.cbufferrow.2" (
        cbuffer: Handle, row: I32
    ) -> Any, Pure, ResourceAccess => CBufferLoadLegacy;
    LoadRow4 "dx.resource.load.cbufferrow.4" (
        cbuffer: Handle, row: I32
    ) -> Any, Pure, ResourceAccess => CBufferLoadLegacy;
    LoadRow8 "dx.resource.load.cbufferrow.8" (
        cbuffer: Handle, row: I32
    ) -> Any, Pure, ResourceAccess => CBufferLoadLegacy;
    AtomicBinOp "dx.resource.atomic.binop" <T: Ints>(
        resource: Handle, operation: I32, coord0: I32, coord1: I32, coord2: I32, value: T
    ) -> T, Write, ResourceAccess => AtomicBinOp;
    AtomicCompareExchange "dx.resource.atomic.compare.exchange" <T: Ints>(
        resource: Handle, coord0: I32, coord1: I32, coord2: Optional(&I32),
        expected: T, replacement: T
    ) -> T, Write, ResourceAccess => AtomicCompareExchange;
    UpdateCounter "dx.resource.updatecounter" | "dx.bufferUpdateCounter" (
        buffer: Handle, step: I8
    ) -> I32, Write, ResourceAccess => BufferUpdateCounter;
    DimensionsX "dx.resource.getdimensions.x" (resource: Handle) -> I32,
        Pure, ResourceAccess => GetDimensions;
    DimensionsXy "dx.resource.getdimensions.xy" (resource: Handle) -> Ints,
        Pure, ResourceAccess => GetDimensions;
    DimensionsXyz "dx.resource.getdimensions.xyz" (resource: Handle) -> Ints,
        Pure, ResourceAccess => GetDimensions;
    DimensionsLevelsX "dx.resource.getdimensions.levels.x" (
        texture: Handle, level: I32
    ) -> Ints, Pure, ResourceAccess => GetDimensions;
    DimensionsLevelsXy "dx.resource.getdimensions.levels.xy" (
        texture: Handle, level: I32
    ) -> Ints, Pure, ResourceAccess => GetDimensions;
    DimensionsLevelsXyz "dx.resource.getdimensions.levels.xyz" (
        texture: Handle, level: I32
    ) -> Ints, Pure, ResourceAccess => GetDimensions;
    LoadLevel "dx.resource.load.level" (
        texture: Handle, coord: Ints, level: Ints, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => TextureLoad;
    LoadSample "dx.resource.load.ms" (
        texture: Handle, coord: Ints, sample: I32, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => TextureLoad;
    StoreTexture "dx.resource.store.texture" (
        texture: Handle, coord: Ints, value: Numbers
    ) -> Void, Write, ResourceAccess => TextureStore;
    Sample "dx.resource.sample" (
        texture: Handle, sampler: Handle, coord: Numbers, offset: Ints
    ) -> TEXEL, Sample, ResourceAccess => Sample;
    SampleClamp "dx.resource.sample.clamp" (
        texture: Handle, sampler: Handle, coord: Numbers, offset: Ints, clamp: F32
    ) -> TEXEL, Sample, ResourceAccess => Sample;
    SampleBias "dx.resource.samplebias" (
        texture: Handle, sampler: Handle, coord: Numbers, bias: F32, offset: Ints
    ) -> TEXEL, Sample, ResourceAccess => SampleBias;
    SampleBiasClamp "dx.resource.samplebias.clamp" (
        texture: Handle, sampler: Handle, coord: Numbers, bias: F32, offset: Ints, clamp: F32
    ) -> TEXEL, Sample, ResourceAccess => SampleBias;
    SampleGrad "dx.resource.samplegrad" (
        texture: Handle, sampler: Handle, coord: Numbers, ddx: Numbers, ddy: Numbers, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => SampleGrad;
    SampleGradClamp "dx.resource.samplegrad.clamp" (
        texture: Handle, sampler: Handle, coord: Numbers, ddx: Numbers, ddy: Numbers, offset: Ints,
        clamp: F32
    ) -> TEXEL, Read, ResourceAccess => SampleGrad;
    SampleLevel "dx.resource.samplelevel" (
        texture: Handle, sampler: Handle, coord: Numbers, level: F32, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => SampleLevel;
    SampleCmp "dx.resource.samplecmp" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, offset: Ints
    ) -> TEXEL, Sample, ResourceAccess => SampleCmp;
    SampleCmpClamp "dx.resource.samplecmp.clamp" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, offset: Ints, clamp: F32
    ) -> TEXEL, Sample, ResourceAccess => SampleCmp;
    SampleCmpLevelZero "dx.resource.samplecmplevelzero" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => SampleCmpLevelZero;
    Gather "dx.resource.gather" (
        texture: Handle, sampler: Handle, coord: Numbers, channel: I32, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => TextureGather;
    GatherCmp "dx.resource.gather.cmp" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, channel: I32, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => TextureGatherCmp;
    CalculateLod "dx.resource.calculate.lod" (
        texture: Handle, sampler: Handle, coord: Numbers
    ) -> F32, Sample, ResourceAccess => CalculateLOD;
    CalculateLodUnclamped "dx.resource.calculate.lod.unclamped" (
        texture: Handle, sampler: Handle, coord: Numbers
    ) -> F32, Sample, ResourceAccess => CalculateLOD;

    // Ours, for what HLSL says and LLVM has no intrinsic for.
    Precise "dx.precise" <T: Numbers>(x: T) -> T, Write, Elementwise;
    ShaderPow "dx.pow" <T: Floats>(x: T, exponent: T) -> T, Pure, Elementwise;
    ShaderAtan2 "dx.atan2" <T: Floats>(y: T, x: T) -> T, Pure, Elementwise;
    EvaluateAtCentroid "dx.evaluate.centroid" <T: Numbers>(input: T) -> T, Pure, Elementwise => EvalCentroid;
    EvaluateAtSample "dx.evaluate.sample" <T: Numbers>(input: T, sample: I32) -> T,
        Pure, Elementwise => EvalSampleIndex;
    EvaluateSnapped "dx.evaluate.snapped" <T: Numbers>(input: T, x: I32, y: I32) -> T,
        Pure, Elementwise => EvalSnapped;
    AttributeAtVertex "dx.attribute.at.vertex" <T: Numbers>(input: T, vertex: I32) -> T,
        Pure, Elementwise => AttributeAtVertex;
    StoreSample "dx.resource.store.ms" (
        texture: Handle, coord: Ints, value: Numbers, sample: I32
    ) -> Void, Write, ResourceAccess => TextureStoreSample;
    SamplePosition "dx.resource.sample.position" (
        texture: Handle, sample: I32
    ) -> Numbers, Pure, ResourceAccess => Texture2DMSGetSamplePosition;
    SampleCmpLevel "dx.resource.samplecmplevel" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, level: F32, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => SampleCmpLevel;
    SampleCmpBias "dx.resource.samplecmpbias" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, bias: F32, offset: Ints,
        clamp: Optional(&F32)
    ) -> TEXEL, Sample, ResourceAccess => SampleCmpBias;
    SampleCmpGrad "dx.resource.samplecmpgrad" (
        texture: Handle, sampler: Handle, coord: Numbers, reference: F32, ddx: Numbers,
        ddy: Numbers, offset: Ints, clamp: Optional(&F32)
    ) -> TEXEL, Read, ResourceAccess => SampleCmpGrad;
    GatherRaw "dx.resource.gather.raw" (
        texture: Handle, sampler: Handle, coord: Numbers, offset: Ints
    ) -> TEXEL, Read, ResourceAccess => TextureGatherRaw;
    WriteFeedback "dx.resource.feedback" (
        feedback: Handle, texture: Handle, sampler: Handle, coord: Numbers, clamp: Optional(&F32)
    ) -> Void, Write, ResourceAccess => WriteSamplerFeedback;
    WriteFeedbackBias "dx.resource.feedbackbias" (
        feedback: Handle, texture: Handle, sampler: Handle, coord: Numbers, bias: F32, clamp: Optional(&F32)
    ) -> Void, Write, ResourceAccess => WriteSamplerFeedbackBias;
    WriteFeedbackGrad "dx.resource.feedbackgrad" (
        feedback: Handle, texture: Handle, sampler: Handle, coord: Numbers, ddx: Numbers,
        ddy: Numbers, clamp: Optional(&F32)
    ) -> Void, Write, ResourceAccess => WriteSamplerFeedbackGrad;
    WriteFeedbackLevel "dx.resource.feedbacklevel" (
        feedback: Handle, texture: Handle, sampler: Handle, coord: Numbers, level: F32
    ) -> Void, Write, ResourceAccess => WriteSamplerFeedbackLevel;
}
