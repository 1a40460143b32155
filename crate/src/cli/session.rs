//! What every command does around its call into the library: reading, writing and reporting.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;

use source::{Diagnostic, Interface, limits};

use super::failure::{Failure, Outcome, Subject, input_name, output_name};
use super::host::{Host, Report, STANDARD_STREAM, is_standard_stream};
use super::messages::{ErrorFormat, PROGRAM};

/// One command, or its work on one of many inputs.
pub struct Session<'a> {
    pub host: &'a dyn Host,
    /// How remedies spell options.
    pub interface: Interface,
    /// The command line.
    words: &'a [OsString],
    error_format: ErrorFormat,
    /// The file that was read last, which diagnostics are taken to be about.
    file: Option<String>,
    report: Report,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        host: &'a dyn Host,
        words: &'a [OsString],
        error_format: ErrorFormat,
    ) -> Session<'a> {
        Session {
            host,
            interface: Interface::CommandLine,
            words,
            error_format,
            file: None,
            report: Report::default(),
        }
    }

    /// Whether `second` comes straight after `first` on the command line.
    pub fn has_adjacent_words(&self, first: &Path, second: &Path) -> bool {
        self.words.windows(2).any(|pair| pair == [first, second])
    }

    /// Reads a file, and names it in the diagnostics that follow. Text then goes through
    /// [`crate::decode`].
    pub fn read(&mut self, path: &Path) -> Outcome<Vec<u8>> {
        self.file = Some(input_name(path));
        let read = self.host.read(path, limits::INPUT_BYTES);
        read.map_err(|reason| Failure::system(input_name(path), "read", &reason))
    }

    /// Reads and decodes a text file.
    pub fn read_text(&mut self, path: &Path) -> Outcome<String> {
        Ok(crate::decode(&self.read(path)?).map(Cow::into_owned)?)
    }

    /// Writes text to standard output.
    pub fn print(&mut self, text: &str) -> Outcome {
        self.write_text(Path::new(STANDARD_STREAM), text.as_bytes())
    }

    pub fn write_text(&mut self, path: &Path, text: &[u8]) -> Outcome {
        self.host
            .write(path, text)
            .map_err(|reason| Failure::system(output_name(path), "write", &reason))
    }

    pub fn write_binary(&mut self, path: &Path, bytes: &[u8]) -> Outcome {
        if is_standard_stream(path) && self.host.output_is_terminal() {
            return Err(Failure::usage(
                "binary output would go to the terminal",
                "give -o a file, or pipe the output",
            ));
        }
        self.write_text(path, bytes)
    }

    pub fn create_directory(&mut self, path: &Path) -> Outcome {
        let made = self.host.create_directory(path);
        made.map_err(|reason| Failure::system(output_name(path), "make the directory", &reason))
    }

    /// Reports warnings or errors about the file that was read last.
    pub fn diagnose(&mut self, diagnostics: &[Diagnostic]) {
        let file = self.file.as_deref();
        for diagnostic in diagnostics {
            let spelled = diagnostic.clone().spelled_for(self.interface);
            let text = self.error_format.diagnostic(file, &spelled);
            self.report.messages.push_str(&text);
        }
    }

    /// Sends what printer passes wrote to standard error.
    pub fn note(&mut self, report: &str) {
        let text = self.error_format.report(self.file.as_deref(), report);
        self.report.messages.push_str(&text);
    }

    /// Does `work` for each index below `count`, on every core. One failure does not stop the
    /// others.
    pub fn for_each(
        &mut self,
        count: usize,
        work: &(dyn Fn(&mut Session, usize) -> Outcome + Sync),
    ) {
        let Session {
            words,
            error_format,
            ..
        } = *self;
        let job = |host: &dyn Host, index| {
            let mut session = Session::new(host, words, error_format);
            let outcome = work(&mut session, index);
            session.finish(outcome)
        };
        let mut failed = 0;
        for report in self.host.run_all(count, &job) {
            failed += usize::from(report.status != 0);
            self.report.status = self.report.status.max(report.status);
            self.report.messages.push_str(&report.messages);
        }
        if failed > 0 && count > 1 && error_format == ErrorFormat::Human {
            self.note(&format!("{PROGRAM}: {failed} of {count} inputs failed\n"));
        }
    }

    /// Writes the messages so far, and those of `outcome`, to a file and not to standard error.
    pub fn divert_messages(&mut self, outcome: Outcome, path: &Path) -> Outcome {
        self.record(outcome);
        let messages = self.report.messages.clone();
        self.write_text(path, messages.as_bytes())?;
        self.report.messages.clear();
        Ok(())
    }

    pub fn finish(mut self, outcome: Outcome) -> Report {
        self.record(outcome);
        self.report
    }

    fn record(&mut self, outcome: Outcome) {
        if let Err(failure) = outcome {
            self.report.status = failure.exit_status();
            match failure.subject {
                Subject::CommandLine => self.file = None,
                Subject::CurrentFile => {}
                Subject::File(file) => self.file = Some(file),
            }
            self.diagnose(failure.error.diagnostics());
        }
    }
}
