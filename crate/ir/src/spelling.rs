//! How LLVM spells types, names and strings, for the printer and for messages.

use std::fmt::Write;

use crate::ids::{Symbol, TypeId};
use crate::module::Module;
use crate::types::Type;

/// Characters of a type that a message shows.
const MESSAGE_LENGTH: usize = 300;

pub fn write_number(out: &mut String, number: u64) {
    write!(out, "{number}").expect("a string takes any text");
}

/// Where a byte stands, which decides whether it needs an escape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// Every byte needs one.
    Escaped,
    Name,
    MetadataName,
    String,
}

impl Place {
    fn allows(self, byte: u8) -> bool {
        let is_in_name = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
        match self {
            Place::Escaped => false,
            Place::Name => is_in_name,
            Place::MetadataName => is_in_name || byte == b'$',
            Place::String => matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\',
        }
    }
}

/// Writes `bytes`, with `\XX` for each that may not stand in `place`.
pub fn write_escaped(out: &mut String, bytes: &[u8], place: Place) {
    for &byte in bytes {
        if place.allows(byte) {
            out.push(byte.into());
        } else if byte == b'\\' && place == Place::String {
            out.push_str("\\\\");
        } else {
            write!(out, "\\{byte:02X}").expect("a string takes any text");
        }
    }
}

pub fn write_string(out: &mut String, bytes: &[u8]) {
    out.push('"');
    write_escaped(out, bytes, Place::String);
    out.push('"');
}

/// Writes what follows `%` or `@`, in quotes if it needs them.
pub fn write_name(out: &mut String, name: &[u8]) {
    let starts_plain = name.first().is_some_and(|first| !first.is_ascii_digit());
    if starts_plain && name.iter().all(|&byte| Place::Name.allows(byte)) {
        write_escaped(out, name, Place::Name);
    } else {
        write_string(out, name);
    }
}

impl Module {
    /// A type as a message shows it, cut short if it is very long.
    pub fn type_text(&self, ty: TypeId) -> String {
        let mut text = String::new();
        self.write_type(&mut text, ty, MESSAGE_LENGTH);
        if text.len() > MESSAGE_LENGTH {
            text.replace_range(MESSAGE_LENGTH.., "...");
        }
        text
    }

    /// Writes a type, but gives up once `out` is longer than `limit`.
    pub fn write_type(&self, out: &mut String, ty: TypeId, limit: usize) {
        if out.len() > limit {
            return;
        }
        let sequence = |out: &mut String, open, length, element, close| {
            out.push(open);
            write_number(out, length);
            out.push_str(" x ");
            self.write_type(out, element, limit);
            out.push(close);
        };
        match &self.types[ty] {
            Type::Void => out.push_str("void"),
            Type::Label => out.push_str("label"),
            Type::Metadata => out.push_str("metadata"),
            Type::Token => out.push_str("token"),
            Type::Half => out.push_str("half"),
            Type::Float => out.push_str("float"),
            Type::Double => out.push_str("double"),
            &Type::Int(bits) => {
                out.push('i');
                write_number(out, bits.into());
            }
            &Type::Pointer { pointee, space } => {
                match pointee {
                    Some(pointee) => self.write_type(out, pointee, limit),
                    None => out.push_str("ptr"),
                }
                if space != 0 {
                    out.push_str(" addrspace(");
                    write_number(out, space.into());
                    out.push(')');
                }
                if pointee.is_some() {
                    out.push('*');
                }
            }
            &Type::Vector { element, lanes } => sequence(out, '<', lanes.into(), element, '>'),
            &Type::Array { element, length } => sequence(out, '[', length, element, ']'),
            &Type::Struct {
                name: Some(name), ..
            } => self.write_struct_name(out, name),
            Type::Struct { .. } => self.write_struct_fields(out, ty, limit),
            Type::Function {
                result,
                parameters,
                is_variadic,
            } => {
                self.write_type(out, *result, limit);
                out.push_str(" (");
                self.write_types(out, parameters, limit);
                if *is_variadic {
                    out.push_str(if parameters.is_empty() {
                        "..."
                    } else {
                        ", ..."
                    });
                }
                out.push(')');
            }
            Type::Target {
                name,
                types,
                numbers,
            } => {
                out.push_str("target(");
                write_string(out, self.symbols.bytes(*name));
                out.push_str(if types.is_empty() { "" } else { ", " });
                self.write_types(out, types, limit);
                for &number in numbers {
                    out.push_str(", ");
                    write_number(out, number.into());
                }
                out.push(')');
            }
        }
    }

    /// What stands after `type` in a struct's definition.
    pub fn write_struct_fields(&self, out: &mut String, ty: TypeId, limit: usize) {
        let Type::Struct {
            fields,
            is_packed,
            is_opaque: false,
            ..
        } = &self.types[ty]
        else {
            return out.push_str("opaque");
        };
        let space = if fields.is_empty() { "" } else { " " };
        out.extend([if *is_packed { "<{" } else { "{" }, space]);
        self.write_types(out, fields, limit);
        out.extend([space, if *is_packed { "}>" } else { "}" }]);
    }

    fn write_struct_name(&self, out: &mut String, name: Symbol) {
        out.push('%');
        match self.symbols.bytes(name) {
            // A struct that the text only numbered.
            digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => {
                write_escaped(out, digits, Place::Name)
            }
            name => write_name(out, name),
        }
    }

    fn write_types(&self, out: &mut String, types: &[TypeId], limit: usize) {
        for (index, &ty) in types.iter().enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            self.write_type(out, ty, limit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: impl Fn(&mut String)) -> String {
        let mut out = String::new();
        write(&mut out);
        out
    }

    #[test]
    fn a_byte_is_escaped_wherever_it_stands() {
        for (byte, spelling) in [
            (b'$', "$"),
            (b' ', " "),
            (b'\\', "\\\\"),
            (b'"', "\\22"),
            (0x7F, "\\7F"),
            (0xE9, "\\E9"),
        ] {
            for at in 0..9 {
                let (before, after) = "aZ-._09bc".split_at(at);
                let name = [before.as_bytes(), &[byte], after.as_bytes()].concat();
                assert_eq!(
                    written(|out| write_name(out, &name)),
                    format!("\"{before}{spelling}{after}\"")
                );
            }
        }
        assert_eq!(written(|out| write_name(out, b"aZ-._09bc")), "aZ-._09bc");
        assert_eq!(
            written(|out| write_escaped(out, b"a$ \\", Place::MetadataName)),
            "a$\\20\\5C"
        );
    }
}
