//! The names that every shader knows, spelled for an editor.

use dxil::SemanticKind;

use crate::builtins::constants::CONSTANTS;
use crate::builtins::functions::FUNCTIONS;
use crate::builtins::methods::METHODS;
use crate::builtins::signature::{Builtin, Parameter, Pattern, Receivers};
use crate::types::numeric::{Numeric, Shape};
use crate::types::object::OBJECTS;
use crate::types::spelling::SCALARS;

/// The built-in names of HLSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vocabulary {
    /// Each overload of each intrinsic function.
    pub functions: Vec<Prototype>,
    /// Each overload of each method of a resource or another built-in object.
    pub methods: Vec<Prototype>,
    /// The scalar types, each of which also has vectors and matrices.
    pub scalars: Vec<&'static str>,
    /// The types of resources and other objects.
    pub objects: Vec<&'static str>,
    /// The named numbers, such as `RAY_FLAG_NONE`.
    pub constants: Vec<&'static str>,
    /// The system values, such as `SV_Position`.
    pub semantics: Vec<&'static str>,
}

/// One overload. `T` is a type that follows from the arguments, and an `N` stands for a shape that
/// does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prototype {
    /// Such as `lerp`.
    pub name: &'static str,
    /// The type of the result.
    pub result: String,
    /// Each parameter's type and name, such as `out T cosine`.
    pub parameters: Vec<String>,
    /// How many parameters a call must give.
    pub required: usize,
}

/// The names in the tables that the compiler itself works from.
pub fn vocabulary() -> Vocabulary {
    let semantics = SemanticKind::ALL.iter().map(|kind| kind.name());
    Vocabulary {
        functions: FUNCTIONS.iter().map(prototype).collect(),
        methods: METHODS.iter().map(prototype).collect(),
        scalars: names(SCALARS),
        objects: names(OBJECTS),
        constants: names(CONSTANTS),
        semantics: semantics.filter(|name| name.starts_with("SV_")).collect(),
    }
}

fn names<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(name, _)| name).collect()
}

fn prototype(row: &Builtin) -> Prototype {
    let parameter = |each: &Parameter| format!("{} {}", spell(each.pattern), each.name);
    Prototype {
        name: row.name,
        result: spell(row.result),
        parameters: row.parameters().map(parameter).collect(),
        required: row.required.len(),
    }
}

fn spell(pattern: Pattern) -> String {
    let word = match pattern {
        Pattern::TAs(Shape::Scalar) => "scalar",
        Pattern::TAs(Shape::Vector(length)) => return format!("vector<T, {length}>"),
        Pattern::TAs(Shape::Matrix(rows, columns)) => {
            return format!("matrix<T, {rows}, {columns}>");
        }
        Pattern::Like(scalar) => return format!("{}N", scalar.name()),
        Pattern::Fixed(scalar, shape) => return Numeric::new(scalar, shape).to_string(),
        Pattern::Out(inner) => return format!("out {}", spell(*inner)),
        Pattern::InOut(inner) => return format!("inout {}", spell(*inner)),
        Pattern::Only(_, inner) => return spell(*inner),
        Pattern::Object(family) => first_of(family),
        Pattern::Void => "void",
        Pattern::T | Pattern::Product | Pattern::Chosen | Pattern::Element => "T",
        Pattern::Transposed => "matrix",
        Pattern::Destination => "inout T",
        Pattern::AnyStruct => "struct",
        Pattern::Ray => "RayDesc",
        Pattern::Gathered => "vector<T, 4>",
        Pattern::Coordinates | Pattern::Gradient => "floatN",
        Pattern::Location | Pattern::Offset => "intN",
        Pattern::Dimension(_) => "out uint",
    };
    word.into()
}

/// The name of an object of a family.
fn first_of(family: Receivers) -> &'static str {
    let found = OBJECTS.iter().find(|&&(_, kind)| family.contains(kind));
    found.map_or("object", |&(name, _)| name)
}
