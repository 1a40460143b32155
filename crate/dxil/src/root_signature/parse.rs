//! The HLSL string form, read as DXC reads it, except that it may span lines.

use std::fmt::Display;

use source::{Diagnostic, Result, Span, limits};

use super::element::Element;
use super::error::{error, too_many_elements};
use super::fields::Field;
use super::kind::Kind;
use super::signature::RootSignature;
use super::tokens::Tokens;
use super::values::Values;
use super::version::RootSignatureVersion as Version;

impl RootSignature {
    /// Parses and checks a root signature string. Spans, of errors and of elements, are in `text`.
    pub fn parse(text: &str, version: Version) -> Result<RootSignature> {
        let mut parser = Parser {
            tokens: Tokens::new(text),
            version,
            elements: 0,
        };
        let mut signature = RootSignature::new(version);
        while !parser.tokens.is_at_end() {
            let kind = parser.root_kind()?;
            if kind == Kind::RootFlags && signature.flags.span != Span::NONE {
                return Err(parser.tokens.error("RootFlags is given twice"));
            }
            signature.add(parser.element(kind)?);
            if !parser.tokens.is_at_end() {
                parser.tokens.expect(",")?;
            }
        }
        signature.check()?;
        Ok(signature)
    }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    version: Version,
    /// How many elements it has read.
    elements: usize,
}

impl Parser<'_> {
    /// The kind of top-level element that the next token starts.
    fn root_kind(&self) -> Result<Kind> {
        if let Some(kind) = Kind::roots().find(|kind| self.tokens.is(kind.keyword())) {
            return Ok(kind);
        }
        let fault = self.tokens.expected("a root signature element");
        let fault = match self.tokens.next {
            "#" | "\"" | "[" => {
                fault.help("give the string's contents alone, without quotes or #define")
            }
            _ => with_choices(fault, Kind::roots().map(Kind::keyword)),
        };
        Err(fault.into())
    }

    /// Reads from an element's keyword to its closing parenthesis. Only a table holds others, so
    /// this goes two deep.
    fn element(&mut self, kind: Kind) -> Result<Element> {
        self.elements += 1;
        if self.elements > limits::ROOT_SIGNATURE_ELEMENTS {
            return Err(self.tokens.error(too_many_elements()));
        }
        let mut element = Element::new(kind, self.tokens.span());
        let mut given = Vec::new();
        self.tokens.advance();
        self.tokens.expect("(")?;
        loop {
            if kind == Kind::Table
                && let Some(range) = Kind::ranges().find(|range| self.tokens.is(range.keyword()))
            {
                element.ranges.push(self.element(range)?);
            } else {
                let field = self.field(kind)?;
                if given.contains(&field) {
                    return Err(self.tokens.error(format!("{} is given twice", name(field))));
                }
                given.push(field);
                if self.tokens.accept(field.keyword()) {
                    self.tokens.expect("=")?;
                }
                element[field] = self.value(field, kind)?;
            }
            if kind == Kind::RootFlags || !self.tokens.accept(",") {
                break;
            }
        }
        self.tokens.expect(")")?;
        element.span.end = self.tokens.previous_end as u32;
        let is_missing = |field: &Field| field.is_required() && !given.contains(field);
        if let Some(missing) = kind.fields(self.version).find(is_missing) {
            let message = format!("{} lacks {}", kind.keyword(), name(missing));
            return Err(error(element.span, message).into());
        }
        Ok(element)
    }

    /// The field of `kind` that the next token starts.
    fn field(&self, kind: Kind) -> Result<Field> {
        let keyword = kind.keyword();
        let is_register = matches!(
            self.tokens.next.as_bytes(),
            [b'b' | b't' | b'u' | b's', b'0'..=b'9', ..]
        );
        let found = kind.all_fields().iter().find(|field| match field.values() {
            Values::Register => is_register,
            _ => kind == Kind::RootFlags || self.tokens.is(field.keyword()),
        });
        let Some(&field) = found else {
            let mut choices: Vec<_> = kind.fields(self.version).map(name).collect();
            if kind == Kind::Table {
                choices.extend(Kind::ranges().map(Kind::keyword));
            }
            let fault = self.tokens.expected(&format!("a parameter of {keyword}"));
            return Err(with_choices(fault, choices).into());
        };
        if field.since() > self.version {
            let version = field.since().name();
            let message = format!("flags on {keyword} need root signature version {version}");
            return Err(self.tokens.error(message));
        }
        Ok(field)
    }

    fn value(&mut self, field: Field, kind: Kind) -> Result<u32> {
        if let Some(value) = literal(self.tokens.next, field.values(), kind) {
            self.tokens.advance();
            return Ok(value);
        }
        let mut value = self.word(field, kind)?;
        while matches!(field.values(), Values::Flags(_)) && self.tokens.accept("|") {
            value |= self.word(field, kind)?;
        }
        Ok(value)
    }

    /// Reads one of the words that `field` takes, and gives its value.
    fn word(&mut self, field: Field, kind: Kind) -> Result<u32> {
        let words = field.values().words();
        for word in &words {
            if self.tokens.accept(&word.to_string()) {
                return Ok(word.value);
            }
        }
        let what = match field.values() {
            Values::Register => format!("a register from {0}0 to {0}{1}", kind.letter(), u32::MAX),
            Values::Number | Values::NumberOr(_) => format!("a decimal number up to {}", u32::MAX),
            Values::Float => "a number that fits a float".into(),
            Values::Flags(_) => "0, or flags joined by '|'".into(),
            Values::OneOf { .. } | Values::Filter => format!("a value for {}", field.keyword()),
        };
        Err(with_choices(self.tokens.expected(&what), words).into())
    }
}

/// Adds a remedy that lists what may be written instead, if there is such a list.
fn with_choices(fault: Diagnostic, choices: impl IntoIterator<Item = impl Display>) -> Diagnostic {
    let choices: Vec<_> = choices.into_iter().map(|word| word.to_string()).collect();
    if choices.is_empty() {
        return fault;
    }
    fault.help(format!("write {}", choices.join(", ")))
}

/// What a message calls a field.
fn name(field: Field) -> &'static str {
    match field.values() {
        Values::Register => "a register",
        _ => field.keyword(),
    }
}

/// The value of a token that is a number or a register, where the field takes one.
fn literal(token: &str, values: Values, kind: Kind) -> Option<u32> {
    match values {
        Values::Register => register(token, kind.letter()),
        Values::Number | Values::NumberOr(_) => token.parse().ok(),
        Values::Float => float(token).map(f32::to_bits),
        Values::Flags(_) => token.parse().ok().filter(|&flags| flags == 0),
        Values::OneOf { .. } | Values::Filter => None,
    }
}

/// Reads a register such as `t3`. DXC ignores letters after the number.
fn register(token: &str, letter: char) -> Option<u32> {
    let rest = token.strip_prefix(letter)?;
    if rest.contains(['+', '-', '.']) {
        return None;
    }
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}

/// Reads a float. An integer must fit 32 bits; anything else goes through a double, as in DXC.
fn float(token: &str) -> Option<f32> {
    if !token.contains(['.', 'e', 'E', 'f', 'F']) {
        let integer: i64 = token.parse().ok()?;
        let fits = i32::try_from(integer).is_ok() || u32::try_from(integer).is_ok();
        return fits.then_some(integer as f32);
    }
    let number = token.strip_suffix(['f', 'F']).unwrap_or(token);
    let value: f64 = number.parse().ok()?;
    let mantissa = number.split(['e', 'E']).next()?;
    let is_zero = !mantissa.contains(|c| matches!(c, '1'..='9'));
    let fits = value.abs() <= f64::from(f32::MAX) && (is_zero || value.is_normal());
    fits.then_some(value as f32)
}
