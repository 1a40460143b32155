//! Checks the access qualifiers of a `[raypayload]`, which say who reads and writes each field.

use source::Code;

use super::state::{Checked, Checker, refuse};
use crate::syntax::tree::{self, Declarator, Name};
use crate::types::table::{StructId, Type};

/// In the order of their bits in DXIL's mask, where each has four.
const STAGES: [&str; 4] = ["caller", "closesthit", "miss", "anyhit"];
const READ: u32 = 1;
const WRITE: u32 = 2;

/// The stages whose writes a stage can read.
fn writers_for(reader: &str) -> &'static [&'static str] {
    match reader {
        "caller" => &STAGES,
        _ => &["caller", "anyhit"],
    }
}

impl<'a> Checker<'a> {
    /// Notes that a struct is a payload, if its attributes say so.
    pub fn payload_attribute(&mut self, id: StructId, syntax: &tree::Struct) {
        let is_payload = |it: &tree::Attribute| it.name.text.eq_ignore_ascii_case("raypayload");
        if !syntax.attributes.iter().any(is_payload) {
            return;
        }
        self.program.payloads[id] = Some(Vec::new());
        if !self.options.has_payload_qualifiers() && self.options.is_library() {
            let message = "the access qualifiers are ignored; they count from shader model 6.7 on";
            self.warn(Code::Ignored, syntax.span, message);
        }
    }

    /// Records the qualifiers of the field that a struct got last.
    pub fn payload_field(&mut self, id: StructId, ty: Type, syntax: &Declarator) -> Checked<()> {
        let name = syntax.name();
        let qualifiers = &syntax.annotations.payload_access;
        let mask = access_mask(qualifiers)?;
        if !self.options.has_payload_qualifiers() || !self.options.is_library() {
            return Ok(());
        }
        let is_payload =
            matches!(ty, Type::Struct(inner) if self.program.payloads[inner].is_some());
        let slots = self.program.types[id].slots.len();
        let fault = match (&mut self.program.payloads[id], qualifiers.is_empty()) {
            (None, _) => return Ok(()),
            (Some(_), false) if is_payload => "this field has the qualifiers of its own struct",
            (Some(_), true) if !is_payload => "a payload's field needs `: read(...) : write(...)`",
            (Some(masks), _) => {
                masks.resize(slots, 0);
                masks[slots - 1] |= mask;
                return Ok(());
            }
        };
        refuse(Code::Attribute, name.span, fault)
    }
}

fn access_mask(qualifiers: &[(Name, Vec<Name>)]) -> Checked<u32> {
    let mut mask = 0;
    let (mut readers, mut writers) = (None, None);
    for (access, stages) in qualifiers {
        let (list, bit) = match access.text {
            "read" => (&mut readers, READ),
            _ => (&mut writers, WRITE),
        };
        if list.replace(&stages[..]).is_some() {
            let message = format!("`{}` is stated twice", access.text);
            return refuse(Code::Attribute, access.span, message);
        }
        for stage in stages {
            let Some(index) = STAGES.iter().position(|&known| known == stage.text) else {
                let message = format!("this must be one of {}", STAGES.join(", "));
                return refuse(Code::Attribute, stage.span, message);
            };
            mask |= bit << (4 * index);
        }
    }
    // As in DXC, an empty `read()` is reader enough for what comes before the last shader.
    let has_read = readers.is_some();
    let (readers, writers) = (readers.unwrap_or_default(), writers.unwrap_or_default());
    let reaches = |writer: &Name, reader: &Name| writers_for(reader.text).contains(&writer.text);
    for writer in writers {
        let is_early = has_read && matches!(writer.text, "caller" | "anyhit");
        if !is_early && !readers.iter().any(|reader| reaches(writer, reader)) {
            let message = format!("nothing reads what `{}` writes to this field", writer.text);
            return refuse(Code::Attribute, writer.span, message);
        }
    }
    for reader in readers {
        if !writers.iter().any(|writer| reaches(writer, reader)) {
            let message = format!(
                "nothing writes this field before `{}` reads it",
                reader.text
            );
            return refuse(Code::Attribute, reader.span, message);
        }
    }
    Ok(mask)
}
