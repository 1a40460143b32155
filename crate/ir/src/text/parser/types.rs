//! Types and their definitions.

use source::{Code, Result, Span, fail, limits};

use super::state::{Defined, Parser};
use super::words::{FOREIGN_TYPES, integer_bits, keyword_type};
use crate::ids::{Symbol, TypeId};
use crate::text::lexer::Token;
use crate::types::{MOST_ADDRESS_SPACE, MOST_INTEGER_BITS, Type};

impl Parser<'_> {
    /// Makes the struct of `%name = type ...` known, so that any type may hold it.
    pub(super) fn declare_type(&mut self) -> Result<()> {
        let span = self.span();
        let name = self.type_definition_head()?;
        if self.is_at_struct() || self.word() == "opaque" {
            let ty = self.module.types.named_struct(name);
            self.name_type(name, ty, span)?;
        }
        Ok(())
    }

    pub(super) fn define_type(&mut self) -> Result<()> {
        let span = self.span();
        let name = self.type_definition_head()?;
        if self.is_at_struct() {
            let (fields, is_packed) = self.struct_fields()?;
            self.module.types.define_struct(name, &fields, is_packed);
        } else if !self.eat_word("opaque") {
            let ty = self.ty()?;
            self.name_type(name, ty, span)?;
        }
        Ok(())
    }

    /// `%name = type`
    fn type_definition_head(&mut self) -> Result<Symbol> {
        let name = self.name_symbol()?;
        self.expect(Token::Equals)?;
        self.expect_word("type")?;
        Ok(name)
    }

    fn name_type(&mut self, name: Symbol, ty: TypeId, span: Span) -> Result<()> {
        let Some(other) = self.named_types.insert(name, Defined { id: ty, span }) else {
            return Ok(());
        };
        // Structs are declared first, so the other definition may be the later one in the text.
        if other.span.start < span.start {
            self.redefined(span, other.span)
        } else {
            self.redefined(other.span, span)
        }
    }

    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let ty = self.base_type()?;
        if !self.is_at_type_suffix() {
            return Ok(ty);
        }
        self.nested(|parser| parser.type_suffixes(ty))
    }

    fn is_at_type_suffix(&self) -> bool {
        matches!(self.token, Token::Star | Token::OpenParen) || self.word() == "addrspace"
    }

    /// A type without its suffixes.
    fn base_type(&mut self) -> Result<TypeId> {
        if self.token == Token::Local {
            return self.named_type();
        }
        let word = self.word();
        let ty = match keyword_type(word) {
            Some(TypeId::PTR) => return self.opaque_pointer(),
            Some(ty) => ty,
            None => match integer_bits(word) {
                Some(bits @ 1..=MOST_INTEGER_BITS) => self.module.types.int(bits as u32),
                _ => return self.nested(Self::compound_type),
            },
        };
        self.advance();
        Ok(ty)
    }

    fn named_type(&mut self) -> Result<TypeId> {
        let span = self.span();
        let name = self.name_symbol()?;
        if let Some(named) = self.named_types.get(&name) {
            return Ok(named.id);
        }
        let text = self.module.symbols.text(name).into_owned();
        let Some(id) = (self.implicit_types)(&mut self.module, &text) else {
            return Err(self.undefined(span).into());
        };
        self.named_types.insert(name, Defined { id, span });
        Ok(id)
    }

    fn opaque_pointer(&mut self) -> Result<TypeId> {
        self.has_opaque_pointer = true;
        if self.module.has_typed_pointers {
            // `parse` starts again, and drops this error.
            return self.expected("a typed pointer");
        }
        self.advance();
        Ok(match self.address_space()? {
            Some(space) => self.module.types.pointer(None, space),
            None => TypeId::PTR,
        })
    }

    fn compound_type(&mut self) -> Result<TypeId> {
        if self.is_at_struct() {
            let (fields, is_packed) = self.struct_fields()?;
            return Ok(self.module.types.literal_struct(&fields, is_packed));
        }
        match (self.token, self.word()) {
            (Token::OpenBracket, _) => self.array_type(),
            (Token::OpenAngle, _) => self.vector_type(),
            (_, "target") => self.target_type(),
            (_, word) if FOREIGN_TYPES.contains(&word) => {
                self.unsupported(&format!("the type {word}"))
            }
            _ => self.expected("a type"),
        }
    }

    fn array_type(&mut self) -> Result<TypeId> {
        self.expect(Token::OpenBracket)?;
        let length = self.unsigned(Token::Integer, u64::MAX)?;
        self.expect_word("x")?;
        let element = self.member_type()?;
        self.expect(Token::CloseBracket)?;
        Ok(self.module.types.array(element, length))
    }

    fn is_at_struct(&self) -> bool {
        self.token == Token::OpenBrace
            || (self.token == Token::OpenAngle && self.peek().token == Token::OpenBrace)
    }

    /// The fields of a struct, and whether it is packed.
    fn struct_fields(&mut self) -> Result<(Vec<TypeId>, bool)> {
        let is_packed = self.eat(Token::OpenAngle);
        self.expect(Token::OpenBrace)?;
        let fields = self.list_of(Token::CloseBrace, Self::member_type)?;
        if is_packed {
            self.expect(Token::CloseAngle)?;
        }
        Ok((fields, is_packed))
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let start = self.start;
        let ty = self.ty()?;
        if !self.module.types.is_member(ty) {
            let span = self.span_from(start);
            let message = format!("{} cannot be an element or a field", self.quote(span));
            return fail(Code::Type, span, message);
        }
        Ok(ty)
    }

    fn vector_type(&mut self) -> Result<TypeId> {
        self.expect(Token::OpenAngle)?;
        if self.word() == "vscale" {
            return self.unsupported("scalable vectors");
        }
        let span = self.span();
        let lanes = self.unsigned(Token::Integer, u64::MAX)?;
        if !(1..=limits::VECTOR_LANES.into()).contains(&lanes) {
            return fail(
                Code::Limit,
                span,
                format!("a vector has from 1 to {} lanes", limits::VECTOR_LANES),
            );
        }
        self.expect_word("x")?;
        let start = self.start;
        let element = self.ty()?;
        if !self.module.types.is_lane(element) {
            return fail(
                Code::Type,
                self.span_from(start),
                "the lanes of a vector are integers, floats or pointers",
            );
        }
        self.expect(Token::CloseAngle)?;
        Ok(self.module.types.vector(element, lanes as u32))
    }

    fn target_type(&mut self) -> Result<TypeId> {
        self.advance();
        self.expect(Token::OpenParen)?;
        let name = self.string_symbol()?;
        let mut types = Vec::new();
        let mut numbers = Vec::new();
        while self.eat(Token::Comma) {
            if self.token == Token::Integer || !numbers.is_empty() {
                numbers.push(self.u32(Token::Integer)?);
            } else {
                types.push(self.ty()?);
            }
        }
        self.expect(Token::CloseParen)?;
        Ok(self.module.types.intern(Type::Target {
            name,
            types: types.into(),
            numbers: numbers.into(),
        }))
    }

    /// A run of `*`, `addrspace(N)*` and parameter lists. Each nests `ty` one deeper.
    fn type_suffixes(&mut self, mut ty: TypeId) -> Result<TypeId> {
        loop {
            ty = if self.token == Token::OpenParen {
                self.function_type(ty)?
            } else {
                self.typed_pointer(ty)?
            };
            if !self.is_at_type_suffix() {
                return Ok(ty);
            }
            self.descend()?;
        }
    }

    fn typed_pointer(&mut self, pointee: TypeId) -> Result<TypeId> {
        let space = self.address_space()?.unwrap_or(0);
        if !self.eat(Token::Star) {
            return self.expected("`*`");
        }
        Ok(self.module.pointer_to(pointee, space))
    }

    fn function_type(&mut self, result: TypeId) -> Result<TypeId> {
        let mut parameters = Vec::new();
        let mut is_variadic = false;
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            is_variadic = parser.eat(Token::Ellipsis);
            if !is_variadic {
                parameters.push(parser.ty()?);
            }
            Ok(())
        })?;
        Ok(self.module.types.intern(Type::Function {
            result,
            parameters: parameters.into(),
            is_variadic,
        }))
    }

    /// `addrspace(N)`, if it is next.
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.expect(Token::OpenParen)?;
        // The spaces that go by a letter are all 0 under DXIL's data layout.
        let space = if self.eat(Token::String) {
            0
        } else {
            self.unsigned(Token::Integer, MOST_ADDRESS_SPACE)?
        };
        self.expect(Token::CloseParen)?;
        Ok(Some(space as u32))
    }
}
