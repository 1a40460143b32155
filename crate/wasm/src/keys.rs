//! The names of the options, and which function takes which.

use strum::IntoStaticStr;

use crate::values::{Thrown, misuse};

/// A property of an options object.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum Key {
    Filename,
    Language,
    Optimization,
    Debug,
    Dialect,
    RootSignature,
    RootSignatureVersion,
    ValidatorVersion,
    Inputs,
    Outputs,
    MaxInstructions,
    Profile,
    Entry,
    Defines,
    Includes,
    IncludeDirectories,
    HlslVersion,
    #[strum(serialize = "enable16bitTypes")]
    Enable16BitTypes,
    MatrixOrder,
    IeeeStrict,
    Denormals,
    AllResourcesBound,
    ResourcesMayAlias,
    ForbidDriverOptimization,
    Packing,
    AutoBindingSpace,
    ExportsByDefault,
    Exports,
    ExportShadersOnly,
    PayloadQualifiers,
    RootSignatureMacro,
    Stage,
    Overrides,
    Bindings,
    Varyings,
    SkipChecks,
    Validate,
    SkipPasses,
    Emit,
    StopBefore,
    StopAfter,
    Show,
    MaxSteps,
    Pictures,
}

/// The options that a function takes, in groups that functions share.
pub type Accepted = &'static [&'static [Key]];

const PASS_KEYS: &[Key] = &[
    Key::Filename,
    Key::Language,
    Key::Optimization,
    Key::Debug,
    Key::Dialect,
    Key::RootSignatureVersion,
    Key::RootSignature,
    Key::ValidatorVersion,
    Key::Inputs,
    Key::Outputs,
    Key::MaxInstructions,
];
const HLSL_KEYS: &[Key] = &[
    Key::Profile,
    Key::Entry,
    Key::Defines,
    Key::Includes,
    Key::IncludeDirectories,
    Key::HlslVersion,
    Key::Enable16BitTypes,
    Key::MatrixOrder,
    Key::IeeeStrict,
    Key::Denormals,
    Key::AllResourcesBound,
    Key::ResourcesMayAlias,
    Key::ForbidDriverOptimization,
    Key::Packing,
    Key::AutoBindingSpace,
    Key::ExportsByDefault,
    Key::Exports,
    Key::ExportShadersOnly,
    Key::PayloadQualifiers,
    Key::RootSignatureMacro,
];
const NAGA_KEYS: &[Key] = &[
    Key::Stage,
    Key::Overrides,
    Key::Bindings,
    Key::Varyings,
    Key::SkipChecks,
];
const PIPELINE_KEYS: &[Key] = &[Key::Validate, Key::SkipPasses];
const OUTPUT_KEYS: &[Key] = &[Key::Emit, Key::StopBefore, Key::StopAfter];
const RUN_KEYS: &[Key] = &[Key::MaxSteps, Key::Pictures];

pub const FILE: Accepted = &[&[Key::Filename]];
pub const ROOT_SIGNATURE: Accepted = &[&[Key::Filename, Key::RootSignatureVersion]];
pub const RUN: Accepted = &[PASS_KEYS, HLSL_KEYS, NAGA_KEYS, PIPELINE_KEYS, RUN_KEYS];
pub const OPT: Accepted = &[PASS_KEYS, HLSL_KEYS, NAGA_KEYS];
pub const COMPILE: Accepted = &[PASS_KEYS, HLSL_KEYS, NAGA_KEYS, PIPELINE_KEYS, OUTPUT_KEYS];
pub const TRACE: Accepted = &[PASS_KEYS, HLSL_KEYS, NAGA_KEYS, PIPELINE_KEYS, &[Key::Show]];
/// The second wasm file gets the options of any function, and the first then checks which it is.
#[cfg(feature = "naga")]
#[allow(dead_code)]
pub const TRANSLATE: Accepted = &[
    PASS_KEYS,
    HLSL_KEYS,
    NAGA_KEYS,
    PIPELINE_KEYS,
    OUTPUT_KEYS,
    &[Key::Show],
];

pub fn find_key(accepted: Accepted, name: &str) -> Thrown<Key> {
    let keys = accepted.concat();
    let names: Vec<&str> = keys.iter().map(<&str>::from).collect();
    match names.iter().position(|known| *known == name) {
        Some(index) => Ok(keys[index]),
        None => Err(misuse(&format!(
            "there is no option `{name}`; the options are {}",
            names.join(", ")
        ))),
    }
}
