//! The lines that start with `#`.

use std::rc::Rc;

use source::spelling::nearest;
use source::{Code, Diagnostic, Result, Span, fail, limits};

use super::condition;
use super::macros::Macro;
use super::state::{Conditional, Preprocessor};
use crate::literal::unquote;
use crate::options::MatrixOrder;
use crate::token::{Token, TokenKind, spell};

const DIRECTIVES: &[&str] = &[
    "define", "elif", "else", "endif", "error", "if", "ifdef", "ifndef", "include", "line",
    "pragma", "undef", "warning",
];

impl<'a> Preprocessor<'a, '_, '_> {
    /// The next token of the input that is no part of a directive or of a skipped group.
    pub fn next_in_file(&mut self) -> Result<Token<'a>> {
        loop {
            let token = self.file.lexer.next_token()?;
            if token.is_end() {
                self.check_conditionals_closed()?;
                match self.including.pop() {
                    Some(outer) => self.file = outer,
                    None => return Ok(token),
                }
                continue;
            }
            let is_first = std::mem::take(&mut self.file.is_at_start);
            if !is_directive_start(&token) {
                return Ok(token);
            }
            if let Some(pragma) = self.directive(is_first)? {
                return Ok(pragma);
            }
        }
    }

    /// Carries out the directive whose `#` is read. A pragma leaves a token.
    fn directive(&mut self, starts_file: bool) -> Result<Option<Token<'a>>> {
        let Some(name) = self.file.lexer.next_in_line()? else {
            return Ok(None);
        };
        let span = name.span;
        let mut operands = Vec::new();
        if name.text == "include" {
            operands.extend(self.file.lexer.header_name()?);
        }
        operands.extend(self.file.lexer.rest_of_line()?);
        match name.text {
            "define" => {
                self.count_expanded(&operands, span)?;
                self.define(Macro::parse(&operands, span)?);
            }
            "undef" => {
                self.macros.remove(macro_name(name, &operands)?);
            }
            "include" => self.include(&operands, span)?,
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
                let holds = self.conditional(name, &operands)?;
                if starts_file && name.text == "ifndef" {
                    self.file.conditionals[0].guard = Some(operands[0].text);
                }
                if !holds {
                    self.skip_group()?;
                }
            }
            "line" => self.line(&operands, span)?,
            _ if name.kind == TokenKind::Number => {
                self.line(&[&[name], &operands[..]].concat(), span)?
            }
            "pragma" => return self.pragma(&operands, span).map(Some),
            "error" => {
                return fail(
                    Code::Preprocessor,
                    span,
                    format!("#error {}", spell(&operands)),
                );
            }
            "warning" => self.warn_at(span, format!("#warning {}", spell(&operands))),
            unknown => {
                let message = format!("`#{unknown:.60}` is no directive");
                let error = Diagnostic::error(Code::Preprocessor, message).at(span);
                return Err(match nearest(unknown, &mut DIRECTIVES.iter().copied()) {
                    Some(meant) => error.help(format!("did you mean `#{meant}`?")).into(),
                    None => error.into(),
                });
            }
        }
        Ok(None)
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.len() < limits::DIAGNOSTICS {
            self.warnings.push(warning);
        }
    }

    fn warn_at(&mut self, span: Span, message: String) {
        self.warn(Diagnostic::warning(Code::Preprocessor, message).at(span));
    }

    pub fn define(&mut self, definition: Macro<'a>) {
        if let Some(earlier) = self.macros.get(definition.name)
            && !earlier.is_same_as(&definition)
        {
            let message = format!(
                "the macro `{}` is defined again, differently",
                definition.name
            );
            let warning = Diagnostic::warning(Code::Redefined, message).at(definition.span);
            self.warn(warning.note(earlier.span, "it was defined here"));
        }
        self.macros.insert(definition.name, Rc::new(definition));
    }

    /// Carries out `#if` or one of its kin, and says whether the lines after it count.
    fn conditional(&mut self, name: Token<'a>, operands: &[Token<'a>]) -> Result<bool> {
        let span = name.span;
        let opened = if name.text.starts_with("if") {
            Some(Conditional {
                span,
                is_settled: false,
                has_else: false,
                guard: None,
            })
        } else {
            self.file.conditionals.pop()
        };
        let Some(mut group) = opened else {
            return fail(
                Code::Preprocessor,
                span,
                format!("this `#{}` has no `#if`", name.text),
            );
        };
        let holds = match name.text {
            "endif" => {
                if let Some(guard) = group.guard
                    && self.file.lexer.clone().next_token()?.is_end()
                {
                    self.include_guards.insert(self.file.identity, guard);
                }
                return Ok(true);
            }
            _ if group.has_else => {
                let message = format!("this `#{}` follows an `#else`", name.text);
                return fail(Code::Preprocessor, span, message);
            }
            _ if group.is_settled => false,
            "ifdef" => self.is_defined(macro_name(name, operands)?),
            "ifndef" => !self.is_defined(macro_name(name, operands)?),
            "else" => true,
            _ => {
                self.is_in_condition = true;
                let expanded = self.expand_all(operands, span)?;
                self.is_in_condition = false;
                condition::evaluate(&expanded, span)?
            }
        };
        group.has_else = name.text == "else";
        group.guard = None;
        group.is_settled |= holds;
        self.file.conditionals.push(group);
        Ok(holds)
    }

    /// Passes over lines, up to the branch that is taken or the end of the conditional.
    fn skip_group(&mut self) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            let token = self.file.lexer.next_token()?;
            if token.is_end() {
                return self.check_conditionals_closed();
            }
            if !is_directive_start(&token) {
                continue;
            }
            let Some(name) = self.file.lexer.next_in_line()? else {
                continue;
            };
            match name.text {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" if depth > 0 => depth -= 1,
                "elif" | "else" | "endif" if depth == 0 => {
                    let operands = self.file.lexer.rest_of_line()?;
                    if self.conditional(name, &operands)? {
                        return Ok(());
                    }
                }
                "elseif" | "elsif" | "elifdef" | "elifndef" if depth == 0 => {
                    let message =
                        format!("`#{}` is no directive, so it starts no branch", name.text);
                    let warning = Diagnostic::warning(Code::Preprocessor, message).at(name.span);
                    self.warn(warning.help("write `#elif`"));
                }
                _ => {}
            }
        }
    }

    fn check_conditionals_closed(&self) -> Result<()> {
        match self.file.conditionals.last() {
            Some(open) => fail(Code::Preprocessor, open.span, "this `#if` has no `#endif`"),
            None => Ok(()),
        }
    }

    fn line(&mut self, operands: &[Token<'a>], span: Span) -> Result<()> {
        let operands = self.expand_all(operands, span)?;
        let Some(Ok(number)) = operands.first().map(|number| number.text.parse()) else {
            return fail(Code::Preprocessor, span, "`#line` needs a line number");
        };
        let name = operands
            .get(1)
            .filter(|name| name.kind == TokenKind::String);
        if name.is_some_and(|name| name.text.len() > limits::LINE_NAME_BYTES) {
            let message = format!(
                "this file's name has more than {} bytes",
                limits::LINE_NAME_BYTES
            );
            return fail(Code::Limit, span, message);
        }
        self.sources
            .renumber_after(span, number, name.map(|name| unquote(name.text)));
        Ok(())
    }

    /// Carries out a pragma that we know, and gives the token that stands for it.
    pub fn pragma(&mut self, operands: &[Token<'a>], span: Span) -> Result<Token<'a>> {
        let words: Vec<&'a str> = operands.iter().map(|token| token.text).collect();
        match words[..] {
            ["once"] => {
                self.included_once.insert(self.file.identity);
            }
            ["pack_matrix", "(", "row_major", ")", ..] => {
                self.matrix_order = Some(MatrixOrder::RowMajor)
            }
            ["pack_matrix", "(", "column_major", ")", ..] => {
                self.matrix_order = Some(MatrixOrder::ColumnMajor)
            }
            ["pack_matrix", ..] => {
                let message = "`pack_matrix` takes `(row_major)` or `(column_major)`";
                return fail(Code::Preprocessor, span, message);
            }
            ["push_macro", "(", quoted, ")"] => {
                let name = quoted.trim_matches('"');
                let saved = self.saved_macros.entry(name).or_default();
                saved.push(self.macros.get(name).cloned());
            }
            ["message", ..] => {
                let expanded = self.expand_all(&operands[1..], span)?;
                let strings = expanded
                    .iter()
                    .filter(|token| token.kind == TokenKind::String);
                self.warn_at(span, strings.map(|string| unquote(string.text)).collect());
            }
            ["pop_macro", "(", quoted, ")"] => self.restore_macro(quoted.trim_matches('"')),
            _ => {}
        }
        let text = self.arena.alloc_str(&spell(operands));
        Ok(Token::new(TokenKind::Pragma, text, span))
    }

    fn restore_macro(&mut self, name: &str) {
        let Some(saved) = self.saved_macros.get_mut(name).and_then(Vec::pop) else {
            return;
        };
        self.macros.remove(name);
        if let Some(definition) = saved {
            self.macros.insert(definition.name, definition);
        }
    }
}

fn is_directive_start(token: &Token) -> bool {
    token.starts_line && token.text == "#"
}

fn macro_name<'a>(directive: Token, operands: &[Token<'a>]) -> Result<&'a str> {
    match operands.first() {
        Some(name) if name.is_word() => Ok(name.text),
        _ => {
            let message = format!("`#{}` needs a macro's name", directive.text);
            fail(Code::Preprocessor, directive.span, message)
        }
    }
}
