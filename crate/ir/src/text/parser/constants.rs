//! Constants and constant expressions.

use smallvec::SmallVec;
use source::{Code, Result, Span, fail, limits};

use super::cursor::parse_decimal;
use super::state::Parser;
use super::words::{FOREIGN_CONSTANTS, expression_opcode};
use crate::constant::{ConstKind, sign_extend};
use crate::ids::{ConstId, TypeId};
use crate::instruction::Op;
use crate::item::Item;
use crate::keyword::CastOp;
use crate::text::float::Format;
use crate::text::lexer::Token;
use crate::types::Type;

/// The members of an aggregate. Those of a matrix need no allocation.
type Members = SmallVec<[ConstId; MATRIX_LANES]>;

/// The lanes of a 4x4 matrix. A wider splat counts against [`limits::SPLAT_LANES`].
const MATRIX_LANES: usize = 16;

/// As in LLVM, a number that is too large for its type keeps its low bits.
fn decimal_bits(text: &[u8]) -> u64 {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let mut magnitude = 0_u64;
    for digit in digits {
        magnitude = magnitude
            .wrapping_mul(10)
            .wrapping_add((digit - b'0').into());
    }
    if text.starts_with(b"-") {
        magnitude.wrapping_neg()
    } else {
        magnitude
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
        let is_value = self.module.types.is_value(ty);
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
            _ => return self.nested(|parser| parser.compound_constant(ty)),
        };
        self.advance();
        Ok(constant)
    }

    fn integer(&mut self, ty: TypeId, bits: u32) -> ConstId {
        let text = self.bytes();
        if bits > 64 && parse_decimal(text).is_none() {
            let spelling = self.module.symbols.intern(text);
            return self.module.constant(ty, ConstKind::Wide(spelling));
        }
        self.module.const_bits(ty, decimal_bits(text))
    }

    /// `u0xFF`, or `s0xFF`, whose highest set bit is its sign.
    fn hexadecimal_integer(&mut self, ty: TypeId, bits: u32) -> Result<ConstId> {
        let (prefix, digits) = self.text().split_at("u0x".len());
        let value = match u64::from_str_radix(digits, 16) {
            Ok(value) if prefix == "u0x" => value,
            Ok(value) if bits <= 64 => sign_extend(value, 64 - value.leading_zeros()) as u64,
            _ => return self.expected("a hexadecimal number of at most 64 bits"),
        };
        Ok(self.module.const_bits(ty, value))
    }

    fn float(&mut self, ty: TypeId) -> Result<ConstId> {
        let text = self.text();
        self.module.has_new_float_spelling |= has_new_spelling(text);
        match Format::of(ty).parse(text) {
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
        self.check_type(address, ty, span)?;
        Ok(address)
    }

    fn check_type(&self, constant: ConstId, stated: TypeId, span: Span) -> Result<()> {
        let actual = self.module.constants[constant].ty;
        if actual != stated {
            return self.mismatch(span, actual, stated);
        }
        Ok(())
    }

    /// A constant of more than one token.
    fn compound_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.start;
        let word = self.word();
        let members = match (self.token, &self.module.types[ty]) {
            (Token::OpenAngle, Type::Vector { .. }) => {
                self.members(ty, Token::OpenAngle, Token::CloseAngle)?
            }
            (Token::OpenBracket, Type::Array { .. }) => {
                self.members(ty, Token::OpenBracket, Token::CloseBracket)?
            }
            (
                Token::OpenBrace,
                Type::Struct {
                    is_packed: false,
                    is_opaque: false,
                    ..
                },
            ) => self.members(ty, Token::OpenBrace, Token::CloseBrace)?,
            (
                Token::OpenAngle,
                Type::Struct {
                    is_packed: true, ..
                },
            ) => {
                self.advance();
                let members = self.members(ty, Token::OpenBrace, Token::CloseBrace)?;
                self.expect(Token::CloseAngle)?;
                members
            }
            (_, &Type::Vector { element, lanes }) if word == "splat" => {
                self.splat(element, lanes as usize)?
            }
            (_, &Type::Array { element, .. }) if word == "c" && element == TypeId::I8 => {
                self.string_members()?
            }
            _ if FOREIGN_CONSTANTS.contains(&word) => {
                return self.unsupported(&format!("`{word}`"));
            }
            _ if expression_opcode(word).is_some() => return self.constant_expression(ty),
            (Token::Integer, _) if ty.is_float() => {
                return self.expected("a number with a point, such as 1.0");
            }
            _ => {
                return self.expected(&format!("a constant of type {}", self.module.type_text(ty)));
            }
        };
        let wanted = self.module.types.member_count(ty).unwrap_or(0);
        let given = members.len() as u64;
        if given != wanted {
            let ty = self.module.type_text(ty);
            let message = format!("{ty} has {wanted} members, but {given} are given");
            return fail(Code::Type, self.span_from(start), message);
        }
        Ok(self.module.const_aggregate(ty, &members))
    }

    /// The members of a constant of type `ty`, with the brackets around them.
    fn members(&mut self, ty: TypeId, open: Token, close: Token) -> Result<Members> {
        let mut members = Members::new();
        self.expect(open)?;
        self.list(close, &mut |parser| {
            let start = parser.start;
            let member = parser.typed_constant()?;
            // A member too many has no type to match, and is reported with the count.
            if let Some(wanted) = parser.module.types.member(ty, members.len() as u64) {
                parser.check_type(member, wanted, parser.span_from(start))?;
            }
            members.push(member);
            Ok(())
        })?;
        Ok(members)
    }

    /// `c"..."`
    fn string_members(&mut self) -> Result<Members> {
        let start = self.start;
        self.advance();
        let bytes = self.string()?;
        self.totals.string_bytes += bytes.len();
        self.check_limit(
            start,
            self.totals.string_bytes,
            limits::STRING_BYTES,
            "bytes in string constants",
        )?;
        let member = |&byte: &u8| self.module.const_bits(TypeId::I8, byte.into());
        Ok(bytes.iter().map(member).collect())
    }

    /// `splat (lane)`
    fn splat(&mut self, element: TypeId, lanes: usize) -> Result<Members> {
        self.advance();
        self.expect(Token::OpenParen)?;
        let start = self.start;
        let lane = self.typed_constant()?;
        self.check_type(lane, element, self.span_from(start))?;
        if lanes > MATRIX_LANES {
            self.totals.splat_lanes += lanes;
            self.check_limit(
                start,
                self.totals.splat_lanes,
                limits::SPLAT_LANES,
                "lanes in wide splats",
            )?;
        }
        self.expect(Token::CloseParen)?;
        Ok(Members::from_elem(lane, lanes))
    }

    /// An operation in brackets. The verifier checks its types, as it does an instruction's.
    fn constant_expression(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.start;
        let mut op = self.expect_keyword(expression_opcode, "an operation")?;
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
        let mut operands = Vec::new();
        let mut result = ty;
        self.list(Token::CloseParen, &mut |parser| {
            // The indices of `extractvalue` and `insertvalue` have no type before them.
            let ty = if parser.token == Token::Integer {
                TypeId::I32
            } else {
                parser.ty()?
            };
            operands.push(parser.constant(ty)?);
            if let Op::Cast(_) = op {
                parser.expect_word("to")?;
                result = parser.ty()?;
            }
            Ok(())
        })?;
        if result != ty {
            return self.mismatch(self.span_from(start), result, ty);
        }
        // A cast between typed pointers does nothing, once both are read as `ptr`.
        if op == Op::Cast(CastOp::Bitcast)
            && let [operand] = operands[..]
            && self.module.constants[operand].ty == ty
        {
            return Ok(operand);
        }
        let operands = operands.into();
        Ok(self.module.constant(
            ty,
            ConstKind::Expr {
                op,
                flags,
                operands,
            },
        ))
    }
}
