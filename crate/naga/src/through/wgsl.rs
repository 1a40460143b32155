//! Reads WGSL.

use naga::Module;
use naga::front::wgsl::{ParseError, parse_str};
use source::{Code, Diagnostic, Result, Span};

use super::{faults, nesting};

pub fn parse(text: &str) -> Result<Module> {
    let text = source::tidy(text)?;
    nesting::check_text(&text, nesting::Comments::Nest)?;
    Ok(parse_str(&text).map_err(|error| fault(&error, text.len()))?)
}

fn fault(error: &ParseError, text_length: usize) -> Diagnostic {
    let mut labels = error.labels().filter(|(span, _)| span.is_defined());
    let mut message = faults::sentence(error.message());
    let place = match labels.next() {
        Some((span, label)) => {
            if !message.contains(label) {
                message = format!("{message}: {}", faults::sentence(label));
            }
            faults::span(span)
        }
        None if message.contains("end of file") => Span::new(text_length, text_length),
        None => Span::NONE,
    };
    let mut fault = Diagnostic::error(Code::Invalid, message).at(place);
    for (span, label) in labels {
        fault = fault.note(faults::span(span), faults::sentence(label));
    }
    let notes: Vec<String> = error.notes().map(faults::sentence).collect();
    match notes.is_empty() {
        true => fault,
        false => fault.help(notes.join("; ").replace(":;", ":")),
    }
}
