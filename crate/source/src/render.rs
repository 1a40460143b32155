//! A diagnostic as text for a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::Diagnostic;
use crate::location::Location;

/// Wider than any excerpt, which is already cut to size.
const TERMINAL_WIDTH: usize = 1000;

impl Diagnostic {
    /// The diagnostic as the command line prints it: `file:line:column`, the source line with its
    /// mark, the notes and the remedy. `filename` is the name of the main input.
    pub fn render(&self, filename: &str) -> String {
        let headline = format!("{}: {} [{}]", self.severity.name(), self.message, self.code);
        let mut text = match (&self.location, self.offset) {
            (Some(location), _) => {
                with_excerpt(filename, location, &headline, AnnotationKind::Primary)
            }
            (None, Some(offset)) => format!("{filename}: byte {offset}: {headline}\n"),
            (None, None) => format!("{filename}: {headline}\n"),
        };
        for note in &self.notes {
            if let Some(location) = &note.location {
                let headline = format!("note: {}", note.message);
                text += &with_excerpt(filename, location, &headline, AnnotationKind::Context);
            }
        }
        if let Some(help) = &self.help {
            text += &format!("  help: {help}\n");
        }
        // The input's own control characters must not drive the user's terminal.
        text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
    }
}

/// The first line has the form that editors and build tools read.
fn with_excerpt(
    main_name: &str,
    location: &Location,
    headline: &str,
    kind: AnnotationKind,
) -> String {
    let Location { line, column, .. } = location;
    let file = location.file.as_deref().unwrap_or(main_name);
    let snippet = Snippet::source(&location.excerpt)
        .line_start(*line as usize)
        .annotation(kind.span(location.marked.clone()));
    let group = Group::with_level(Level::ERROR).element(snippet);
    let excerpt = Renderer::plain()
        .term_width(TERMINAL_WIDTH)
        .render(&[group]);
    format!(
        "{file}:{line}:{column}: {headline}\n{}\n",
        excerpt.trim_end()
    )
}

#[cfg(test)]
mod tests {
    use crate::{Code, Diagnostic, InlinedCalls, Inlining, Sources, Span};

    #[test]
    fn a_diagnostic_shows_each_place_in_its_file() {
        let mut sources = Sources::new("one\r\n  f(x)\r\n");
        let header = sources.add_included("b.h".into(), "x: int".into(), Span::NONE);
        let mut calls = InlinedCalls::default();
        let span = Inlining::new(&mut calls, Span::new(7, 11))
            .copy(&mut calls, Span::new(3, 6).in_file(header));
        let mut error = Diagnostic::error(Code::Syntax, "no such type")
            .at(span)
            .help("write i32");
        error.locate(&sources, &calls);
        let expected = "\
b.h:1:4: error: no such type [syntax]
  |
1 | x: int
  |    ^^^
a.ll:2:3: note: inlined at this call
  |
2 |   f(x)
  |   ----
  help: write i32
";
        assert_eq!(error.render("a.ll"), expected);
    }

    #[test]
    fn any_span_can_be_shown_and_no_control_character_reaches_the_terminal() {
        let text = "a\x1b[2J\t😀\n\n\u{301}\0";
        for start in 0..=text.len() {
            for end in start.max(1)..=text.len() {
                let mut error =
                    Diagnostic::error(Code::Syntax, "bad \x1b[2J").at(Span::new(start, end));
                error.locate(&Sources::new(text), &InlinedCalls::default());
                assert!(!error.render("a.ll").contains(['\x1b', '\0']));
            }
        }
    }
}
