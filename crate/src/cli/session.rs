//! What every command does around its call into the library: reading, writing and reporting.

use std::borrow::Cow;
use std::ffi::OsStr;

use super::{Host, Report};
use crate::{Diagnostic, Error, limits};

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command stopped.
pub struct Failure {
    status: u8,
    /// The file that the error is about. `None` means the one read last.
    file: Option<String>,
    error: Error,
}

impl Failure {
    const FAULTY_INPUT: u8 = 1;
    const FAULTY_COMMAND: u8 = 2;

    pub fn usage(message: impl Into<String>, remedy: impl Into<String>) -> Failure {
        Diagnostic::error("usage", message).help(remedy).into()
    }

    /// Blames another file than the one read last.
    pub fn in_file(self, path: &OsStr) -> Failure {
        Failure { file: Some(shown(path, "<stdin>")), ..self }
    }

    fn system(path: &OsStr, action: &str, reason: &str) -> Failure {
        let failure = Failure::from(Diagnostic::error("io", ["cannot ", action, ": ", reason].concat()));
        Failure { file: Some(shown(path, if action == "read" { "<stdin>" } else { "<stdout>" })), ..failure }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        // The library checks option values, such as the names of passes.
        match error.diagnostics().first().map(|first| first.code) {
            Some("usage" | "option" | "unknown-pass") => {
                Failure { status: Self::FAULTY_COMMAND, file: Some(String::new()), error }
            }
            _ => Failure { status: Self::FAULTY_INPUT, file: None, error },
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Error::from(diagnostic).into()
    }
}

/// One command, or its work on one of many inputs.
pub struct Session<'a> {
    pub host: &'a dyn Host,
    json_errors: bool,
    /// The file read last, which diagnostics are taken to be about.
    file: String,
    report: Report,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a dyn Host, json_errors: bool) -> Session<'a> {
        Session { host, json_errors, file: String::new(), report: Report::default() }
    }

    /// Reads a file, and names it in the diagnostics that follow. Text then goes through [`crate::decode`].
    pub fn read(&mut self, path: &OsStr) -> Outcome<Vec<u8>> {
        self.file = shown(path, "<stdin>");
        let bytes = self.host.read(path, limits::INPUT_BYTES).map_err(|why| Failure::system(path, "read", &why))?;
        crate::text::check_size(bytes.len())?;
        Ok(bytes)
    }

    /// Reads and decodes a small text file.
    pub fn read_text(&mut self, path: &OsStr) -> Outcome<String> {
        Ok(crate::decode(&self.read(path)?).map(Cow::into_owned)?)
    }

    /// Writes text to standard output.
    pub fn print(&mut self, text: &str) -> Outcome {
        self.write_text(None, text.as_bytes())
    }

    /// Writes text to a file, or else to standard output.
    pub fn write_text(&mut self, path: Option<&OsStr>, text: &[u8]) -> Outcome {
        let path = path.unwrap_or("-".as_ref());
        self.host.write(path, text).map_err(|why| Failure::system(path, "write", &why))
    }

    pub fn write_binary(&mut self, path: &OsStr, bytes: &[u8]) -> Outcome {
        if path == "-" && self.host.output_is_terminal() {
            return Err(Failure::usage("binary output would go to the terminal", "give -o a file, or pipe the output"));
        }
        self.write_text(Some(path), bytes)
    }

    /// Refuses an output of another kind than its input that would replace that input.
    pub fn keep_input(&self, input: &OsStr, output: &OsStr) -> Outcome {
        let resolve = |path| if path == "-" { None } else { self.host.resolve(path) };
        if resolve(output).is_some_and(|output| resolve(input) == Some(output)) {
            let message = ["the output would replace the input, ", &input.to_string_lossy()].concat();
            return Err(Failure::usage(message, "write to another file"));
        }
        Ok(())
    }

    pub fn create_directory(&mut self, path: &OsStr) -> Outcome {
        self.host.create_directory(path).map_err(|why| Failure::system(path, "make the directory", &why))
    }

    /// Reports warnings or errors about the file read last.
    pub fn diagnose(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let text = match &*self.file {
                file if self.json_errors => json_line(file, diagnostic),
                "" => diagnostic.render("dxil-prep"),
                file => diagnostic.render(file),
            };
            self.report.messages.push_str(&text);
        }
    }

    /// Sends what printer passes wrote to standard error.
    pub fn note(&mut self, text: &str) {
        if !self.json_errors {
            self.report.messages.push_str(text);
        } else if !text.is_empty() {
            let line = format!("{{\"file\":{},\"report\":{}}}\n", json_string(&self.file), json_string(text));
            self.report.messages.push_str(&line);
        }
    }

    /// Does `work` for each index below `count`, on every core. One failure does not stop the others.
    pub fn for_each(&mut self, count: usize, work: &(dyn Fn(&mut Session, usize) -> Outcome + Sync)) -> Outcome {
        let json_errors = self.json_errors;
        let job = |host: &dyn Host, index| {
            let mut session = Session::new(host, json_errors);
            let outcome = work(&mut session, index);
            session.finish(outcome)
        };
        let mut failed = 0;
        for report in self.host.run_all(count, &job) {
            failed += usize::from(report.status != 0);
            self.report.status = self.report.status.max(report.status);
            self.report.messages.push_str(&report.messages);
        }
        if failed > 0 && count > 1 && !json_errors {
            self.note(&format!("dxil-prep: {failed} of {count} inputs failed\n"));
        }
        Ok(())
    }

    pub fn finish(mut self, outcome: Outcome) -> Report {
        if let Err(failure) = outcome {
            self.file = failure.file.unwrap_or(self.file);
            self.diagnose(failure.error.diagnostics());
            self.report.status = failure.status;
        }
        self.report
    }
}

fn shown(path: &OsStr, stream: &str) -> String {
    if path == "-" { stream.into() } else { path.to_string_lossy().into() }
}

fn json_string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

fn json_line(file: &str, diagnostic: &Diagnostic) -> String {
    let location = diagnostic.location.as_ref();
    let fields = [
        ("file", Some(file).filter(|file| !file.is_empty()).map(json_string)),
        ("severity", Some(json_string(diagnostic.severity.name()))),
        ("code", Some(json_string(diagnostic.code))),
        ("message", Some(json_string(&diagnostic.message))),
        ("help", diagnostic.help.as_deref().map(json_string)),
        ("line", location.map(|at| at.line.to_string())),
        ("column", location.map(|at| at.column.to_string())),
        ("offset", diagnostic.offset.map(|offset| offset.to_string())),
    ];
    let mut line = String::new();
    for (key, value) in &fields {
        line.extend([if line.is_empty() { "{\"" } else { ",\"" }, key, "\":", value.as_deref().unwrap_or("null")]);
    }
    line + "}\n"
}
