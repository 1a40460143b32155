// Every function is synchronous and leaves nothing to free. A faulty input throws DxilError, a wrong call TypeError.
import { bytes, decoded, withDecodedIncludes } from "./inputs.ts";
import type { Inspection } from "./inspection.ts";
import { call } from "./instance.ts";
import { readNumbers, spellNumbers } from "./numbers.ts";
import type {
  Binary,
  Compiled,
  CompileOptions,
  Emit,
  FileOptions,
  Format,
  Operation,
  Optimized,
  PassOptions,
  Pipeline,
  RootSignatureOptions,
  RunOptions,
  RunResult,
  Shader,
  Text,
  Trace,
  TraceOptions,
} from "./types.ts";
import * as wasm from "./wasm/bindings.js";

export * from "./editing.ts";
export { DxilError } from "./error.ts";
export type * from "./inspection.ts";
export { init, type WasmSource } from "./instance.ts";
export type * from "./types.ts";

/** Compiles HLSL or LLVM IR to a validated, signed container, or to what `emit` names. */
export function compile<Kind extends Emit = "container">(source: Text, options?: CompileOptions<Kind>): Compiled<Kind> {
  return call(wasm.compile, decoded(source), withDecodedIncludes(options));
}

/** Runs the named passes, and no others. With none, it only parses and prints. */
export function opt(source: Text, passes: string[], options?: PassOptions): Optimized {
  return call(wasm.opt, decoded(source), passes, withDecodedIncludes(options));
}

/** Compiles like `compile`, and tells how long each pass took and what the module was after it. */
export function trace(source: Text, options?: TraceOptions): Trace {
  return call(wasm.trace, decoded(source), withDecodedIncludes(options));
}

/** A container or bare bitcode, as text that `compile` takes back. */
export function disassemble(binary: Binary, options?: FileOptions): string {
  return call(wasm.disassemble, bytes(binary), options);
}

/** A container's parts, and what they say of the shader. */
export function inspect(container: Binary, options?: FileOptions): Inspection {
  return call(wasm.inspect, bytes(container), options);
}

/** Throws a `DxilError` with the findings unless the container is valid. */
export function validate(container: Binary, options?: FileOptions): void {
  call(wasm.validate, bytes(container), options);
}

/** A copy of a valid container, with its digest. */
export function sign(container: Binary, options?: FileOptions): Uint8Array<ArrayBuffer> {
  return call(wasm.sign, bytes(container), options);
}

/** Compiles an HLSL root signature string to a container of its own. */
export function compileRootSignature(source: Text, options?: RootSignatureOptions): Compiled {
  return call(wasm.compileRootSignature, decoded(source), options);
}

function pipelineFile(pipeline: Pipeline | Text): string {
  const isText = typeof pipeline === "string" || ArrayBuffer.isView(pipeline);
  return decoded(isText ? pipeline : JSON.stringify(pipeline, spellNumbers));
}

/** A container as bytes, or source as a string. */
function shaderFile(shader: Shader): Uint8Array | string {
  if (typeof shader === "string") return shader;
  const file = bytes(shader, "a string or a Uint8Array");
  return call(wasm.isCompiled, file) ? file : decoded(file);
}

function withValues(result: RunResult): RunResult {
  for (const contents of [...result.resources, ...result.outputs]) {
    contents.values = readNumbers(contents.bytes.buffer, contents.format);
  }
  return result;
}

/** Runs a compute, vertex or pixel shader in an interpreter. `pipeline` is a pipeline file, as an object or as text. */
export function run(shader: Shader, pipeline: Pipeline | Text, options?: RunOptions): RunResult {
  return withValues(call(wasm.run, shaderFile(shader), pipelineFile(pipeline), withDecodedIncludes(options)));
}

/** Draws triangles with a vertex and a pixel shader. The result's `outputs` are the pipeline's targets. */
export function draw(vertex: Shader, pixel: Shader, pipeline: Pipeline | Text, options?: RunOptions): RunResult {
  const files = [shaderFile(vertex), shaderFile(pixel), pipelineFile(pipeline)] as const;
  return withValues(call(wasm.draw, ...files, withDecodedIncludes(options)));
}

/** The bytes of a resource as the command line spells them: the shortest text that a pipeline reads back the same. */
export function spellValues(contents: Binary, format: Format): string[] {
  return call(wasm.spellValues, bytes(contents), format);
}

/** A pipeline that binds zeros to everything that the shader uses, to edit and give to `run`. */
export function startingPipeline(container: Binary, options?: FileOptions): Pipeline {
  return call(wasm.startingPipeline, bytes(container), options);
}

/** A pipeline that draws one triangle with two shaders, to edit and give to `draw`. */
export function startingDraw(vertex: Binary, pixel: Binary, options?: FileOptions): Pipeline {
  return call(wasm.startingDraw, bytes(vertex), bytes(pixel), options);
}

/** Every DXIL operation, by ascending opcode. */
export function operations(): Operation[] {
  return call(wasm.operations);
}
