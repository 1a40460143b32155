//! A function's arguments, blocks and instructions, and how to read them.
//!
//! `blocks.rs`, `edits.rs`, `uses.rs` and `walks.rs` hold the rest of [`Body`]'s methods.

use std::iter::successors;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use cranelift_entity::PrimaryMap;
use source::Span;

use crate::cfg::Cfg;
use crate::debug::records::Records;
use crate::flags::Flags;
use crate::ids::{ArgId, AttachmentsId, BlockId, InstId, Slot, TypeId};
use crate::instruction::Op;
use crate::symbol::Name;
use crate::value::Value;

/// An instruction, apart from its operands and its place.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// The result's type.
    pub ty: TypeId,
    pub flags: Flags,
    pub name: Name,
    pub span: Span,
    pub attachments: AttachmentsId,
}

impl Inst {
    pub fn new(op: Op, ty: TypeId) -> Inst {
        Inst {
            op,
            ty,
            flags: Flags::empty(),
            name: Name::None,
            span: Span::NONE,
            attachments: AttachmentsId::NONE,
        }
    }
}

/// An instruction with its range of operands and the head of its use list.
#[derive(Clone, Copy)]
pub(crate) struct InstData {
    pub inst: Inst,
    pub operand_start: u32,
    pub operand_count: u32,
    pub first_use: Option<Slot>,
}

/// Where an instruction is. These have a table of their own, so that a walk follows links that lie
/// close together.
#[derive(Clone, Copy)]
pub(crate) struct InstLinks {
    pub block: Option<BlockId>,
    pub previous: Option<InstId>,
    pub next: Option<InstId>,
    /// How many instructions were made before it. Unlike its id, compaction keeps this.
    pub serial: u32,
}

/// The instruction that an operand belongs to, and the operand's neighbours in its value's use
/// list.
#[derive(Clone, Copy)]
pub(crate) struct UseLink {
    pub user: InstId,
    pub previous: Option<Slot>,
    pub next: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct Arg {
    pub ty: TypeId,
    pub name: Name,
    pub(crate) first_use: Option<Slot>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub name: Name,
    pub span: Span,
    /// How many blocks were made before it. Unlike its id, compaction keeps this.
    pub(crate) serial: u32,
    pub(crate) first_use: Option<Slot>,
    pub(crate) first: Option<InstId>,
    pub(crate) last: Option<InstId>,
    pub(crate) previous: Option<BlockId>,
    pub(crate) next: Option<BlockId>,
}

/// Where an instruction goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Before(InstId),
    End(BlockId),
}

/// The code of a function. Within a pass no id is used again, so a side table stays good while it
/// edits.
#[derive(Clone, Default)]
pub struct Body {
    pub args: PrimaryMap<ArgId, Arg>,
    pub(crate) insts: PrimaryMap<InstId, InstData>,
    /// One for each of `insts`.
    pub(crate) layout: PrimaryMap<InstId, InstLinks>,
    pub(crate) blocks: PrimaryMap<BlockId, Block>,
    /// An instruction's operands lie side by side. Slots after them with the same user are its
    /// spare capacity.
    pub(crate) operands: Vec<Value>,
    /// One for each slot of `operands`.
    pub(crate) use_links: PrimaryMap<Slot, UseLink>,
    pub(crate) first_block: Option<BlockId>,
    pub(crate) last_block: Option<BlockId>,
    /// Kept from pass to pass, until a block or an edge changes.
    pub(crate) cfg: OnceLock<Arc<Cfg>>,
    pub(crate) insts_made: u32,
    pub(crate) blocks_made: u32,
    /// How many instructions were erased since the last compaction.
    pub(crate) erased: usize,
    /// Grows with every change to the code.
    pub(crate) edits: u64,
    /// Where its variables are, if it has debug information.
    pub(crate) records: Option<Box<Records>>,
}

/// An instruction is changed only through the body's methods, which keep the rest of it true.
impl Index<InstId> for Body {
    type Output = Inst;

    #[inline]
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id].inst
    }
}

macro_rules! index_by {
    ($($id:ident: $field:ident -> $item:ident;)*) => {$(
        impl Index<$id> for Body {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Body {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id]
            }
        }
    )*};
}

index_by! {
    BlockId: blocks -> Block;
    ArgId: args -> Arg;
}

impl Body {
    pub fn add_arg(&mut self, ty: TypeId, name: Name) -> ArgId {
        self.args.push(Arg {
            ty,
            name,
            first_use: None,
        })
    }

    /// How many instruction ids are given out, to erased instructions too.
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    /// How many block ids are given out, to erased blocks too.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    pub fn operands(&self, inst: InstId) -> &[Value] {
        let data = &self.insts[inst];
        let start = data.operand_start as usize;
        &self.operands[start..start + data.operand_count as usize]
    }

    /// What makes `value` and from which operands, if it is an instruction.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<(Op, &[Value])> {
        value
            .as_inst()
            .map(|inst| (self[inst].op, self.operands(inst)))
    }

    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].first
    }

    pub fn last_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].last
    }

    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self[block]
            .last
            .filter(|&inst| self[inst].op.is_terminator())
    }

    #[inline]
    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.layout[inst].next
    }

    #[inline]
    pub fn previous_inst(&self, inst: InstId) -> Option<InstId> {
        self.layout[inst].previous
    }

    /// `None` once it is erased.
    #[inline]
    pub fn block_of(&self, inst: InstId) -> Option<BlockId> {
        self.layout[inst].block
    }

    /// The first place in a block that is past its phis.
    pub fn after_phis(&self, block: BlockId) -> Position {
        self.first_non_phi(self[block].first)
            .map_or(Position::End(block), Position::Before)
    }

    pub fn before_terminator(&self, block: BlockId) -> Position {
        self.terminator(block)
            .map_or(Position::End(block), Position::Before)
    }

    /// The first place where an instruction's result can be used.
    pub fn after(&self, inst: InstId) -> Position {
        match (
            self.first_non_phi(self.next_inst(inst)),
            self.block_of(inst),
        ) {
            (None, Some(block)) => Position::End(block),
            (next, _) => Position::Before(next.unwrap_or(inst)),
        }
    }

    fn first_non_phi(&self, from: Option<InstId>) -> Option<InstId> {
        successors(from, |&inst| self.next_inst(inst)).find(|&inst| self[inst].op != Op::Phi)
    }
}
