//! Constants and constant expressions.

use smallvec::SmallVec;
use source::Code;

use super::*;
use crate::text::float;

/// What the address of a block or a signed pointer is written with.
const FOREIGN_CONSTANTS: &[&str] = &[
    "blockaddress",
    "dso_local_equivalent",
    "no_cfi",
    "ptrauth",
    "asm",
];

pub fn starts_constant(word: &str) -> bool {
    matches!(
        word,
        "undef" | "poison" | "true" | "false" | "null" | "none" | "zeroinitializer" | "splat" | "c"
    ) || word.get(1..3) == Some("0x")
        || instructions::computation(word).is_some()
        || FOREIGN_CONSTANTS.contains(&word)
}

/// As in LLVM, a number that is too large for its type keeps its low bits.
fn decimal_bits(text: &[u8]) -> u64 {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let value = digits.iter().fold(0_u64, |value, digit| {
        value.wrapping_mul(10).wrapping_add((digit - b'0').into())
    });
    if digits.len() < text.len() {
        value.wrapping_neg()
    } else {
        value
    }
}

/// Whether a float is spelled as only LLVM 23 and later do: `f0x...`, `+inf` or a NaN by name.
fn has_new_spelling(float: &str) -> bool {
    matches!(
        float.as_bytes(),
        [b'f', ..] | [b'+' | b'-', b'i' | b'n' | b'q' | b's', ..]
    )
}

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let shape = &self.module.types[ty];
        let is_value = !matches!(
            shape,
            Type::Void | Type::Label | Type::Metadata | Type::Function { .. }
        );
        let word = self.word();
        let constant = match (self.token, word, shape) {
            (Token::Integer, _, &Type::Int(bits)) => self.integer(ty, bits),
            (Token::Float, ..) if ty.is_float() => self.float(ty)?,
            (Token::Global, ..) => return self.address(ty),
            (_, "undef", _) if is_value => self.module.const_undef(ty),
            (_, "poison", _) if is_value => self.module.const_poison(ty),
            (_, "zeroinitializer", _) if is_value => self.module.const_zero(ty),
            (_, "null", Type::Pointer { .. }) | (_, "none", Type::Token) => {
                self.module.const_zero(ty)
            }
            (_, "true" | "false", Type::Int(1)) => {
                self.module.const_bits(ty, (word == "true").into())
            }
            _ if ty.is_float() && word.starts_with("f0x") => self.float(ty)?,
            (_, _, &Type::Int(bits)) if word.starts_with("u0x") || word.starts_with("s0x") => {
                self.hexadecimal_integer(ty, bits)?
            }
            _ => {
                self.descend()?;
                let constant = self.compound_constant(ty)?;
                self.depth -= 1;
                return Ok(constant);
            }
        };
        self.advance();
        Ok(constant)
    }

    fn integer(&mut self, ty: TypeId, bits: u32) -> ConstId {
        let text = self.bytes();
        if bits > 64 && cursor::number(text).is_none() {
            let spelling = self.module.symbols.intern(text);
            return self.module.constant(ty, ConstKind::Wide(spelling));
        }
        self.module.const_bits(ty, decimal_bits(text))
    }

    /// `u0xFF`, or `s0xFF`, whose highest set bit is its sign.
    fn hexadecimal_integer(&mut self, ty: TypeId, bits: u32) -> Result<ConstId> {
        let (kind, digits) = self.text().split_at(3);
        match u64::from_str_radix(digits, 16) {
            Ok(value) if kind == "u0x" => Ok(self.module.const_bits(ty, value)),
            Ok(value) if bits <= 64 => Ok(self
                .module
                .const_bits(ty, sign_extend(value, 64 - value.leading_zeros()) as u64)),
            _ => self.expected("a hexadecimal number of at most 64 bits"),
        }
    }

    fn float(&mut self, ty: TypeId) -> Result<ConstId> {
        let text = self.text();
        self.module.has_new_float_spelling |= has_new_spelling(text);
        match float::Format::of(ty).parse(text) {
            Ok(bits) => Ok(self.module.constant(ty, ConstKind::Float(bits))),
            Err(reason) => fail(Code::Type, self.span(), reason),
        }
    }

    fn address(&mut self, ty: TypeId) -> Result<ConstId> {
        let span = self.span();
        let name = self.name()?;
        let address = match self.items.get(&name) {
            Some(&Item::Global(global)) => self.module.global_address(global),
            Some(&Item::Function(function)) => self.module.function_address(function),
            None => return Err(self.undefined(span).into()),
        };
        self.of_type(address, ty, span)
    }

    fn of_type(&self, constant: ConstId, ty: TypeId, span: Span) -> Result<ConstId> {
        let actual = self.module.constants[constant].ty;
        if actual == ty {
            Ok(constant)
        } else {
            self.mismatch(span, actual, ty)
        }
    }

    fn compound_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.start;
        let mut members = SmallVec::<[ConstId; 16]>::new();
        let (close, is_packed) = match (self.token, self.word(), &self.module.types[ty]) {
            (Token::OpenAngle, _, Type::Vector { .. }) => (Token::CloseAngle, false),
            (Token::OpenBracket, _, Type::Array { .. }) => (Token::CloseBracket, false),
            (
                Token::OpenBrace,
                _,
                Type::Struct {
                    is_packed: false,
                    is_opaque: false,
                    ..
                },
            ) => (Token::CloseBrace, false),
            (
                Token::OpenAngle,
                _,
                Type::Struct {
                    is_packed: true, ..
                },
            ) => (Token::CloseBrace, true),
            (_, "splat", &Type::Vector { element, lanes }) => {
                return self.splat(ty, element, lanes);
            }
            (
                _,
                "c",
                Type::Array {
                    element: TypeId::I8,
                    ..
                },
            ) => {
                self.advance();
                let bytes = self.string()?;
                self.totals.string_bytes += bytes.len();
                self.check_counts(start)?;
                members.extend(
                    bytes
                        .iter()
                        .map(|&byte| self.module.const_bits(TypeId::I8, byte.into())),
                );
                return self.aggregate(ty, &members, start);
            }
            (_, word, _) if FOREIGN_CONSTANTS.contains(&word) => {
                return self.unsupported(&["`", word, "`"].concat());
            }
            (_, word, _) if instructions::computation(word).is_some() => {
                return self.constant_expression(ty);
            }
            (Token::Integer, ..) if ty.is_float() => {
                return self.expected("a number with a point, such as 1.0");
            }
            _ => {
                return self
                    .expected(&["a constant of type ", &self.module.type_text(ty)].concat());
            }
        };
        self.advance();
        if is_packed {
            self.expect(Token::OpenBrace)?;
        }
        self.list(close, &mut |parser| {
            let start = parser.start;
            let member = parser.typed_constant()?;
            // One too many is reported with the count.
            if let Some(wanted) = parser.module.types.member(ty, members.len() as u64) {
                parser.of_type(member, wanted, parser.span_from(start))?;
            }
            members.push(member);
            Ok(())
        })?;
        if is_packed {
            self.expect(Token::CloseAngle)?;
        }
        self.aggregate(ty, &members, start)
    }

    fn aggregate(&mut self, ty: TypeId, members: &[ConstId], start: usize) -> Result<ConstId> {
        let wanted = self.module.types.member_count(ty).unwrap_or(0);
        if members.len() as u64 != wanted {
            let message = format!(
                "{} has {wanted} members, but {} are given",
                self.module.type_text(ty),
                members.len()
            );
            return fail(Code::Type, self.span_from(start), message);
        }
        Ok(self.module.const_aggregate(ty, members))
    }

    fn splat(&mut self, ty: TypeId, element: TypeId, lanes: u32) -> Result<ConstId> {
        self.advance();
        self.expect(Token::OpenParen)?;
        let start = self.start;
        let lane = self.typed_constant()?;
        self.of_type(lane, element, self.span_from(start))?;
        self.totals.splat_lanes += if lanes > 16 { lanes as usize } else { 0 };
        self.check_counts(start)?;
        self.expect(Token::CloseParen)?;
        Ok(self.module.const_aggregate(
            ty,
            &SmallVec::<[ConstId; 16]>::from_elem(lane, lanes as usize),
        ))
    }

    /// An operation in brackets. The verifier checks its types, as it does an instruction's.
    fn constant_expression(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.start;
        let mut op = self.expect_keyword(instructions::computation, "an operation")?;
        let flags = self.flags(op)?;
        self.predicate(&mut op)?;
        if self.eat_word("inrange") {
            self.bracketed_text()?;
        }
        self.expect(Token::OpenParen)?;
        if let Op::Gep { source } = &mut op {
            *source = self.ty()?;
            self.expect(Token::Comma)?;
        }
        let (mut operands, mut cast_to) = (Vec::new(), ty);
        self.list(Token::CloseParen, &mut |parser| {
            let is_index = parser.token == Token::Integer;
            operands.push(if is_index {
                parser.constant(TypeId::I32)?
            } else {
                parser.typed_constant()?
            });
            if matches!(op, Op::Cast(_)) {
                parser.expect_word("to")?;
                cast_to = parser.ty()?;
            }
            Ok(())
        })?;
        if cast_to != ty {
            return self.mismatch(self.span_from(start), cast_to, ty);
        }
        match operands[..] {
            // What is left of a cast between typed pointers, once they are read as `ptr`.
            [same] if op == Op::Cast(CastOp::Bitcast) && self.module.constants[same].ty == ty => {
                Ok(same)
            }
            _ => Ok(self.module.constant(
                ty,
                ConstKind::Expr {
                    op,
                    flags,
                    operands: operands.into(),
                },
            )),
        }
    }
}
