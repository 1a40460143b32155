//! The lines that start with `#`.

use std::rc::Rc;

use source::{Code, Diagnostic, Result, Setting, Span, fail, limits};

use super::condition;
use super::include::{directory_of, resolve};
use super::lexer::Lexer;
use super::macros::Macro;
use super::state::{Conditional, KnownFile, OpenFile, Preprocessor};
use crate::literal::unquote;
use crate::options::MatrixOrder;
use crate::token::{Token, TokenKind, spell};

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
            } else if !is_directive_start(&token) {
                return Ok(token);
            } else if let Some(pragma) = self.directive()? {
                return Ok(pragma);
            }
        }
    }

    /// Carries out the directive whose `#` is read. A pragma leaves a token.
    fn directive(&mut self) -> Result<Option<Token<'a>>> {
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
            "define" => self.define(Macro::parse(&operands, span)?),
            "undef" => {
                self.macros.remove(macro_name(name, &operands)?);
            }
            "include" => self.include(&operands, span)?,
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
                if !self.conditional(name, &operands)? {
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
            "warning" => self.warn(span, format!("#warning {}", spell(&operands))),
            unknown => {
                return fail(
                    Code::Preprocessor,
                    span,
                    format!("`#{unknown:.60}` is no directive"),
                );
            }
        }
        Ok(None)
    }

    fn warn(&mut self, span: Span, message: String) {
        self.warnings
            .push(Diagnostic::warning(Code::Preprocessor, message).at(span));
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
            self.warnings
                .push(warning.note(earlier.span, "it was defined here"));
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
            "endif" => return Ok(true),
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
        self.sources
            .renumber_after(span, number, name.map(|name| unquote(name.text)));
        Ok(())
    }

    /// Carries out a pragma that we know, and gives the token that stands for it.
    pub fn pragma(&mut self, operands: &[Token<'a>], span: Span) -> Result<Token<'a>> {
        let words: Vec<&str> = operands.iter().map(|token| token.text).collect();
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
                self.saved_macros
                    .push((name.into(), self.macros.get(name).cloned()));
            }
            ["pop_macro", "(", quoted, ")"] => self.restore_macro(quoted.trim_matches('"')),
            _ => {}
        }
        let text = self.arena.alloc_str(&spell(operands));
        Ok(Token::new(TokenKind::Pragma, text, span))
    }

    fn restore_macro(&mut self, name: &str) {
        let Some(index) = self
            .saved_macros
            .iter()
            .rposition(|(saved, _)| saved == name)
        else {
            return;
        };
        self.macros.remove(name);
        if let (_, Some(definition)) = self.saved_macros.remove(index) {
            self.macros.insert(definition.name, definition);
        }
    }

    fn include(&mut self, operands: &[Token<'a>], directive: Span) -> Result<()> {
        let span = operands.first().map_or(directive, |name| name.span);
        let name = self.header_name(operands, span)?;
        let Some(file) = self.find_file(&name, span)? else {
            let error = Diagnostic::error(Code::Include, format!("cannot find {name:.200}"));
            let help = "check the name and its letter case, or add the directory that holds it";
            return Err(error
                .at(span)
                .help(help)
                .suggest(Setting::IncludeDirectory, None)
                .into());
        };
        if self.included_once.contains(file.identity) {
            return Ok(());
        }
        if self.including.len() >= limits::INCLUDE_NESTING {
            let message = format!("includes nest more than {} deep", limits::INCLUDE_NESTING);
            let error = Diagnostic::error(Code::Limit, message).at(span);
            return Err(error
                .help("a file that includes itself needs `#pragma once`")
                .into());
        }
        // An empty file costs something too.
        self.included_bytes += file.text.len().max(1024);
        if self.included_bytes > limits::INPUT_BYTES {
            let message = format!(
                "the includes come to more than {} MiB",
                limits::INPUT_BYTES >> 20
            );
            return fail(Code::Limit, span, message);
        }
        let id = self
            .sources
            .add_included(file.path.into(), file.kept_text, span);
        let opened = OpenFile {
            lexer: Lexer::new(file.text, id, self.arena),
            path: file.path,
            identity: file.identity,
            conditionals: Vec::new(),
        };
        self.including
            .push(std::mem::replace(&mut self.file, opened));
        Ok(())
    }

    /// The name that an include's operands spell, with its quotes or angle brackets.
    pub fn header_name(&mut self, operands: &[Token<'a>], span: Span) -> Result<String> {
        let operands = self.expand_all(operands, span)?;
        match &operands[..] {
            [name, ..] if name.kind == TokenKind::String => Ok(name.text.into()),
            [open, .., close] if open.text == "<" && close.text == ">" => Ok(spell(&operands)),
            _ => fail(
                Code::Preprocessor,
                span,
                "expected a file's name in quotes or in `<>`",
            ),
        }
    }

    /// Looks beside each open file, from the innermost out, and in the include directories. For a
    /// name in angle brackets the directories come first.
    pub fn find_file(&mut self, delimited: &str, span: Span) -> Result<Option<KnownFile<'a>>> {
        let name = &delimited[1..delimited.len() - 1];
        let open_files = self.including.iter().chain([&self.file]).rev();
        let beside = open_files.map(|file| resolve(directory_of(file.path), name));
        let directories = self.options.include_directories.iter();
        let within = directories.map(|directory| resolve(directory, name));
        let paths: Vec<String> = if delimited.starts_with('<') {
            within.chain(beside).collect()
        } else {
            beside.chain(within).collect()
        };
        for path in paths {
            if let Some(file) = self.read_file(path, span)? {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    fn read_file(&mut self, path: String, span: Span) -> Result<Option<KnownFile<'a>>> {
        if let Some(known) = self.known_files.get(&path) {
            return Ok(known.clone());
        }
        let included = self.includes.read(&path);
        let included = included.map_err(|error| error.map(&|diagnostic| diagnostic.span = span))?;
        let file = included.map(|included| KnownFile {
            path: self.arena.alloc_str(&path),
            identity: self.arena.alloc_str(&included.identity),
            text: self.arena.alloc_str(&included.text),
            kept_text: included.text.into(),
        });
        if file.is_some() {
            self.dependencies.push(path.clone());
        }
        self.known_files.insert(path, file.clone());
        Ok(file)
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
