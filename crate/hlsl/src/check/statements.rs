//! Checks statements.

use rustc_hash::FxHashSet;
use source::{Code, Span};

use super::scopes::Symbol;
use super::state::{Checked, Checker, Fault, error, refuse};
use crate::constant::Constant;
use crate::options::Edition;
use crate::program::{Branch, Case, Expr, ExprKind, Loop, Statement, Switch};
use crate::syntax::tree::{self, Condition, StatementKind};
use crate::types::scalar::Scalar;
use crate::types::table::Type;

impl<'a> Checker<'a> {
    pub fn statements(&mut self, statements: &'a [tree::Statement<'a>]) -> Vec<Statement> {
        statements
            .iter()
            .map(|statement| self.statement(statement))
            .collect()
    }

    /// A faulty statement is reported, and becomes an empty one.
    fn statement(&mut self, syntax: &'a tree::Statement<'a>) -> Statement {
        let result = if self.has_given_up() {
            Err(Fault::REPORTED)
        } else {
            self.nested(syntax.span, |this| this.statement_kind(syntax))
        };
        self.report(result).unwrap_or(Statement::Block(Vec::new()))
    }

    fn statement_kind(&mut self, syntax: &'a tree::Statement<'a>) -> Checked<Statement> {
        let span = syntax.span;
        Ok(match &syntax.kind {
            StatementKind::Block(statements) => {
                Statement::Block(self.in_block(|this| this.statements(statements)))
            }
            StatementKind::Declaration(declaration) => {
                Statement::Block(self.declaration(declaration)?)
            }
            StatementKind::Expression(expr) => {
                let value = self.expression(expr)?;
                self.warn_if_dropped(&value, span);
                Statement::Expression(value)
            }
            StatementKind::Faulty => return Err(Fault::REPORTED),
            StatementKind::If(branches, otherwise) => {
                self.in_block(|this| this.if_statement(branches, otherwise.as_deref()))?
            }
            StatementKind::Loop(repeated) if self.options.edition < Edition::Hlsl2021 => {
                self.loop_statement(repeated, syntax)?
            }
            StatementKind::Loop(repeated) => {
                self.in_block(|this| this.loop_statement(repeated, syntax))?
            }
            StatementKind::Switch(selector, body) => {
                self.in_block(|this| this.switch(selector, body, syntax))?
            }
            StatementKind::Case(_) => {
                return refuse(
                    Code::Syntax,
                    span,
                    "a label must stand directly in the braces of a `switch`",
                );
            }
            StatementKind::Break if self.position.can_break => Statement::Break(span),
            StatementKind::Break => {
                return refuse(Code::Syntax, span, "this `break` is in no loop or `switch`");
            }
            StatementKind::Continue if self.position.can_continue => Statement::Continue(span),
            StatementKind::Continue => {
                return refuse(Code::Syntax, span, "this `continue` is in no loop");
            }
            StatementKind::Discard => Statement::Discard(span),
            StatementKind::Return(value) => {
                Statement::Return(self.returned_value(value.as_ref(), span)?, span)
            }
        })
    }

    fn returned_value(
        &mut self,
        value: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Checked<Option<Expr>> {
        let result = self
            .position
            .function
            .map_or(Type::Void, |id| self.program.functions[id].result);
        match value {
            Some(value) if result == Type::Void => {
                let value = self.expression(value)?;
                if value.ty == Type::Void {
                    return Ok(Some(value));
                }
                refuse(
                    Code::Type,
                    value.span,
                    "a `void` function cannot return a value",
                )
            }
            Some(value) => self.initializer(value, result).map(Some),
            None if result == Type::Void => Ok(None),
            None => refuse(
                Code::Type,
                span,
                format!("this must return a `{}`", self.name_of(result)),
            ),
        }
    }

    fn tested_value(&mut self, condition: &'a Condition<'a>) -> Checked<Expr> {
        let variables = match condition {
            Condition::Expression(expr) => return self.expression(expr),
            Condition::Declaration(variables) => variables,
        };
        match self.variables(variables)?.pop() {
            Some(Statement::Local(id, Some(value))) => {
                let (ty, span) = (value.ty, value.span);
                Ok(Expr::new(ExprKind::Initialize(id, value), ty, span))
            }
            _ => refuse(
                Code::Syntax,
                variables.ty.span,
                "a variable in a condition needs an initializer",
            ),
        }
    }

    /// A faulty condition is reported, so that the code under it is still checked.
    fn condition(&mut self, condition: &'a Condition<'a>) -> Expr {
        let result = self.tested_value(condition).and_then(|value| {
            if value
                .ty
                .numeric()
                .is_some_and(|numeric| numeric.lanes() > 1)
            {
                let message = format!(
                    "a condition must be a scalar, and this is a `{}`",
                    self.name_of(value.ty)
                );
                return Err(error(Code::Type, value.span, message)
                    .help("use `any` or `all`")
                    .into());
            }
            self.convert(value, Type::BOOL)
        });
        self.report(result)
            .unwrap_or_else(|| Expr::constant(Constant::bool(true), Type::BOOL, Span::NONE))
    }

    fn scoped_statement(&mut self, syntax: &'a tree::Statement<'a>) -> Statement {
        self.in_block(|this| this.statement(syntax))
    }

    fn if_statement(
        &mut self,
        branches: &'a [tree::Branch<'a>],
        otherwise: Option<&'a tree::Statement<'a>>,
    ) -> Checked<Statement> {
        let mut checked = Vec::new();
        for branch in branches {
            checked.push(Branch {
                hint: self.hint(&branch.attributes, false)?,
                condition: self.condition(&branch.condition),
                body: self.scoped_statement(&branch.body),
            });
        }
        let otherwise = otherwise.map(|last| Box::new(self.scoped_statement(last)));
        Ok(Statement::If(checked, otherwise))
    }

    fn loop_statement(
        &mut self,
        syntax: &'a tree::Loop<'a>,
        whole: &'a tree::Statement<'a>,
    ) -> Checked<Statement> {
        let hint = self.hint(&whole.attributes, true)?;
        let mut statements = Vec::new();
        if let Some(initializer) = &syntax.initializer {
            statements.push(self.loop_initializer(initializer));
        }
        let condition = syntax
            .condition
            .as_ref()
            .map(|condition| self.condition(condition));
        let step = syntax
            .step
            .as_ref()
            .map(|step| self.expression(step))
            .transpose();
        let step = self.report(step).flatten();
        let outer = self.position;
        self.position.can_break = true;
        self.position.can_continue = true;
        let body = self.scoped_statement(&syntax.body);
        self.position = outer;
        statements.push(Statement::Loop(Box::new(Loop {
            hint,
            condition,
            step,
            body,
            tests_last: syntax.tests_last,
            span: whole.span,
        })));
        Ok(Statement::Block(statements))
    }

    /// Checks it in a scope of its own, and then lets its variables replace any of their names.
    fn loop_initializer(&mut self, syntax: &'a tree::Statement<'a>) -> Statement {
        let (statement, declared) = self.in_block(|this| (this.statement(syntax), this.scope));
        let symbols = std::mem::take(&mut self.scopes[declared].symbols);
        for entry in symbols.values() {
            if let Symbol::Local(function, local) = entry.symbol {
                self.loop_variables.insert((function, local));
            }
        }
        self.scopes[self.scope].symbols.extend(symbols);
        statement
    }

    fn switch(
        &mut self,
        selector: &'a Condition<'a>,
        body: &'a tree::Statement<'a>,
        whole: &'a tree::Statement<'a>,
    ) -> Checked<Statement> {
        let hint = self.hint(&whole.attributes, false)?;
        let selector = self.switch_selector(selector)?;
        let statements = match &body.kind {
            StatementKind::Block(statements) => &statements[..],
            _ => std::slice::from_ref(body),
        };
        let outer = self.position;
        self.position.can_break = true;
        let cases = self.in_block(|this| this.cases(statements, selector.ty));
        self.position = outer;
        Ok(Statement::Switch(Box::new(Switch {
            hint,
            selector,
            cases: cases?,
        })))
    }

    fn switch_selector(&mut self, syntax: &'a Condition<'a>) -> Checked<Expr> {
        let selector = self.tested_value(syntax)?;
        match selector.ty {
            Type::Enum(..) => Ok(selector),
            Type::Numeric(numeric) if numeric.lanes() == 1 && !numeric.scalar.is_float() => {
                let is_narrow = numeric.scalar.bits() < 32 || numeric.scalar.is_literal();
                self.convert(
                    selector,
                    Type::scalar(if is_narrow {
                        Scalar::I32
                    } else {
                        numeric.scalar
                    }),
                )
            }
            other => refuse(
                Code::Type,
                selector.span,
                format!(
                    "a `switch` needs an integer, and this is a `{}`",
                    self.name_of(other)
                ),
            ),
        }
    }

    /// The first case holds what stands before any label, which never runs but may declare names.
    fn cases(
        &mut self,
        statements: &'a [tree::Statement<'a>],
        selector: Type,
    ) -> Checked<Vec<Case>> {
        let scalar = selector
            .numeric()
            .map_or(Scalar::I32, |numeric| numeric.scalar);
        let mut cases = Vec::new();
        let mut current = Case::default();
        let mut labels = FxHashSet::default();
        for statement in statements {
            let StatementKind::Case(value) = &statement.kind else {
                current.body.push(self.statement(statement));
                continue;
            };
            if !current.body.is_empty() {
                cases.push(std::mem::take(&mut current));
            }
            let label = match value {
                Some(value) => Some(
                    Constant::Int(self.integer_constant(value)?)
                        .convert(scalar)
                        .as_int(),
                ),
                None => None,
            };
            if !labels.insert(label) {
                return refuse(
                    Code::Redefined,
                    statement.span,
                    "the `switch` has this label already",
                );
            }
            current.is_default |= label.is_none();
            current.values.extend(label);
        }
        cases.push(current);
        Ok(cases)
    }
}
