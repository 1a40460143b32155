//! Calls, with their attributes and operand bundles.

use smallvec::SmallVec;
use source::Code;

use super::attributes::{Before, Slots};
use super::*;
use source::spelling::nearest;

impl Parser<'_> {
    /// Reads what follows `call` and its flags into `op`, and gives the result's type.
    pub(super) fn call(&mut self, op: &mut Op, tail: Option<TailCall>) -> Result<TypeId> {
        let convention = if types::starts_type(self.word()) {
            0
        } else {
            self.calling_convention()?
        };
        let mut slots = Slots::from_slice(&[AttrSetId::EMPTY, self.result_attributes()?]);
        let stated = self.ty()?;
        let result = match self.module.types[stated] {
            Type::Function { result, .. } => result,
            _ => stated,
        };
        match (self.token, self.word()) {
            (Token::Global, _) => {}
            (_, "asm") => return self.unsupported("inline assembly"),
            (Token::Local, _) => return self.unsupported("a call through a pointer"),
            (_, word) if constants::starts_constant(word) => {
                return self.unsupported("a call through a pointer");
            }
            _ => return self.expected("the `@name` of a function"),
        }
        let span = self.span();
        let name = self.name()?;

        let mut parameters = SmallVec::<[TypeId; 16]>::new();
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            let ty = parser.ty()?;
            slots.push(if ty == TypeId::METADATA {
                AttrSetId::EMPTY
            } else {
                parser.attributes(Before::Value)?
            });
            let argument = if ty == TypeId::METADATA {
                parser.metadata_operand()?
            } else {
                parser.value(ty)?
            };
            parser.operands.push(argument);
            parameters.push(ty);
            Ok(())
        })?;
        slots[FUNCTION_SLOT] = self.attributes(Before::Instruction)?;
        let bundles = self.bundles()?;

        let callee = match self.items.get(&name) {
            Some(&Item::Function(function)) => function,
            Some(_) => {
                return fail(
                    Code::Type,
                    span,
                    [&self.quote(span), " is a variable, not a function"].concat(),
                );
            }
            None => self.undeclared_callee(name, span, result, &parameters)?,
        };
        let is_bare = slots.iter().all(|&set| set == AttrSetId::EMPTY);
        let attributes = if is_bare {
            AttrListId::EMPTY
        } else {
            self.module.attribute_list(&slots)
        };
        let site = self.module.call_sites.intern(CallSite {
            attributes,
            convention,
            tail,
            bundles,
        });
        *op = Op::Call {
            callee,
            site,
            bundled: self.short_count(self.operands.len() - parameters.len())?,
        };
        Ok(result)
    }

    fn result_attributes(&mut self) -> Result<AttrSetId> {
        // Functions are all in one space, whichever it is.
        self.address_space()?;
        self.attributes(Before::Type)
    }

    /// `[ "tag"(operands), ... ]`, if it is next.
    fn bundles(&mut self) -> Result<Box<[(Symbol, u16)]>> {
        let mut bundles = Vec::new();
        if self.eat(Token::OpenBracket) {
            self.list(Token::CloseBracket, &mut |parser| {
                let (tag, before) = (parser.string_symbol()?, parser.operands.len());
                parser.expect(Token::OpenParen)?;
                parser.list(Token::CloseParen, &mut |parser| {
                    if !parser.eat_word("metadata") {
                        return parser.typed_operand().map(drop);
                    }
                    parser
                        .metadata_operand()
                        .map(|operand| parser.operands.push(operand))
                })?;
                bundles.push((tag, parser.short_count(parser.operands.len() - before)?));
                Ok(())
            })?;
        }
        Ok(bundles.into())
    }

    pub(super) fn short_count(&self, operands: usize) -> Result<u16> {
        u16::try_from(operands).or_else(|_| {
            fail(
                Code::Limit,
                self.span(),
                "the list has more than 65535 operands",
            )
        })
    }

    /// As in LLVM, an intrinsic needs no declaration.
    fn undeclared_callee(
        &mut self,
        name: Name,
        span: Span,
        result: TypeId,
        parameters: &[TypeId],
    ) -> Result<FuncId> {
        let text = self.module.name_text(name);
        let Some(symbol) = name.symbol().filter(|_| text.starts_with("llvm.")) else {
            let known: Vec<_> = self
                .module
                .functions
                .keys()
                .map(|id| self.module.function_name(id))
                .collect();
            let remedy = match nearest(
                &text,
                &mut known
                    .iter()
                    .map(|name| &**name)
                    .filter(|name| name.len() < 256),
            ) {
                Some(meant) => ["declare it, or did you mean `@", meant, "`?"].concat(),
                None => "add a `declare` or a `define` for it".into(),
            };
            return Err(self.undefined(span).help(remedy).into());
        };
        let ty = self.module.types.function(result, parameters);
        Ok(*self.undeclared.entry((symbol, ty)).or_insert_with(|| {
            self.module.add_function(Function::new(
                Header {
                    span,
                    ..Header::new(name, Linkage::External)
                },
                ty,
            ))
        }))
    }
}
