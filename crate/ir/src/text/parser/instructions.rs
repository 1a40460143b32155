//! Instructions. Only what decides a result's type is checked here; the verifier checks the rest.

use smallvec::SmallVec;
use source::Code;

use super::*;
use source::spelling::nearest;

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

/// Only for a hint at what a misspelled one meant. Arithmetic and casts have their own tables.
const COMMON_OPCODES: &str = "call load store alloca phi br ret switch select icmp fcmp getelementptr \
    extractelement insertelement shufflevector extractvalue insertvalue unreachable";

/// The operations that a constant expression may have too. What follows the opcode is not yet
/// filled in.
#[inline]
pub fn computation(word: &str) -> Option<Op> {
    Some(match word {
        "getelementptr" => Op::Gep {
            source: TypeId::VOID,
        },
        "icmp" => Op::ICmp(IntPredicate::Eq),
        "fcmp" => Op::FCmp(FloatPredicate::False),
        "select" => Op::Select,
        "fneg" => Op::FNeg,
        "extractelement" => Op::ExtractElement,
        "insertelement" => Op::InsertElement,
        "shufflevector" => Op::ShuffleVector,
        "extractvalue" => Op::ExtractValue,
        "insertvalue" => Op::InsertValue,
        _ => {
            return BinaryOp::from_text(word)
                .map(Op::Binary)
                .or_else(|| CastOp::from_text(word).map(Op::Cast));
        }
    })
}

fn opcode(word: &str) -> Option<Op> {
    let (align, atomic) = (Align::NONE, Atomic::SEQ_CST);
    Some(match word {
        "call" | "tail" | "musttail" | "notail" => Op::call(FuncId::new(0)),
        "load" => Op::Load {
            align,
            atomic: None,
        },
        "store" => Op::Store {
            align,
            atomic: None,
        },
        "br" => Op::Br,
        "phi" => Op::Phi,
        "ret" => Op::Ret,
        "alloca" => Op::Alloca {
            allocated: TypeId::VOID,
            align,
        },
        "switch" => Op::Switch,
        "freeze" => Op::Freeze,
        "unreachable" => Op::Unreachable,
        "atomicrmw" => Op::AtomicRmw {
            op: AtomicOp::Xchg,
            align,
            atomic,
        },
        "cmpxchg" => Op::CmpXchg {
            align,
            atomic,
            failure: atomic.ordering,
        },
        "fence" => Op::Fence(atomic),
        _ => return computation(word),
    })
}

pub fn starts_instruction(word: &str) -> bool {
    opcode(word).is_some()
}

impl Parser<'_> {
    /// Reads an instruction from its opcode on, and leaves its operands in `operands`.
    pub(super) fn instruction(&mut self) -> Result<Inst> {
        self.operands.clear();
        if self.token == Token::DebugRecord {
            return Ok(Inst::new(self.debug_record()?, TypeId::VOID));
        }
        let word = self.word();
        let Some(mut op) = opcode(word) else {
            return self.unknown_opcode();
        };
        self.advance();
        let mut tail = None;
        match &mut op {
            Op::Call { .. } if word != "call" => {
                tail = TailCall::from_text(word);
                self.expect_word("call")?;
            }
            Op::Load { atomic, .. } | Op::Store { atomic, .. } => {
                *atomic = self.eat_word("atomic").then_some(Atomic::SEQ_CST)
            }
            _ => {}
        }
        let flags = self.flags(op)?;
        let ty = match op {
            Op::Call { .. } => self.call(&mut op, tail)?,
            Op::Br | Op::Ret | Op::Switch | Op::Unreachable => {
                self.terminator(op).map(|()| TypeId::VOID)?
            }
            _ => self.operation(&mut op)?,
        };
        let attachments = if self.token == Token::Comma {
            self.trailers(&mut op)?
        } else {
            AttachmentsId::NONE
        };
        Ok(Inst {
            flags,
            attachments,
            ..Inst::new(op, ty)
        })
    }

    #[cold]
    fn unknown_opcode<T>(&self) -> Result<T> {
        let word = self.word();
        if let Some((_, feature)) = FOREIGN_INSTRUCTIONS
            .iter()
            .find(|foreign| foreign.0 == word)
        {
            return self.unsupported(feature);
        }
        if word.is_empty() {
            return self.expected("an instruction");
        }
        let tables = BinaryOp::ALL
            .iter()
            .map(|op| op.text())
            .chain(CastOp::ALL.iter().map(|op| op.text()));
        let mut error = Diagnostic::error(
            Code::Syntax,
            ["there is no instruction ", &self.quote(self.span())].concat(),
        );
        error.help = nearest(word, &mut tables.chain(COMMON_OPCODES.split(' ')))
            .map(|op| ["did you mean `", op, "`?"].concat());
        Err(error.at(self.span()).into())
    }

    pub(super) fn flags(&mut self, op: Op) -> Result<Flags> {
        let mut flags = Flags::empty();
        while let Some(flag) = Flags::from_text(self.word()) {
            if !op.allowed_flags().contains(flag) {
                return fail(
                    Code::Syntax,
                    self.span(),
                    ["`", op.text(), "` takes no `", self.word(), "`"].concat(),
                );
            }
            flags |= flag;
            self.advance();
        }
        Ok(flags)
    }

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

    fn operand(&mut self, ty: TypeId) -> Result<()> {
        let value = self.value(ty)?;
        self.operands.push(value);
        Ok(())
    }

    pub(super) fn typed_operand(&mut self) -> Result<TypeId> {
        let ty = self.ty()?;
        self.operand(ty).map(|()| ty)
    }

    /// A comma, a type and an operand.
    fn next_operand(&mut self) -> Result<TypeId> {
        self.expect(Token::Comma)?;
        self.typed_operand()
    }

    /// Takes a comma, unless what follows it is for [`Self::trailers`].
    fn eat_operand_comma(&mut self) -> bool {
        let is_trailer = |next: Cursor| {
            next.token == Token::MetadataName || matches!(next.word(), "align" | "addrspace")
        };
        self.token == Token::Comma && !is_trailer(self.peek()) && self.eat(Token::Comma)
    }

    /// The operands of anything but a call or a terminator. It gives the result's type.
    fn operation(&mut self, op: &mut Op) -> Result<TypeId> {
        let start = self.start;
        self.predicate(op)?;
        let result = match op {
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
                let ty = self.typed_operand()?;
                self.expect(Token::Comma)?;
                self.operand(ty)?;
                if matches!(op, Op::Binary(_)) {
                    ty
                } else {
                    self.module.types.shaped_like(ty, TypeId::I1)
                }
            }
            Op::FNeg | Op::Freeze => self.typed_operand()?,
            Op::Cast(_) => {
                self.typed_operand()?;
                self.expect_word("to")?;
                self.ty()?
            }
            Op::Select => {
                (
                    self.typed_operand()?,
                    self.next_operand()?,
                    self.next_operand()?,
                )
                    .1
            }
            Op::InsertElement => {
                (
                    self.typed_operand()?,
                    self.next_operand()?,
                    self.next_operand()?,
                )
                    .0
            }
            Op::ExtractElement => {
                let (vector, _) = (self.typed_operand()?, self.next_operand()?);
                self.module.types.scalar(vector)
            }
            Op::ShuffleVector => {
                let (vector, _, mask) = (
                    self.typed_operand()?,
                    self.next_operand()?,
                    self.next_operand()?,
                );
                let types = &mut self.module.types;
                if types.lanes(vector) == types.lanes(mask) {
                    vector
                } else {
                    types.shaped_like(mask, types.scalar(vector))
                }
            }
            Op::ExtractValue | Op::InsertValue => self.member_access(*op == Op::InsertValue)?,
            Op::Phi => self.phi()?,
            Op::Gep { source } => {
                *source = self.ty()?;
                self.next_operand()?;
                while self.eat_operand_comma() {
                    self.typed_operand()?;
                }
                let types: SmallVec<[TypeId; 8]> = self
                    .operands
                    .iter()
                    .map(|&operand| self.body.type_of(&self.module, operand))
                    .collect();
                let (space, reached, lanes) =
                    match gep_target(&self.module, *source, &self.operands, &types) {
                        Ok(target) => target,
                        Err(rule) => {
                            return fail(
                                Code::Type,
                                self.span_from(start),
                                ["`getelementptr` ", rule].concat(),
                            );
                        }
                    };
                let pointer = self.module.pointer_to(reached, space);
                lanes.map_or(pointer, |lanes| self.module.types.vector(pointer, lanes))
            }
            _ => self.memory_access(op)?,
        };
        Ok(result)
    }

    fn member_access(&mut self, is_insert: bool) -> Result<TypeId> {
        let aggregate = self.typed_operand()?;
        if is_insert {
            self.next_operand()?;
        }
        let mut member = aggregate;
        self.expect(Token::Comma)?;
        loop {
            let span = self.span();
            let index = self.u32(Token::Integer)?;
            let types = &self.module.types;
            member = match types
                .member(member, index.into())
                .filter(|_| types.is_aggregate(member))
            {
                Some(inner) => inner,
                None => {
                    return fail(
                        Code::Type,
                        span,
                        format!("{} has no member {index}", self.module.type_text(member)),
                    );
                }
            };
            self.operands.push(self.module.const_i32(index).into());
            if !self.eat_operand_comma() {
                return Ok(if is_insert { aggregate } else { member });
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

    fn memory_access(&mut self, op: &mut Op) -> Result<TypeId> {
        let mut result = TypeId::VOID;
        match op {
            Op::Alloca { allocated, .. } => {
                self.eat_word("inalloca");
                self.eat_word("swifterror");
                *allocated = self.ty()?;
                if self.eat_operand_comma() && self.typed_operand()? == TypeId::I32 {
                    self.operands
                        .retain(|&count| self.module.as_int(count) != Some(1));
                }
                result = self.module.pointer_to(*allocated, 0);
            }
            Op::Load { .. } => result = (self.ty()?, self.next_operand()?).0,
            Op::Store { .. } => _ = (self.typed_operand()?, self.next_operand()?),
            Op::AtomicRmw { op, .. } => {
                self.eat_word("elementwise");
                *op =
                    self.expect_keyword(AtomicOp::from_text, "an atomic operation such as `add`")?;
                result = (self.typed_operand()?, self.next_operand()?).1;
            }
            Op::CmpXchg { .. } => {
                let (_, value, _) = (
                    self.typed_operand()?,
                    self.next_operand()?,
                    self.next_operand()?,
                );
                result = self
                    .module
                    .types
                    .literal_struct(&[value, TypeId::I1], false);
            }
            _ => {}
        }
        if let Op::Load {
            atomic: Some(atomic),
            ..
        }
        | Op::Store {
            atomic: Some(atomic),
            ..
        }
        | Op::AtomicRmw { atomic, .. }
        | Op::CmpXchg { atomic, .. }
        | Op::Fence(atomic) = op
        {
            *atomic = Atomic {
                scope: self.sync_scope()?,
                ordering: self.ordering()?,
            };
        }
        if let Op::CmpXchg { failure, .. } = op {
            *failure = self.ordering()?;
        }
        Ok(result)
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
                    if self.peek().peek().text() != "0" {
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
        Ok(if attachments.is_empty() {
            AttachmentsId::NONE
        } else {
            self.module.attachments.intern(attachments.into())
        })
    }
}
