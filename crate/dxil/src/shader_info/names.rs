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
/// Makes a pixel shader run after the depth and stencil tests.
pub const EARLY_DEPTH_STENCIL: &str = "hlsl.earlydepthstencil";
/// The name of a hull shader's patch constant function.
pub const PATCH_FUNCTION: &str = "hlsl.patchconstantfunc";
pub const MAX_FACTOR: &str = "hlsl.maxtessfactor";

// Attributes that hold one integer, which has the value that DXIL's metadata gives it.

pub const INPUT_PRIMITIVE: &str = "hlsl.inputprimitive";
pub const OUTPUT_TOPOLOGY: &str = "hlsl.outputtopology";
pub const MAX_VERTICES: &str = "hlsl.maxvertexcount";
pub const MAX_PRIMITIVES: &str = "hlsl.maxprimitivecount";
pub const STREAMS: &str = "hlsl.streammask";
pub const INSTANCES: &str = "hlsl.instance";
pub const DOMAIN: &str = "hlsl.domain";
pub const PARTITIONING: &str = "hlsl.partitioning";
pub const INPUT_CONTROL_POINTS: &str = "hlsl.inputcontrolpoints";
pub const OUTPUT_CONTROL_POINTS: &str = "hlsl.outputcontrolpoints";
pub const PAYLOAD_SIZE: &str = "hlsl.payloadsize";
pub const ATTRIBUTE_SIZE: &str = "hlsl.attributesize";

// Attributes that finished DXIL keeps.

pub const HELPER_LANES: &str = "waveops-include-helper-lanes";
pub const DENORMALS: &str = "fp32-denorm-mode";

/// Whether a function's attribute is one through which a front end describes a shader.
pub(super) fn is_shader_attribute(key: &str) -> bool {
    key.starts_with("hlsl.") || [HELPER_LANES, DENORMALS].contains(&key)
}

/// The attribute of a pointer parameter or result that gives the type of what it points at.
pub const POINTEE: &str = "byref";

// Attachments of a branch, in LLVM's spelling and in DXIL's.

pub const BRANCH_HINT: &str = "hlsl.controlflow.hint";
pub const DXIL_BRANCH_HINT: &str = "dx.controlflow.hints";

/// A hint in `!llvm.loop`: HLSL's `[unroll]`. Unlike LLVM's hints it must be followed, and a count
/// after it ends the loop after so many iterations.
pub const REQUIRED_UNROLLING: &str = "hlsl.loop.unroll";

// Module flags.

pub const NATIVE_16_BIT: &str = "dx.nativelowprec";
pub const DISABLE_OPTIMIZATIONS: &str = "dx.disable_optimizations";
pub const ALL_RESOURCES_BOUND: &str = "dx.allresourcesbound";
pub const RESOURCES_MAY_ALIAS: &str = "dx.resmayalias";
pub const OPTIMIZED_PACKING: &str = "dx.packoptimized";
pub const AUTO_BINDING_SPACE: &str = "dx.autobindingspace";

// Named metadata that a front end writes.

pub const MODULE_FLAGS: &str = "llvm.module.flags";
/// Early releases of clang wrote a module flag of this name instead.
pub const VALIDATOR_VERSION: &str = "dx.valver";
pub const SIGNATURES: &str = "dx.semantic.signatures";
pub const SYMBOL_TYPES: &str = "dx.symbolTypes";
pub const MEMBER_NAMES: &str = "dx.memberNames";
pub const SUBOBJECTS: &str = "dx.subobjects";
pub const ROOT_SIGNATURES: &str = "dx.rootsignatures";
/// The bytes of the container's `RTS0` part.
pub const SERIALIZED_ROOT_SIGNATURE: &str = "dx.rootSignature";

// Named metadata that describes DXIL.

pub const DXIL_VERSION: &str = "dx.version";
pub const SHADER_MODEL: &str = "dx.shaderModel";
pub const RESOURCES: &str = "dx.resources";
pub const ENTRY_POINTS: &str = "dx.entryPoints";
pub const VIEW_ID_STATE: &str = "dx.viewIdState";
pub const TYPE_ANNOTATIONS: &str = "dx.typeAnnotations";
/// Only the copy in the container's `STAT` part has it.
pub const COUNTERS: &str = "dx.counters";
pub const PAYLOAD_ANNOTATIONS: &str = "dx.dxrPayloadAnnotations";
