// `dxil-prep/naga`: all of `dxil-prep`, with WGSL, GLSL and SPIR-V.
import { init as initCompiler, type WasmSource } from "./instance.ts";
import { nagaFile, sourceLines, translate } from "./naga-instance.ts";
import { useTranslator } from "./through-naga.ts";

export * from "./index.ts";
export { outline, translate } from "./naga-instance.ts";

/**
 * Loads naga, by default from the wasm file beside this module, and the compiler unless that is loaded. From then on
 * the functions of `dxil-prep` take naga's languages too. Node needs no call.
 */
export async function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  await Promise.all([initCompiler(), nagaFile.init(source)]);
  useTranslator({ translate, sourceLines });
}
