// The compiler's wasm file.
import { explainTrap } from "./trap.ts";
import load, { __wbg_reset_state, initSync } from "./wasm/bindings.js";
import { WasmFile, type WasmSource } from "./wasm-file.ts";

export type { WasmSource };

export const compilerFile = new WasmFile("dxil-prep", { load, loadAtOnce: initSync, reset: __wbg_reset_state });

/**
 * Loads the compiler, by default from the wasm file beside this module. It may be called any number of times.
 * Node needs no call.
 */
export const init = (source?: WasmSource | Promise<WasmSource>): Promise<void> => compilerFile.init(source);

/** Calls the bindings, and turns what they throw into errors. */
export function call<Result, Args extends unknown[]>(binding: (...args: Args) => unknown, ...args: Args): Result {
  return compilerFile.call(() => binding(...args), explainTrap);
}
