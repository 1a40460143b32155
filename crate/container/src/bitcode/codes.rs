//! LLVM 3.7's numbers for blocks, records, attributes and flags.

use ir::{BinaryOp, Flags, Op};

macro_rules! codes {
    ($($group:ident { $($name:ident $number:literal),* $(,)? })*) => {$(
        pub mod $group { $(pub const $name: u32 = $number;)* }
    )*};
}

codes! {
    block {
        MODULE 8, ATTRIBUTE_LISTS 9, ATTRIBUTE_GROUPS 10, CONSTANTS 11, FUNCTION 12, IDENTIFICATION 13, SYMBOLS 14,
        METADATA 15, ATTACHMENTS 16, TYPES 17,
    }
    module { VERSION 1, TRIPLE 2, DATA_LAYOUT 3, SECTION 5, GLOBAL 7, FUNCTION 8, ALIAS 9 }
    attribute { LIST 2, GROUP 3 }
    ty {
        COUNT 1, VOID 2, FLOAT 3, DOUBLE 4, LABEL 5, OPAQUE 6, INTEGER 7, POINTER 8, HALF 10, ARRAY 11, VECTOR 12,
        METADATA 16, LITERAL_STRUCT 18, STRUCT_NAME 19, NAMED_STRUCT 20, FUNCTION 21,
    }
    constant {
        SET_TYPE 1, NULL 2, UNDEF 3, INTEGER 4, FLOAT 6, AGGREGATE 7, STRING 8, C_STRING 9, BINARY 10, CAST 11, GEP 12,
        INBOUNDS_GEP 20, DATA 22, POISON 26,
    }
    metadata {
        STRING 1, VALUE 2, NODE 3, NAME 4, DISTINCT_NODE 5, KIND 6, LOCATION 7, NAMED_NODE 10, ATTACHMENT 11,
        FIRST_DEBUG 12, LAST_DEBUG 32,
    }
    symbol { VALUE 1, BLOCK 2 }
    inst {
        BLOCK_COUNT 1, BINARY 2, CAST 3, EXTRACT_ELEMENT 6, INSERT_ELEMENT 7, SHUFFLE 8, RET 10, BR 11, SWITCH 12,
        UNREACHABLE 15, PHI 16, ALLOCA 19, LOAD 20, EXTRACT_VALUE 26, INSERT_VALUE 27, COMPARE 28, SELECT 29,
        DEBUG_LOCATION_AGAIN 33, CALL 34, DEBUG_LOCATION 35, FENCE 36, ATOMIC_RMW 38, ATOMIC_LOAD 41, GEP 43, STORE 44,
        ATOMIC_STORE 45, COMPARE_EXCHANGE 46,
    }
}

/// The module version in which operands count back from their instruction.
pub const RELATIVE_OPERANDS: u64 = 1;

/// In a global's second operand, after the bit for `constant`: the type is that of the value, not
/// of its address.
pub const GLOBAL_HAS_VALUE_TYPE: u64 = 2;

/// In an alloca's alignment: the type is that of the value, not of its address.
pub const ALLOCA_HAS_VALUE_TYPE: u64 = 64;

/// In a call's second operand, around the convention.
pub const TAIL_CALL: u64 = 1;
pub const MUST_TAIL_CALL: u64 = 1 << 14;
pub const CALL_HAS_TYPE: u64 = 1 << 15;

/// One more than the logarithm of the largest alignment.
pub const LARGEST_ALIGNMENT: u8 = 30;

/// The scope of an atomic operation is 0 for this one, and 1 for all threads.
pub const SINGLE_THREAD: &str = "singlethread";

/// What leads each attribute of a group.
pub const KEYWORD_ATTRIBUTE: u64 = 0;
pub const NUMBER_ATTRIBUTE: u64 = 1;
pub const KEY_ATTRIBUTE: u64 = 3;
pub const KEY_VALUE_ATTRIBUTE: u64 = 4;

/// The keyword attributes, numbered from 1.
pub const ATTRIBUTES: &str = "align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin \
    nocapture noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize readnone readonly \
    returned returns_twice signext alignstack ssp sspreq sspstrong sret sanitize_address sanitize_thread \
    sanitize_memory uwtable zeroext builtin cold optnone inalloca nonnull jumptable dereferenceable \
    dereferenceable_or_null convergent safestack argmemonly";

/// The kinds of attachment whose numbers are fixed, from 0.
pub const FIXED_KINDS: &str = "dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal \
    llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null";

/// The flags that `op` can have, from bit 0. Bit 0 of the float flags is `fast`, which implies the
/// rest.
pub fn flags_of(op: Op) -> &'static [Flags] {
    use BinaryOp::*;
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
#[inline]
pub fn encode_flags(op: Op, flags: Flags) -> u64 {
    if flags == Flags::empty() {
        return 0;
    }
    // The bit of `reassoc` is read as `fast`, which would grant more than a partial set of flags
    // does.
    let flags = if flags.contains(Flags::UNSAFE_ALGEBRA) {
        flags
    } else {
        flags.difference(Flags::REASSOC)
    };
    flags_of(op)
        .iter()
        .enumerate()
        .fold(0, |bits, (bit, &flag)| {
            bits | u64::from(flags.contains(flag)) << bit
        })
}

pub fn decode_flags(op: Op, bits: u64) -> Flags {
    let set = flags_of(op)
        .iter()
        .enumerate()
        .filter(|(bit, _)| bits >> bit & 1 != 0);
    let flags = set.fold(Flags::empty(), |flags, (_, &flag)| flags | flag);
    if flags.contains(Flags::REASSOC) {
        Flags::FAST
    } else {
        flags
    }
}
