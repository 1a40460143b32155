//! How a caller says where resources go.

use serde::Deserialize;
use source::{Code, Diagnostic, Error, Result, Span};

/// How the groups and bindings of WGSL, GLSL or SPIR-V become registers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bindings {
    /// A group is a space and a binding is a register, unless the map says otherwise.
    Map(BindingMap),
    /// The registers, spaces and semantics that SDL_GPU binds.
    Sdl,
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings::Map(BindingMap::default())
    }
}

/// Where a shader differs from the default layout. Start from `BindingMap::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[serde(expecting = "a binding map")]
#[non_exhaustive]
pub struct BindingMap {
    /// The resources that move. One that the shader does not use is ignored.
    pub resources: Vec<MappedResource>,
    /// The constant buffer of the immediates, which are also called push constants.
    pub immediates: Option<Slot>,
    /// The constant buffer of the first vertex and instance, or of the group count.
    pub constants: Option<Slot>,
    /// Promises that every draw starts at vertex 0 and instance 0, so that no buffer need hold those.
    pub draws_from_zero: bool,
    /// Reaches samplers through a heap and a buffer of indices for each group, as wgpu does.
    pub sampler_heap: bool,
    /// The semantic of inputs and outputs that have a location, in place of `LOC`.
    pub semantic: Option<String>,
}

/// Where one resource goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a resource")]
pub struct MappedResource {
    /// Its group or set in the source.
    pub group: u32,
    /// Its binding in the source.
    pub binding: u32,
    /// The register space.
    pub space: u8,
    /// The register's number. The resource's type gives the letter.
    pub register: u32,
    /// The size of a binding array whose source states none.
    pub count: Option<u32>,
}

/// A register of a class that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a space and a register")]
pub struct Slot {
    /// The register space.
    pub space: u8,
    /// The register's number.
    pub register: u32,
}

impl BindingMap {
    /// Reads a map from JSON, whose keys are the fields' names in camel case.
    pub fn from_json(text: &str) -> Result<BindingMap> {
        let text = source::tidy(text)?;
        serde_json::from_str(&text).map_err(|error| json_fault(&error, &text))
    }
}

fn json_fault(error: &serde_json::Error, text: &str) -> Error {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string().replace(&place, "");
    let lines_before = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let end = (lines_before.map(str::len).sum::<usize>() + error.column()).max(1);
    let fault = Diagnostic::error(Code::Bindings, message).at(Span::new(end - 1, end));
    Error::from(fault).located(text)
}
