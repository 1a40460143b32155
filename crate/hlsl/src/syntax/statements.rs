//! Parses statements.

use source::{Code, Diagnostic, limits};

use super::parser::{Parsed, Parser, error_at};
use super::tree::{
    Attribute, Branch, Condition, Declaration, ExprKind, Loop, Statement, StatementKind,
};

impl<'a> Parser<'a> {
    /// Statements in braces.
    pub fn block(&mut self) -> Parsed<Vec<Statement<'a>>> {
        let opener = self.span();
        self.expect("{")?;
        let statements = self.scoped(None, |this| Ok(this.items(Self::statement)))?;
        self.close_brace(opener)?;
        Ok(statements)
    }

    /// The body of a function. With an error in it, all of it is one faulty statement, since what
    /// is left could cause false errors.
    pub fn function_body(&mut self) -> Parsed<Vec<Statement<'a>>> {
        let (errors, errors_in_bodies) = (self.errors.len(), self.errors_in_bodies);
        let span = self.span();
        let statements = self.block()?;
        if self.errors.len() == errors {
            return Ok(statements);
        }
        self.errors_in_bodies = errors_in_bodies + self.errors.len() - errors;
        Ok(vec![Statement {
            kind: StatementKind::Faulty,
            attributes: Vec::new(),
            span,
        }])
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        let mut attributes = self.attributes()?;
        let span = self.span();
        let kind = match self.peek() {
            "{" => StatementKind::Block(self.block()?),
            "if" => self.scoped(None, |this| {
                this.if_statement(std::mem::take(&mut attributes))
            })?,
            "for" | "while" | "do" => StatementKind::Loop(self.scoped(None, Self::loop_statement)?),
            "switch" => self.scoped(None, |this| {
                this.advance();
                let selector = this.parenthesized_condition()?;
                Ok(StatementKind::Switch(
                    selector.into(),
                    this.statement()?.into(),
                ))
            })?,
            "case" | "default" => {
                let has_value = self.advance().text == "case";
                let value = if has_value {
                    Some(self.conditional()?)
                } else {
                    None
                };
                self.expect(":")?;
                StatementKind::Case(value)
            }
            _ if self.is_at_declaration() => {
                StatementKind::Declaration(self.local_declaration()?.into())
            }
            _ => self.simple_statement()?,
        };
        Ok(Statement {
            kind,
            attributes,
            span,
        })
    }

    /// A statement that holds no other, with its semicolon.
    fn simple_statement(&mut self) -> Parsed<StatementKind<'a>> {
        let kind = if self.peek() == ";" {
            StatementKind::Block(Vec::new())
        } else if self.eat("break") {
            StatementKind::Break
        } else if self.eat("continue") {
            StatementKind::Continue
        } else if self.eat("discard") {
            StatementKind::Discard
        } else if self.eat("return") {
            let has_value = self.peek() != ";";
            StatementKind::Return(if has_value {
                Some(self.expression()?)
            } else {
                None
            })
        } else {
            StatementKind::Expression(self.expression()?)
        };
        self.expect(";")?;
        Ok(kind)
    }

    fn is_at_declaration(&self) -> bool {
        // Two names in a row are a declaration, even if the first is misspelled.
        let has_two_names =
            self.is_at_name() && self.ahead(1).is_word() && !self.ahead(1).starts_line;
        has_two_names
            || matches!(self.peek(), "using" | "_Static_assert")
            || self.is_at_type_alone()
    }

    fn local_declaration(&mut self) -> Parsed<Declaration<'a>> {
        let declaration = self.declaration(false)?;
        if let Declaration::Function(function) = &declaration
            && function.body.is_some()
        {
            let message = "a function cannot be defined inside another";
            let error = error_at(function.path.last.name.span, message);
            self.record(error.help("a `}` may be missing above"));
        }
        Ok(declaration)
    }

    fn condition(&mut self) -> Parsed<Condition<'a>> {
        if !self.is_at_declaration() {
            let has_parentheses = self.peek() == "(";
            let tested = self.expression()?;
            if matches!(*tested.kind, ExprKind::Assign(None, ..)) && !has_parentheses {
                let warning =
                    Diagnostic::warning(Code::AssignedCondition, "this condition assigns");
                let help = "compare with `==`, or put the assignment in parentheses";
                self.warnings.push(warning.at(tested.span).help(help));
                self.warnings.truncate(limits::DIAGNOSTICS);
            }
            return Ok(Condition::Expression(tested));
        }
        let ty = self.type_name()?;
        let path = self.path()?;
        Ok(Condition::Declaration(
            self.variables(ty, Some(path), false)?.into(),
        ))
    }

    fn parenthesized_condition(&mut self) -> Parsed<Condition<'a>> {
        self.expect("(")?;
        let condition = self.condition()?;
        self.expect(")")?;
        Ok(condition)
    }

    /// The body of an `if` or a loop, which is a scope even without braces.
    fn body(&mut self) -> Parsed<Statement<'a>> {
        self.scoped(None, Self::statement)
    }

    fn if_statement(&mut self, mut attributes: Vec<Attribute<'a>>) -> Parsed<StatementKind<'a>> {
        let mut branches = Vec::with_capacity(1);
        loop {
            self.expect("if")?;
            branches.push(Branch {
                attributes,
                condition: self.parenthesized_condition()?,
                body: self.body()?,
            });
            if !self.eat("else") {
                return Ok(StatementKind::If(branches, None));
            }
            let after_else = self.position;
            attributes = self.attributes()?;
            if self.peek() != "if" {
                self.position = after_else;
                return Ok(StatementKind::If(branches, Some(self.body()?.into())));
            }
        }
    }

    fn loop_statement(&mut self) -> Parsed<Box<Loop<'a>>> {
        let keyword = self.advance().text;
        let mut initializer = None;
        let mut condition = None;
        let mut step = None;
        if keyword == "while" {
            condition = Some(self.parenthesized_condition()?);
        } else if keyword == "for" {
            self.expect("(")?;
            initializer = Some(self.for_initializer()?);
            if self.peek() != ";" {
                condition = Some(self.condition()?);
            }
            self.expect(";")?;
            if self.peek() != ")" {
                step = Some(self.expression()?);
            }
            self.expect(")")?;
        }
        let body = self.body()?;
        let tests_last = keyword == "do";
        if tests_last {
            self.expect("while")?;
            condition = Some(self.parenthesized_condition()?);
            self.expect(";")?;
        }
        Ok(Box::new(Loop {
            initializer,
            condition,
            step,
            body,
            tests_last,
        }))
    }

    fn for_initializer(&mut self) -> Parsed<Statement<'a>> {
        let span = self.span();
        let kind = if self.is_at_declaration() {
            StatementKind::Declaration(self.local_declaration()?.into())
        } else {
            self.simple_statement()?
        };
        let attributes = Vec::new();
        Ok(Statement {
            kind,
            attributes,
            span,
        })
    }
}
