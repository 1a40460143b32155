//! Instructions. Only what decides a result's type is checked here; the verifier checks the rest.

use source::spelling::nearest;
use source::{Code, Diagnostic, Result, fail};

use super::state::Parser;
use super::words::instruction_opcode;
use crate::body::Inst;
use crate::flags::Flags;
use crate::ids::{AttachmentsId, TypeId};
use crate::instruction::{Atomic, Op};
use crate::keyword::{BinaryOp, CastOp, FloatPredicate, IntPredicate, TailCall};
use crate::text::lexer::Token;

/// Opcodes that LLVM has and DXIL lacks, with the feature that each belongs to.
const FOREIGN_INSTRUCTIONS: &[(&str, &str)] = &[
    ("invoke", "exceptions"),
    ("landingpad", "exceptions"),
    ("resume", "exceptions"),
    ("catchswitch", "exceptions"),
    ("catchpad", "exceptions"),
    ("catchret", "exceptions"),
    ("cleanuppad", "exceptions"),
    ("cleanupret", "exceptions"),
    ("indirectbr", "indirect branches"),
    ("callbr", "inline assembly"),
    ("va_arg", "variable arguments"),
];

/// What a misspelled opcode may have meant. Arithmetic and casts have their own tables.
const COMMON_OPCODES: &[&str] = &[
    "call",
    "load",
    "store",
    "alloca",
    "phi",
    "br",
    "ret",
    "switch",
    "select",
    "icmp",
    "fcmp",
    "getelementptr",
    "extractelement",
    "insertelement",
    "shufflevector",
    "extractvalue",
    "insertvalue",
    "unreachable",
];

impl Parser<'_> {
    /// Reads an instruction from its opcode on, and leaves its operands in `operands`.
    pub(super) fn instruction(&mut self) -> Result<Inst> {
        self.operands.clear();
        if self.token == Token::DebugRecord {
            return Ok(Inst::new(self.debug_record()?, TypeId::VOID));
        }
        let Some(mut op) = instruction_opcode(self.word()) else {
            return self.unknown_opcode();
        };
        let tail = TailCall::from_text(self.word());
        self.advance();
        if tail.is_some() {
            self.expect_word("call")?;
        }
        if let Op::Load { atomic, .. } | Op::Store { atomic, .. } = &mut op
            && self.eat_word("atomic")
        {
            // The ordering itself comes after the operands.
            *atomic = Some(Atomic::SEQ_CST);
        }
        let flags = self.flags(op)?;
        let ty = if let Op::Call { .. } = op {
            self.call(&mut op, tail)?
        } else if op.is_terminator() {
            self.terminator(op)?;
            TypeId::VOID
        } else {
            self.operation(&mut op)?
        };
        let attachments = self.trailers(&mut op)?;
        Ok(Inst {
            flags,
            attachments,
            ..Inst::new(op, ty)
        })
    }

    fn unknown_opcode<T>(&self) -> Result<T> {
        let word = self.word();
        if word.is_empty() {
            return self.expected("an instruction");
        }
        for &(opcode, feature) in FOREIGN_INSTRUCTIONS {
            if opcode == word {
                return self.unsupported(feature);
            }
        }
        let message = format!("there is no instruction {}", self.quote(self.span()));
        let mut error = Diagnostic::error(Code::Syntax, message).at(self.span());
        let arithmetic = BinaryOp::ALL.iter().map(|op| op.text());
        let casts = CastOp::ALL.iter().map(|op| op.text());
        let mut opcodes = arithmetic
            .chain(casts)
            .chain(COMMON_OPCODES.iter().copied());
        if let Some(meant) = nearest(word, &mut opcodes) {
            error = error.help(format!("did you mean `{meant}`?"));
        }
        Err(error.into())
    }

    pub(super) fn flags(&mut self, op: Op) -> Result<Flags> {
        let mut flags = Flags::empty();
        while let Some(flag) = Flags::from_text(self.word()) {
            if !op.allowed_flags().contains(flag) {
                let message = format!("`{}` takes no `{}`", op.text(), self.word());
                return fail(Code::Syntax, self.span(), message);
            }
            flags |= flag;
            self.advance();
        }
        Ok(flags)
    }

    /// Reads the predicate into `op`, if it is a comparison.
    pub(super) fn predicate(&mut self, op: &mut Op) -> Result<()> {
        match op {
            Op::ICmp(predicate) => {
                *predicate =
                    self.expect_keyword(IntPredicate::from_text, "a predicate such as `eq`")?
            }
            Op::FCmp(predicate) => {
                *predicate =
                    self.expect_keyword(FloatPredicate::from_text, "a predicate such as `oeq`")?
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn operand(&mut self, ty: TypeId) -> Result<()> {
        let value = self.value(ty)?;
        self.operands.push(value);
        Ok(())
    }

    /// Reads a type and an operand, and gives the type.
    pub(super) fn typed_operand(&mut self) -> Result<TypeId> {
        let ty = self.ty()?;
        self.operand(ty)?;
        Ok(ty)
    }

    /// Reads `N` typed operands with commas between them, and gives their types.
    pub(super) fn typed_operands<const N: usize>(&mut self) -> Result<[TypeId; N]> {
        let mut types = [self.typed_operand()?; N];
        for ty in &mut types[1..] {
            *ty = self.next_operand()?;
        }
        Ok(types)
    }

    /// A comma, a type and an operand.
    pub(super) fn next_operand(&mut self) -> Result<TypeId> {
        self.expect(Token::Comma)?;
        self.typed_operand()
    }

    /// Takes a comma, unless what follows it is for [`Self::trailers`].
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        if self.token != Token::Comma {
            return false;
        }
        let next = self.peek();
        if next.token == Token::MetadataName || matches!(next.word(), "align" | "addrspace") {
            return false;
        }
        self.cursor = next;
        true
    }

    /// The operands of anything but a call or a terminator. It gives the result's type.
    fn operation(&mut self, op: &mut Op) -> Result<TypeId> {
        self.predicate(op)?;
        Ok(match op {
            Op::Binary(_) => self.operand_pair()?,
            Op::ICmp(_) | Op::FCmp(_) => {
                let compared = self.operand_pair()?;
                self.module.types.shaped_like(compared, TypeId::I1)
            }
            Op::FNeg | Op::Freeze => self.typed_operand()?,
            Op::Cast(_) => {
                self.typed_operand()?;
                self.expect_word("to")?;
                self.ty()?
            }
            Op::Select => {
                let [_condition, then, _otherwise] = self.typed_operands()?;
                then
            }
            Op::InsertElement => {
                let [vector, _lane, _index] = self.typed_operands()?;
                vector
            }
            Op::ExtractElement => {
                let [vector, _index] = self.typed_operands()?;
                self.module.types.scalar(vector)
            }
            Op::ShuffleVector => {
                let [left, _right, mask] = self.typed_operands()?;
                let element = self.module.types.scalar(left);
                self.module.types.shaped_like(mask, element)
            }
            Op::ExtractValue => {
                let aggregate = self.typed_operand()?;
                self.member_indices(aggregate)?
            }
            Op::InsertValue => {
                let [aggregate, _member] = self.typed_operands()?;
                self.member_indices(aggregate)?;
                aggregate
            }
            Op::Phi => self.phi()?,
            _ => self.memory_operands(op)?,
        })
    }

    /// Reads `type left, right`, and gives the type.
    fn operand_pair(&mut self) -> Result<TypeId> {
        let ty = self.typed_operand()?;
        self.expect(Token::Comma)?;
        self.operand(ty)?;
        Ok(ty)
    }

    /// Reads the indices of `extractvalue` or `insertvalue`, and gives the type that they lead to.
    fn member_indices(&mut self, aggregate: TypeId) -> Result<TypeId> {
        let mut ty = aggregate;
        self.expect(Token::Comma)?;
        loop {
            let span = self.span();
            let index = self.u32(Token::Integer)?;
            ty = match self.module.types.member(ty, index.into()) {
                Some(member) if self.module.types.is_aggregate(ty) => member,
                _ => {
                    let message = format!("{} has no member {index}", self.module.type_text(ty));
                    return fail(Code::Type, span, message);
                }
            };
            self.operands.push(self.module.const_i32(index).into());
            if !self.eat_operand_comma() {
                return Ok(ty);
            }
        }
    }

    fn phi(&mut self) -> Result<TypeId> {
        let ty = self.ty()?;
        let mut has_edge = self.token == Token::OpenBracket;
        while has_edge {
            self.expect(Token::OpenBracket)?;
            self.operand(ty)?;
            self.expect(Token::Comma)?;
            self.block_name()?;
            self.expect(Token::CloseBracket)?;
            has_edge = self.eat_operand_comma();
        }
        Ok(ty)
    }

    fn block_name(&mut self) -> Result<()> {
        if self.token == Token::Local {
            self.operand(TypeId::LABEL)
        } else {
            self.expected("the `%name` of a block")
        }
    }

    /// `, label %name`
    fn next_target(&mut self) -> Result<()> {
        self.expect(Token::Comma)?;
        self.expect_word("label")?;
        self.block_name()
    }

    fn terminator(&mut self, op: Op) -> Result<()> {
        match op {
            Op::Br if self.eat_word("label") => self.block_name(),
            Op::Br => {
                self.typed_operand()?;
                self.next_target()?;
                self.next_target()
            }
            Op::Ret => match self.ty()? {
                TypeId::VOID => Ok(()),
                ty => self.operand(ty),
            },
            Op::Switch => {
                self.typed_operand()?;
                self.next_target()?;
                self.expect(Token::OpenBracket)?;
                while !self.eat(Token::CloseBracket) {
                    self.typed_operand()?;
                    self.next_target()?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `, align N`, `, addrspace(N)` and attachments.
    fn trailers(&mut self, op: &mut Op) -> Result<AttachmentsId> {
        let mut attachments = Vec::new();
        while self.eat(Token::Comma) {
            match op {
                _ if self.token == Token::MetadataName => attachments.push(self.attachment()?),
                Op::Alloca { .. } if self.word() == "addrspace" => {
                    let space = self.peek().peek();
                    if space.text() != "0" {
                        return self.unsupported("a local variable outside address space 0");
                    }
                    self.address_space()?;
                }
                Op::Alloca { align, .. }
                | Op::Load { align, .. }
                | Op::Store { align, .. }
                | Op::AtomicRmw { align, .. }
                | Op::CmpXchg { align, .. } => {
                    self.expect_word("align")?;
                    *align = self.alignment()?;
                }
                _ => return self.expected("metadata such as `!dbg !0`"),
            }
        }
        if attachments.is_empty() {
            return Ok(AttachmentsId::NONE);
        }
        Ok(self.module.attachments.intern(attachments.into()))
    }
}
