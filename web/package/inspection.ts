// What `inspect` finds. tests/package/typings.test.ts holds these to the Rust types of the same names.

export interface Inspection {
  /** `bitcode` has no container, `root-signature` is alone in one, and `dxbc` is shader model 5 or older. */
  format: "dxil" | "bitcode" | "root-signature" | "dxbc" | "unknown";
  /** In bytes. */
  size: number;
  /** The digest in the header, in hexadecimal. */
  digest: string | null;
  /** `wrong` if the digest is not that of the contents. */
  digestState: "signed" | "unsigned" | "wrong";
  /** In the order of the file. */
  parts: Part[];
  /** Such as `compute` or `library`. */
  stage: string | null;
  /** Such as `6.6`. */
  shaderModel: string | null;
  dxilVersion: string | null;
  validatorVersion: string | null;
  /** The names of the shader flags that are set. */
  flags: string[];
  /** The one entry point of a shader, or all of a library's. */
  entries: EntryPoint[];
  /** SRVs, UAVs, cbuffers, then samplers. */
  bindings: Binding[];
  /** As an HLSL string. */
  rootSignature: string | null;
  rootSignatureVersion: "1.0" | "1.1" | "1.2" | null;
  /** The functions that a library defines. */
  functions: LibraryFunction[];
  /** Why the program's metadata could not be read. `flags`, `entries` and `bindings` are then empty. */
  unread: string | null;
}

export interface Part {
  /** Its four-character code. */
  name: string;
  /** Where its data starts in the file, after the code and the size. */
  offset: number;
  size: number;
  /** What parts of this kind are for. */
  description: string;
  /** What it holds. These are for people to read, and may change from release to release. */
  fields: { name: string; value: string }[];
}

export interface EntryPoint {
  /** Mangled for a ray tracing shader. */
  name: string;
  stage: string;
  /** The size of a thread group, if the stage has them. */
  threads: [x: number, y: number, z: number] | null;
  /** The lanes in a wave, if the shader asks for a size. */
  waveSize: [fewest: number, most: number] | null;
  inputs: SignatureElement[];
  outputs: SignatureElement[];
  /** The patch constants of a hull or domain shader, or the outputs for each primitive of a mesh shader. */
  patchOrPrimitive: SignatureElement[];
}

export interface SignatureElement {
  /** Without its index. */
  semantic: string;
  /** The semantic index of each row. */
  indices: number[];
  /** Such as `f32` or `u16`. */
  componentType: string;
  /** The components in each row. */
  columns: number;
  /** The first register, unless it has none. */
  row: number | null;
  /** The first component of that register. */
  column: number | null;
  /** As HLSL spells it, such as `nointerpolation`; empty where it does not apply. */
  interpolation: string;
  /** The output stream of a geometry shader. */
  stream: number;
}

/** A range of registers that a shader uses. */
export interface Binding {
  /** Empty if the names were stripped. */
  name: string;
  class: "SRV" | "UAV" | "CBV" | "Sampler";
  /** Such as `Texture2D` or `StructuredBuffer`. */
  kind: string;
  /** The first register, such as `t3`, unless a library leaves it to the linker. */
  register: string | null;
  space: number;
  /** The number of registers, unless it is unbounded. */
  count: number | null;
  /** The components of a texture or typed buffer, such as `f32`. */
  componentType: string | null;
  /** The bytes of a cbuffer, or of an element of a structured buffer. */
  size: number | null;
  hasCounter: boolean;
  /** What a cbuffer or a tbuffer holds, or an element of a structured buffer, if the container says. */
  layout: Member | null;
}

/** A variable of a cbuffer or a field of a struct, or as the root a whole cbuffer or element. */
export interface Member {
  /** Empty if the compiler did not know it. The root has its binding's name. */
  name: string;
  /** As HLSL spells it, without the lengths of arrays: `float4x4`, `Light`. */
  type: string;
  /** Its first byte, from the start of the root, in the first element of each array around it. */
  offset: number;
  /** The bytes from its first to its last, through all its elements. */
  size: number;
  /** How memory holds a component, such as `f32`, `u16` or `bool`; `b32` for an integer of unknown sign. */
  componentType: string | null;
  /** 1 for a scalar or a vector, and 0 for a struct. */
  rows: number;
  /** The columns of a matrix or the length of a vector; 1 for a scalar, and 0 for a struct. */
  columns: number;
  /** How memory holds a matrix. */
  order: "row-major" | "column-major" | null;
  /** The lengths of an array, outermost first. */
  dimensions: number[];
  /** The bytes between two innermost elements of an array. */
  stride: number | null;
  /** Where a bit field lies in its integer. */
  bits: [first: number, width: number] | null;
  /** For a cbuffer's own variable, whether the shader reads it, if the container says. */
  used: boolean | null;
  /** The fields of a struct. */
  members: Member[];
}

export interface LibraryFunction {
  /** As HLSL has it. */
  name: string;
  /** The name that it is linked by. */
  mangledName: string;
  /** Such as `closesthit`; `library` if it is no entry point. */
  stage: string;
  /** The oldest shader model that can run it. */
  shaderModel: string;
  /** The optional features that it needs of the device. */
  features: string[];
  /** The names of the resources that it uses itself. */
  resources: string[];
  /** The mangled names of the functions that it needs from other libraries. */
  imports: string[];
  /** The size of a ray's payload, or of a callable shader's parameter. */
  payloadBytes: number;
  /** The size of a hit's attributes. */
  attributeBytes: number;
}
