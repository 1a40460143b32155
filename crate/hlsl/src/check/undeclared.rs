//! The error for a name that is not declared, with a guess at what was meant.

use source::spelling::nearest_within;
use source::{Code, Diagnostic};

use super::scopes::{ScopeId, Serial};
use super::state::{Checker, error};
use crate::builtins::constants::CONSTANTS;
use crate::builtins::functions::FUNCTIONS;
use crate::syntax::KEYWORDS;
use crate::syntax::tree::Name;
use crate::types::object::OBJECTS;
use crate::types::spelling::SCALARS;

/// Words of GLSL, C++ and Direct3D 9, each with what HLSL has in its place.
const FOREIGN_WORDS: &[(&str, &str)] = &[
    ("auto", "the type's name"),
    ("char", "`int`"),
    ("constexpr", "`static const`"),
    ("dFdx", "`ddx`"),
    ("dFdy", "`ddy`"),
    ("elif", "`else if`"),
    ("fract", "`frac`"),
    ("gl_FragCoord", "a parameter with `: SV_Position`"),
    (
        "gl_GlobalInvocationID",
        "a parameter with `: SV_DispatchThreadID`",
    ),
    ("gl_Position", "an output with `: SV_Position`"),
    ("goto", "a loop with `break`"),
    ("inversesqrt", "`rsqrt`"),
    ("ivec2", "`int2`"),
    ("ivec3", "`int3`"),
    ("ivec4", "`int4`"),
    ("long", "`int` or `int64_t`"),
    ("mat2", "`float2x2`"),
    ("mat3", "`float3x3`"),
    ("mat4", "`float4x4`"),
    ("mix", "`lerp`"),
    (
        "mod",
        "`fmod`, whose result has the sign of its first argument",
    ),
    ("sampler2D", "a `Texture2D` and a `SamplerState`"),
    ("short", "`int16_t` or `min16int`"),
    ("tex2D", "`texture.Sample(sampler, uv)`"),
    ("tex2Dlod", "`texture.SampleLevel(sampler, uv, level)`"),
    ("texture", "`texture.Sample(sampler, uv)`"),
    ("uvec2", "`uint2`"),
    ("uvec3", "`uint3`"),
    ("uvec4", "`uint4`"),
    ("vec2", "`float2`"),
    ("vec3", "`float3`"),
    ("vec4", "`float4`"),
];

const COMMON_TYPES: &[&str] = &[
    "float2", "float3", "float4", "float2x2", "float3x3", "float4x4", "half2", "half3", "half4",
    "int2", "int3", "int4", "uint2", "uint3", "uint4",
];

impl Checker<'_> {
    /// The error for a name that is unknown in `scope`, or without one where the checker is.
    pub fn undefined(&self, scope: Option<ScopeId>, name: Name) -> Diagnostic {
        let Name { text, span } = name;
        if let Some(scope) = scope.filter(|&scope| scope != ScopeId::GLOBAL) {
            let owner = self.scopes.path(scope).join("::");
            let error = error(
                Code::Undefined,
                span,
                format!("`{owner}` has no member `{text}`"),
            );
            return with_nearest(error, text, self.scopes.member_names(scope));
        }
        let error = match unsupported_feature(text) {
            Some(feature) => {
                let message =
                    format!("`{text}` belongs to {feature}, which dxil-prep does not compile");
                error(Code::Unsupported, span, message)
            }
            None => error(Code::Undefined, span, format!("`{text}` is not declared")),
        };
        match self.reason_for_absence(text) {
            Some(reason) => error.help(reason),
            None if error.is(Code::Unsupported) => error,
            None => with_nearest(error, text, self.visible_names()),
        }
    }

    /// Why a name that is spelled right is not declared here.
    fn reason_for_absence(&self, name: &str) -> Option<String> {
        if let Some(id) = self.position.function {
            let mut locals = self.program.functions[id].locals.iter();
            if let Some((local, _)) = locals.rfind(|(_, variable)| variable.name == name) {
                let reason = if self.loop_variables.contains(&(id, local)) {
                    "the variable of a `for` ends with its loop; declare it before the loop"
                } else {
                    "a variable ends with its block; declare it before the block"
                };
                return Some(reason.into());
            }
        }
        let has_it = |&base: &ScopeId| self.find(Some(base), name).is_some();
        let mut scopes = self.scopes.outwards(self.scope);
        if scopes.any(|scope| self.scopes[scope].dependent_bases.iter().any(has_it)) {
            return Some(format!(
                "the base that has it depends on the template, so write `this.{name}`"
            ));
        }
        if self
            .program
            .buffers
            .values()
            .any(|buffer| buffer.name == name)
        {
            return Some("the members of a `cbuffer` are used without its name".into());
        }
        if self.functions_of_file.contains(name)
            || self.scopes.find(self.scope, name, Serial::MAX).is_some()
        {
            return Some("it is defined further down; move it up, or declare it above".into());
        }
        let (_, native) = FOREIGN_WORDS.iter().find(|(word, _)| *word == name)?;
        Some(format!("in HLSL, write {native}"))
    }

    fn visible_names(&self) -> Vec<&str> {
        let scopes = self.scopes.outwards(self.scope);
        let mut names: Vec<&str> = scopes
            .flat_map(|scope| self.scopes.member_names(scope))
            .collect();
        names.extend(SCALARS.iter().map(|(name, _)| name));
        names.extend(COMMON_TYPES);
        names.extend(KEYWORDS);
        names.extend(FUNCTIONS.iter().map(|function| function.name));
        names.extend(OBJECTS.iter().map(|(name, _)| name));
        names.extend(CONSTANTS.iter().map(|(name, _)| name));
        names
    }
}

/// Adds "did you mean", if one of `known` is near enough to `name`.
pub fn with_nearest<'k>(
    error: Diagnostic,
    name: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Diagnostic {
    // Among so many names, one that differs in more than a third would be near by chance.
    match nearest_within(name.len() / 3, name, &mut known.into_iter()) {
        Some(meant) => error.help(format!("did you mean `{meant}`?")),
        None => error,
    }
}

fn unsupported_feature(name: &str) -> Option<&'static str> {
    let is_node_type = ["NodeInput", "NodeOutput"]
        .iter()
        .any(|part| name.contains(part));
    match name {
        _ if is_node_type => Some("work graphs"),
        "vk" => Some("SPIR-V"),
        "dx" | "MaybeReorderThread" => Some("shader model 6.9"),
        "tex1D" | "tex2D" | "tex3D" | "texCUBE" | "tex2Dlod" | "sampler1D" | "sampler2D"
        | "sampler3D" | "samplerCUBE" => Some("Direct3D 9"),
        _ => None,
    }
}
