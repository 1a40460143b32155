// naga's wasm file, and the functions that it has.
import { DxilError } from "./error.ts";
import { bytes, decoded, isSpirv } from "./inputs.ts";
import type { Outline } from "./translation.ts";
import { isTrap } from "./trap.ts";
import type { Options, Source, Translated } from "./types.ts";
import load, * as wasm from "./wasm/naga.js";
import { WasmFile } from "./wasm-file.ts";

export const nagaFile = new WasmFile("dxil-prep/naga", {
  load,
  loadAtOnce: wasm.initSync,
  reset: wasm.__wbg_reset_state,
});

/** naga's readers panic on some faulty input, and in wasm that is a trap. */
function gaveUp(filename = "input"): DxilError {
  const [code, message] = ["unsupported", "naga gave up on this input"];
  const help = "check the input with its language's validator; if it is valid, this is a bug in naga";
  const rendered = `${filename}: error: ${message} [${code}]\n  help: ${help}`;
  return new DxilError([
    { severity: "error", code, message, help, advice: help, suggestions: [], notes: [], rendered },
  ]);
}

function callNaga<Result>(binding: typeof wasm.translate, source: Source, options: Options | undefined): Result {
  const file = isSpirv(source, options) && typeof source !== "string" ? bytes(source) : decoded(source);
  // naga reads no includes.
  const read = typeof options === "object" ? { ...options, includes: undefined } : options;
  return nagaFile.call(
    () => binding(file, read),
    (thrown) => (isTrap(thrown) ? gaveUp(options?.filename) : thrown),
  );
}

/** An entry of WGSL, GLSL or SPIR-V as the HLSL that `compile` would go on with. */
export function translate(source: Source, options?: Options): Translated {
  return callNaga(wasm.translate, source, options);
}

/** For each line of that HLSL, its line in the source, or 0. */
export function sourceLines(source: Source, options?: Options): Uint32Array {
  return callNaga(wasm.sourceLines, source, options);
}

/** The entries and the overrides of WGSL, GLSL or SPIR-V. */
export function outline(source: Source, options?: Options): Outline {
  return callNaga(wasm.outline, source, options);
}
