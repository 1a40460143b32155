//! The definition of a macro.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use source::{Code, Result, Span, fail};

use crate::token::Token;

/// The name by which the body refers to the arguments that `...` takes.
const VARIADIC_ARGUMENTS: &str = "__VA_ARGS__";

pub struct Macro<'a> {
    pub name: &'a str,
    pub span: Span,
    /// Each parameter's position. `None` for a macro that is used without parentheses.
    pub parameters: Option<FxHashMap<&'a str, usize>>,
    /// Whether the last parameter takes all the arguments that are left.
    pub is_variadic: bool,
    pub body: Vec<Token<'a>>,
    /// Whether its expansion is being read, in which it does not expand again.
    pub is_expanding: Cell<bool>,
}

impl<'a> Macro<'a> {
    /// Reads what follows `#define`, which stands at `directive`.
    pub fn parse(tokens: &[Token<'a>], directive: Span) -> Result<Macro<'a>> {
        let Some((name, rest)) = tokens.split_first().filter(|(name, _)| name.is_word()) else {
            return fail(
                Code::Preprocessor,
                directive,
                "`#define` needs a macro's name",
            );
        };
        if name.text == "defined" {
            return fail(
                Code::Preprocessor,
                name.span,
                "`defined` cannot name a macro",
            );
        }
        let mut definition = Macro {
            name: name.text,
            span: name.span,
            parameters: None,
            is_variadic: false,
            body: Vec::new(),
            is_expanding: Cell::new(false),
        };
        let body = match rest {
            [open, list @ ..] if open.text == "(" && !open.follows_space => {
                definition.parse_parameters(list)?
            }
            _ => rest,
        };
        definition.body = body.to_vec();
        definition.check_operators()?;
        Ok(definition)
    }

    /// Reads up to the closing parenthesis, and gives what follows it.
    fn parse_parameters<'t>(&mut self, tokens: &'t [Token<'a>]) -> Result<&'t [Token<'a>]> {
        let Some(close) = tokens.iter().position(|token| token.text == ")") else {
            return fail(
                Code::Preprocessor,
                self.span,
                "this macro's parameters lack a `)`",
            );
        };
        let mut names = FxHashMap::default();
        let list = &tokens[..close];
        if !list.is_empty() {
            for parameter in list.split(|token| token.text == ",") {
                let name = match parameter {
                    _ if self.is_variadic => None,
                    [dots] if dots.text == "..." => Some(VARIADIC_ARGUMENTS),
                    [name, dots] if name.is_word() && dots.text == "..." => Some(name.text),
                    [name] if name.is_word() => Some(name.text),
                    _ => None,
                };
                let Some(name) = name.filter(|name| !names.contains_key(name)) else {
                    let message = "a macro's parameters are different names between commas";
                    return fail(Code::Preprocessor, self.span, message);
                };
                self.is_variadic = parameter.last().is_some_and(|last| last.text == "...");
                names.insert(name, names.len());
            }
        }
        self.parameters = Some(names);
        Ok(&tokens[close + 1..])
    }

    fn check_operators(&self) -> Result<()> {
        for end in [self.body.first(), self.body.last()].into_iter().flatten() {
            if end.text == "##" {
                return fail(
                    Code::Preprocessor,
                    end.span,
                    "`##` needs a token on each side",
                );
            }
        }
        for (index, token) in self.body.iter().enumerate() {
            let is_stringizing = token.text == "#" && self.parameters.is_some();
            if is_stringizing && self.parameter_at(index + 1).is_none() {
                return fail(
                    Code::Preprocessor,
                    token.span,
                    "`#` needs a parameter after it",
                );
            }
        }
        Ok(())
    }

    /// The parameter that the body names at `index`.
    pub fn parameter_at(&self, index: usize) -> Option<usize> {
        let token = self.body.get(index)?;
        let parameters = self.parameters.as_ref()?;
        parameters.get(token.text).copied()
    }

    pub fn is_same_as(&self, other: &Macro) -> bool {
        let spellings = self.body.iter().map(|token| token.text);
        self.parameters == other.parameters
            && spellings.eq(other.body.iter().map(|token| token.text))
    }
}
