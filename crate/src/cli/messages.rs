//! What goes to standard error, as text for people or as lines of JSON.

use clap::ValueEnum;
use serde::Serialize;
use source::{Diagnostic, Location};

/// The program's name, which also stands in for the file in a message about none.
pub const PROGRAM: &str = "dxil-prep";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ErrorFormat {
    Human,
    Json,
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    #[serde(flatten)]
    place: JsonPlace<'a>,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    offset: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<JsonNote<'a>>,
}

#[derive(Serialize)]
struct JsonNote<'a> {
    #[serde(flatten)]
    place: JsonPlace<'a>,
    message: &'a str,
}

#[derive(Serialize)]
struct JsonPlace<'a> {
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    file: Option<&'a str>,
    report: &'a str,
}

impl ErrorFormat {
    /// An error or a warning about the input `file`, or about a file that it includes.
    pub fn diagnostic(self, file: Option<&str>, diagnostic: &Diagnostic) -> String {
        if self == ErrorFormat::Human {
            return diagnostic.render(file.unwrap_or(PROGRAM));
        }
        let notes = diagnostic.notes.iter().map(|note| JsonNote {
            place: JsonPlace::new(file, note.location.as_ref()),
            message: &note.message,
        });
        json_line(&JsonDiagnostic {
            place: JsonPlace::new(file, diagnostic.location.as_ref()),
            severity: diagnostic.severity.name(),
            code: diagnostic.code,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            offset: diagnostic.offset,
            notes: notes.collect(),
        })
    }

    /// What printer passes wrote about the input `file`.
    pub fn report(self, file: Option<&str>, report: &str) -> String {
        if self == ErrorFormat::Human || report.is_empty() {
            return report.into();
        }
        json_line(&JsonReport { file, report })
    }
}

impl<'a> JsonPlace<'a> {
    fn new(input: Option<&'a str>, location: Option<&'a Location>) -> JsonPlace<'a> {
        let included = location.and_then(|location| location.file.as_deref());
        JsonPlace {
            file: included.or(input),
            line: location.map(|location| location.line),
            column: location.map(|location| location.column),
        }
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}
