//! LLVM 3.7's numbers for blocks, records, attributes and flags.

use ir::{Align, BinaryOp, Flags, Op};

/// The ids of blocks.
pub mod block {
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const IDENTIFICATION: u32 = 13;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
}

/// The records of the module's own block.
pub mod module {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const SECTION: u32 = 5;
    pub const GLOBAL: u32 = 7;
    pub const FUNCTION: u32 = 8;
    pub const ALIAS: u32 = 9;
}

/// The records of the two blocks of attributes.
pub mod attribute {
    pub const LIST: u32 = 2;
    pub const GROUP: u32 = 3;
}

/// The records of the type table.
pub mod ty {
    pub const COUNT: u32 = 1;
    pub const VOID: u32 = 2;
    pub const FLOAT: u32 = 3;
    pub const DOUBLE: u32 = 4;
    pub const LABEL: u32 = 5;
    pub const OPAQUE: u32 = 6;
    pub const INTEGER: u32 = 7;
    pub const POINTER: u32 = 8;
    pub const HALF: u32 = 10;
    pub const ARRAY: u32 = 11;
    pub const VECTOR: u32 = 12;
    pub const METADATA: u32 = 16;
    pub const LITERAL_STRUCT: u32 = 18;
    pub const STRUCT_NAME: u32 = 19;
    pub const NAMED_STRUCT: u32 = 20;
    pub const FUNCTION: u32 = 21;
}

/// The records of a block of constants.
pub mod constant {
    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const STRING: u32 = 8;
    pub const C_STRING: u32 = 9;
    pub const BINARY: u32 = 10;
    pub const CAST: u32 = 11;
    pub const GEP: u32 = 12;
    pub const INBOUNDS_GEP: u32 = 20;
    pub const DATA: u32 = 22;
    pub const POISON: u32 = 26;
}

/// The records of the blocks of metadata and of attachments.
pub mod metadata {
    pub const STRING: u32 = 1;
    pub const VALUE: u32 = 2;
    pub const NODE: u32 = 3;
    pub const NAME: u32 = 4;
    pub const DISTINCT_NODE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const NAMED_NODE: u32 = 10;
    pub const ATTACHMENT: u32 = 11;
    pub const FIRST_DEBUG: u32 = 12;
    pub const LAST_DEBUG: u32 = 32;
}

/// The records of a symbol table.
pub mod symbol {
    pub const VALUE: u32 = 1;
    pub const BLOCK: u32 = 2;
}

/// The records of a function's block.
pub mod inst {
    pub const BLOCK_COUNT: u32 = 1;
    pub const BINARY: u32 = 2;
    pub const CAST: u32 = 3;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE: u32 = 8;
    pub const RET: u32 = 10;
    pub const BR: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const UNREACHABLE: u32 = 15;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const LOAD: u32 = 20;
    pub const EXTRACT_VALUE: u32 = 26;
    pub const INSERT_VALUE: u32 = 27;
    pub const COMPARE: u32 = 28;
    pub const SELECT: u32 = 29;
    pub const DEBUG_LOCATION_AGAIN: u32 = 33;
    pub const CALL: u32 = 34;
    pub const DEBUG_LOCATION: u32 = 35;
    pub const FENCE: u32 = 36;
    pub const ATOMIC_RMW: u32 = 38;
    pub const ATOMIC_LOAD: u32 = 41;
    pub const GEP: u32 = 43;
    pub const STORE: u32 = 44;
    pub const ATOMIC_STORE: u32 = 45;
    pub const COMPARE_EXCHANGE: u32 = 46;
}

/// The module version in which operands count back from their instruction.
pub const RELATIVE_OPERANDS: u64 = 1;

/// The parts of a global's second operand.
pub mod global {
    pub const IS_CONSTANT: u64 = 1;
    /// The record's type is that of the value, not of its address.
    pub const HAS_VALUE_TYPE: u64 = 2;
    pub const ADDRESS_SPACE_SHIFT: u32 = 2;
}

/// The parts of an alloca's last operand.
pub mod alloca {
    pub const ALIGNMENT_MASK: u64 = 31;
    /// The record's type is that of the value, not of its address.
    pub const HAS_VALUE_TYPE: u64 = 64;
}

/// The parts of a call's second operand.
pub mod call {
    pub const TAIL: u64 = 1;
    pub const CONVENTION_SHIFT: u32 = 1;
    pub const CONVENTION_MASK: u16 = 0x3ff;
    pub const MUST_TAIL: u64 = 1 << 14;
    /// The callee's type comes before the callee.
    pub const HAS_TYPE: u64 = 1 << 15;
}

/// What leads each attribute of a group.
pub mod attribute_form {
    pub const KEYWORD: u64 = 0;
    pub const NUMBER: u64 = 1;
    pub const KEY: u64 = 3;
    pub const KEY_AND_VALUE: u64 = 4;
}

/// One more than the logarithm of the largest alignment.
pub const LARGEST_ALIGNMENT: u8 = 30;

/// The scope of an atomic operation is 0 for this one, and 1 for all threads.
pub const SINGLE_THREAD: &str = "singlethread";

/// The keyword attributes, numbered from 1.
const ATTRIBUTES: [&str; 45] = [
    "align",
    "alwaysinline",
    "byval",
    "inlinehint",
    "inreg",
    "minsize",
    "naked",
    "nest",
    "noalias",
    "nobuiltin",
    "nocapture",
    "noduplicate",
    "noimplicitfloat",
    "noinline",
    "nonlazybind",
    "noredzone",
    "noreturn",
    "nounwind",
    "optsize",
    "readnone",
    "readonly",
    "returned",
    "returns_twice",
    "signext",
    "alignstack",
    "ssp",
    "sspreq",
    "sspstrong",
    "sret",
    "sanitize_address",
    "sanitize_thread",
    "sanitize_memory",
    "uwtable",
    "zeroext",
    "builtin",
    "cold",
    "optnone",
    "inalloca",
    "nonnull",
    "jumptable",
    "dereferenceable",
    "dereferenceable_or_null",
    "convergent",
    "safestack",
    "argmemonly",
];

/// The kinds of attachment whose numbers are fixed, from 0.
pub const FIXED_KINDS: [&str; 14] = [
    "dbg",
    "tbaa",
    "prof",
    "fpmath",
    "range",
    "tbaa.struct",
    "invariant.load",
    "alias.scope",
    "noalias",
    "nontemporal",
    "llvm.mem.parallel_loop_access",
    "nonnull",
    "dereferenceable",
    "dereferenceable_or_null",
];

pub fn attribute_number(keyword: &[u8]) -> Option<u64> {
    let index = ATTRIBUTES
        .iter()
        .position(|known| known.as_bytes() == keyword)?;
    Some(index as u64 + 1)
}

pub fn attribute_keyword(number: u64) -> Option<&'static str> {
    let index = usize::try_from(number.checked_sub(1)?).ok()?;
    ATTRIBUTES.get(index).copied()
}

pub fn encode_alignment(align: Align) -> u64 {
    align.0.min(LARGEST_ALIGNMENT).into()
}

/// The flags that `op` can have, from bit 0. Bit 0 of the float flags is `fast`, which implies the
/// rest.
fn flags_of(op: Op) -> &'static [Flags] {
    use BinaryOp::{AShr, Add, FAdd, FDiv, FMul, FRem, FSub, LShr, Mul, SDiv, Shl, Sub, UDiv};
    match op {
        Op::Binary(Add | Sub | Mul | Shl) => &[Flags::NUW, Flags::NSW],
        Op::Binary(UDiv | SDiv | LShr | AShr) => &[Flags::EXACT],
        Op::Binary(FAdd | FSub | FMul | FDiv | FRem) | Op::FCmp(_) => &[
            Flags::REASSOC,
            Flags::NNAN,
            Flags::NINF,
            Flags::NSZ,
            Flags::ARCP,
        ],
        _ => &[],
    }
}

/// Flags that LLVM 3.7 lacks are only promises to an optimizer, and are dropped.
pub fn encode_flags(op: Op, mut flags: Flags) -> u64 {
    // The bit of `reassoc` is read as `fast`, which would grant more than a partial set of flags.
    if !flags.contains(Flags::UNSAFE_ALGEBRA) {
        flags.remove(Flags::REASSOC);
    }
    let mut bits = 0;
    for (bit, &flag) in flags_of(op).iter().enumerate() {
        if flags.contains(flag) {
            bits |= 1 << bit;
        }
    }
    bits
}

pub fn decode_flags(op: Op, bits: u64) -> Flags {
    let mut flags = Flags::empty();
    for (bit, &flag) in flags_of(op).iter().enumerate() {
        if bits & (1 << bit) != 0 {
            flags |= flag;
        }
    }
    if flags.contains(Flags::REASSOC) {
        Flags::FAST
    } else {
        flags
    }
}
