//! Goes on after a syntax error, and recognizes the common ones.

use source::{Code, Diagnostic, Span, limits};

use super::parser::{Parsed, Parser, Position, error_at, is_keyword};
use super::tree::{BaseType, TypeName};

impl<'a> Parser<'a> {
    /// Reads items up to a `}` or the end. After a faulty one, it goes on with the next.
    pub fn items<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Vec<T> {
        let mut items = Vec::new();
        while self.peek() != "}" && !self.token().is_end() {
            if self.eat(";") {
                continue;
            }
            let start = self.position;
            match item(self) {
                Ok(read) => items.push(read),
                Err(error) => self.recover(*error, start),
            }
        }
        items.shrink_to_fit();
        items
    }

    /// Keeps an error. A limit ends the parse, and so do too many errors.
    pub fn record(&mut self, error: Diagnostic) {
        let gives_up = error.is(Code::Limit) || self.errors.len() >= limits::DIAGNOSTICS;
        self.errors.push(error);
        if gives_up {
            self.skip_to_end();
        }
    }

    /// Records an error, and passes over the rest of the item that began at `start`.
    fn recover(&mut self, error: Diagnostic, start: Position) {
        // Every open block would report the same missing brace.
        if self.token().is_end() && !self.errors.is_empty() {
            self.errors_in_bodies = 0;
            return;
        }
        let is_outside_function = self.position == start && starts_statement(self.peek());
        if is_outside_function {
            let message = format!("this `{}` stands outside any function", self.peek());
            self.record(error_at(self.span(), message).help("a `}` above may be one too many"));
            // The braces are out of step from here on.
            return self.skip_to_end();
        }
        self.record(match self.remedy() {
            Some(remedy) if error.help.is_none() => error.help(remedy),
            _ => error,
        });
        if !self.token().is_end() {
            self.skip_item(start);
        }
    }

    /// Passes over the item that began at `start`, whose fault is at the current token.
    fn skip_item(&mut self, start: Position) {
        let fault = self.token_index();
        self.position = start;
        let mut open_braces = 0;
        let mut open_brackets = 0;
        let mut is_in_for_header = false;
        while !self.token().is_end() && (self.peek() != "}" || open_braces > 0) {
            let is_past_fault = self.token_index() >= fault;
            let token = self.advance();
            match token.text {
                "{" => (open_braces, open_brackets) = (open_braces + 1, 0),
                "}" => (open_braces, open_brackets) = (open_braces - 1, 0),
                "(" | "[" => open_brackets += 1,
                ")" | "]" => open_brackets -= 1,
                _ => {}
            }
            is_in_for_header = token.text == "for" || (is_in_for_header && open_brackets > 0);
            // A bracket that is still open at the end of its line has lost its partner.
            let is_enclosed = open_brackets > 0 && (is_in_for_header || !self.token().starts_line);
            let goes_on = matches!(self.peek(), "else" | "," | ")");
            let ends = matches!(token.text, ";" | "}") && open_braces == 0;
            if is_past_fault && ends && !is_enclosed && !goes_on {
                return;
            }
        }
    }

    /// What was probably meant, going by the tokens around an error.
    fn remedy(&self) -> Option<String> {
        let [third, second, previous] = [3, 2, 1].map(|distance| self.behind(distance).text);
        let is_type = |name| self.names.kind_of(name).is_some_and(|kind| kind.is_type());
        let starts_item = matches!(second, ";" | "{" | "}" | "]") || self.token_index() == 1;
        let remedy = match (third, second, previous, self.peek()) {
            (.., "cbuffer" | "tbuffer", _) => "a buffer needs a name, though no code uses it",
            ("static_cast", "<", ..) => "HLSL casts as C does: `(float)x`",
            ("public" | "private" | "protected", ":", ..) => {
                "HLSL has no access specifiers; every member is public"
            }
            (.., "layout", "(") => "`layout` is GLSL; HLSL has semantics and `register`",
            (.., name, "(") if starts_item && is_type(name) => {
                "a struct has no constructors; write a static method"
            }
            (.., "(") if starts_item => "a function starts with the type of its result, or `void`",
            (.., "if" | "while" | "switch", _) => "a condition stands in parentheses",
            (_, ",", _, "<" | "<=" | ">" | ">=") => "a `;` stands between the parts of a `for`",
            (.., name, "[") if is_type(name) => "the length follows the name: `float values[4]`",
            (.., ";", "else") | (.., "}", "else") => {
                "an `if` above has ended, perhaps at a `;` after its condition"
            }
            (.., name, keyword, _) | (.., name, keyword)
                if is_type(name) && is_keyword(keyword) =>
            {
                return Some(format!("`{keyword}` is a keyword, and cannot be a name"));
            }
            (.., ")", next) if next.starts_with("SV_") => "a colon stands before a semantic",
            _ => return None,
        };
        Some(remedy.into())
    }

    /// Records an error if `ty` is a definition in braces that the next declaration follows.
    pub fn record_missing_semicolon(&mut self, ty: &TypeName) -> bool {
        let is_definition = match &ty.base {
            BaseType::Struct(definition) => definition.members.is_some(),
            BaseType::Enum(_) => true,
            _ => false,
        };
        let starts_declaration = || {
            let is_type_and_name = |length| self.ahead(length).is_word();
            is_keyword(self.peek())
                || self.peek() == "["
                || self.type_length().is_some_and(is_type_and_name)
        };
        let is_missing = is_definition && starts_declaration();
        if is_missing {
            let brace = Span {
                start: ty.span.end.saturating_sub(1),
                ..ty.span
            };
            self.record(*error_at(brace, "expected `;` after this `}`"));
        }
        is_missing
    }
}

fn starts_statement(word: &str) -> bool {
    matches!(word, "do" | "for" | "if" | "return" | "switch" | "while")
}
