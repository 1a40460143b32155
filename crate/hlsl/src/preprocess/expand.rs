//! Replaces macros by their expansions.
//!
//! An expansion is pushed back in front of the input and read again, so a macro that yields another
//! macro's name takes its arguments from the text that follows.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, Span, fail, limits};

use super::lexer::tokens_at;
use super::macros::Macro;
use super::state::{Pending, Preprocessor};
use crate::literal::unquote;
use crate::token::{Token, TokenKind, spell};

/// So many bytes of a spelling count as one more token.
const BYTES_PER_TOKEN: usize = 32;

type Tokens<'a> = Vec<Token<'a>>;

impl<'a> Preprocessor<'a, '_, '_> {
    /// The next token that no macro replaces.
    pub fn next_expanded(&mut self) -> Result<Token<'a>> {
        loop {
            let token = self.next_unexpanded()?;
            if !token.is_word() || token.is_frozen {
                return Ok(token);
            }
            let Some(definition) = self.macros.get(token.text).cloned() else {
                return self.expand_built_in(token);
            };
            let arguments = match definition.parameters {
                None => Vec::new(),
                Some(_) if self.eat_open_parenthesis()? => {
                    self.arguments(&definition, token.span)?
                }
                Some(_) => return Ok(token),
            };
            self.expand(definition, token, &arguments)?;
        }
    }

    pub fn next_unexpanded(&mut self) -> Result<Token<'a>> {
        let mut token = loop {
            match self.pending.pop() {
                Some(Pending::Token(token)) => break token,
                Some(Pending::EndOfMacro(definition)) => definition.is_expanding.set(false),
                None => break self.next_in_file()?,
            }
        };
        if let Some(vanished) = self.vanished.take()
            && !token.is_end()
        {
            token.starts_line |= vanished.starts_line;
            token.follows_space |= vanished.follows_space;
        }
        // With nothing pending, no macro is being expanded.
        if !self.pending.is_empty()
            && token.is_word()
            && let Some(definition) = self.macros.get(token.text)
        {
            token.is_frozen |= definition.is_expanding.get();
        }
        Ok(token)
    }

    /// Expands `tokens` on their own, so that no macro among them reaches past their end.
    pub fn expand_all(&mut self, tokens: &[Token<'a>], span: Span) -> Result<Tokens<'a>> {
        if self.depth >= limits::MACRO_NESTING {
            let message = format!("macros nest more than {} deep", limits::MACRO_NESTING);
            return fail(Code::Limit, span, message);
        }
        self.count_expanded(tokens, span)?;
        self.depth += 1;
        let vanished = self.vanished.take();
        self.push_back(&[Token::new(TokenKind::End, "", span)]);
        self.push_back(tokens);
        let mut expanded = Vec::new();
        loop {
            let token = self.next_expanded()?;
            if token.is_end() {
                self.depth -= 1;
                self.vanished = vanished;
                return Ok(expanded);
            }
            expanded.push(token);
        }
    }

    fn push_back(&mut self, tokens: &[Token<'a>]) {
        self.pending
            .extend(tokens.iter().rev().copied().map(Pending::Token));
    }

    /// Macros can double a token's length at each step, so a long one counts as many.
    pub fn count_expanded(&mut self, tokens: &[Token], span: Span) -> Result<()> {
        let weight = |token: &Token| 1 + token.text.len() / BYTES_PER_TOKEN;
        self.expanded_tokens += tokens.iter().map(weight).sum::<usize>().max(1);
        if self.expanded_tokens > limits::MACRO_TOKENS {
            let message = format!("macros expand to more than {} tokens", limits::MACRO_TOKENS);
            return fail(Code::Limit, span, message);
        }
        Ok(())
    }

    fn eat_open_parenthesis(&mut self) -> Result<bool> {
        let next = self.next_unexpanded()?;
        if next.text != "(" {
            self.push_back(&[next]);
        }
        Ok(next.text == "(")
    }

    /// Reads the arguments of a use at `span`, whose `(` is read.
    fn arguments(&mut self, definition: &Macro, span: Span) -> Result<Vec<Tokens<'a>>> {
        let wanted = definition.parameters.as_ref().map_or(0, FxHashMap::len);
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut depth = 0;
        loop {
            let token = self.next_unexpanded()?;
            self.count_expanded(&[token], span)?;
            let takes_commas = definition.is_variadic && arguments.len() + 1 == wanted;
            match token.text {
                _ if token.is_end() => {
                    let message = format!("the arguments of `{}` lack a `)`", definition.name);
                    return fail(Code::Preprocessor, span, message);
                }
                ")" if depth == 0 => break,
                "," if depth == 0 && !takes_commas => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        if wanted > 0 || !arguments.is_empty() || !argument.is_empty() {
            arguments.push(argument);
        }
        if definition.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let (name, given) = (definition.name, arguments.len());
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            let message = format!("the macro `{name}` takes {wanted} {noun}, and is given {given}");
            let error = Diagnostic::error(Code::Preprocessor, message).at(span);
            return Err(error.note(definition.span, "it is defined here").into());
        }
        Ok(arguments)
    }

    fn expand(
        &mut self,
        definition: Rc<Macro<'a>>,
        name: Token<'a>,
        arguments: &[Tokens<'a>],
    ) -> Result<()> {
        let mut expansion = self.substitute(&definition, name.span, arguments)?;
        for token in &mut expansion {
            token.starts_line = false;
        }
        if let Some(first) = expansion.first_mut() {
            first.starts_line = name.starts_line;
            first.follows_space = name.follows_space;
        } else {
            self.vanished = Some(name);
        }
        self.sources.note_expansion(name.span, definition.span);
        definition.is_expanding.set(true);
        self.pending.push(Pending::EndOfMacro(definition));
        self.push_back(&expansion);
        Ok(())
    }

    /// The macro's body with its parameters replaced, and with `#` and `##` carried out.
    fn substitute(
        &mut self,
        definition: &Macro<'a>,
        span: Span,
        arguments: &[Tokens<'a>],
    ) -> Result<Tokens<'a>> {
        let body = &definition.body;
        let is_paste = |index: usize| body.get(index).is_some_and(|token| token.text == "##");
        let mut expanded_arguments: Vec<Option<Tokens>> = vec![None; arguments.len()];
        let mut output: Tokens = Vec::new();
        // Whether the left operand of a coming `##` was an empty argument.
        let mut is_left_empty = false;
        // Whether a space stood before an argument that was empty.
        let mut is_space_owed = false;
        let mut index = 0;
        while index < body.len() {
            let is_pasted = is_paste(index);
            index += usize::from(is_pasted);
            let mut own = Token {
                span,
                ..body[index]
            };
            let follows_space = own.follows_space && !is_pasted;
            let parameter = definition.parameter_at(index);
            let is_paste_operand = is_pasted || is_paste(index + 1);
            let stays_as_written = is_paste_operand && !self.options.expands_before_pasting;
            let piece: &[Token] = match (parameter, definition.parameter_at(index + 1)) {
                (None, Some(quoted)) if own.text == "#" => {
                    index += 1;
                    self.count_expanded(&arguments[quoted], span)?;
                    own = self.string_token(&spell(&arguments[quoted]), span);
                    std::slice::from_ref(&own)
                }
                (None, _) => std::slice::from_ref(&own),
                (Some(parameter), _) if stays_as_written => &arguments[parameter],
                (Some(parameter), _) => match &mut expanded_arguments[parameter] {
                    Some(expanded) => expanded,
                    unexpanded => unexpanded.insert(self.expand_all(&arguments[parameter], span)?),
                },
            };
            index += 1;
            self.count_expanded(piece, span)?;

            let start = output.len();
            output.extend_from_slice(piece);
            if let Some(first) = output.get_mut(start) {
                first.follows_space = follows_space || is_space_owed;
            }
            is_space_owed = piece.is_empty() && (follows_space || is_space_owed);
            let is_rest = definition.is_variadic && parameter == Some(arguments.len() - 1);
            let follows_comma = start > 0 && output[start - 1].text == ",";
            if is_pasted && is_rest && follows_comma {
                // `, ## __VA_ARGS__` pastes nothing, and drops the comma if no argument follows.
                output.truncate(output.len() - usize::from(piece.is_empty()));
            } else if is_pasted && !is_left_empty && !piece.is_empty() && start > 0 {
                let right = output.remove(start);
                output[start - 1] = self.paste(output[start - 1], right, span)?;
            }
            is_left_empty = piece.is_empty() && (is_left_empty || !is_pasted);
        }
        Ok(output)
    }

    fn paste(&mut self, left: Token<'a>, right: Token<'a>, span: Span) -> Result<Token<'a>> {
        let text = self
            .arena
            .alloc_str(&format!("{}{}", left.text, right.text));
        self.count_expanded(&[left, right], span)?;
        match tokens_at(text, span, self.arena).as_deref() {
            Ok(&[pasted]) => Ok(Token {
                follows_space: left.follows_space,
                ..pasted
            }),
            _ => {
                let message = format!("`##` makes `{text:.60}`, which is not one token");
                fail(Code::Preprocessor, span, message)
            }
        }
    }

    fn string_token(&mut self, contents: &str, span: Span) -> Token<'a> {
        let escaped = contents.replace('\\', "\\\\").replace('"', "\\\"");
        let text = self.arena.alloc_str(&format!("\"{escaped}\""));
        Token::new(TokenKind::String, text, span)
    }

    fn number_token(&self, number: u32, span: Span) -> Token<'a> {
        Token::new(
            TokenKind::Number,
            self.arena.alloc_str(&number.to_string()),
            span,
        )
    }

    /// What stands for a word that the preprocessor itself defines. Any other word stays.
    fn expand_built_in(&mut self, word: Token<'a>) -> Result<Token<'a>> {
        let span = word.span;
        let replacement = match word.text {
            "__LINE__" => self.number_token(self.sources.line(span), span),
            "__FILE__" => {
                let name = self.sources.location(span).file;
                self.string_token(name.as_deref().unwrap_or(self.file.path), span)
            }
            "__BASE_FILE__" => {
                let main = self.including.first().unwrap_or(&self.file);
                self.string_token(main.path, span)
            }
            "__INCLUDE_LEVEL__" => self.number_token(self.including.len() as u32, span),
            "__COUNTER__" => {
                self.counter += 1;
                self.number_token(self.counter - 1, span)
            }
            "_Pragma" => self.pragma_operator(span)?,
            "defined" if self.is_in_condition => {
                let is_defined = self.defined_operator(span)?;
                self.number_token(is_defined.into(), span)
            }
            "__has_include" if self.is_in_condition => {
                let operand = self.parenthesized(word)?;
                let name = self.header_name(&operand, span)?;
                let exists = self.find_file(&name, span)?.is_some();
                self.number_token(exists.into(), span)
            }
            query if self.is_in_condition && FEATURE_QUERIES.contains(&query) => {
                self.parenthesized(word)?;
                self.number_token(0, span)
            }
            _ => return Ok(word),
        };
        self.count_expanded(&[replacement], span)?;
        Ok(Token {
            starts_line: word.starts_line,
            follows_space: word.follows_space,
            ..replacement
        })
    }

    pub fn is_defined(&self, name: &str) -> bool {
        let is_built_in = matches!(
            name,
            "__LINE__"
                | "__FILE__"
                | "__BASE_FILE__"
                | "__INCLUDE_LEVEL__"
                | "__COUNTER__"
                | "__has_include"
        );
        is_built_in || FEATURE_QUERIES.contains(&name) || self.macros.contains_key(name)
    }

    fn defined_operator(&mut self, span: Span) -> Result<bool> {
        let has_parentheses = self.eat_open_parenthesis()?;
        let name = self.next_unexpanded()?;
        if !name.is_word() || (has_parentheses && self.next_unexpanded()?.text != ")") {
            return fail(Code::Preprocessor, span, "`defined` needs a macro's name");
        }
        Ok(self.is_defined(name.text))
    }

    fn pragma_operator(&mut self, span: Span) -> Result<Token<'a>> {
        let operand = self.parenthesized(Token::new(TokenKind::Word, "_Pragma", span))?;
        match self.expand_all(&operand, span)?[..] {
            [string] if string.kind == TokenKind::String => {
                let text = self.arena.alloc_str(&unquote(string.text));
                self.pragma(&tokens_at(text, span, self.arena)?, span)
            }
            _ => fail(Code::Preprocessor, span, "`_Pragma` takes one string"),
        }
    }

    /// The tokens between the parentheses that follow `operator`.
    fn parenthesized(&mut self, operator: Token<'a>) -> Result<Tokens<'a>> {
        if !self.eat_open_parenthesis()? {
            let message = format!("`{}` needs parentheses", operator.text);
            return fail(Code::Preprocessor, operator.span, message);
        }
        let mut takes_all = Macro::parse(&[operator], operator.span)?;
        takes_all.parameters = Some(FxHashMap::from_iter([("operand", 0)]));
        takes_all.is_variadic = true;
        Ok(self.arguments(&takes_all, operator.span)?.concat())
    }
}

/// Clang's questions about extensions of C++, to all of which the answer is no.
const FEATURE_QUERIES: &[&str] = &[
    "__has_attribute",
    "__has_builtin",
    "__has_cpp_attribute",
    "__has_extension",
    "__has_feature",
];
