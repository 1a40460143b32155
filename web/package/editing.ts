// What an editor asks about HLSL.
import { decoded, withDecodedIncludes } from "./inputs.ts";
import { call } from "./instance.ts";
import type { Options, Text } from "./types.ts";
import * as wasm from "./wasm/bindings.js";

/** A function that can be compiled as a shader. */
export interface Entry {
  name: string;
  /** Such as `pixel`. An entry for ray tracing has `library`. */
  stage: string;
  /** Every profile of that stage, from the oldest. */
  profiles: string[];
}

/** One overload. `T` is a type that follows from the arguments, and an `N` stands for a shape that does. */
export interface Prototype {
  name: string;
  result: string;
  /** Each parameter's type and name, such as `out T cosine`. */
  parameters: string[];
  /** How many parameters a call must give. */
  required: number;
}

/** The built-in names of HLSL. */
export interface Vocabulary {
  functions: Prototype[];
  methods: Prototype[];
  /** Each also has vectors and matrices. */
  scalars: string[];
  objects: string[];
  constants: string[];
  semantics: string[];
}

/** The functions of an HLSL source whose attributes or semantics tell a stage, in the order of the file. */
export function entries(source: Text, options?: Options): Entry[] {
  return call(wasm.entries, decoded(source), withDecodedIncludes(options));
}

/** The oldest profile of a stage for which the options' HLSL entry compiles, or else the newest. */
export function lowestProfile(source: Text, stage: string, options?: Options): string {
  return call(wasm.lowestProfile, decoded(source), stage, withDecodedIncludes(options));
}

/** The intrinsics, methods, types, constants and system values of HLSL. */
export function vocabulary(): Vocabulary {
  return call(wasm.vocabulary);
}
