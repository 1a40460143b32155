//! The keywords of the IR, each with its spelling and its number in bitcode.

macro_rules! keywords {
    ($(
        $(#[$doc:meta])*
        $enum:ident { $($member:ident $text:literal $number:literal),* $(,)? }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $enum { $($member),* }

        #[allow(dead_code)]
        impl $enum {
            pub const ALL: &[$enum] = &[$($enum::$member),*];

            pub fn text(self) -> &'static str {
                [$($text),*][self as usize]
            }

            #[inline]
            pub fn number(self) -> u8 {
                [$($number),*][self as usize]
            }

            /// The first member that is spelled so.
            #[allow(unreachable_patterns)]
            pub fn from_text(text: &str) -> Option<$enum> {
                match text { $($text => Some($enum::$member),)* _ => None }
            }

            /// The first member that is numbered so.
            pub fn from_number(number: u64) -> Option<$enum> {
                Self::ALL.iter().copied().find(|member| u64::from(member.number()) == number)
            }
        }
    )*};
}

keywords! {
    /// A float operation shares its number with an integer one.
    BinaryOp {
        Add "add" 0, Sub "sub" 1, Mul "mul" 2, UDiv "udiv" 3, SDiv "sdiv" 4, URem "urem" 5,
        SRem "srem" 6, Shl "shl" 7, LShr "lshr" 8, AShr "ashr" 9, And "and" 10, Or "or" 11,
        Xor "xor" 12, FAdd "fadd" 0, FSub "fsub" 1, FMul "fmul" 2, FDiv "fdiv" 4, FRem "frem" 6,
    }
    CastOp {
        Trunc "trunc" 0, ZExt "zext" 1, SExt "sext" 2, FpToUi "fptoui" 3, FpToSi "fptosi" 4,
        UiToFp "uitofp" 5, SiToFp "sitofp" 6, FpTrunc "fptrunc" 7, FpExt "fpext" 8,
        PtrToInt "ptrtoint" 9, IntToPtr "inttoptr" 10, Bitcast "bitcast" 11,
        AddrSpaceCast "addrspacecast" 12, PtrToAddr "ptrtoaddr" 9,
    }
    /// The predicate of `icmp`.
    IntPredicate {
        Eq "eq" 32, Ne "ne" 33, Ugt "ugt" 34, Uge "uge" 35, Ult "ult" 36, Ule "ule" 37,
        Sgt "sgt" 38, Sge "sge" 39, Slt "slt" 40, Sle "sle" 41,
    }
    /// The predicate of `fcmp`. Its number is the set of outcomes it takes: 1 equal, 2 greater, 4
    /// less, 8 unordered.
    FloatPredicate {
        False "false" 0, Oeq "oeq" 1, Ogt "ogt" 2, Oge "oge" 3, Olt "olt" 4, Ole "ole" 5,
        One "one" 6, Ord "ord" 7, Uno "uno" 8, Ueq "ueq" 9, Ugt "ugt" 10, Uge "uge" 11,
        Ult "ult" 12, Ule "ule" 13, Une "une" 14, True "true" 15,
    }
    /// LLVM 3.7 ends at `umin`.
    AtomicOp {
        Xchg "xchg" 0, Add "add" 1, Sub "sub" 2, And "and" 3, Nand "nand" 4, Or "or" 5, Xor "xor" 6,
        Max "max" 7, Min "min" 8, UMax "umax" 9, UMin "umin" 10, FAdd "fadd" 11, FSub "fsub" 12,
        FMax "fmax" 13, FMin "fmin" 14, UIncWrap "uinc_wrap" 15, UDecWrap "udec_wrap" 16,
        USubCond "usub_cond" 17, USubSat "usub_sat" 18, FMaximum "fmaximum" 19,
        FMinimum "fminimum" 20, FMaximumNum "fmaximumnum" 21, FMinimumNum "fminimumnum" 22,
    }
    Ordering {
        Unordered "unordered" 1, Monotonic "monotonic" 2, Acquire "acquire" 3, Release "release" 4,
        AcqRel "acq_rel" 5, SeqCst "seq_cst" 6,
    }
    Linkage {
        External "external" 0, Appending "appending" 2, Internal "internal" 3,
        ExternWeak "extern_weak" 7, Common "common" 8, Private "private" 9,
        AvailableExternally "available_externally" 12, Weak "weak" 16, WeakOdr "weak_odr" 17,
        LinkOnce "linkonce" 18, LinkOnceOdr "linkonce_odr" 19,
    }
    Visibility { Default "default" 0, Hidden "hidden" 1, Protected "protected" 2 }
    UnnamedAddr { Local "local_unnamed_addr" 2, Global "unnamed_addr" 1 }
    TailCall { Tail "tail" 1, MustTail "musttail" 2, NoTail "notail" 3 }
    /// What follows `#dbg_`. The numbers are those of modern bitcode.
    DebugRecordKind {
        Value "value" 61, Declare "declare" 62, Assign "assign" 63, Label "label" 65,
        DeclareValue "declare_value" 66,
    }
}

impl BinaryOp {
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(
            self,
            Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem
        )
    }

    pub fn is_commutative(self) -> bool {
        matches!(
            self,
            Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul
        )
    }
}

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }
}

impl Linkage {
    /// Whether nothing outside the module can name it.
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Internal | Linkage::Private)
    }
}
