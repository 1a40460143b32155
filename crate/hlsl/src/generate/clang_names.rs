//! Types as clang prints them, which is how DXC names the structs that reflection reports.

use crate::program::Program;
use crate::types::numeric::Shape;
use crate::types::scalar::Scalar;
use crate::types::table::{StructId, Type};

/// A longer name of a template's instance may have been cut off, and stays as it is.
const LONGEST_NAME: usize = 400;

pub fn clang_name(program: &Program, ty: Type) -> String {
    let types = &program.types;
    match ty {
        Type::Numeric(numeric) => {
            let scalar = match numeric.scalar.concrete() {
                Scalar::U16 => "unsigned short",
                Scalar::I16 => "short",
                Scalar::U32 => "unsigned int",
                Scalar::I64 => "long long",
                Scalar::U64 => "unsigned long long",
                Scalar::F16 => "half",
                other => other.name(),
            };
            match numeric.shape {
                Shape::Scalar => scalar.into(),
                Shape::Vector(length) => format!("vector<{scalar}, {length}>"),
                Shape::Matrix(rows, columns) => format!("matrix<{scalar}, {rows}, {columns}>"),
            }
        }
        Type::Array(_) => {
            let innermost = types.innermost(ty);
            let lengths = &types.name(ty)[types.name(innermost).len()..];
            format!("{} {lengths}", clang_name(program, innermost))
        }
        Type::Struct(id) => struct_name(program, id),
        Type::Object(id) if types[id].number == 0 && types[id].element != Type::Void => {
            instance_name(
                types[id].kind.name(),
                &clang_name(program, types[id].element),
            )
        }
        _ => types.name(ty),
    }
}

fn struct_name(program: &Program, id: StructId) -> String {
    let name = &program.types[id].name;
    let arguments = &program.struct_arguments[id];
    let spell = |&argument| program.spell_argument(argument, |ty| clang_name(program, ty));
    match name.split_once('<') {
        _ if name.is_empty() => "anon".into(),
        Some((template, rest))
            if !arguments.is_empty() && name.len() < LONGEST_NAME && !rest.contains(">::") =>
        {
            instance_name(
                template,
                &arguments.iter().map(spell).collect::<Vec<_>>().join(", "),
            )
        }
        _ => name.clone(),
    }
}

/// Clang keeps two closing brackets apart.
pub fn instance_name(template: &str, arguments: &str) -> String {
    let gap = if arguments.ends_with('>') { " " } else { "" };
    format!("{template}<{arguments}{gap}>")
}
