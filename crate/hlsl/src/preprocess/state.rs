//! What the preprocessor knows while it runs.

use std::rc::Rc;
use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Sources, Span};

use super::include::Includes;
use super::lexer::Lexer;
use super::macros::Macro;
use crate::options::{MatrixOrder, Options};
use crate::token::Token;

pub struct Preprocessor<'a, 'r, 's> {
    pub options: &'r Options,
    pub includes: &'r mut dyn Includes,
    pub sources: &'r mut Sources<'s>,
    pub warnings: &'r mut Vec<Diagnostic>,
    /// Holds included files, and the spellings that macros make up.
    pub arena: &'a Bump,

    /// The file being read.
    pub file: OpenFile<'a>,
    /// The files that wait for it to end, with the main file first.
    pub including: Vec<OpenFile<'a>>,
    /// What `includes` gave for each path, so that none is read twice.
    pub known_files: FxHashMap<String, Option<KnownFile<'a>>>,
    /// The paths of the files that were included, in order.
    pub dependencies: Vec<String>,
    /// The identities of the files that have `#pragma once`.
    pub included_once: FxHashSet<&'a str>,
    /// The macro of each file that lies wholly in one `#ifndef`, by the file's identity.
    pub include_guards: FxHashMap<&'a str, &'a str>,
    pub included_bytes: usize,

    pub macros: FxHashMap<&'a str, Rc<Macro<'a>>>,
    /// What `#pragma push_macro` has saved, under each name.
    pub saved_macros: FxHashMap<&'a str, Vec<Option<Rc<Macro<'a>>>>>,
    /// What is read before the file goes on, with the next item last.
    pub pending: Vec<Pending<'a>>,
    /// The name of a macro that expanded to nothing. The next token takes the spacing before it.
    pub vanished: Option<Token<'a>>,
    /// How many tokens macros have been defined with, have taken and have produced.
    pub expanded_tokens: usize,
    /// How many lists of tokens are being expanded, one inside the other.
    pub depth: u32,
    pub is_in_condition: bool,
    pub counter: u32,
    pub matrix_order: Option<MatrixOrder>,
}

pub enum Pending<'a> {
    Token(Token<'a>),
    /// From here on the macro may expand again.
    EndOfMacro(Rc<Macro<'a>>),
}

pub struct OpenFile<'a> {
    pub lexer: Lexer<'a>,
    pub path: &'a str,
    pub identity: &'a str,
    /// Its `#if` groups that have not met their `#endif`.
    pub conditionals: Vec<Conditional<'a>>,
    /// Whether no token or directive of it has been read to its end.
    pub is_at_start: bool,
}

#[derive(Clone)]
pub struct KnownFile<'a> {
    pub path: &'a str,
    pub identity: &'a str,
    pub text: &'a str,
    /// A copy of `text`, for diagnostics to quote once the arena is gone.
    pub kept_text: Arc<str>,
}

pub struct Conditional<'a> {
    pub span: Span,
    /// Whether one of its branches was taken, so that all later ones are skipped.
    pub is_settled: bool,
    pub has_else: bool,
    /// The macro of an `#ifndef` that starts its file, for as long as it has one branch.
    pub guard: Option<&'a str>,
}
