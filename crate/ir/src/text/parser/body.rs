//! A function's blocks, and the names of its values.

use super::*;
use source::Code;

/// What each local name stands for. The tables serve every function, with no clearing between them.
#[derive(Default)]
pub struct Locals {
    /// Counts the functions read, and tells this one's entries from older ones.
    function: u32,
    by_symbol: Vec<Local>,
    by_number: Vec<Local>,
    /// The number of the next value or block that has no name.
    next_number: u32,
    /// Each name that was used before its definition, with the place of that use.
    forward: Vec<(Name, Span)>,
}

#[derive(Clone, Copy, Default)]
struct Local {
    function: u32,
    value: Option<Value>,
    /// Otherwise `value` is a stand-in, or a block that is not yet placed.
    is_defined: bool,
}

impl Parser<'_> {
    /// Fills `body`, which has its arguments.
    pub(super) fn function_body(&mut self, body: Body) -> Result<Body> {
        self.body = body;
        self.locals.function += 1;
        self.locals.next_number = 0;
        for arg in self.body.args.keys() {
            let name = self.name_or_next_number(self.body[arg].name);
            if self.local(name).is_defined {
                return fail(
                    Code::Redefined,
                    self.span(),
                    ["two parameters are named %", &self.module.name_text(name)].concat(),
                );
            }
            self.body[arg].name = name;
            self.define(name, arg.into(), self.span())?;
        }
        self.expect(Token::OpenBrace)?;
        self.block()?;
        while !self.eat(Token::CloseBrace) {
            if self.eat_word("uselistorder") {
                self.typed_operand()?;
                self.expect(Token::Comma)?;
                self.expect(Token::OpenBrace)?;
                self.list(Token::CloseBrace, &mut |parser| {
                    parser.expect(Token::Integer)
                })?;
            } else if matches!(self.word(), "define" | "declare" | "attributes")
                || self.token == Token::End
            {
                return self.expected("the `}` that ends the function");
            } else {
                self.block()?;
            }
        }
        for (name, span) in std::mem::take(&mut self.locals.forward) {
            if !self.local(name).is_defined {
                return Err(self.undefined(span).into());
            }
        }
        self.totals.instructions += self.body.inst_count();
        Ok(std::mem::take(&mut self.body))
    }

    fn block(&mut self) -> Result<()> {
        let span = self.span();
        let label = if self.token == Token::Label {
            self.name()?
        } else {
            Name::None
        };
        let name = self.name_or_next_number(label);
        let block = self
            .local(name)
            .value
            .and_then(Value::as_block)
            .unwrap_or_else(|| self.body.new_block(name));
        self.define(name, block.into(), span)?;
        self.body[block].span = span;
        self.body.append_block(block);
        while !self.statement(block)? {}
        Ok(())
    }

    /// One instruction, with its name. It tells whether that ends the block.
    fn statement(&mut self, block: BlockId) -> Result<bool> {
        let (start, name_span) = (self.start, self.span());
        let name = match self.token {
            Token::Local => {
                let name = self.name()?;
                self.expect(Token::Equals)?;
                name
            }
            Token::Label | Token::CloseBrace => {
                return self.expected("a `br` or `ret` to end the block");
            }
            _ => Name::None,
        };
        let mut made = self.instruction()?;
        made.span = self.span_from(start);
        if made.ty != TypeId::VOID {
            made.name = self.name_or_next_number(name);
        } else if name != Name::None {
            return fail(
                Code::Type,
                name_span,
                "this instruction has no result to name",
            );
        }
        let inst = self
            .body
            .insert(&made, &self.operands, Position::End(block));
        if made.ty != TypeId::VOID {
            self.define(made.name, inst.into(), name_span)?;
        }
        self.check_counts(start)?;
        Ok(made.op.is_terminator())
    }

    /// Numbers may come in any order. One that is left out follows the last.
    #[inline]
    fn name_or_next_number(&mut self, name: Name) -> Name {
        let number = match name {
            Name::None => self.locals.next_number,
            Name::Number(number) => number,
            _ => return name,
        };
        self.locals.next_number = number.wrapping_add(1);
        Name::Number(number)
    }

    #[inline]
    fn local(&mut self, name: Name) -> &mut Local {
        let (table, index) = match name {
            Name::Number(number) if (number as usize) < self.source.len() / 16 => {
                (&mut self.locals.by_number, number as usize)
            }
            _ => {
                let symbol = name.symbol().unwrap_or_else(|| self.sparse_number(name));
                (&mut self.locals.by_symbol, symbol.index())
            }
        };
        if index >= table.len() {
            table.resize(index + 64, Local::default());
        }
        let local = &mut table[index];
        if local.function != self.locals.function {
            *local = Local {
                function: self.locals.function,
                ..Local::default()
            };
        }
        local
    }

    /// A key for a number so far past the others that no table should reach it.
    #[cold]
    fn sparse_number(&mut self, name: Name) -> Symbol {
        self.module
            .symbols
            .intern(["\0", &self.module.name_text(name)].concat())
    }

    #[inline]
    fn define(&mut self, name: Name, value: Value, span: Span) -> Result<()> {
        let local = self.local(name);
        let was_defined = std::mem::replace(&mut local.is_defined, true);
        match local.value.replace(value) {
            None => Ok(()),
            Some(_) if was_defined => fail(
                Code::Redefined,
                span,
                ["`%", &self.module.name_text(name), "` is defined twice"].concat(),
            ),
            Some(stand_in) => self.resolve(name, stand_in, value),
        }
    }

    fn resolve(&mut self, name: Name, stand_in: Value, value: Value) -> Result<()> {
        let [stated, actual] =
            [stand_in, value].map(|value| self.body.type_of(&self.module, value));
        if stated != actual {
            let first_use = self.locals.forward.iter().find(|forward| forward.0 == name);
            return self.mismatch(
                first_use.map_or(Span::NONE, |forward| forward.1),
                actual,
                stated,
            );
        }
        self.body.replace_uses(stand_in, value);
        Ok(())
    }

    /// A local value, a block or a constant.
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        if self.token != Token::Local {
            return Ok(self.constant(ty)?.into());
        }
        let span = self.span();
        let name = self.name()?;
        self.named_value(name, ty, span)
    }

    #[inline]
    pub(super) fn named_value(&mut self, name: Name, ty: TypeId, span: Span) -> Result<Value> {
        let Some(value) = self.local(name).value else {
            return self.stand_in(name, ty, span);
        };
        let actual = self.body.type_of(&self.module, value);
        if actual == ty {
            Ok(value)
        } else {
            self.mismatch(span, actual, ty)
        }
    }

    fn stand_in(&mut self, name: Name, ty: TypeId, span: Span) -> Result<Value> {
        if self.locals.forward.len() == limits::FORWARD_REFERENCES {
            return Err(too_many(
                limits::FORWARD_REFERENCES,
                "forward references in one function",
            )
            .at(span)
            .into());
        }
        let value = match ty {
            TypeId::LABEL => self.body.new_block(name).into(),
            _ => self
                .body
                .new_inst(&Inst::new(Op::Unreachable, ty), &[])
                .into(),
        };
        self.local(name).value = Some(value);
        self.locals.forward.push((name, span));
        Ok(value)
    }
}
