//! Finds the file that an `#include` names, and opens it.

use source::{Code, Diagnostic, Result, Setting, Span, fail, limits};

use super::include::{directory_of, resolve};
use super::lexer::Lexer;
use super::state::{KnownFile, OpenFile, Preprocessor};
use crate::token::{Token, TokenKind, spell};

impl<'a> Preprocessor<'a, '_, '_> {
    pub fn include(&mut self, operands: &[Token<'a>], directive: Span) -> Result<()> {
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
        let guard = self.include_guards.get(file.identity);
        if self.included_once.contains(file.identity)
            || guard.is_some_and(|name| self.is_defined(name))
        {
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
            is_at_start: true,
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
