//! A function's blocks, and the names of its values.

use std::mem;

use source::{Code, Result, Span, fail, limits};

use super::state::{Binding, Parser, Scope, defined_twice};
use crate::body::{Body, Inst, Position};
use crate::ids::{BlockId, TypeId};
use crate::instruction::Op;
use crate::symbol::Name;
use crate::text::lexer::Token;
use crate::value::Value;

impl Parser<'_> {
    /// Fills `body`, which has its arguments. They are defined in the header, at `header`.
    pub(super) fn function_body(&mut self, body: Body, header: Span) -> Result<Body> {
        self.body = body;
        self.scope = Scope::default();
        self.define_arguments(header)?;
        self.expect(Token::OpenBrace)?;
        self.block()?;
        while !self.eat(Token::CloseBrace) {
            let is_at_entity = matches!(self.word(), "define" | "declare" | "attributes");
            if is_at_entity || self.token == Token::End {
                return self.expected("the `}` that ends the function");
            }
            if self.eat_word("uselistorder") {
                self.skip_use_list_order()?;
            } else {
                self.block()?;
            }
        }
        self.check_defined(&self.scope.names)?;
        self.totals.instructions += self.body.inst_count();
        Ok(mem::take(&mut self.body))
    }

    fn define_arguments(&mut self, header: Span) -> Result<()> {
        for arg in self.body.args.keys() {
            let name = self.name_or_next_number(self.body[arg].name);
            if self.scope.names.contains_key(&name) {
                let name = self.module.name_text(name);
                let message = format!("two parameters are named %{name}");
                return fail(Code::Redefined, self.span(), message);
            }
            self.body[arg].name = name;
            self.define(name, arg.into(), header)?;
        }
        Ok(())
    }

    fn skip_use_list_order(&mut self) -> Result<()> {
        self.typed_operand()?;
        self.expect(Token::Comma)?;
        self.expect(Token::OpenBrace)?;
        self.list(Token::CloseBrace, &mut |parser| {
            parser.expect(Token::Integer)
        })
    }

    fn block(&mut self) -> Result<()> {
        let span = self.span();
        let label = self.optional_name(Token::Label)?;
        let name = self.name_or_next_number(label);
        let known = self.scope.names.get(&name);
        let block = match known.and_then(|binding| binding.id.as_block()) {
            Some(block) => block,
            None => self.body.new_block(name),
        };
        self.define(name, block.into(), span)?;
        self.body[block].span = span;
        self.body.append_block(block);
        while self.body.terminator(block).is_none() {
            self.statement(block)?;
        }
        Ok(())
    }

    /// Reads one instruction with its name, and puts it at the end of `block`.
    fn statement(&mut self, block: BlockId) -> Result<()> {
        if matches!(self.token, Token::Label | Token::CloseBrace) {
            return self.expected("a `br` or `ret` to end the block");
        }
        let start = self.start;
        let name_span = self.span();
        let name = self.optional_name(Token::Local)?;
        if name != Name::None {
            self.expect(Token::Equals)?;
        }
        let mut inst = self.instruction()?;
        inst.span = self.span_from(start);
        let has_result = inst.ty != TypeId::VOID;
        if has_result {
            inst.name = self.name_or_next_number(name);
        } else if name != Name::None {
            let message = "this instruction has no result to name";
            return fail(Code::Type, name_span, message);
        }
        let id = self
            .body
            .insert(&inst, &self.operands, Position::End(block));
        if has_result {
            self.define(inst.name, id.into(), name_span)?;
        }
        let instructions = self.totals.instructions + self.body.inst_count();
        self.check_limit(start, instructions, limits::INSTRUCTIONS, "instructions")?;
        self.check_counts(start)
    }

    /// Numbers may come in any order. One that is left out follows the last.
    fn name_or_next_number(&mut self, name: Name) -> Name {
        let number = match name {
            Name::None => self.scope.next_number,
            Name::Number(number) => number,
            _ => return name,
        };
        self.scope.next_number = number.wrapping_add(1);
        Name::Number(number)
    }

    /// Binds `name` to `value`, which takes over the uses of the name's placeholder.
    fn define(&mut self, name: Name, value: Value, span: Span) -> Result<()> {
        let binding = Binding {
            id: value,
            span,
            is_defined: true,
        };
        let Some(earlier) = self.scope.names.insert(name, binding) else {
            return Ok(());
        };
        if earlier.is_defined {
            let quoted_name = format!("`%{}`", self.module.name_text(name));
            return Err(defined_twice(&quoted_name, span, earlier.span));
        }
        let stated = self.body.type_of(&self.module, earlier.id);
        let actual = self.body.type_of(&self.module, value);
        if stated != actual {
            return self.mismatch(earlier.span, actual, stated);
        }
        self.body.replace_uses(earlier.id, value);
        Ok(())
    }

    /// A local value, a block or a constant.
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        if self.token != Token::Local {
            return Ok(self.constant(ty)?.into());
        }
        let span = self.span();
        let name = self.name()?;
        let Some(binding) = self.scope.names.get(&name) else {
            return self.placeholder(name, ty, span);
        };
        let actual = self.body.type_of(&self.module, binding.id);
        if actual != ty {
            return self.mismatch(span, actual, ty);
        }
        Ok(binding.id)
    }

    /// Binds a name that is used before its definition. A block is its own placeholder, and is put
    /// in the function's order when its label comes.
    fn placeholder(&mut self, name: Name, ty: TypeId, span: Span) -> Result<Value> {
        self.scope.forward_references += 1;
        self.check_limit(
            span.start as usize,
            self.scope.forward_references,
            limits::FORWARD_REFERENCES,
            "forward references in one function",
        )?;
        let id: Value = if ty == TypeId::LABEL {
            self.body.new_block(name).into()
        } else {
            self.body
                .new_inst(&Inst::new(Op::Unreachable, ty), &[])
                .into()
        };
        let binding = Binding {
            id,
            span,
            is_defined: false,
        };
        self.scope.names.insert(name, binding);
        Ok(id)
    }
}
