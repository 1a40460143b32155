//! Preprocesses a whole file.

use bumpalo::Bump;
use source::{Code, Diagnostic, FileId, Result, Sources, Span, fail, limits};

use super::include::{Includes, resolve};
use super::lexer::{Lexer, tokens_at};
use super::macros::Macro;
use super::output::Preprocessed;
use super::predefined::predefined_macros;
use super::state::{OpenFile, Preprocessor};
use crate::literal::unquote;
use crate::options::Options;
use crate::token::{Token, TokenKind};

/// Preprocesses `text`, which is the main file of `sources`. Included files are added to those.
pub fn preprocess<'a>(
    text: &'a str,
    options: &Options,
    includes: &mut dyn Includes,
    sources: &mut Sources,
    warnings: &mut Vec<Diagnostic>,
    arena: &'a Bump,
) -> Result<Preprocessed<'a>> {
    let path = arena.alloc_str(&resolve("", &options.path));
    let mut preprocessor = Preprocessor {
        options,
        includes,
        sources,
        warnings,
        arena,
        file: OpenFile {
            lexer: Lexer::new(text, FileId::default(), arena),
            path,
            identity: path,
            conditionals: Vec::new(),
            is_at_start: true,
        },
        including: Vec::new(),
        known_files: Default::default(),
        dependencies: Vec::new(),
        included_once: Default::default(),
        include_guards: Default::default(),
        included_bytes: 0,
        macros: Default::default(),
        saved_macros: Default::default(),
        pending: Vec::new(),
        vanished: None,
        expanded_tokens: 0,
        depth: 0,
        is_in_condition: false,
        counter: 0,
        matrix_order: None,
    };
    for (name, value) in predefined_macros(options) {
        let word = Token::new(TokenKind::Word, name, Span::NONE);
        let digits = arena.alloc_str(&value.to_string());
        let mut number = Token::new(TokenKind::Number, digits, Span::NONE);
        number.follows_space = true;
        preprocessor.define(Macro::parse(&[word, number], Span::NONE)?);
    }
    for (name, value) in &options.defines {
        preprocessor.predefine(name, value)?;
    }
    let tokens = preprocessor.all_tokens()?;
    let root_signature = match &options.root_signature_macro {
        Some(name) => preprocessor.string_macro(name)?,
        None => None,
    };
    Ok(Preprocessed {
        tokens,
        dependencies: preprocessor.dependencies,
        root_signature,
    })
}

impl<'a> Preprocessor<'a, '_, '_> {
    fn predefine(&mut self, name: &str, value: &str) -> Result<()> {
        let line = self.arena.alloc_str(&format!("{name} {value}"));
        let tokens = tokens_at(line, Span::NONE, self.arena)?;
        self.define(Macro::parse(&tokens, Span::NONE)?);
        Ok(())
    }

    fn all_tokens(&mut self) -> Result<Vec<Token<'a>>> {
        let mut tokens = Vec::new();
        loop {
            let mut token = self.next_expanded()?;
            token.matrix_order = self.matrix_order;
            tokens.push(token);
            if token.is_end() {
                return Ok(tokens);
            }
            if tokens.len() >= limits::HLSL_TOKENS {
                let message = format!("the input has more than {} tokens", limits::HLSL_TOKENS);
                return fail(Code::Limit, token.span, message);
            }
        }
    }

    /// The strings that a macro expands to, joined, and where the macro is defined. As in DXC, a
    /// file may lack it, so that one command serves files with and without a root signature.
    fn string_macro(&mut self, name: &str) -> Result<Option<(String, Span)>> {
        let Some(definition) = self.macros.get(name) else {
            let message = format!("the root signature's macro `{name}` is not defined");
            self.warnings
                .push(Diagnostic::warning(Code::RootSignature, message));
            return Ok(None);
        };
        let span = definition.span;
        let word = Token::new(TokenKind::Word, definition.name, span);
        let mut text = String::new();
        for token in self.expand_all(&[word], span)? {
            if token.kind != TokenKind::String {
                return fail(
                    Code::RootSignature,
                    span,
                    format!("`{name}` must be a string"),
                );
            }
            text += &unquote(token.text);
        }
        Ok(Some((text, span)))
    }
}
