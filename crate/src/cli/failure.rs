//! Why a command stops, and with which exit status.

use std::path::Path;

use source::{Code, Diagnostic, Error};

use super::host::is_standard_stream;

pub type Outcome<T = ()> = Result<T, Failure>;

const FAULTY_INPUT: u8 = 1;
const FAULTY_COMMAND: u8 = 2;

/// What an error is about.
pub enum Subject {
    CommandLine,
    /// The file that was read last.
    CurrentFile,
    File(String),
}

pub struct Failure {
    pub subject: Subject,
    pub error: Error,
}

impl Failure {
    /// A fault in the command line.
    pub fn usage(message: impl Into<String>, remedy: impl Into<String>) -> Failure {
        Error::usage(message, remedy).into()
    }

    /// The system refused to do `action` with `file`.
    pub fn system(file: String, action: &str, reason: &str) -> Failure {
        let error = Diagnostic::error(Code::Io, format!("cannot {action}: {reason}")).into();
        Failure {
            subject: Subject::File(file),
            error,
        }
    }

    /// Blames another input than the one that was read last.
    pub fn in_file(self, path: &Path) -> Failure {
        Failure {
            subject: Subject::File(input_name(path)),
            ..self
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self.subject {
            Subject::CommandLine => FAULTY_COMMAND,
            Subject::CurrentFile | Subject::File(_) => FAULTY_INPUT,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        // The library checks some values of options, such as the names of passes.
        let is_misuse = error.is(Code::Usage) || error.is(Code::UnknownPass);
        let subject = if is_misuse {
            Subject::CommandLine
        } else {
            Subject::CurrentFile
        };
        Failure { subject, error }
    }
}

/// What messages call an input.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) {
        "<stdin>".into()
    } else {
        path.display().to_string()
    }
}

/// What messages call an output.
pub fn output_name(path: &Path) -> String {
    if is_standard_stream(path) {
        "<stdout>".into()
    } else {
        path.display().to_string()
    }
}
