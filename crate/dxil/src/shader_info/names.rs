//! The names under which a module states its facts.

// Attributes of a function.

/// Makes the function an entry, and names its stage.
pub const STAGE: &str = "hlsl.shader";
/// An entry's thread counts, as `x,y,z`.
pub const THREADS: &str = "hlsl.numthreads";
/// The wave sizes that an entry takes, as `min,max,preferred`.
pub const WAVE_SIZE: &str = "hlsl.wavesize";
/// Marks a function that a library exports.
pub const EXPORT: &str = "hlsl.export";

// Module flags.

pub const NATIVE_16_BIT: &str = "dx.nativelowprec";
pub const DISABLE_OPTIMIZATIONS: &str = "dx.disable_optimizations";
pub const ALL_RESOURCES_BOUND: &str = "dx.allresourcesbound";
pub const RESOURCES_MAY_ALIAS: &str = "dx.resmayalias";

// Named metadata that a front end writes.

pub const MODULE_FLAGS: &str = "llvm.module.flags";
/// Early releases of clang wrote a module flag of this name instead.
pub const VALIDATOR_VERSION: &str = "dx.valver";
pub const SIGNATURES: &str = "dx.semantic.signatures";
pub const ROOT_SIGNATURES: &str = "dx.rootsignatures";
/// The bytes of the container's `RTS0` part.
pub const SERIALIZED_ROOT_SIGNATURE: &str = "dx.rootSignature";

// Named metadata that describes DXIL.

pub const DXIL_VERSION: &str = "dx.version";
pub const SHADER_MODEL: &str = "dx.shaderModel";
pub const RESOURCES: &str = "dx.resources";
pub const ENTRY_POINTS: &str = "dx.entryPoints";
