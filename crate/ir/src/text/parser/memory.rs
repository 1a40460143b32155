//! The instructions that allocate, address, access or order memory. Each reader gives the type of
//! the result.

use smallvec::SmallVec;
use source::{Code, Result, fail};

use super::state::Parser;
use crate::ids::{Symbol, TypeId};
use crate::instruction::{Atomic, Op};
use crate::keyword::{AtomicOp, Ordering};
use crate::text::lexer::Token;
use crate::verify::gep_target;

impl Parser<'_> {
    /// Reads the operands of a memory instruction, and fills in `op`.
    pub(super) fn memory_operands(&mut self, op: &mut Op) -> Result<TypeId> {
        match op {
            Op::Alloca { allocated, .. } => self.alloca(allocated),
            Op::Gep { source } => self.gep(source),
            Op::Load { atomic, .. } => {
                let ty = self.ty()?;
                self.next_operand()?;
                if let Some(atomic) = atomic {
                    *atomic = self.atomic()?;
                }
                Ok(ty)
            }
            Op::Store { atomic, .. } => {
                self.typed_operands::<2>()?;
                if let Some(atomic) = atomic {
                    *atomic = self.atomic()?;
                }
                Ok(TypeId::VOID)
            }
            Op::AtomicRmw { op, atomic, .. } => {
                self.eat_word("elementwise");
                *op =
                    self.expect_keyword(AtomicOp::from_text, "an atomic operation such as `add`")?;
                let [_pointer, value] = self.typed_operands()?;
                *atomic = self.atomic()?;
                Ok(value)
            }
            Op::CmpXchg {
                atomic, failure, ..
            } => {
                let [_pointer, expected, _new] = self.typed_operands()?;
                *atomic = self.atomic()?;
                *failure = self.ordering()?;
                Ok(self
                    .module
                    .types
                    .literal_struct(&[expected, TypeId::I1], false))
            }
            Op::Fence(atomic) => {
                *atomic = self.atomic()?;
                Ok(TypeId::VOID)
            }
            _ => Ok(TypeId::VOID),
        }
    }

    fn alloca(&mut self, allocated: &mut TypeId) -> Result<TypeId> {
        self.eat_word("inalloca");
        self.eat_word("swifterror");
        *allocated = self.ty()?;
        if self.eat_operand_comma() {
            let count_type = self.typed_operand()?;
            // A count of `i32 1` is the default, and so is not kept.
            if count_type == TypeId::I32 && self.module.as_int(self.operands[0]) == Some(1) {
                self.operands.clear();
            }
        }
        Ok(self.module.pointer_to(*allocated, 0))
    }

    fn gep(&mut self, source: &mut TypeId) -> Result<TypeId> {
        let start = self.start;
        *source = self.ty()?;
        let mut operand_types = SmallVec::<[TypeId; 8]>::new();
        operand_types.push(self.next_operand()?);
        while self.eat_operand_comma() {
            operand_types.push(self.typed_operand()?);
        }
        match gep_target(&self.module, *source, &self.operands, &operand_types) {
            Ok(target) => {
                let pointer = self.module.pointer_to(target.pointee, target.space);
                Ok(target
                    .lanes
                    .map_or(pointer, |lanes| self.module.types.vector(pointer, lanes)))
            }
            Err(rule) => {
                let message = format!("`getelementptr` {rule}");
                fail(Code::Type, self.span_from(start), message)
            }
        }
    }

    fn atomic(&mut self) -> Result<Atomic> {
        let scope = self.sync_scope()?;
        let ordering = self.ordering()?;
        Ok(Atomic { ordering, scope })
    }

    fn sync_scope(&mut self) -> Result<Option<Symbol>> {
        if self.eat_word("singlethread") {
            return Ok(Some(self.module.symbols.intern("singlethread")));
        }
        if !self.eat_word("syncscope") {
            return Ok(None);
        }
        self.expect(Token::OpenParen)?;
        let scope = self.string_symbol()?;
        self.expect(Token::CloseParen)?;
        Ok(Some(scope))
    }

    fn ordering(&mut self) -> Result<Ordering> {
        self.expect_keyword(Ordering::from_text, "an ordering such as `seq_cst`")
    }
}
