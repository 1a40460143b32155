// What goes into the functions and what comes out. tests/package/typings.test.ts holds these to the Rust types.
import type { NagaOptions, Translation } from "./translation.ts";

/** Source or a root signature: a string, or a file's bytes in UTF-8 or UTF-16. */
export type Text = string | Uint8Array;

/** A container, or for `disassemble` also bare bitcode. */
export type Binary = Uint8Array | ArrayBuffer;

/** Text in any language, or the bytes of SPIR-V. */
export type Source = Text | Binary;

/** A container, or source that is compiled first. */
export type Shader = Binary | Text;

/** Gives the file at a path, or nothing if there is none. The path has forward slashes, and `..` only at its start. */
export type IncludeReader = (path: string) => Text | null | undefined;

/** The files that `#include` can find. */
export type Includes = Record<string, Text> | Map<string, Text> | IncludeReader;

/** A place in a text. Every field is absent if there is none. */
export interface Place {
  /** The file's name, unless it is the main input. */
  file?: string;
  /** Counts from 1. */
  line?: number;
  /** Counts from 1, in UTF-16 units, as JavaScript strings and editors do. */
  column?: number;
  /** How many UTF-16 units of the line are meant. */
  length?: number;
}

/** A further place that bears on a diagnostic, such as the call at which the faulty code was inlined. */
export interface Note extends Place {
  message: string;
}

/** An option to give, with its value if one is known, or a function to call. */
export type Suggestion = { option: string; value?: string } | { function: string };

/** One error or warning. */
export interface Diagnostic extends Place {
  severity: "error" | "warning";
  /** The kind of fault, such as `syntax`. A validator finding has Microsoft's rule name. */
  code: string;
  message: string;
  /** The remedy, where there is one: the advice, followed by the suggestions as JavaScript spells them. */
  help?: string;
  /** The remedy in words alone, for an interface that shows the suggestions in its own way. */
  advice?: string;
  suggestions: Suggestion[];
  notes: Note[];
  /** The place in a binary input, in bytes. */
  offset?: number;
  /** As text for a terminal: file, line, column, the source line with its mark, the notes and the remedy. */
  rendered: string;
}

export interface FileOptions {
  /** The input's name in messages. For source, its extension tells the language, and includes are looked for beside it. */
  filename?: string;
}

export interface RootSignatureOptions extends FileOptions {
  /** The version that a root signature string is compiled to. The default is 1.1. */
  rootSignatureVersion?: "1.0" | "1.1" | "1.2";
}

export interface HlslOptions {
  /** Such as `"ps_6_0"` or `"lib_6_3"`. Without it, an entry that states its stage gets the lowest model that serves. */
  profile?: string;
  /** The entry function. By default it is `main` in HLSL, and otherwise the only one. */
  entry?: string;
  /** The replacement of each macro. A name may have parameters, as in `"TWICE(x)"`. */
  defines?: Record<string, string | number>;
  /** There are none by default. */
  includes?: Includes;
  /** Where among `includes` to look, besides the directories of the open files. */
  includeDirectories?: string[];
  /** The edition of the language. The default is 2021. */
  hlslVersion?: "2016" | "2017" | "2018" | "2021" | "202x";
  /** Whether `half` and `min16float` are 16 bits wide, and `int16_t` exists. */
  enable16bitTypes?: boolean;
  /** The order in memory of a matrix that states none. The default is column-major. */
  matrixOrder?: "column-major" | "row-major";
  /** Whether all arithmetic is `precise`. */
  ieeeStrict?: boolean;
  /** What arithmetic on `float` does with denormal numbers. A choice needs shader model 6.2. */
  denormals?: "any" | "preserve" | "ftz";
  /** Promises the driver that every resource is bound. */
  allResourcesBound?: boolean;
  /** Tells the driver that two views may be of one resource. */
  resourcesMayAlias?: boolean;
  /** Tells the driver not to optimize. */
  forbidDriverOptimization?: boolean;
  /** How signatures are packed. The default is prefix-stable. */
  packing?: "prefix-stable" | "optimized";
  /** The space of resources that state none. In a library, only this gives them registers. */
  autoBindingSpace?: number;
  /** Whether a library exports every function that is not `static`. */
  exportsByDefault?: boolean;
  /** The only functions that a library offers, each as `"NAME"` or `"NEW,OTHER=NAME"`. */
  exports?: string[];
  /** Whether a library offers only its entries. */
  exportShadersOnly?: boolean;
  /** Whether the `read` and `write` of a `[raypayload]` count. By default they do from shader model 6.7. */
  payloadQualifiers?: boolean;
  /** The macro that holds the root signature. */
  rootSignatureMacro?: string;
}

export interface PassOptions extends RootSignatureOptions, HlslOptions, NagaOptions {
  /** By default that of `filename`. If that does not tell, it is HLSL when there is a `profile`, and else LLVM IR. */
  language?: "hlsl" | "wgsl" | "glsl" | "spirv" | "ll";
  /** LLVM IR gets only what lowering needs by default, and the others 3. */
  optimization?: 0 | 1 | 2 | 3;
  /** Writes debug information, with the text and the names of the sources. The code stays the same. */
  debug?: boolean;
  /** The producer whose quirks apply. By default it is the clang that `!llvm.ident` names, or else `"llvm"`. */
  dialect?: "llvm" | "clang21" | "clang22" | "clang23";
  /** Such as `"1.8"`. It overrides the module's `!dx.valver`. */
  validatorVersion?: string;
  /** An HLSL root signature string. It replaces the module's root signature. */
  rootSignature?: string;
  /** The semantics of a vertex or pixel shader's inputs, such as `"SV_Position,TEXCOORD0"`. */
  inputs?: string;
  /** The semantics of a vertex or pixel shader's outputs. */
  outputs?: string;
  /** The instructions that the module may grow to. */
  maxInstructions?: number;
}

export interface Options extends PassOptions {
  /** `false` skips validation and leaves the container unsigned. */
  validate?: boolean;
  /** Names of passes to leave out. */
  skipPasses?: string[];
}

export interface CompileOptions<Kind extends Emit = Emit> extends Options {
  /** A signed container (the default), bare LLVM 3.7 bitcode, LLVM text, or the HLSL that naga writes. */
  emit?: Kind;
  /** Ends the pipeline before this pass. The result is text, so give `emit: "ll"` with it. */
  stopBefore?: string;
  /** Ends the pipeline after this pass. The result is text, so give `emit: "ll"` with it. */
  stopAfter?: string;
}

interface Emitted {
  container: { container: Uint8Array<ArrayBuffer> };
  bc: { bitcode: Uint8Array<ArrayBuffer> };
  ll: { text: string };
  hlsl: { text: string };
}

export type Emit = keyof Emitted;

/** What every compilation tells, besides its output. */
export interface Outcome {
  warnings: Diagnostic[];
  /** The paths of the files that were included. */
  dependencies: string[];
  /** Only for WGSL, GLSL and SPIR-V. */
  translation?: Translation;
}

export interface Translated {
  /** In the 2018 edition of the language. */
  hlsl: string;
  translation: Translation;
  warnings: Diagnostic[];
}

export type Compiled<Kind extends Emit = "container"> = Emitted[Kind] & Outcome;

export interface Optimized extends Outcome {
  /** The module after the passes. */
  text: string;
  /** What printer passes such as `print<dxil-resources>` wrote. */
  report: string;
}

export interface TraceOptions extends Options {
  /** The indices of the steps that get a `listing`. All do by default; printing takes longer than compiling. */
  show?: number[];
}

/** A module as text. Values keep their numbers from step to step, so that listings compare well. */
export interface Listing {
  text: string;
  /** For each line of `text`, the line of the source that it came from, or 0. */
  sourceLines: Uint32Array;
  /** For each line of `text`, the index in `files` of the file that it came from. */
  sourceFiles: Uint32Array;
  /** The main input's name, and then those of the other files that lines came from. */
  files: string[];
  /** The control flow graph of each function that has a body. */
  graphs: Graph[];
}

/** The blocks of one function. Lines are indices among those of the listing's text. */
export interface Graph {
  /** The line that starts the definition. */
  line: number;
  /** The entry is first. Each has its lines up to `end`, and the index of a block for each edge that leaves it. */
  blocks: { start: number; end: number; successors: number[] }[];
}

export interface Step {
  /** The pass's name. The first step is the front end: `hlsl`, `parse` for LLVM IR, or `naga` before `hlsl`. */
  pass: string;
  /** What the pass does, in a line. */
  summary: string;
  /** The title of the pass's stretch of the pipeline, such as `Scalarize`. A front end has none. */
  chapter?: string;
  /** Passes after one that failed are `unreached`. */
  status: "done" | "skipped" | "failed" | "unreached";
  milliseconds: number;
  /** The module after this step, if it was asked for and the step is done or skipped. */
  listing?: Listing;
}

export interface Trace extends Outcome {
  steps: Step[];
  container: Uint8Array<ArrayBuffer>;
}

/** A DXIL operation: what a `dx.op` call with this opcode as its first argument does. */
export interface Operation {
  opcode: number;
  name: string;
  /** The names of the arguments after the opcode. */
  parameters: string[];
  /** The first shader model that has it, such as `"6.2"`. */
  shaderModel: string;
}

export type Format = "f16" | "f32" | "f64" | `${"i" | "u"}${16 | 32 | 64}` | "unorm8";

export type Filter = "point" | "linear";

export type Address = "clamp" | "wrap" | "mirror" | "mirror-once" | "border";

export type Comparison =
  "never" | "less" | "equal" | "less-equal" | "greater" | "not-equal" | "greater-equal" | "always";

/** The contents of a buffer or an input. */
export interface PipelineBuffer {
  format?: Format;
  /** The numbers in one element of a typed buffer or a texture. */
  channels?: number;
  /** Contents, as numbers of `format`. The compiler reads a string itself, such as `"0x3f800000"` or `"nan"`. */
  values?: ArrayLike<number | bigint | string>;
  /** Contents, as little-endian bytes in hexadecimal. */
  hex?: string;
  /** Contents, as this many zero bytes. */
  size?: number;
}

/** The shape and contents of a texture or a target. */
export interface PipelineTexture extends PipelineBuffer {
  width?: number;
  height?: number;
  /** Slices of a volume, or layers of an array. */
  depth?: number;
  mips?: number;
  samples?: number;
  /** Contents, as one texel's values for all. */
  clear?: ArrayLike<number | bigint | string>;
  /** Size and contents, as the name of one of the option `pictures`. */
  png?: string;
}

/** A member's value: a struct is an object, an array or a vector is a list, and a matrix is a list of its rows. */
export type MemberValue = number | bigint | boolean | string | ArrayLike<MemberValue> | { [name: string]: MemberValue };

/** What is bound at one register. */
export interface PipelineResource extends PipelineTexture {
  /** Contents, as a cbuffer's variables or a list of a structured buffer's elements. `values` or `hex` replaces it. */
  members?: { [name: string]: MemberValue } | ArrayLike<MemberValue>;
  name?: string;
  /** Such as `"t0"` or `"u1"`. */
  register: string;
  space?: number;
  /** The only shader of a draw that sees it. */
  stage?: "vertex" | "pixel";
  /** Where a structured buffer's counter starts. */
  counter?: number;

  // A sampler's state.
  filter?: Filter;
  mipFilter?: Filter;
  /** For all axes, or for each. */
  address?: Address | Address[];
  border?: number[];
  compare?: Comparison;
}

/** The values of a shader's input: a set for each vertex or pixel. */
export interface PipelineInput extends PipelineBuffer {
  /** A semantic with its index, such as `"TEXCOORD1"`. */
  name: string;
  /** In a draw: a set for each instance. */
  perInstance?: boolean;
}

export interface PipelineTarget extends PipelineTexture {
  /** `"SV_Target0"` to `"SV_Target7"`, or `"SV_Depth"`, which turns the depth test on. */
  name: string;
}

export interface PipelineDraw {
  vertices?: number;
  /** The vertices to draw, in place of `vertices`. */
  indices?: ArrayLike<number>;
  instances?: number;
  topology?: "triangle-list" | "triangle-strip";
  cull?: "none" | "front" | "back";
  frontFace?: "clockwise" | "counter-clockwise";
  depthCompare?: Comparison;
  depthWrite?: boolean;
}

/** What to bind, and to dispatch or draw: a pipeline file's contents. */
export interface Pipeline {
  /** How many thread groups to start in x, y and z. */
  groups?: number[];
  waveSize?: number;
  draw?: PipelineDraw;
  inputs?: PipelineInput[];
  targets?: PipelineTarget[];
  /** Shades only this pixel of the targets. The result's `outputs` are then the inputs and outputs of its invocations. */
  pixel?: [x: number, y: number];
  /** Scales x and y of `SV_Position`, so that small targets preview a picture that is so many times as wide. */
  pixelSize?: number;
  resources: PipelineResource[];
}

/** Rows of RGBA pixels from the top. An `ImageData` is one. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Those of `Options` say how a shader that is given as source is compiled. */
export interface RunOptions extends Options {
  /** The steps after which a group or a wave is taken to be in an endless loop. A step is one instruction in one wave. */
  maxSteps?: number;
  /** The pictures that the pipeline's `png` keys name. */
  pictures?: Record<string, Picture>;
}

/** A resource, a target or an output after a run. */
export interface Contents {
  name: string;
  register: string;
  space: number;
  format: Format;
  channels: number;
  /** Only for a texture or a target. */
  width?: number;
  height?: number;
  /** Its first slice and mip level as RGBA bytes, for `new ImageData(rgba, width)`. */
  rgba?: Uint8ClampedArray<ArrayBuffer>;
  /** Only if the shader used the counter. */
  counter?: number;
  bytes: Uint8Array<ArrayBuffer>;
  /** The bytes as numbers of `format`. 64-bit integers are `bigint`. `spellValues` gives them as text. */
  values: (number | bigint)[];
}

export interface RunResult {
  resources: Contents[];
  /** The targets if there are any, or else each output of a vertex or pixel shader, and `discarded`. */
  outputs: Contents[];
  /** The steps of the whole run. */
  steps: number;
}

/** What `strip` can take out of a container. */
export type Strippable = "debug" | "reflection" | "private" | "root-signature";
