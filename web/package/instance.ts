// The one wasm instance: loading it, calling it, and replacing it after a trap.
import { DxilError } from "./error.ts";
import { explainTrap } from "./trap.ts";
import type { Diagnostic, Step } from "./types.ts";
import load, { __wbg_reset_state, initSync } from "./wasm/bindings.js";

/** Where the wasm file is, or its contents. */
export type WasmSource = string | URL | Request | Response | BufferSource | WebAssembly.Module;

let isReady = false;
let loading: Promise<void> | undefined;

/**
 * Loads the compiler, by default from the wasm file beside this module. It may be called any number of times.
 * Node needs no call.
 */
export async function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  if (isReady) return;
  loading ??= load({ module_or_path: source } as Parameters<typeof load>[0])
    .then(() => {
      isReady = true;
    })
    .finally(() => {
      loading = undefined;
    });
  return loading;
}

export function initFromBytes(module: BufferSource): void {
  initSync({ module });
  isReady = true;
}

/** What the bindings throw when they return in good order. */
type Refusal = { diagnostics: Diagnostic[]; steps?: Step[] } | { misuse: string };

/** Calls the bindings, and turns what they throw into errors. */
export function call<Result, Args extends unknown[]>(binding: (...args: Args) => unknown, ...args: Args): Result {
  if (!isReady) throw new Error("dxil-prep is not loaded yet: call `await init()` first");
  try {
    return binding(...args) as Result;
  } catch (thrown) {
    if (thrown instanceof Error) {
      // It came through the wasm's frames without running their destructors, so the instance is beyond use.
      __wbg_reset_state();
      throw explainTrap(thrown);
    }
    const refusal = thrown as Refusal;
    throw "misuse" in refusal ? new TypeError(refusal.misuse) : new DxilError(refusal.diagnostics, refusal.steps);
  }
}
