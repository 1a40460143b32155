// Every function is synchronous and leaves nothing to free. A faulty input throws DxilError, a wrong call TypeError.
import { DxilError } from "./error.ts";
import { bytes, decoded, withDecodedIncludes } from "./inputs.ts";
import type { Inspection } from "./inspection.ts";
import { call } from "./instance.ts";
import { readNumbers, spellNumbers } from "./numbers.ts";
import { emitHlsl, needsNaga, throughNaga, traceThroughNaga, withoutNagaOptions } from "./through-naga.ts";
import type {
  Binary,
  Compiled,
  CompileOptions,
  Emit,
  FileOptions,
  Format,
  Operation,
  Optimized,
  Outcome,
  PassOptions,
  Pipeline,
  RootSignatureOptions,
  RunOptions,
  RunResult,
  Shader,
  Source,
  Strippable,
  Text,
  Trace,
  TraceOptions,
} from "./types.ts";
import * as wasm from "./wasm/bindings.js";

export * from "./editing.ts";
export { DxilError } from "./error.ts";
export type * from "./inspection.ts";
export { init, type WasmSource } from "./instance.ts";
export { needsNaga } from "./through-naga.ts";
export type * from "./translation.ts";
export type * from "./types.ts";

/** Compiles a source in any language to a validated, signed container, or to what `emit` names. */
export function compile<Kind extends Emit = "container">(
  source: Source,
  options?: CompileOptions<Kind>,
): Compiled<Kind> {
  const compileText = (text: Source, chosen?: CompileOptions<Kind>): Compiled<Kind> =>
    call(wasm.compile, decoded(text), withDecodedIncludes(chosen));
  if (options?.emit === "hlsl") return emitHlsl(source, options) as Outcome as Compiled<Kind>;
  return needsNaga(source, options) ? throughNaga(source, options, compileText) : compileText(source, options);
}

/** Runs the named passes, and no others. With none, it only parses and prints. */
export function opt(source: Source, passes: string[], options?: PassOptions): Optimized {
  const optText = (text: Source, chosen?: PassOptions): Optimized =>
    call(wasm.opt, decoded(text), passes, withDecodedIncludes(chosen));
  return needsNaga(source, options) ? throughNaga(source, options, optText) : optText(source, options);
}

/** Compiles like `compile`, and tells how long each pass took and what the module was after it. */
export function trace(source: Source, options?: TraceOptions): Trace {
  const traceText = (text: Source, chosen?: TraceOptions): Trace =>
    call(wasm.trace, decoded(text), withDecodedIncludes(chosen));
  return needsNaga(source, options) ? traceThroughNaga(source, options, traceText) : traceText(source, options);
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

/** A copy of a container without these parts. It is signed if the original was. */
export function strip(
  container: Binary,
  parts: readonly Strippable[] = ["debug"],
  options?: FileOptions,
): Uint8Array<ArrayBuffer> {
  return call(wasm.strip, bytes(container), parts, options);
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

/** Whether the shader is a source that the compiler's wasm file cannot take by itself. */
function isTranslated(shader: Shader, options: RunOptions | undefined): boolean {
  return needsNaga(shader, options) && (typeof shader === "string" || !call(wasm.isCompiled, bytes(shader)));
}

/** Compiles a source through naga to be run. Its faults name their file, which sets them apart from the pipeline's. */
function compileToRun(source: Source, options: RunOptions | undefined, stage?: "vertex" | "pixel"): Compiled {
  // A pipeline names the source's own bindings.
  const { maxSteps, pictures, bindings, ...chosen } = options ?? {};
  const filename = chosen.filename ?? stage ?? "shader";
  try {
    return compile(source, { ...chosen, filename, stage: stage ?? chosen.stage });
  } catch (error) {
    if (!(error instanceof DxilError)) throw error;
    throw new DxilError(error.diagnostics.map((each) => (each.line ? { file: filename, ...each } : each)));
  }
}

/** The options that are left to run with, once naga's sources are compiled. */
function forRunning(shaders: Shader[], options: RunOptions | undefined): RunOptions | undefined {
  const isAboutNaga = shaders.some((shader) => needsNaga(shader, options));
  return withDecodedIncludes(isAboutNaga ? { ...withoutNagaOptions(options), filename: undefined } : options);
}

function withValues(result: RunResult): RunResult {
  for (const contents of [...result.resources, ...result.outputs]) {
    contents.values = readNumbers(contents.bytes.buffer, contents.format);
  }
  return result;
}

/** Runs a compute, vertex or pixel shader in an interpreter. `pipeline` is a pipeline file, as an object or as text. */
export function run(shader: Shader, pipeline: Pipeline | Text, options?: RunOptions): RunResult {
  const file = isTranslated(shader, options) ? compileToRun(shader, options).container : shaderFile(shader);
  return withValues(call(wasm.run, file, pipelineFile(pipeline), forRunning([shader], options)));
}

/** Draws triangles with a vertex and a pixel shader. The result's `outputs` are the pipeline's targets. */
export function draw(vertex: Shader, pixel: Shader, pipeline: Pipeline | Text, options?: RunOptions): RunResult {
  const pixelSide = isTranslated(pixel, options) ? compileToRun(pixel, options, "pixel") : undefined;
  // naga leaves out the outputs that the pixel shader does not read, or the two might not link.
  const linked = { ...options, varyings: pixelSide?.translation?.inputs ?? options?.varyings };
  const vertexSide = isTranslated(vertex, options) ? compileToRun(vertex, linked, "vertex") : undefined;
  const files = [vertexSide?.container ?? shaderFile(vertex), pixelSide?.container ?? shaderFile(pixel)] as const;
  return withValues(call(wasm.draw, ...files, pipelineFile(pipeline), forRunning([vertex, pixel], options)));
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
