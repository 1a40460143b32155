// The options and results of WGSL, GLSL and SPIR-V. tests/package/typings.test.ts holds these to the Rust types.

export type EntryStage = "vertex" | "pixel" | "compute" | "mesh" | "amplification";

/** A register whose letter follows from what it holds. */
export interface Slot {
  /** Up to 255. */
  space: number;
  register: number;
}

/** Where the resource at a group and a binding goes. */
export interface MappedResource extends Slot {
  group: number;
  binding: number;
  /** The size of a binding array whose source states none. */
  count?: number;
}

/** Where a shader differs from the default layout, in which a group is a space and a binding is a register. */
export interface BindingMap {
  /** The resources that move. One that the shader does not use is ignored. */
  resources?: MappedResource[];
  /** The constant buffer of the immediates, which are also called push constants. */
  immediates?: Slot;
  /** The constant buffer of the first vertex and instance, or of the group count. */
  constants?: Slot;
  /** Promises that every draw starts at vertex 0 and instance 0, so that no buffer need hold those. */
  drawsFromZero?: boolean;
  /** Reaches samplers through a heap and a buffer of indices for each group, as wgpu does. */
  samplerHeap?: boolean;
  /** The semantic of inputs and outputs that have a location, in place of `LOC`. */
  semantic?: string;
}

export interface NagaOptions {
  /** The stage of GLSL, or of the entry to take. By default `filename` or `profile` tells. */
  stage?: EntryStage;
  /** The value of each `override` or specialization constant, under its name or its id. */
  overrides?: Record<string, number | boolean>;
  /** SDL_GPU's layout, or a map. */
  bindings?: "sdl" | BindingMap;
  /** The locations of a vertex shader's outputs to keep: the `inputs` of its pixel shader. */
  varyings?: number[];
  /** Code for safety that a trusted shader can do without. */
  skipChecks?: ("indices" | "loops" | "zeroing")[];
}

/** What to put at a register. All but `declared` and `sampler-in-heap` were added to the source's own resources. */
export type Role =
  | "declared"
  | "immediates"
  | "draw-offsets"
  | "group-count"
  | "second-plane"
  | "third-plane"
  | "plane-parameters"
  | "sampler-heap"
  | "comparison-sampler-heap"
  | "sampler-indices"
  | "sampler-in-heap";

/** One thing to bind. */
export interface TranslatedResource {
  /** These three are those of the source's variable that it serves. */
  name?: string;
  group?: number;
  binding?: number;
  role: Role;
  /** Such as `"t0"`. */
  register: string;
  space: number;
  /** How many registers it takes, unless it is an array without a size. */
  count?: number;
  /** For a sampler in a heap: which element of the buffer at `register` holds its place there. */
  index?: number;
}

/** The `num_` fields of `SDL_GPUShaderCreateInfo` and `SDL_GPUComputePipelineCreateInfo`. */
export interface SdlCounts {
  samplers: number;
  storageTextures: number;
  storageBuffers: number;
  readWriteStorageTextures: number;
  readWriteStorageBuffers: number;
  uniformBuffers: number;
}

/** What became of an entry, and how to bind it. */
export interface Translation {
  /** Its name in the source. */
  entry: string;
  /** Its name in the HLSL and in the container. */
  hlslEntry: string;
  stage: EntryStage;
  /** The profile that was asked for, or else the lowest that serves. */
  profile: string;
  /** Whether the HLSL needs 16-bit types. */
  enable16bitTypes: boolean;
  /** Only for the stages that have groups. */
  workgroupSize?: [number, number, number];
  /** The semantic of inputs and outputs. A location is its index. */
  semantic: string;
  /** Locations, ascending. */
  inputs: number[];
  outputs: number[];
  /** Those that the entry uses by group and binding, and then those that were added. */
  resources: TranslatedResource[];
  /** Only with `bindings: "sdl"`. */
  sdl?: SdlCounts;
}

/** A constant whose value the caller may give. */
export interface Override {
  name?: string;
  id?: number;
  /** As WGSL spells it, such as `"f32"`. */
  type: string;
  hasDefault: boolean;
}

/** What a source offers to choose from. */
export interface Outline {
  entries: { name: string; stage: EntryStage }[];
  overrides: Override[];
}
