//! How much text a module stands for. Bitcode shares types and constants by number, so a few
//! records can stand for more than any walk over them would finish.

use source::{Result, limits};

use crate::bitcode::stream::Record;

/// What an instruction counts for, apart from its operands.
pub const INSTRUCTION_BYTES: u64 = 68;

/// What a type or constant counts for, apart from its parts and its name.
pub const NODE_BYTES: u64 = 4;

/// The size of a type or constant as text.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub depth: u32,
    pub bytes: u64,
}

impl Extent {
    /// The extent of something that is made of `parts`.
    pub fn around(parts: impl Iterator<Item = Extent>) -> Extent {
        let mut whole = Extent {
            depth: 1,
            bytes: NODE_BYTES,
        };
        for part in parts {
            whole.depth = whole.depth.max(part.depth + 1);
            whole.bytes = whole.bytes.saturating_add(part.bytes);
        }
        whole
    }

    pub fn within_limits(self, record: &Record) -> Result<Extent> {
        if self.depth > limits::NESTING || self.bytes > limits::PRINTED_BYTES as u64 {
            return Err(record.past_limit("a type or constant is deeper or larger than the limit"));
        }
        Ok(self)
    }
}

/// The bytes of text that the module stands for so far.
#[derive(Default)]
pub struct TextBudget {
    spent: u64,
}

impl TextBudget {
    pub fn charge(&mut self, record: &Record, bytes: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > limits::PRINTED_BYTES as u64 {
            return Err(record.past_limit("the module stands for more text than the limit"));
        }
        Ok(())
    }
}
