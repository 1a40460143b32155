//! Every limit on input, in one place. Each is far above what real shaders need; `docs/limits.md`
//! lists them.

/// Bytes of one input file.
pub const INPUT_BYTES: usize = 128 << 20;

/// Definitions and declarations at the top level of one text, those of metadata included.
pub const DEFINITIONS: usize = 1 << 19;

/// Instructions in one text. It also bounds the blocks of a function in bitcode.
pub const INSTRUCTIONS: usize = 5 << 18;

/// Values and blocks of one function that are named before they are defined.
pub const FORWARD_REFERENCES: usize = 1 << 19;

/// Parameters of one function in a text.
pub const PARAMETERS: usize = 1 << 16;

/// Operands in the bundles of one call, or in one `!DIArgList`.
pub const BUNDLED_OPERANDS: u16 = u16::MAX;

/// Functions and globals in one input.
pub const ITEMS: usize = 1 << 18;

/// Different types in one input.
pub const TYPES: usize = 1 << 18;

/// Metadata nodes in one input, with the different strings and constants that they hold.
pub const METADATA: usize = 1 << 20;

/// Different sets of attributes in one input.
pub const ATTRIBUTE_SETS: usize = 1 << 14;

/// Bytes of all the `c"..."` constants in one text.
pub const STRING_BYTES: usize = 16 << 20;

/// Bytes of a module as text: one that is printed, or that bitcode stands for. It spells out what
/// the input shares.
pub const PRINTED_BYTES: usize = 256 << 20;

/// Up to [`PRINTED_BYTES`], a printed module may be as large as an input file and so much more for
/// each instruction.
pub const PRINTED_BYTES_PER_INSTRUCTION: usize = 64;

/// Bytes of the local names of one printed function. Later values are numbered, since inlining and
/// scalarizing can repeat a long name without end.
pub const PRINTED_NAME_BYTES: usize = 32 << 20;

/// Parts of one `!dx.*` metadata when it is written out in full. A node counts as eight more than
/// its operands, and a string as its bytes.
pub const METADATA_PARTS: usize = 16 << 20;

/// Bytes of the names of resources, counted at each call that makes a handle.
pub const RESOURCE_NAME_BYTES: usize = 16 << 20;

/// Bytes of one attribute's value.
pub const ATTRIBUTE_BYTES: usize = 16 << 10;

/// Depth of nested types, constants and inline metadata. Code may recurse this deep and no deeper.
pub const NESTING: u32 = 64;

/// Bits of an integer that is computed with.
pub const INTEGER_BITS: u32 = 1024;

/// Lanes of one vector.
pub const VECTOR_LANES: u32 = 1024;

/// Instructions of a module while a pass works on it, unless the caller sets another budget. Those
/// that were erased count until the module is compacted.
pub const MODULE_INSTRUCTIONS: usize = 6 << 20;

/// Iterations of one loop that `[unroll]` marks.
pub const UNROLLED_ITERATIONS: u32 = 1 << 16;

/// Parts of one type when it is written out in full, the fields of named structs included.
pub const TYPE_PARTS: u32 = 1 << 20;

/// Parts of one constant when it is written out in full.
pub const CONSTANT_PARTS: u32 = 16 << 20;

/// Lanes of all the `splat` constants in one text that are wider than a 4x4 matrix.
pub const SPLAT_LANES: usize = 1 << 20;

/// Attributes of one function, result or parameter.
pub const ATTRIBUTES: usize = 256;

/// Errors reported for one input.
pub const DIAGNOSTICS: usize = 100;

/// Calls that one diagnostic shows its code to be inlined through.
pub const INLINING_NOTES: usize = 4;

/// Parameters, ranges and static samplers of one input's root signatures together.
pub const ROOT_SIGNATURE_ELEMENTS: usize = 1 << 17;

/// Fields of one abbreviation in bitcode.
pub const ABBREVIATION_FIELDS: u64 = 64;

/// Numbers in all the records of one bitcode module. A record counts as six more than it holds.
pub const BITCODE_NUMBERS: usize = 32 << 20;

/// Constants in one block of bitcode.
pub const BLOCK_CONSTANTS: usize = 2 << 20;

/// Groups in one block of bitcode. Each is a set of attributes for one parameter, result or
/// function.
pub const ATTRIBUTE_GROUPS: usize = 1 << 18;

/// Parts of one container.
pub const CONTAINER_PARTS: u32 = 64;

/// Elements and fields, at every depth, of one array or struct that is loaded, stored or copied
/// without a loop.
pub const VALUE_MEMBERS: usize = 1 << 16;

/// Bytes of a pipeline file.
pub const PIPELINE_BYTES: usize = 32 << 20;

/// Resources in a pipeline file.
pub const RUN_RESOURCES: usize = 16 << 10;

/// Bytes of all the resources in a pipeline file.
pub const RUN_RESOURCE_BYTES: usize = 64 << 20;

/// Bytes of all the targets in a pipeline file, or of the outputs of a shader that runs alone.
pub const RUN_TARGET_BYTES: usize = 256 << 20;

/// Rows of all the elements of one signature in a run. A valid signature has far fewer.
pub const RUN_SIGNATURE_ROWS: usize = 256;

/// Bytes of one thread's variables in a run, of a group's, and of the constant ones.
pub const RUN_VARIABLE_BYTES: usize = 16 << 20;

/// Bytes of the values and variables of all the threads that a run has under way.
pub const RUN_STATE_BYTES: usize = 256 << 20;

/// Steps of one group of threads, or of one wave of vertices or pixels, unless the run is given
/// more. A step is one instruction in one wave.
pub const RUN_STEPS: u64 = 50_000_000;

/// Bytes of one variable, and of one `memcpy`, `memmove` or `memset`.
pub const VARIABLE_BYTES: u64 = 16 << 20;

/// Elements of all the globals whose initial values are not all zero, once they are flat arrays.
pub const INITIALIZED_ELEMENTS: u64 = 2 << 20;

/// Bytes of names and lists that the records of one container part refer to, counting each
/// reference.
pub const PART_REFERENCED_BYTES: usize = 16 << 20;

/// Fields, at every depth, of one HLSL buffer whose members are reflected.
pub const REFLECTED_FIELDS: u32 = 1 << 16;

/// Bytes of all the trees of members that are read from one container. A member counts as 128 more
/// than its names.
pub const REFLECTED_BYTES: usize = 16 << 20;

/// Different resources that one handle or pointer may turn out to be.
pub const MERGED_RESOURCES: usize = 1024;

/// Tokens of an HLSL or GLSL file after preprocessing. It also bounds the expressions that templates expand
/// to.
pub const HLSL_TOKENS: usize = 1 << 22;

/// Tokens that macros are defined with, take and produce. A long one counts as several.
pub const MACRO_TOKENS: usize = 1 << 23;

/// Bytes of the file's name in a `#line`.
pub const LINE_NAME_BYTES: usize = 1024;

/// Depth of macros in the arguments of macros, and of the condition of an `#if`.
pub const MACRO_NESTING: u32 = 256;

/// Depth of files that include files.
pub const INCLUDE_NESTING: usize = 200;

/// The response files that one command in DXC's form may read.
pub const RESPONSE_FILES: usize = 256;

/// Depth of HLSL's expressions, statements and declarations. Each operator of a chain counts.
pub const HLSL_NESTING: u32 = 512;

/// Depth of HLSL's nesting through all the templates that are being instantiated. It has to fit the
/// stack of a JavaScript engine, which is under a megabyte.
pub const HLSL_CHECKING_DEPTH: u32 = 540;

/// Depth of brackets in WGSL and GLSL, and of conditions and loops in those and in SPIR-V. Each
/// `else if` counts.
pub const NAGA_NESTING: usize = 128;

/// Depth of types in those languages. HLSL has room for one more.
pub const NAGA_TYPE_NESTING: u32 = 60;

/// Operators and calls that are chained in WGSL or GLSL, through all open brackets.
pub const NAGA_CHAIN: usize = 1024;

/// Declarations at the top level of WGSL or GLSL, and functions in SPIR-V. naga recurses from each
/// to those that it uses, and takes quadratic time over a chain of them.
pub const NAGA_DECLARATIONS: usize = 1 << 13;

/// Bytes of the HLSL that naga writes for one entry.
pub const NAGA_HLSL_BYTES: usize = 32 << 20;

/// Instances of all the templates of one HLSL file.
pub const TEMPLATE_INSTANCES: usize = 1 << 16;

/// Depth of the templates in the name of a library's function.
pub const MANGLED_DEPTH: u32 = 32;

/// Bytes of one template's arguments in such a name.
pub const MANGLED_BYTES: usize = 4096;

/// Scalars in one HLSL type.
pub const HLSL_COMPONENTS: u64 = 1 << 22;

/// Scalars of all the HLSL values that are spelled out one by one: lists, casts of structs and
/// arrays, and constants.
pub const HLSL_LISTED_COMPONENTS: u64 = 1 << 24;

/// Elements and fields of all the HLSL structs and arrays that are cast or copied one by one.
pub const HLSL_COPIED_MEMBERS: u64 = 1 << 19;

/// Lexical blocks around a place in debug information. A statement may open several.
pub const DEBUG_SCOPES: usize = 4 * NESTING as usize;
