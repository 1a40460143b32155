//! Diagnostics as JavaScript objects, with remedies that name JavaScript's options and functions.

use dxil_prep::{Diagnostic, Interface, Location, Note, Suggestion};
use wasm_bindgen::JsValue;

use crate::values::{Field, array, object};

/// Converts a diagnostic. `filename` is the name of the main input.
pub fn diagnostic(diagnostic: &Diagnostic, filename: &str) -> JsValue {
    let diagnostic = diagnostic.clone().spelled_for(Interface::JavaScript);
    let mut fields = vec![
        ("severity", diagnostic.severity.name().into()),
        ("code", diagnostic.code.into()),
        ("message", diagnostic.message.as_str().into()),
        ("help", diagnostic.help.as_deref().into()),
        ("advice", diagnostic.advice.as_deref().into()),
        ("suggestions", array(&diagnostic.suggestions, suggestion)),
        ("notes", array(&diagnostic.notes, note)),
        ("offset", diagnostic.offset.into()),
        ("rendered", diagnostic.render(filename).trim_end().into()),
    ];
    fields.extend(diagnostic.location.iter().flat_map(place));
    object(&fields)
}

fn note(note: &Note) -> JsValue {
    let mut fields = vec![("message", note.message.as_str().into())];
    fields.extend(note.location.iter().flat_map(place));
    object(&fields)
}

fn place(location: &Location) -> [Field; 4] {
    [
        ("file", location.file.as_deref().into()),
        ("line", location.line.into()),
        ("column", location.utf16_column.into()),
        ("length", location.utf16_length.into()),
    ]
}

fn suggestion(suggestion: &Suggestion) -> JsValue {
    if let Suggestion::Set(setting, value) = suggestion {
        return object(&[
            ("option", setting.name(Interface::JavaScript).into()),
            ("value", value.as_deref().into()),
        ]);
    }
    let call = suggestion.spelling(Interface::JavaScript);
    object(&[("function", call.trim_matches(['`', '(', ')']).into())])
}
