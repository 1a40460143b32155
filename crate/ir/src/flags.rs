//! The keywords that qualify an instruction.

use bitflags::bitflags;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const REASSOC = 1 << 0;
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const INBOUNDS = 1 << 7;
        const NUSW = 1 << 8;
        const NUW = 1 << 9;
        const NSW = 1 << 10;
        const EXACT = 1 << 11;
        const DISJOINT = 1 << 12;
        const NNEG = 1 << 13;
        const SAMESIGN = 1 << 14;
        const WEAK = 1 << 15;
        const VOLATILE = 1 << 16;
    }
}

impl Flags {
    /// What LLVM 3.7's `fast` grants, and so what DXIL grants to any float operation that is not
    /// precise.
    pub const UNSAFE_ALGEBRA: Flags = Flags::REASSOC
        .union(Flags::NNAN)
        .union(Flags::NINF)
        .union(Flags::NSZ)
        .union(Flags::ARCP);

    /// Every fast-math flag.
    pub const FAST: Flags = Flags::UNSAFE_ALGEBRA
        .union(Flags::CONTRACT)
        .union(Flags::AFN);

    /// Each flag with its spelling, in the order that LLVM prints them.
    pub const SPELLINGS: &[(Flags, &str)] = &[
        (Flags::REASSOC, "reassoc"),
        (Flags::NNAN, "nnan"),
        (Flags::NINF, "ninf"),
        (Flags::NSZ, "nsz"),
        (Flags::ARCP, "arcp"),
        (Flags::CONTRACT, "contract"),
        (Flags::AFN, "afn"),
        (Flags::INBOUNDS, "inbounds"),
        (Flags::NUSW, "nusw"),
        (Flags::NUW, "nuw"),
        (Flags::NSW, "nsw"),
        (Flags::EXACT, "exact"),
        (Flags::DISJOINT, "disjoint"),
        (Flags::NNEG, "nneg"),
        (Flags::SAMESIGN, "samesign"),
        (Flags::WEAK, "weak"),
        (Flags::VOLATILE, "volatile"),
    ];

    pub fn from_text(text: &str) -> Option<Flags> {
        if text == "fast" {
            return Some(Flags::FAST);
        }
        Flags::SPELLINGS
            .iter()
            .find(|(_, spelling)| *spelling == text)
            .map(|&(flag, _)| flag)
    }
}
