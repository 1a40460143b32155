//! Types and their definitions.

use super::*;
use source::Code;

/// As in LLVM.
const MOST_INTEGER_BITS: u64 = 1 << 23;

const FOREIGN_TYPES: &[&str] = &[
    "bfloat",
    "fp128",
    "x86_fp80",
    "ppc_fp128",
    "x86_amx",
    "x86_mmx",
];

#[inline]
fn keyword_type(word: &str) -> Option<TypeId> {
    Some(match word {
        "i32" => TypeId::I32,
        "float" => TypeId::FLOAT,
        "ptr" => TypeId::PTR,
        "void" => TypeId::VOID,
        "half" => TypeId::HALF,
        "double" => TypeId::DOUBLE,
        "label" => TypeId::LABEL,
        "metadata" => TypeId::METADATA,
        "token" => TypeId::TOKEN,
        _ => return None,
    })
}

/// The width of `iN`, or of LLVM 23's byte type `bN`, which is an integer to DXIL.
fn integer_bits(word: &str) -> Option<u64> {
    cursor::number(
        word.strip_prefix(['i', 'b'])
            .filter(|digits| !digits.is_empty())?
            .as_bytes(),
    )
}

pub fn starts_type(word: &str) -> bool {
    keyword_type(word).is_some()
        || integer_bits(word).is_some()
        || word == "target"
        || FOREIGN_TYPES.contains(&word)
}

impl Parser<'_> {
    /// Makes the struct of `%name = type ...` known, so that any type may hold it.
    pub(super) fn declare_type(&mut self) -> Result<()> {
        let (name, span) = self.type_definition_head()?;
        if self.is_at_struct() || self.word() == "opaque" {
            let ty = self.module.types.named_struct(name);
            self.name_type(name, ty, span)?;
        }
        Ok(())
    }

    pub(super) fn define_type(&mut self) -> Result<()> {
        let (name, span) = self.type_definition_head()?;
        if self.is_at_struct() {
            let (fields, is_packed) = self.struct_fields()?;
            self.module.types.define_struct(name, &fields, is_packed);
        } else if !self.eat_word("opaque") {
            let ty = self.ty()?;
            self.name_type(name, ty, span)?;
        }
        Ok(())
    }

    fn type_definition_head(&mut self) -> Result<(Symbol, Span)> {
        let span = self.span();
        let name = self.name_symbol()?;
        self.expect(Token::Equals)?;
        self.expect_word("type")?;
        Ok((name, span))
    }

    fn name_type(&mut self, name: Symbol, ty: TypeId, span: Span) -> Result<()> {
        self.named_types
            .insert(name, (ty, span))
            .map_or(Ok(()), |_| self.redefined(span))
    }

    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let ty = self.base_type()?;
        if matches!(self.token, Token::Star | Token::OpenParen) || self.word() == "addrspace" {
            return self.type_suffixes(ty);
        }
        Ok(ty)
    }

    #[inline]
    fn base_type(&mut self) -> Result<TypeId> {
        let word = self.word();
        match keyword_type(word) {
            Some(TypeId::PTR) => self.opaque_pointer(),
            Some(ty) => {
                self.advance();
                Ok(ty)
            }
            None => match integer_bits(word) {
                Some(bits @ 1..=MOST_INTEGER_BITS) => {
                    self.advance();
                    Ok(self.module.types.int(bits as u32))
                }
                _ => self.compound_type(),
            },
        }
    }

    fn opaque_pointer(&mut self) -> Result<TypeId> {
        self.has_opaque_pointer = true;
        if self.module.has_typed_pointers {
            // `parse` starts again, and drops this error.
            return self.expected("a typed pointer");
        }
        self.advance();
        Ok(self
            .address_space()?
            .map_or(TypeId::PTR, |space| self.module.types.pointer(None, space)))
    }

    fn compound_type(&mut self) -> Result<TypeId> {
        let span = self.span();
        if self.token == Token::Local {
            let name = self.name_symbol()?;
            return Ok(self
                .named_types
                .get(&name)
                .ok_or_else(|| self.undefined(span))?
                .0);
        }
        self.descend()?;
        let ty = if self.is_at_struct() {
            let (fields, is_packed) = self.struct_fields()?;
            self.module.types.literal_struct(&fields, is_packed)
        } else if self.eat(Token::OpenBracket) {
            let length = self.unsigned(Token::Integer, u64::MAX)?;
            self.expect_word("x")?;
            let element = self.member_type()?;
            self.expect(Token::CloseBracket)?;
            self.module.types.array(element, length)
        } else {
            match self.word() {
                "target" => self.target_type()?,
                word if FOREIGN_TYPES.contains(&word) => {
                    return self.unsupported(&["the type ", word].concat());
                }
                _ if self.eat(Token::OpenAngle) => self.vector_type()?,
                _ => return self.expected("a type"),
            }
        };
        self.depth -= 1;
        Ok(ty)
    }

    fn is_at_struct(&self) -> bool {
        self.token == Token::OpenBrace
            || (self.token == Token::OpenAngle && self.peek().token == Token::OpenBrace)
    }

    fn struct_fields(&mut self) -> Result<(Vec<TypeId>, bool)> {
        let is_packed = self.eat(Token::OpenAngle);
        self.expect(Token::OpenBrace)?;
        let mut fields = Vec::new();
        self.list(Token::CloseBrace, &mut |parser| {
            parser.member_type().map(|field| fields.push(field))
        })?;
        if is_packed {
            self.expect(Token::CloseAngle)?;
        }
        Ok((fields, is_packed))
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let start = self.start;
        let ty = self.ty()?;
        if matches!(
            self.module.types[ty],
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function { .. }
        ) {
            let span = self.span_from(start);
            return fail(
                Code::Type,
                span,
                [&self.quote(span), " cannot be an element or a field"].concat(),
            );
        }
        Ok(ty)
    }

    fn vector_type(&mut self) -> Result<TypeId> {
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
        let (mut types, mut numbers) = (Vec::new(), Vec::new());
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

    /// `*`, `addrspace(N)*` and parameter lists.
    fn type_suffixes(&mut self, mut ty: TypeId) -> Result<TypeId> {
        let depth = self.depth;
        loop {
            if self.eat(Token::OpenParen) {
                self.descend()?;
                let (mut parameters, mut is_variadic) = (Vec::new(), false);
                self.list(Token::CloseParen, &mut |parser| {
                    is_variadic = parser.eat(Token::Ellipsis);
                    if is_variadic {
                        Ok(())
                    } else {
                        parser.ty().map(|parameter| parameters.push(parameter))
                    }
                })?;
                ty = self.module.types.intern(Type::Function {
                    result: ty,
                    parameters: parameters.into(),
                    is_variadic,
                });
            } else if self.token == Token::Star || self.word() == "addrspace" {
                self.descend()?;
                let space = self.address_space()?.unwrap_or(0);
                if !self.eat(Token::Star) {
                    return self.expected("`*`");
                }
                ty = self.module.pointer_to(ty, space);
            } else {
                self.depth = depth;
                return Ok(ty);
            }
        }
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
