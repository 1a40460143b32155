//! The records that say where a function's variables are. They lie between its instructions, and
//! stay there whatever is moved or erased around them.
//!
//! A record's value is no use, so it keeps nothing alive. After each pass it is brought up to date:
//! it follows what replaced its instruction, and is unknown if nothing did.

use std::collections::VecDeque;
use std::mem::take;

use cranelift_entity::SecondaryMap;
use source::Span;

use crate::ids::{AttachmentsId, BlockId, InstId, MdId};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordKind {
    /// From here on the variable has this value, as `llvm.dbg.value` says.
    Value,
    /// The variable lies at this address for all its life, as `llvm.dbg.declare` says.
    Declare,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub kind: RecordKind,
    /// `None` if it is unknown.
    pub value: Option<Value>,
    /// A `!DILocalVariable`.
    pub variable: MdId,
    /// A `!DIExpression`.
    pub expression: MdId,
    /// Its location says which inlined copy of the variable is meant.
    pub span: Span,
    pub attachments: AttachmentsId,
}

impl Record {
    /// Where the variable lives, if the record declares that.
    pub fn address(&self) -> Option<Value> {
        match self.kind {
            RecordKind::Declare => self.value,
            RecordKind::Value => None,
        }
    }
}

/// A place for records.
#[derive(Clone, Copy)]
pub(crate) enum Gap {
    Before(InstId),
    /// The end of a block that has no terminator for now.
    End(BlockId),
}

/// What became of an instruction's result since the last pass ended.
#[derive(Clone, Copy, Default)]
pub(crate) enum Fate {
    #[default]
    Unchanged,
    Replaced(Value),
    /// The instruction now computes something else.
    Lost,
}

#[derive(Clone, Default)]
pub(crate) struct Records {
    pub before: SecondaryMap<InstId, VecDeque<Record>>,
    pub at_end: SecondaryMap<BlockId, VecDeque<Record>>,
    pub fates: SecondaryMap<InstId, Fate>,
    /// How many there are at most. They count against the budget.
    pub count: usize,
}

impl Records {
    pub fn at(&mut self, gap: Gap) -> &mut VecDeque<Record> {
        match gap {
            Gap::Before(inst) => &mut self.before[inst],
            Gap::End(block) => &mut self.at_end[block],
        }
    }

    /// Puts the records of `from` in front of those of `to`. It copies the shorter list, so that
    /// erasing a long run of instructions does not take quadratic time.
    pub fn shift(&mut self, from: Gap, to: Gap) {
        let mut moved = take(self.at(from));
        let staying = self.at(to);
        if moved.len() > staying.len() {
            moved.append(staying);
            *staying = moved;
        } else {
            while let Some(record) = moved.pop_back() {
                staying.push_front(record);
            }
        }
    }
}
