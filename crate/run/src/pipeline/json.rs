//! Reads parts of a pipeline file through serde, and gives each error its path and its place in the
//! text.

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::value::RawValue;

use source::{Code, Command, Diagnostic, Result, Span};

/// A value of the file that is still text. Numbers stay text until their format is known, so they
/// lose no digit.
#[derive(Clone)]
pub struct Node<'a> {
    file: &'a str,
    text: &'a str,
    /// Such as `resources[1].values`; empty for the whole file.
    path: String,
}

impl<'a> Node<'a> {
    pub fn root(file: &'a str) -> Result<Node<'a>> {
        let whole = Node {
            file,
            text: file,
            path: String::new(),
        };
        let value: &RawValue = whole.read()?;
        Ok(Node {
            text: value.get(),
            ..whole
        })
    }

    /// The member `key` of this object, whose text is `value`.
    pub fn member(&self, key: &str, value: &'a RawValue) -> Node<'a> {
        Node {
            file: self.file,
            text: value.get(),
            path: self.path_to(key),
        }
    }

    /// Item `index` of this array, whose text is `value`.
    pub fn item(&self, index: usize, value: &'a RawValue) -> Node<'a> {
        Node {
            file: self.file,
            text: value.get(),
            path: format!("{}[{index}]", self.path),
        }
    }

    /// The items of this array, of which there may be `most`.
    pub fn items(&self, most: usize) -> Result<Vec<Node<'a>>> {
        let items: Vec<&RawValue> = self.read()?;
        if items.len() > most {
            return Err(self.error(format!("expected at most {most} items")).into());
        }
        Ok(items
            .into_iter()
            .enumerate()
            .map(|(index, item)| self.item(index, item))
            .collect())
    }

    /// The keys and the values of this object, in the order of the file.
    pub fn entries(&self) -> Result<Vec<(String, Node<'a>)>> {
        let Entries(entries) = self.read_object()?;
        let with_node = |(key, value): (String, _)| {
            let node = self.member(&key, value);
            (key, node)
        };
        Ok(entries.into_iter().map(with_node).collect())
    }

    /// How many items this array has.
    pub fn length(&self) -> Result<usize> {
        Ok(self.read::<Vec<IgnoredAny>>()?.len())
    }

    pub fn is_array(&self) -> bool {
        self.text.starts_with('[')
    }

    /// The text of a number, which may stand in quotes.
    pub fn number_text(&self) -> &'a str {
        self.text.trim_matches('"')
    }

    /// Reads a struct. Serde would also take an array for one, field by field.
    pub fn read_object<T: Deserialize<'a>>(&self) -> Result<T> {
        if !self.text.starts_with('{') {
            return Err(self.error("expected an object").into());
        }
        self.read()
    }

    pub fn read<T: Deserialize<'a>>(&self) -> Result<T> {
        let mut reader = serde_json::Deserializer::from_str(self.text);
        let value = serde_path_to_error::deserialize(&mut reader)
            .map_err(|error| self.serde_error(&error.path().to_string(), error.inner()))?;
        reader
            .end()
            .map_err(|error| self.serde_error(".", &error))?;
        Ok(value)
    }

    pub fn span(&self) -> Span {
        Span::new(self.start(), self.start() + self.text.len())
    }

    pub fn error(&self, message: impl AsRef<str>) -> Diagnostic {
        error_at(&self.path, self.span(), message.as_ref())
    }

    fn start(&self) -> usize {
        self.text.as_ptr().addr() - self.file.as_ptr().addr()
    }

    /// Refuses the first of `keys` that is given. They belong to another kind of entry than `what`.
    pub fn refuse_keys(&self, what: &str, keys: &[(&str, bool)]) -> Result<()> {
        match keys.iter().find(|(_, is_given)| *is_given) {
            Some((key, _)) => Err(self.error(format!("{what} has no `{key}`")).into()),
            None => Ok(()),
        }
    }

    /// Extends the path by a relative one, in which `.` is this node.
    fn path_to(&self, relative: &str) -> String {
        match relative {
            "." => self.path.clone(),
            _ if self.path.is_empty() || relative.starts_with('[') => {
                format!("{}{relative}", self.path)
            }
            _ => format!("{}.{relative}", self.path),
        }
    }

    fn serde_error(&self, relative_path: &str, error: &serde_json::Error) -> Diagnostic {
        let lines_before = self
            .text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let offset = self.start()
            + lines_before.map(str::len).sum::<usize>()
            + error.column().saturating_sub(1);
        let span = Span::new(offset, offset + 1);
        let message = error.to_string();
        let message = message
            .rsplit_once(" at line ")
            .map_or(message.as_str(), |(words, _)| words);
        // The root is read first, so only it can have a fault of syntax.
        if error.classify() == Category::Data || !self.path.is_empty() {
            return error_at(&self.path_to(relative_path), span, message);
        }
        let diagnostic = error_at(
            "",
            span,
            &format!("the pipeline file is not JSON: {message}"),
        );
        if self.file.trim().is_empty() {
            return diagnostic
                .help("it is empty; to get one to start from, use")
                .suggest_command(Command::StartingPipeline);
        }
        match syntax_remedy(self.file, offset) {
            Some(remedy) => diagnostic.help(remedy),
            None => diagnostic,
        }
    }
}

/// All the keys of an object with their values. A map would drop a key that comes twice.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Entries<'a>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> std::result::Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

fn error_at(path: &str, span: Span, message: &str) -> Diagnostic {
    let message = if path.is_empty() {
        message.to_owned()
    } else {
        format!("{path}: {message}")
    };
    Diagnostic::error(Code::Pipeline, message).at(span)
}

/// The remedy for a common slip at byte `offset`.
fn syntax_remedy(file: &str, offset: usize) -> Option<&'static str> {
    match file.as_bytes().get(offset)? {
        b'/' | b'#' => Some("JSON has no comments"),
        b'}' | b']' if file[..offset].trim_end().ends_with(',') => {
            Some("JSON takes no comma after the last item")
        }
        b'N' | b'I' => Some("write \"nan\", \"inf\" or \"-inf\", in quotes"),
        _ => None,
    }
}

/// A whole number from `LEAST` to `MOST`. It may be written `8.0`, as scripts that compute with
/// floats do.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub struct Whole<const LEAST: u32 = 0, const MOST: u32 = { u32::MAX }>(u32);

impl Whole {
    pub fn new(number: u32) -> Whole {
        Whole(number)
    }
}

impl<const LEAST: u32, const MOST: u32> Whole<LEAST, MOST> {
    pub fn get(self) -> u32 {
        self.0
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<serde_json::Number> for Whole<LEAST, MOST> {
    type Error = String;

    fn try_from(number: serde_json::Number) -> std::result::Result<Self, String> {
        match number.as_f64() {
            Some(number)
                if number.fract() == 0.0 && (LEAST.into()..=MOST.into()).contains(&number) =>
            {
                Ok(Whole(number as u32))
            }
            _ => Err(format!("expected a whole number from {LEAST} to {MOST}")),
        }
    }
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}
