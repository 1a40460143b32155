//! Renumbers a body, so that erased instructions take no memory.

use cranelift_entity::SecondaryMap;

use crate::body::{Body, Position};
use crate::debug::records::Record;
use crate::debug::settle::settle;
use crate::ids::{BlockId, InstId};
use crate::module::Module;
use crate::value::{Value, ValueKind, Values};

impl Module {
    /// Brings debug records up to date. Frees the places of erased instructions, where they are
    /// many, and gives them back to the budget. It renumbers instructions and blocks, so it runs
    /// between passes.
    pub fn compact(&mut self) {
        for id in self.functions.keys() {
            if let Some(mut body) = self.functions[id].body.take_if(|body| body.has_records()) {
                settle(self, &mut body);
                self.functions[id].body = Some(body);
            }
            if let Some(body) = &mut self.functions[id].body
                && body.is_sparse()
            {
                *body = body.compacted();
            }
        }
        self.budget.spent = self.inst_count();
    }
}

impl Body {
    /// Whether most instruction ids belong to erased instructions. Waiting for that keeps the cost
    /// of compaction constant for each one erased.
    pub(crate) fn is_sparse(&self) -> bool {
        self.erased > self.inst_count() / 2
    }

    /// A copy of the body, with its blocks and instructions numbered in order.
    pub(crate) fn compacted(&self) -> Body {
        let mut compact = Body::default();
        for arg in self.args.values() {
            compact.add_arg(arg.ty, arg.name);
        }
        let mut blocks = SecondaryMap::with_default(BlockId::new(0));
        let mut insts = SecondaryMap::with_default(InstId::new(0));
        for old_block in self.blocks() {
            let block = compact.add_block(self[old_block].name);
            compact[block].span = self[old_block].span;
            compact[block].serial = self[old_block].serial;
            blocks[old_block] = block;
            for old in self.block_insts(old_block) {
                insts[old] = compact.insert(&self[old], &[], Position::End(block));
                compact.layout[insts[old]].serial = self.layout[old].serial;
            }
        }
        // Operands come second, since one may be defined further down.
        let renumber = |&value: &Value| match value.kind() {
            ValueKind::Inst(inst) => insts[inst].into(),
            ValueKind::Block(block) => blocks[block].into(),
            _ => value,
        };
        for old in self.insts() {
            let operands: Values = self.operands(old).iter().map(renumber).collect();
            compact.append_operands(insts[old], &operands);
        }
        for old in self.insts() {
            for &record in self.records_before(old) {
                let value = record.value.as_ref().map(renumber);
                compact.add_record(Position::Before(insts[old]), Record { value, ..record });
            }
        }
        Body {
            insts_made: self.insts_made,
            blocks_made: self.blocks_made,
            edits: self.edits,
            ..compact
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{BinaryOp, text};

    #[test]
    fn compaction_changes_neither_the_listing_nor_the_revision() {
        let source = "define void @f(i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %next = add i32 %i, %n
              br label %loop
            }";
        let mut module = text::parse(source).unwrap();
        let mut add_garbage = |builder: &mut crate::Builder| {
            let one = builder.i32(1);
            let made: Vec<_> = (0..20)
                .map(|_| builder.binary(BinaryOp::Add, one, one))
                .collect();
            made[..19]
                .iter()
                .for_each(|value| builder.body.erase(value.as_inst().unwrap()));
            Ok(())
        };
        module.edit_bodies(&mut add_garbage).unwrap();
        let before = (text::listing(&module).unwrap(), module.revision());
        module.compact();
        crate::verify(&module).unwrap();
        assert_eq!(module.inst_count(), 5);
        assert_eq!((text::listing(&module).unwrap(), module.revision()), before);
    }
}
