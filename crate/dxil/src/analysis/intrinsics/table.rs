//! Every intrinsic that is known, with what passes need to know of it.

use crate::DxOp;

/// What a call does besides computing its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing: it may be moved, merged and dropped.
    Pure,
    /// It depends on which lanes are active: it may be dropped, but must stay in its block.
    Lanes,
    /// It reads a resource, and no memory that a pointer reaches.
    Read,
    /// Both of those: a sample that takes derivatives.
    Sample,
    /// It must stay.
    Write,
}

pub(super) struct Row {
    pub effect: Effect,
    pub is_elementwise: bool,
    pub op: Option<DxOp>,
    pub constants: &'static [u8],
}

macro_rules! intrinsics {
    ($($is_elementwise:literal: {
        $($variant:ident $name:literal $signature:literal $effect:ident $($op:ident $($constant:literal)*)?;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic { $($($variant,)*)* }

        pub(super) static ALL: &[Intrinsic] = &[$($(Intrinsic::$variant,)*)*];
        /// A line of name and signature for each.
        pub(super) static SPELLINGS: &str = concat!($($($name, " ", $signature, "\n",)*)*);
        pub(super) static ROWS: &[Row] = &[$($(Row {
            effect: Effect::$effect,
            is_elementwise: $is_elementwise,
            op: [$(Some(DxOp::$op),)? None][0],
            constants: &[$($($constant),*)?],
        },)*)*];
    };
}

/// Names that earlier releases used.
pub(super) static ALIASES: &[(&str, Intrinsic)] = &[
    ("dx.handle.fromBinding", Intrinsic::HandleFromBinding),
    ("dx.typedBufferStore", Intrinsic::StoreTypedBuffer),
    ("dx.bufferUpdateCounter", Intrinsic::UpdateCounter),
    ("dx.cast.handle", Intrinsic::CastHandle),
    ("dx.clamp", Intrinsic::NClamp),
    ("dx.wave.active.sum", Intrinsic::WaveSum),
    ("dx.wave.active.usum", Intrinsic::WaveUSum),
];

// Variant, name after `llvm.`, signature (see `signature.rs`), effect, then the DXIL operation that
// it becomes, with the constants that follow its own arguments. An operation that lacks the call's
// type leaves it to the expansion.
intrinsics! {
    // Elementwise.
    true: {
        FAbs "fabs" "FF" Pure FAbs;
        Cos "cos" "FF" Pure Cos;
        Sin "sin" "FF" Pure Sin;
        Tan "tan" "FF" Pure Tan;
        Acos "acos" "FF" Pure Acos;
        Asin "asin" "FF" Pure Asin;
        Atan "atan" "FF" Pure Atan;
        Cosh "cosh" "FF" Pure Hcos;
        Sinh "sinh" "FF" Pure Hsin;
        Tanh "tanh" "FF" Pure Htan;
        Exp2 "exp2" "FF" Pure Exp;
        Log2 "log2" "FF" Pure Log;
        Sqrt "sqrt" "FF" Pure Sqrt;
        RoundEven "roundeven" "FF" Pure Round_ne;
        Rint "rint" "FF" Pure Round_ne;
        NearbyInt "nearbyint" "FF" Pure Round_ne;
        Floor "floor" "FF" Pure Round_ni;
        Ceil "ceil" "FF" Pure Round_pi;
        Trunc "trunc" "FF" Pure Round_z;
        MaxNum "maxnum" "FFF" Pure FMax;
        MinNum "minnum" "FFF" Pure FMin;
        FMulAdd "fmuladd" "FFFF" Pure FMad;
        Fma "fma" "FFFF" Pure Fma;
        BitReverse "bitreverse" "II" Pure Bfrev;
        SMax "smax" "III" Pure IMax;
        SMin "smin" "III" Pure IMin;
        UMax "umax" "III" Pure UMax;
        UMin "umin" "III" Pure UMin;
        Ctpop "ctpop" "II" Pure Countbits;
        Abs "abs" "II1" Pure;
        Ctlz "ctlz" "II1" Pure;
        Cttz "cttz" "II1" Pure;
        ByteSwap "bswap" "II" Pure;
        FunnelLeft "fshl" "IIII" Pure;
        FunnelRight "fshr" "IIII" Pure;
        SAddSat "sadd.sat" "III" Pure;
        UAddSat "uadd.sat" "III" Pure;
        SSubSat "ssub.sat" "III" Pure;
        USubSat "usub.sat" "III" Pure;
        SShlSat "sshl.sat" "III" Pure;
        UShlSat "ushl.sat" "III" Pure;
        SCmp "scmp" "jII" Pure;
        UCmp "ucmp" "jII" Pure;
        FpToSiSat "fptosi.sat" "jF" Pure;
        FpToUiSat "fptoui.sat" "jF" Pure;
        LRound "lround" "jF" Pure;
        LlRound "llround" "jF" Pure;
        LRint "lrint" "jF" Pure;
        LlRint "llrint" "jF" Pure;
        Atan2 "atan2" "FFF" Pure;
        CopySign "copysign" "FFF" Pure;
        Exp "exp" "FF" Pure;
        Exp10 "exp10" "FF" Pure;
        Log "log" "FF" Pure;
        Log10 "log10" "FF" Pure;
        Pow "pow" "FFF" Pure;
        Powi "powi" "FFi" Pure;
        Ldexp "ldexp" "FFj" Pure;
        Round "round" "FF" Pure;
        Maximum "maximum" "FFF" Pure;
        Minimum "minimum" "FFF" Pure;
        MaximumNum "maximumnum" "FFF" Pure;
        MinimumNum "minimumnum" "FFF" Pure;
        IsFpClass "is.fpclass" "bF4" Pure;
        Canonicalize "canonicalize" "FF" Pure;
        ArithmeticFence "arithmetic.fence" "FF" Pure;

        Saturate "dx.saturate" "FF" Pure Saturate;
        Frac "dx.frac" "FF" Pure Frc;
        Rsqrt "dx.rsqrt" "FF" Pure Rsqrt;
        IsNan "dx.isnan" "bF" Pure IsNaN;
        IsInf "dx.isinf" "bF" Pure IsInf;
        IMad "dx.imad" "IIII" Pure IMad;
        UMad "dx.umad" "IIII" Pure UMad;
        FirstBitLow "dx.firstbitlow" "wI" Pure FirstbitLo;
        FirstBitUHigh "dx.firstbituhigh" "wI" Pure FirstbitHi;
        FirstBitSHigh "dx.firstbitshigh" "wI" Pure FirstbitSHi;
        AsDouble "dx.asdouble" "dWW" Pure MakeDouble;
        F16ToF32 "dx.legacyf16tof32" "fW" Pure LegacyF16ToF32;
        F32ToF16 "dx.legacyf32tof16" "wF" Pure LegacyF32ToF16;
        NClamp "dx.nclamp" "FFFF" Pure;
        SClamp "dx.sclamp" "IIII" Pure;
        UClamp "dx.uclamp" "IIII" Pure;
        Degrees "dx.degrees" "FF" Pure;
        Radians "dx.radians" "FF" Pure;
        Lerp "dx.lerp" "FFFF" Pure;
        Rcp "dx.rcp" "FF" Pure;
        Sign "dx.sign" "wN" Pure;
        Step "dx.step" "FFF" Pure;
        DdxCoarse "dx.ddx.coarse" "FF" Lanes DerivCoarseX;
        DdyCoarse "dx.ddy.coarse" "FF" Lanes DerivCoarseY;
        DdxFine "dx.ddx.fine" "FF" Lanes DerivFineX;
        DdyFine "dx.ddy.fine" "FF" Lanes DerivFineY;
        WaveAllEqual "dx.wave.all.equal" "bN" Lanes WaveActiveAllEqual;
        WaveReadLane "dx.wave.readlane" "NN4" Lanes WaveReadLaneAt;
        WaveReadFirstLane "dx.wave.readlane.first" "NN" Lanes WaveReadLaneFirst;
        WaveSum "dx.wave.reduce.sum" "NN" Lanes WaveActiveOp 0 0;
        WaveUSum "dx.wave.reduce.usum" "II" Lanes WaveActiveOp 0 1;
        WaveProduct "dx.wave.product" "NN" Lanes WaveActiveOp 1 0;
        WaveUProduct "dx.wave.uproduct" "II" Lanes WaveActiveOp 1 1;
        WaveMin "dx.wave.reduce.min" "NN" Lanes WaveActiveOp 2 0;
        WaveUMin "dx.wave.reduce.umin" "II" Lanes WaveActiveOp 2 1;
        WaveMax "dx.wave.reduce.max" "NN" Lanes WaveActiveOp 3 0;
        WaveUMax "dx.wave.reduce.umax" "II" Lanes WaveActiveOp 3 1;
        WaveAnd "dx.wave.reduce.and" "II" Lanes WaveActiveBit 0;
        WaveOr "dx.wave.reduce.or" "II" Lanes WaveActiveBit 1;
        WaveXor "dx.wave.reduce.xor" "II" Lanes WaveActiveBit 2;
        WavePrefixSum "dx.wave.prefix.sum" "NN" Lanes WavePrefixOp 0 0;
        WavePrefixUSum "dx.wave.prefix.usum" "II" Lanes WavePrefixOp 0 1;
        WavePrefixProduct "dx.wave.prefix.product" "NN" Lanes WavePrefixOp 1 0;
        WavePrefixUProduct "dx.wave.prefix.uproduct" "II" Lanes WavePrefixOp 1 1;
        QuadAcrossX "dx.quad.read.across.x" "NN" Lanes QuadOp 0;
        QuadAcrossY "dx.quad.read.across.y" "NN" Lanes QuadOp 1;
        QuadAcrossDiagonal "dx.quad.read.across.diagonal" "NN" Lanes QuadOp 2;
    }
    false: {
        // Hints, which say nothing that DXIL needs.
        Assume "assume" "v." Write;
        LifetimeStart "lifetime.start" "v." Write;
        LifetimeEnd "lifetime.end" "v." Write;
        InvariantStart "invariant.start" "*." Write;
        InvariantEnd "invariant.end" "v." Write;
        ScopeDeclaration "experimental.noalias.scope.decl" "v." Write;
        DoNothing "donothing" "v" Write;
        SideEffect "sideeffect" "v" Write;
        FakeUse "fake.use" "v." Write;
        PseudoProbe "pseudoprobe" "v." Write;
        Prefetch "prefetch" "v." Write;
        VarAnnotation "var.annotation" "v." Write;
        Expect "expect" "II." Pure;
        Annotation "annotation" "TT." Pure;
        PointerAnnotation "ptr.annotation" "TT." Pure;
        Copy "ssa.copy" "TT" Pure;
        LaunderInvariantGroup "launder.invariant.group" "TT" Pure;
        StripInvariantGroup "strip.invariant.group" "TT" Pure;
        IsConstant "is.constant" "1*" Pure;
        Debug "dbg" "v." Write;
        ConvergenceEntry "experimental.convergence.entry" "*" Lanes;
        ConvergenceLoop "experimental.convergence.loop" "*" Lanes;
        ConvergenceAnchor "experimental.convergence.anchor" "*" Lanes;
        // Ours: always true, and opaque to every pass.
        Break "dx.break" "1" Write;

        Trap "trap" "v" Write;
        DebugTrap "debugtrap" "v" Write;
        SanitizerTrap "ubsantrap" "v8" Write;

        Memcpy "memcpy" "vppi1" Write;
        Memmove "memmove" "vppi1" Write;
        Memset "memset" "vp8i1" Write;

        SAddOverflow "sadd.with.overflow" "oII" Pure;
        UAddOverflow "uadd.with.overflow" "oII" Pure;
        SSubOverflow "ssub.with.overflow" "oII" Pure;
        USubOverflow "usub.with.overflow" "oII" Pure;
        SMulOverflow "smul.with.overflow" "oII" Pure;
        UMulOverflow "umul.with.overflow" "oII" Pure;
        SinCos "sincos" "2F" Pure;
        Modf "modf" "2F" Pure;
        Frexp "frexp" "xF" Pure;
        ReduceAdd "vector.reduce.add" "eI" Pure;
        ReduceMul "vector.reduce.mul" "eI" Pure;
        ReduceAnd "vector.reduce.and" "eI" Pure;
        ReduceOr "vector.reduce.or" "eI" Pure;
        ReduceXor "vector.reduce.xor" "eI" Pure;
        ReduceSMax "vector.reduce.smax" "eI" Pure;
        ReduceSMin "vector.reduce.smin" "eI" Pure;
        ReduceUMax "vector.reduce.umax" "eI" Pure;
        ReduceUMin "vector.reduce.umin" "eI" Pure;
        ReduceFAdd "vector.reduce.fadd" "eeF" Pure;
        ReduceFMul "vector.reduce.fmul" "eeF" Pure;
        ReduceFMax "vector.reduce.fmax" "eF" Pure;
        ReduceFMin "vector.reduce.fmin" "eF" Pure;
        ReduceFMaximum "vector.reduce.fmaximum" "eF" Pure;
        ReduceFMinimum "vector.reduce.fminimum" "eF" Pure;
        Reverse "vector.reverse" "NN" Pure;
        MatrixMultiply "matrix.multiply" "Nmm444" Pure;
        MatrixTranspose "matrix.transpose" "NN44" Pure;

        All "dx.all" "1N" Pure;
        Any "dx.any" "1N" Pure;
        Cross "dx.cross" "FFF" Pure;
        Length "dx.length" "eF" Pure;
        Normalize "dx.normalize" "FF" Pure;
        FDot "dx.fdot" "eFF" Pure;
        SDot "dx.sdot" "eII" Pure;
        UDot "dx.udot" "eII" Pure;
        Dot2 "dx.dot2" "eF." Pure Dot2;
        Dot3 "dx.dot3" "eF." Pure Dot3;
        Dot4 "dx.dot4" "eF." Pure Dot4;
        Dot2Add "dx.dot2add" "r." Pure Dot2AddHalf;
        Dot4AddI8 "dx.dot4add.i8packed" "4444" Pure Dot4AddI8Packed;
        Dot4AddU8 "dx.dot4add.u8packed" "4444" Pure Dot4AddU8Packed;
        SplitDouble "dx.splitdouble" "sF" Pure SplitDouble;
        IMul "dx.imul" "2WW" Pure IMul;
        UMul "dx.umul" "2WW" Pure UMul;

        ThreadId "dx.thread.id" "44" Pure ThreadId;
        GroupId "dx.group.id" "44" Pure GroupId;
        ThreadIdInGroup "dx.thread.id.in.group" "44" Pure ThreadIdInGroup;
        FlatThreadIdInGroup "dx.flattened.thread.id.in.group" "4" Pure FlattenedThreadIdInGroup;
        LoadInput "dx.load.input" "*44." Write;
        StoreOutput "dx.store.output" "v44**." Write;
        Discard "dx.discard" "v1" Write Discard;
        AllBarrier "dx.all.memory.barrier" "v" Write Barrier 10;
        AllBarrierSync "dx.all.memory.barrier.with.group.sync" "v" Write Barrier 11;
        DeviceBarrier "dx.device.memory.barrier" "v" Write Barrier 2;
        DeviceBarrierSync "dx.device.memory.barrier.with.group.sync" "v" Write Barrier 3;
        GroupBarrier "dx.group.memory.barrier" "v" Write Barrier 8;
        GroupBarrierSync "dx.group.memory.barrier.with.group.sync" "v" Write Barrier 9;
        InterlockedAdd "dx.interlocked.add" "IpI" Write;
        InterlockedOr "dx.interlocked.or" "IpI" Write;
        WaveIsFirstLane "dx.wave.is.first.lane" "1" Lanes WaveIsFirstLane;
        WaveLaneIndex "dx.wave.getlaneindex" "4" Lanes WaveGetLaneIndex;
        WaveLaneCount "dx.wave.get.lane.count" "4" Lanes WaveGetLaneCount;
        WaveAny "dx.wave.any" "11" Lanes WaveAnyTrue;
        WaveAll "dx.wave.all" "11" Lanes WaveAllTrue;
        WaveBallot "dx.wave.ballot" "*1" Lanes WaveActiveBallot;
        WaveCountBits "dx.wave.active.countbits" "41" Lanes WaveAllBitCount;
        WavePrefixCountBits "dx.wave.prefix.bit.count" "41" Lanes WavePrefixBitCount;

        HandleFromBinding "dx.resource.handlefrombinding" "H4444." Pure;
        HandleFromImplicitBinding "dx.resource.handlefromimplicitbinding" "H4444." Pure;
        HandleFromHeap "dx.resource.handlefromheap" "H4" Pure;
        CastHandle "dx.resource.casthandle" "**" Pure;
        NonUniformIndex "dx.resource.nonuniformindex" "44" Pure;
        GetPointer "dx.resource.getpointer" "pHk" Pure;
        GetBasePointer "dx.resource.getbasepointer" "pH" Pure;
        LoadTypedBuffer "dx.resource.load.typedbuffer" "lH4" Read BufferLoad;
        StoreTypedBuffer "dx.resource.store.typedbuffer" "vH4n" Write BufferStore;
        LoadRawBuffer "dx.resource.load.rawbuffer" "lH44" Read RawBufferLoad;
        StoreRawBuffer "dx.resource.store.rawbuffer" "vH44n" Write RawBufferStore;
        LoadRow2 "dx.resource.load.cbufferrow.2" "*H4" Pure CBufferLoadLegacy;
        LoadRow4 "dx.resource.load.cbufferrow.4" "*H4" Pure CBufferLoadLegacy;
        LoadRow8 "dx.resource.load.cbufferrow.8" "*H4" Pure CBufferLoadLegacy;
        AtomicBinOp "dx.resource.atomic.binop" "IH4444I" Write AtomicBinOp;
        AtomicCompareExchange "dx.resource.atomic.compare.exchange" "IH44**." Write AtomicCompareExchange;
        UpdateCounter "dx.resource.updatecounter" "4H8" Write BufferUpdateCounter;
        DimensionsX "dx.resource.getdimensions.x" "4H" Pure GetDimensions;
        DimensionsXy "dx.resource.getdimensions.xy" "kH" Pure GetDimensions;
        DimensionsXyz "dx.resource.getdimensions.xyz" "kH" Pure GetDimensions;
        DimensionsLevelsX "dx.resource.getdimensions.levels.x" "kH4" Pure GetDimensions;
        DimensionsLevelsXy "dx.resource.getdimensions.levels.xy" "kH4" Pure GetDimensions;
        DimensionsLevelsXyz "dx.resource.getdimensions.levels.xyz" "kH4" Pure GetDimensions;
        LoadLevel "dx.resource.load.level" "nHkkk" Read TextureLoad;
        LoadSample "dx.resource.load.ms" "nHk4k" Read TextureLoad;
        StoreTexture "dx.resource.store.texture" "vHkn" Write TextureStore;
        Sample "dx.resource.sample" "nHHnk" Sample Sample;
        SampleClamp "dx.resource.sample.clamp" "nHHnkr" Sample Sample;
        SampleBias "dx.resource.samplebias" "nHHnrk" Sample SampleBias;
        SampleBiasClamp "dx.resource.samplebias.clamp" "nHHnrkr" Sample SampleBias;
        SampleGrad "dx.resource.samplegrad" "nHHnnnk" Read SampleGrad;
        SampleGradClamp "dx.resource.samplegrad.clamp" "nHHnnnkr" Read SampleGrad;
        SampleLevel "dx.resource.samplelevel" "nHHnrk" Read SampleLevel;
        SampleCmp "dx.resource.samplecmp" "nHHnrk" Sample SampleCmp;
        SampleCmpClamp "dx.resource.samplecmp.clamp" "nHHnrkr" Sample SampleCmp;
        SampleCmpLevelZero "dx.resource.samplecmplevelzero" "nHHnrk" Read SampleCmpLevelZero;
        Gather "dx.resource.gather" "nHHn4k" Read TextureGather;
        GatherCmp "dx.resource.gather.cmp" "nHHnr4k" Read TextureGatherCmp;
        CalculateLod "dx.resource.calculate.lod" "rHHn" Sample CalculateLOD;
        CalculateLodUnclamped "dx.resource.calculate.lod.unclamped" "rHHn" Sample CalculateLOD;
    }
}
