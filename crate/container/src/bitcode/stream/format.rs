//! What the reader and the writer of a bitstream agree on.

pub const MAGIC: [u8; 4] = *b"BC\xc0\xde";

/// The ids that start the entries of a block.
pub mod entry {
    pub const END_BLOCK: u64 = 0;
    pub const ENTER_BLOCK: u64 = 1;
    pub const DEFINE_ABBREVIATION: u64 = 2;
    pub const UNABBREVIATED: u64 = 3;
    pub const FIRST_ABBREVIATION: u64 = 4;
}

/// The widths, in bits, of the stream's own numbers or of their chunks.
pub mod width {
    /// An entry id outside any block.
    pub const OUTER_ENTRY_ID: u32 = 2;
    pub const BLOCK_ID: u32 = 8;
    /// The number in a block's header that gives the width of its entry ids.
    pub const ENTRY_ID_WIDTH: u32 = 4;
    /// Blocks start and end on words, and their length is a word that counts words.
    pub const WORD: u32 = 32;
    /// The length of an array, and every number of an unabbreviated record.
    pub const NUMBER: u32 = 6;
    pub const FIELD_COUNT: u32 = 5;
    pub const LITERAL: u32 = 8;
    pub const ENCODING: u32 = 3;
    pub const FIELD_WIDTH: u32 = 5;
    pub const CHAR6: u32 = 6;
}

/// How the definition of an abbreviation names each kind of [`Field`] but a literal.
pub mod encoding {
    pub const FIXED: u64 = 1;
    pub const VARIABLE: u64 = 2;
    pub const ARRAY: u64 = 3;
    pub const CHAR6: u64 = 4;
    pub const BLOB: u64 = 5;
}

/// The block that defines abbreviations for other blocks.
pub const BLOCK_INFO: u32 = 0;

/// The record of [`BLOCK_INFO`] that says which block the next abbreviations are for.
pub const SET_BLOCK: u32 = 1;

/// How an abbreviation encodes one number. Its first field is the record's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Literal(u64),
    Fixed(u32),
    /// Chunks of this width, whose top bit says that another follows. LLVM calls it VBR.
    Variable(u32),
    /// All the rest, each encoded as the next field says.
    Array,
    Char6,
    Blob,
}

/// Numbers that the format calls signed have the sign in bit 0.
pub fn fold_sign(value: i64) -> u64 {
    (value.unsigned_abs() << 1) | u64::from(value < 0)
}

pub fn unfold_sign(folded: u64) -> i64 {
    let magnitude = (folded >> 1) as i64;
    match folded {
        1 => i64::MIN,
        _ if folded & 1 == 0 => magnitude,
        _ => -magnitude,
    }
}
