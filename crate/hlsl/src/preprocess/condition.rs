//! Evaluates the condition of `#if`, in 64-bit integers.

use source::{Code, Result, Span, fail, limits};

use crate::literal::{parse_integer, unquote};
use crate::operator::BinaryOperator;
use crate::token::{Token, TokenKind};

#[derive(Clone, Copy)]
struct Number {
    bits: u64,
    is_unsigned: bool,
}

impl Number {
    fn signed(bits: u64) -> Number {
        Number {
            bits,
            is_unsigned: false,
        }
    }
}

struct Evaluator<'t, 'a> {
    tokens: &'t [Token<'a>],
    directive: Span,
    depth: u32,
}

/// Whether a condition holds. Its macros are expanded already.
pub fn evaluate(tokens: &[Token], directive: Span) -> Result<bool> {
    let mut evaluator = Evaluator {
        tokens,
        directive,
        depth: 0,
    };
    let value = evaluator.conditional(true)?;
    if !evaluator.tokens.is_empty() {
        return evaluator.expected("an operator");
    }
    Ok(value.bits != 0)
}

// `is_live` is false in an operand that is not evaluated, where dividing by zero is no error.
impl Evaluator<'_, '_> {
    fn eat(&mut self, spelling: &str) -> bool {
        let is_next = self
            .tokens
            .first()
            .is_some_and(|token| token.text == spelling);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let (span, found) = match self.tokens.first() {
            Some(token) => (token.span, token.described()),
            None => (self.directive, "the end of the line".into()),
        };
        fail(
            Code::Preprocessor,
            span,
            format!("expected {what} in the condition, found {found}"),
        )
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Number>) -> Result<Number> {
        if self.depth >= limits::MACRO_NESTING {
            let message = format!(
                "the condition nests more than {} deep",
                limits::MACRO_NESTING
            );
            return fail(Code::Limit, self.directive, message);
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, is_live: bool) -> Result<Number> {
        let condition = self.binary(0, is_live)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let holds = condition.bits != 0;
        let then = self.nested(|this| this.conditional(is_live && holds))?;
        if !self.eat(":") {
            return self.expected("`:`");
        }
        let otherwise = self.nested(|this| this.conditional(is_live && !holds))?;
        Ok(Number {
            bits: if holds { then.bits } else { otherwise.bits },
            is_unsigned: then.is_unsigned || otherwise.is_unsigned,
        })
    }

    /// An expression whose operators all bind tighter than `precedence`.
    fn binary(&mut self, precedence: u8, is_live: bool) -> Result<Number> {
        let mut left = self.unary(is_live)?;
        while let Some(token) = self.tokens.first()
            && let Some(operator) = BinaryOperator::from_spelling(token.text)
            && operator.precedence() > precedence
        {
            self.tokens = &self.tokens[1..];
            let is_right_live = match operator {
                BinaryOperator::LogicalAnd => is_live && left.bits != 0,
                BinaryOperator::LogicalOr => is_live && left.bits == 0,
                _ => is_live,
            };
            let right = self.binary(operator.precedence(), is_right_live)?;
            let is_unsigned = left.is_unsigned || (right.is_unsigned && !operator.is_shift());
            let bits = match operator.on_integers(left.bits, right.bits, 64, !is_unsigned) {
                Some(bits) => bits,
                None if is_live => return fail(Code::Preprocessor, token.span, "division by zero"),
                None => 0,
            };
            left = Number {
                bits,
                is_unsigned: is_unsigned && !operator.gives_bool(),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, is_live: bool) -> Result<Number> {
        let Some(&token) = self.tokens.first() else {
            return self.expected("a value");
        };
        let is_operand_start = matches!(token.text, "(" | "+" | "-" | "~" | "!")
            || matches!(
                token.kind,
                TokenKind::Number | TokenKind::Character | TokenKind::Word
            );
        if !is_operand_start {
            return self.expected("a value");
        }
        self.tokens = &self.tokens[1..];
        match token.kind {
            TokenKind::Word if self.eat("(") => {
                let message = format!("{} is not a macro with parameters", token.described());
                fail(Code::Preprocessor, token.span, message)
            }
            TokenKind::Word => Ok(Number::signed((token.text == "true").into())),
            TokenKind::Character => {
                let character = unquote(token.text).chars().next().unwrap_or_default();
                Ok(Number::signed(character.into()))
            }
            TokenKind::Number => match parse_integer(token.text) {
                Ok(integer) => Ok(Number {
                    bits: integer.value,
                    is_unsigned: integer.is_unsigned || integer.value > i64::MAX as u64,
                }),
                Err(_) => {
                    let message = format!(
                        "a condition takes integers, and {} is none",
                        token.described()
                    );
                    fail(Code::Preprocessor, token.span, message)
                }
            },
            _ if token.text == "(" => {
                let mut value = self.nested(|this| this.conditional(is_live))?;
                while self.eat(",") {
                    value = self.nested(|this| this.conditional(is_live))?;
                }
                if self.eat(")") {
                    Ok(value)
                } else {
                    self.expected("`)`")
                }
            }
            _ => {
                let operand = self.nested(|this| this.unary(is_live))?;
                let bits = match token.text {
                    "!" => return Ok(Number::signed((operand.bits == 0).into())),
                    "-" => operand.bits.wrapping_neg(),
                    "~" => !operand.bits,
                    _ => operand.bits,
                };
                Ok(Number { bits, ..operand })
            }
        }
    }
}
