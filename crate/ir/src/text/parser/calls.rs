//! Calls, with their attributes and operand bundles.

use smallvec::SmallVec;
use source::spelling::nearest;
use source::{Code, Error, Result, Span, fail, limits};

use super::attributes::{Before, Slots};
use super::state::Parser;
use super::words::starts_constant;
use crate::attribute::FUNCTION_SLOT;
use crate::ids::{AttrSetId, FuncId, Symbol, TypeId};
use crate::instruction::{CallSite, Op};
use crate::item::{Function, Header, Item};
use crate::keyword::{Linkage, TailCall};
use crate::symbol::Name;
use crate::text::lexer::Token;
use crate::types::Type;

type ArgumentTypes = SmallVec<[TypeId; 16]>;

impl Parser<'_> {
    /// Reads what follows `call` and its flags into `op`, and gives the result's type.
    pub(super) fn call(&mut self, op: &mut Op, tail: Option<TailCall>) -> Result<TypeId> {
        let convention = self.calling_convention()?;
        // Functions are all in one address space, whichever it is.
        self.address_space()?;
        let mut slots = self.result_attributes()?;
        let stated = self.ty()?;
        let result = match self.module.types[stated] {
            Type::Function { result, .. } => result,
            _ => stated,
        };
        let span = self.span();
        let name = self.callee_name()?;
        let argument_types = self.arguments(&mut slots)?;
        slots[FUNCTION_SLOT] = self.attributes(Before::Instruction)?;
        let bundles = self.bundles()?;

        let callee = match self.items.get(&name) {
            Some(&Item::Function(function)) => function,
            Some(Item::Global(_)) => {
                let message = format!("{} is a variable, not a function", self.quote(span));
                return fail(Code::Type, span, message);
            }
            None => self.undeclared_callee(name, span, result, &argument_types)?,
        };
        let attributes = self.module.attribute_list(&slots);
        let site = self.module.call_sites.intern(CallSite {
            attributes,
            convention,
            tail,
            bundles,
        });
        let bundled = self.short_count(self.operands.len() - argument_types.len())?;
        *op = Op::Call {
            callee,
            site,
            bundled,
        };
        Ok(result)
    }

    fn callee_name(&mut self) -> Result<Name> {
        if self.token == Token::Global {
            self.name()
        } else if self.word() == "asm" {
            self.unsupported("inline assembly")
        } else if self.token == Token::Local || starts_constant(self.word()) {
            self.unsupported("a call through a pointer")
        } else {
            self.expected("the `@name` of a function")
        }
    }

    /// Reads the arguments in their brackets, and adds the attributes of each to `slots`.
    fn arguments(&mut self, slots: &mut Slots) -> Result<ArgumentTypes> {
        let mut types = ArgumentTypes::new();
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            let ty = parser.ty()?;
            types.push(ty);
            if ty == TypeId::METADATA {
                slots.push(AttrSetId::EMPTY);
                return parser.metadata_operand();
            }
            slots.push(parser.attributes(Before::Value)?);
            parser.operand(ty)
        })?;
        Ok(types)
    }

    /// `[ "tag"(operands), ... ]`, if it is next.
    fn bundles(&mut self) -> Result<Box<[(Symbol, u16)]>> {
        if !self.eat(Token::OpenBracket) {
            return Ok(Box::default());
        }
        Ok(self.list_of(Token::CloseBracket, Self::bundle)?.into())
    }

    /// Reads one bundle, and gives its tag and its number of operands.
    fn bundle(&mut self) -> Result<(Symbol, u16)> {
        let tag = self.string_symbol()?;
        let operands_before = self.operands.len();
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            if parser.eat_word("metadata") {
                parser.metadata_operand()?;
            } else {
                parser.typed_operand()?;
            }
            Ok(())
        })?;
        let count = self.short_count(self.operands.len() - operands_before)?;
        Ok((tag, count))
    }

    /// A number of operands, as the 16 bits in which an [`Op`] holds it.
    pub(super) fn short_count(&self, operands: usize) -> Result<u16> {
        if operands > usize::from(limits::BUNDLED_OPERANDS) {
            let message = format!(
                "the list has more than {} operands",
                limits::BUNDLED_OPERANDS
            );
            return fail(Code::Limit, self.span(), message);
        }
        Ok(operands as u16)
    }

    /// As in LLVM, an intrinsic needs no declaration. Nor does an operation of finished DXIL.
    fn undeclared_callee(
        &mut self,
        name: Name,
        span: Span,
        result: TypeId,
        parameters: &[TypeId],
    ) -> Result<FuncId> {
        let is_built_in = |name: &[u8]| {
            let is_operation = self.module.has_typed_pointers && name.starts_with(b"dx.op.");
            is_operation || name.starts_with(b"llvm.")
        };
        let symbol = match name {
            Name::Text(symbol) if is_built_in(self.module.symbols.bytes(symbol)) => symbol,
            _ => return Err(self.undefined_function(name, span)),
        };
        let ty = self.module.types.function(result, parameters);
        let declare = || {
            let mut header = Header::new(name, Linkage::External);
            header.span = span;
            self.module.add_function(Function::new(header, ty))
        };
        Ok(*self.undeclared.entry((symbol, ty)).or_insert_with(declare))
    }

    fn undefined_function(&self, name: Name, span: Span) -> Error {
        let module = &self.module;
        let known: Vec<_> = module
            .functions
            .keys()
            .map(|id| module.function_name(id))
            .collect();
        let mut candidates = known.iter().map(|name| name.as_ref());
        let advice = match nearest(&module.name_text(name), &mut candidates) {
            Some(meant) => format!("declare it, or did you mean `@{meant}`?"),
            None => "add a `declare` or a `define` for it".into(),
        };
        self.undefined(span).help(advice).into()
    }
}
