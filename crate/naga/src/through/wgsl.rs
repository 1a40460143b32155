//! Reads WGSL.

use naga::Module;
use naga::front::wgsl::{ParseError, parse_str};
use source::{Code, Diagnostic, Result, Span};

use super::{faults, nesting};

pub fn parse(text: &str) -> Result<Module> {
    let text = source::tidy(text)?;
    nesting::check_text(&text, nesting::Comments::Nest)?;
    Ok(parse_str(&text).map_err(|error| fault(&error))?)
}

fn fault(error: &ParseError) -> Diagnostic {
    // Only templates get here, since the brackets were counted.
    if error.notes().any(|note| note.contains("recursion limit")) {
        return Diagnostic::error(Code::Limit, "types are nested deeper than naga reads");
    }
    let mut labels = error.labels().filter(|(span, _)| span.is_defined());
    let mut message =
        faults::sentence(error.message()).replace("found \"\"", "found the end of the file");
    let place = match labels.next() {
        Some((span, label)) => {
            if !message.contains(label) {
                message = format!("{message}: {}", faults::sentence(label));
            }
            faults::span(span)
        }
        None => Span::NONE,
    };
    let mut fault = Diagnostic::error(Code::Invalid, message).at(place);
    for (span, label) in labels {
        fault = fault.note(faults::span(span), faults::sentence(label));
    }
    let notes: Vec<String> = error.notes().map(faults::sentence).collect();
    match notes.is_empty() {
        true => fault,
        false => fault.help(notes.join("; ").replace(":;", ":").replace("; (", " (")),
    }
}
