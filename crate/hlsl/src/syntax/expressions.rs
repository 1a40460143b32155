//! Parses expressions, by precedence climbing.

use source::Span;

use super::parser::{Parsed, Parser, error_at};
use super::tree::{Expr, ExprKind, TemplateArgument};
use crate::literal::{Integer, Number, parse_number, unquote};
use crate::operator::{BinaryOperator, UnaryOperator};
use crate::token::TokenKind;

impl<'a> Parser<'a> {
    fn node(&self, start: Span, kind: ExprKind<'a>) -> Expr<'a> {
        Expr {
            kind: Box::new(kind),
            span: self.span_from(start),
        }
    }

    pub fn expression(&mut self) -> Parsed<Expr<'a>> {
        let first = self.assignment()?;
        if self.peek() != "," {
            return Ok(first);
        }
        let start = first.span;
        let mut sequence = vec![first];
        while self.eat(",") {
            sequence.push(self.assignment()?);
        }
        Ok(self.node(start, ExprKind::Sequence(sequence)))
    }

    /// Reads something in brackets, where a `>` is an operator again.
    fn enclosed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::take(&mut self.is_in_template_arguments);
        let result = self.nested(read);
        self.is_in_template_arguments = outer;
        result
    }

    /// An expression, and the `closer` after it.
    pub fn enclosed_expression(&mut self, closer: &str) -> Parsed<Expr<'a>> {
        let expression = self.enclosed(Self::expression)?;
        self.expect(closer)?;
        Ok(expression)
    }

    /// The arguments of a call, whose `(` is read.
    pub fn arguments(&mut self) -> Parsed<Vec<Expr<'a>>> {
        self.enclosed(|this| this.list(")", Self::assignment))
    }

    /// An expression with no comma outside brackets, or a list in braces.
    pub fn assignment(&mut self) -> Parsed<Expr<'a>> {
        let start = self.span();
        if self.eat("{") {
            let items = self.enclosed(|this| this.list("}", Self::assignment))?;
            return Ok(self.node(start, ExprKind::List(items)));
        }
        let target = self.conditional()?;
        let operator = match self.peek().strip_suffix('=') {
            Some("") => None,
            Some("<" | ">" | "=" | "!") | None => return Ok(target),
            Some(operator) => BinaryOperator::from_spelling(operator),
        };
        self.advance();
        let value = self.nested(Self::assignment)?;
        Ok(self.node(start, ExprKind::Assign(operator, target, value)))
    }

    pub fn conditional(&mut self) -> Parsed<Expr<'a>> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.enclosed_expression(":")?;
        let otherwise = self.nested(Self::assignment)?;
        Ok(self.node(
            condition.span,
            ExprKind::Conditional(condition, then, otherwise),
        ))
    }

    /// An expression whose operators all bind tighter than `precedence`.
    fn binary(&mut self, precedence: u8) -> Parsed<Expr<'a>> {
        self.chain(|this| this.binary_chain(precedence))
    }

    fn binary_chain(&mut self, precedence: u8) -> Parsed<Expr<'a>> {
        let mut left = self.unary()?;
        while let Some(operator) = BinaryOperator::from_spelling(self.peek())
            && operator.precedence() > precedence
            && !(self.is_in_template_arguments && matches!(self.peek(), ">" | ">>"))
        {
            self.advance();
            self.sink()?;
            let right = self.nested(|this| this.binary(operator.precedence()))?;
            left = self.node(left.span, ExprKind::Binary(operator, left, right));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expr<'a>> {
        let start = self.span();
        let kind = if let Some(operator) = UnaryOperator::from_spelling(self.peek()) {
            self.advance();
            ExprKind::Unary(operator, self.nested(Self::unary)?)
        } else if let Some(operator) = self.eat_increment() {
            ExprKind::Increment {
                operator,
                is_postfix: false,
                target: self.nested(Self::unary)?,
            }
        } else if self.eat("sizeof") {
            ExprKind::SizeOf(self.size_operand()?.into())
        } else if self.eat_parenthesis_before_type() {
            let ty = self.enclosed(Self::abstract_type)?;
            self.expect(")")?;
            ExprKind::Cast(ty.into(), self.nested(Self::unary)?)
        } else {
            return self.chain(Self::postfix);
        };
        Ok(self.node(start, kind))
    }

    fn eat_increment(&mut self) -> Option<BinaryOperator> {
        if self.eat("++") {
            Some(BinaryOperator::Add)
        } else {
            self.eat("--").then_some(BinaryOperator::Subtract)
        }
    }

    fn eat_parenthesis_before_type(&mut self) -> bool {
        let start = self.position;
        let is_type = self.eat("(") && self.is_at_type_alone();
        if !is_type {
            self.position = start;
        }
        is_type
    }

    fn size_operand(&mut self) -> Parsed<TemplateArgument<'a>> {
        if !self.eat_parenthesis_before_type() {
            return self.nested(Self::unary).map(TemplateArgument::Value);
        }
        let ty = self.enclosed(Self::abstract_type)?;
        self.expect(")")?;
        Ok(TemplateArgument::Type(ty))
    }

    fn postfix(&mut self) -> Parsed<Expr<'a>> {
        let start = self.span();
        let mut operand = self.primary()?;
        loop {
            let kind = if self.eat(".") {
                ExprKind::Member(operand, self.member_path()?.into())
            } else if self.eat("[") {
                ExprKind::Index(operand, self.enclosed_expression("]")?)
            } else if self.eat("(") {
                ExprKind::Call(operand, self.arguments()?)
            } else if let Some(operator) = self.eat_increment() {
                ExprKind::Increment {
                    operator,
                    is_postfix: true,
                    target: operand,
                }
            } else if self.peek() == "->" {
                return Err(error_at(
                    self.span(),
                    "HLSL has no pointers; write `.` for `->`",
                ));
            } else {
                return Ok(operand);
            };
            self.sink()?;
            operand = self.node(start, kind);
        }
    }

    fn primary(&mut self) -> Parsed<Expr<'a>> {
        let token = *self.token();
        let kind = match token.kind {
            TokenKind::Number => {
                let number = parse_number(self.advance().text);
                ExprKind::Number(number.map_err(|message| error_at(token.span, message))?)
            }
            TokenKind::Character => {
                let character = unquote(self.advance().text)
                    .chars()
                    .next()
                    .unwrap_or_default();
                ExprKind::Number(Number::Integer(Integer {
                    value: character.into(),
                    is_decimal: true,
                    is_unsigned: true,
                    longs: 0,
                }))
            }
            TokenKind::String => ExprKind::String(self.string()),
            _ if self.eat("true") || self.eat("false") => ExprKind::Bool(token.text == "true"),
            _ if self.eat("(") => return self.enclosed_expression(")"),
            _ if self.is_at_type() => {
                let ty = self.type_name()?;
                if !self.eat("(") {
                    return Err(error_at(ty.span, "expected a value, found a type"));
                }
                ExprKind::Construct(ty.into(), self.arguments()?)
            }
            _ if self.is_at_name() || matches!(token.text, "::" | "operator") => {
                ExprKind::Path(self.path()?)
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.node(token.span, kind))
    }

    /// The strings that come next, joined.
    pub fn string(&mut self) -> String {
        let mut text = String::new();
        while self.token().kind == TokenKind::String {
            text += &unquote(self.advance().text);
        }
        text
    }
}
