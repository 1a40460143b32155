//! The HLSL string form, read as DXC reads it, except that it may span lines.

use super::fields::{Field, Values};
use super::rules::{error, too_many_elements};
use super::{Class, Element, Kind, RootSignature, RootSignatureVersion as Version};
use source::limits;
use source::{Error, Result, Span};

impl RootSignature {
    /// Parses and checks a root signature string. Spans, of errors and of elements, are in `text`.
    pub fn parse(text: &str, version: Version) -> Result<RootSignature> {
        let mut parser = Parser {
            text,
            token: "",
            start: 0,
            end: 0,
            version,
            elements: 0,
        };
        parser.advance();
        let mut signature = RootSignature::new(version);
        while !parser.token.is_empty() {
            let Some(kind) = Kind::roots().find(|kind| parser.is(kind.keyword())) else {
                let remedy = match parser.token {
                    "#" | "\"" | "[" => {
                        "give the string's contents alone, without quotes or #define".into()
                    }
                    _ => choices(Kind::roots().map(|kind| ("", kind.keyword()))),
                };
                return Err(parser.expected("a root signature element", remedy));
            };
            if kind == Kind::RootFlags && signature.flags.span != Span::NONE {
                return Err(parser.error("RootFlags is given twice"));
            }
            signature.add(parser.element(kind)?);
            if !parser.token.is_empty() {
                parser.expect(",")?;
            }
        }
        signature.check()?;
        Ok(signature)
    }
}

fn choices(words: impl Iterator<Item = (&'static str, &'static str)>) -> String {
    let mut list = String::new();
    for (prefix, rest) in words.filter(|word| !word.1.is_empty()) {
        list.extend([if list.is_empty() { "write " } else { ", " }, prefix, rest]);
    }
    list
}

struct Parser<'a> {
    text: &'a str,
    /// The next token; empty at the end.
    token: &'a str,
    /// Where it starts.
    start: usize,
    /// Where the token before it ends.
    end: usize,
    version: Version,
    elements: usize,
}

impl Parser<'_> {
    fn advance(&mut self) {
        self.end = self.start + self.token.len();
        let mut rest = &self.text[self.end..];
        let mut starts_line = self.end == 0;
        loop {
            let trimmed = rest.trim_start();
            starts_line |= rest[..rest.len() - trimmed.len()].contains('\n');
            rest = trimmed;
            // What surrounds a string kept in a file: comment lines.
            if !starts_line || ![";", "//"].iter().any(|mark| rest.starts_with(mark)) {
                break;
            }
            match rest.split_once('\n') {
                Some((_, after)) => rest = after,
                None if rest.len() < self.text.len() => rest = "",
                None => break,
            }
        }
        let in_word = |c: char| c.is_ascii_alphanumeric() || "_+-.".contains(c);
        let word = rest.find(|c| !in_word(c)).unwrap_or(rest.len());
        self.start = self.text.len() - rest.len();
        self.token = &rest[..word.max(rest.chars().next().map_or(0, char::len_utf8))];
    }

    fn span(&self) -> Span {
        if self.token.is_empty() {
            Span::new(self.end, self.end)
        } else {
            Span::new(self.start, self.start + self.token.len())
        }
    }

    fn error(&self, message: impl Into<String>) -> Error {
        error(self.span(), message).into()
    }

    fn expected(&self, what: &str, remedy: String) -> Error {
        let message = match self.token {
            "" => format!("expected {what}, but the root signature ends"),
            token => format!("expected {what}, found '{token:.80}'"),
        };
        let diagnostic = error(self.span(), message);
        if remedy.is_empty() {
            diagnostic
        } else {
            diagnostic.help(remedy)
        }
        .into()
    }

    fn is(&self, word: &str) -> bool {
        !word.is_empty() && self.token.eq_ignore_ascii_case(word)
    }

    fn accept(&mut self, word: &str) -> bool {
        let found = self.is(word);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.accept(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("'{word}'"), String::new()))
        }
    }

    /// From the element's keyword to its closing parenthesis. Only a table holds others, so this
    /// goes two deep.
    fn element(&mut self, kind: Kind) -> Result<Element> {
        self.elements += 1;
        if self.elements > limits::ROOT_SIGNATURE_ELEMENTS {
            return Err(self.error(too_many_elements()));
        }
        let mut element = Element::new(kind, self.span());
        let mut given = [false; Field::COUNT];
        self.advance();
        self.expect("(")?;
        loop {
            match Kind::ranges().find(|range| self.is(range.keyword())) {
                Some(range) if kind == Kind::Table => element.ranges.push(self.element(range)?),
                _ => {
                    let field = self.field(kind)?;
                    if std::mem::replace(&mut given[field as usize], true) {
                        return Err(self.error(format!("{} is given twice", name(field))));
                    }
                    if self.accept(field.keyword()) {
                        self.expect("=")?;
                    }
                    element[field] = self.value(field, kind)?;
                }
            }
            if kind == Kind::RootFlags || !self.accept(",") {
                break;
            }
        }
        self.expect(")")?;
        element.span.end = self.end as u32;
        match kind
            .fields(self.version)
            .find(|&field| field.is_required() && !given[field as usize])
        {
            Some(field) => Err(error(
                element.span,
                format!("{} lacks {}", kind.keyword(), name(field)),
            )
            .into()),
            None => Ok(element),
        }
    }

    /// The field of `kind` that the next token starts.
    fn field(&self, kind: Kind) -> Result<Field> {
        let is_register = matches!(
            self.token.as_bytes(),
            [b'b' | b't' | b'u' | b's', b'0'..=b'9', ..]
        );
        let found = kind.all_fields().iter().find(|field| match field.values() {
            Values::Register => is_register,
            _ => kind == Kind::RootFlags || self.is(field.keyword()),
        });
        match found {
            Some(field) if field.since() > self.version => Err(self.error(format!(
                "flags on {} need root signature version {}",
                kind.keyword(),
                field.since().name()
            ))),
            Some(&field) => Ok(field),
            None => {
                let fields = kind.fields(self.version).map(|field| ("", name(field)));
                let ranges = Kind::ranges().map(|range| ("", range.keyword()));
                let words = fields.chain(ranges.filter(|_| kind == Kind::Table));
                Err(self.expected(
                    &format!("a parameter of {}", kind.keyword()),
                    choices(words),
                ))
            }
        }
    }

    fn value(&mut self, field: Field, kind: Kind) -> Result<u32> {
        let (values, token) = (field.values(), self.token);
        let letter = kind.class().map_or(' ', Class::letter);
        let literal = match values {
            // DXC ignores letters after a register's number.
            Values::Register => token
                .strip_prefix(letter)
                .filter(|rest| !rest.contains(['+', '-', '.']))
                .and_then(|rest| {
                    rest.split(|c: char| !c.is_ascii_digit())
                        .next()?
                        .parse()
                        .ok()
                }),
            Values::Number | Values::NumberOr(_) => token.parse().ok(),
            Values::Float => float(token).map(f32::to_bits),
            Values::Flags(_) => token.parse().ok().filter(|&flags| flags == 0),
            Values::OneOf(..) | Values::Filter => None,
        };
        if let Some(value) = literal {
            self.advance();
            return Ok(value);
        }
        let mut value = 0;
        loop {
            let spelled =
                |(_, prefix, rest): &(u32, &str, &str)| self.is(&[*prefix, *rest].concat());
            let Some((word_value, ..)) = values.words().find(spelled) else {
                let what = match values {
                    Values::Register => {
                        format!("a register from {letter}0 to {letter}{}", u32::MAX)
                    }
                    Values::Number | Values::NumberOr(_) => {
                        format!("a decimal number up to {}", u32::MAX)
                    }
                    Values::Float => "a number that fits a float".into(),
                    Values::Flags(_) => "0, or flags joined by '|'".into(),
                    Values::OneOf(..) | Values::Filter => {
                        format!("a value for {}", field.keyword())
                    }
                };
                return Err(self.expected(
                    &what,
                    choices(values.words().map(|(_, prefix, rest)| (prefix, rest))),
                ));
            };
            value |= word_value;
            self.advance();
            if !matches!(values, Values::Flags(_)) || !self.accept("|") {
                return Ok(value);
            }
        }
    }
}

fn name(field: Field) -> &'static str {
    if matches!(field.values(), Values::Register) {
        "a register"
    } else {
        field.keyword()
    }
}

/// An integer must fit 32 bits; anything else goes through a double, as in DXC.
fn float(token: &str) -> Option<f32> {
    if !token.contains(['.', 'e', 'E', 'f', 'F']) {
        let integer: i64 = token.parse().ok()?;
        return (i64::from(i32::MIN)..=i64::from(u32::MAX))
            .contains(&integer)
            .then_some(integer as f32);
    }
    let value: f64 = token
        .strip_suffix(['f', 'F'])
        .unwrap_or(token)
        .parse()
        .ok()?;
    let is_zero = !token
        .split(['e', 'E'])
        .next()?
        .contains(|c| matches!(c, '1'..='9'));
    (value.abs() <= f64::from(f32::MAX) && (is_zero || value.is_normal())).then_some(value as f32)
}
