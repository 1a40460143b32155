//! JSON values that know their place in the text, so that an error can point at them.

use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Result, Span};

/// A well-formed value, still as text.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    text: &'a str,
    start: usize,
}

/// An object's keys and values, in turn.
pub struct Object<'a>(Vec<Json<'a>>);

/// Collects an array's items, or an object's keys and values in turn.
struct Children;

impl<'a> Visitor<'a> for Children {
    type Value = Vec<&'a RawValue>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> std::result::Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> std::result::Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        while let Some((key, value)) = members.next_entry::<&RawValue, _>()? {
            children.extend([key, value]);
        }
        Ok(children)
    }
}

impl<'a> Json<'a> {
    pub fn parse(source: &'a str) -> Result<Json<'a>> {
        let whole = Json { text: source, start: 0 };
        match serde_json::from_str::<&RawValue>(source) {
            Ok(value) => Ok(whole.inner(value.get())),
            Err(error) => Err(whole.syntax_error(&error).into()),
        }
    }

    /// `text` is a part of this value's text.
    fn inner(self, text: &'a str) -> Json<'a> {
        Json { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    fn syntax_error(self, error: &serde_json::Error) -> Diagnostic {
        let lines_before = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = self.start + lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or("");
        let mut error = Diagnostic::error("pipeline", format!("the pipeline file is not JSON: {message}"));
        error.help = match self.text.as_bytes().get(at - self.start) {
            _ if self.text.trim().is_empty() => Some("it is empty; `dxil-prep run` without --pipeline prints one"),
            Some(b'/' | b'#') => Some("JSON has no comments"),
            Some(b'}' | b']') if self.text[..at - self.start].trim_end().ends_with(',') => {
                Some("JSON takes no comma after the last item")
            }
            Some(b'N' | b'I') => Some("write \"nan\", \"inf\" or \"-inf\", in quotes"),
            _ => None,
        }
        .map(String::from);
        error.at(Span::new(at, at + 1))
    }

    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("pipeline", message).at(self.span())
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    fn children(self, opening: char, expected: &str) -> Result<impl ExactSizeIterator<Item = Json<'a>>> {
        if !self.text.starts_with(opening) {
            return Err(self.error(expected).into());
        }
        let mut reader = serde_json::Deserializer::from_str(self.text);
        let children =
            if self.is_array() { reader.deserialize_seq(Children) } else { reader.deserialize_map(Children) };
        let children = children.map_err(|error| self.syntax_error(&error))?;
        Ok(children.into_iter().map(move |child| self.inner(child.get())))
    }

    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Json<'a>>> {
        self.children('[', "expected an array")
    }

    pub fn object(self) -> Result<Object<'a>> {
        Ok(Object(self.children('{', "expected an object")?.collect()))
    }

    pub fn string(self) -> Result<String> {
        serde_json::from_str(self.text).map_err(|_| self.error("expected a string").into())
    }

    /// The text of a key, or of a number that may stand in quotes.
    pub fn unquoted(self) -> &'a str {
        self.text.trim_matches('"')
    }

    pub fn integer(self, least: u32, most: u32) -> Result<u32> {
        // A script that computes with floats writes `8.0`.
        let digits = self.text.strip_suffix(".0").unwrap_or(self.text);
        let number = digits.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.error(format!("expected a whole number from {least} to {most}")).into())
    }

    /// The place of this string among `names`, which are separated by commas.
    pub fn choice(self, names: &str) -> Result<usize> {
        let name = self.string()?;
        let place = names.split(", ").position(|known| known == name);
        place.ok_or_else(|| self.error(format!("expected one of {names}")).into())
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        self.0.chunks(2).find(|member| member[0].unquoted() == key).map(|member| member[1])
    }

    /// Refuses a key that is given twice or is not among `keys`, which are separated by commas.
    pub fn allow_only(&self, keys: &str) -> Result<()> {
        let mut seen = 0_u32;
        for key in self.0.iter().step_by(2) {
            let name = key.unquoted();
            match keys.split(", ").position(|known| known == name) {
                Some(place) if seen >> place & 1 == 0 => seen |= 1 << place,
                Some(_) => return Err(key.error(format!("`{name}` is given twice")).into()),
                None => return Err(key.error("unknown key").help(format!("the keys here are {keys}")).into()),
            }
        }
        Ok(())
    }

    pub fn integer(&self, key: &str, least: u32, most: u32) -> Result<Option<u32>> {
        self.get(key).map(|value| value.integer(least, most)).transpose()
    }

    pub fn choice(&self, key: &str, names: &str) -> Result<Option<usize>> {
        self.get(key).map(|value| value.choice(names)).transpose()
    }
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}
