//! Copies code, within one function or from one into another.
//!
//! It takes two steps, since an operand may be defined further down: first every instruction is
//! copied, and then all the copies get their operands.

use ir::debug::Record;
use ir::{BlockId, Body, Inst, InstId, Position, Value, Values};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Cloner {
    copies: FxHashMap<Value, Value>,
    /// Each copy that has no operands yet, with those of its original.
    unconnected: Vec<(InstId, Values)>,
    /// The debug records of the original code, each with the copy that it is to stand before.
    records: Vec<(InstId, Record)>,
}

impl Cloner {
    /// Says what stands for a block or an argument in the copy.
    pub fn map(&mut self, original: impl Into<Value>, copy: impl Into<Value>) {
        self.copies.insert(original.into(), copy.into());
    }

    /// What stands for `original` in the copy. A value from outside the copied code stands for
    /// itself.
    pub fn value(&self, original: Value) -> Value {
        self.copies.get(&original).copied().unwrap_or(original)
    }

    pub fn block(&self, original: BlockId) -> BlockId {
        self.value(original.into()).as_block().unwrap_or(original)
    }

    /// Inserts `inst` as the copy of `original`. Its `operands` are values of the original code.
    pub fn copy(
        &mut self,
        body: &mut Body,
        original: InstId,
        inst: &Inst,
        operands: Values,
        position: Position,
    ) -> InstId {
        let copy = body.insert(inst, &[], position);
        self.map(original, copy);
        self.unconnected.push((copy, operands));
        copy
    }

    /// Has a debug record of the original code stand before `copy`.
    pub fn copy_record(&mut self, record: Record, copy: InstId) {
        self.records.push((copy, record));
    }

    /// Gives the copies their operands. Call it once everything is copied.
    pub fn connect(&mut self, body: &mut Body) {
        for (copy, mut operands) in std::mem::take(&mut self.unconnected) {
            for operand in &mut operands {
                *operand = self.value(*operand);
            }
            body.append_operands(copy, &operands);
        }
        for (copy, record) in std::mem::take(&mut self.records) {
            let value = record.value.map(|value| self.value(value));
            body.add_record(Position::Before(copy), Record { value, ..record });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_use_one_another_and_share_what_lies_outside() {
        let text = "define void @f(i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %next = add i32 %i, %n
              br label %loop
            }";
        let module = ir::text::parse(text).unwrap();
        let (_, source) = module.bodies().next().unwrap();
        let mut body = source.clone();
        let header = source.blocks().last().unwrap();
        let block = body.add_block_after(header);
        let mut cloner = Cloner::default();
        cloner.map(header, block);
        for inst in source.block_insts(header) {
            let operands = source.operand_list(inst);
            cloner.copy(
                &mut body,
                inst,
                &source[inst],
                operands,
                Position::End(block),
            );
        }
        cloner.connect(&mut body);

        let copies: Vec<_> = body.block_insts(block).collect();
        let argument = ir::ArgId::new(0).into();
        assert_eq!(
            body.incoming(copies[0]).last(),
            Some((copies[1].into(), block))
        );
        assert_eq!(body.operands(copies[1]), [copies[0].into(), argument]);
        assert_eq!(body.operands(copies[2]), [block.into()]);
    }
}
