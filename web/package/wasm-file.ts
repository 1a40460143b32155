// One instance of a wasm file: loading it, calling it, and replacing it after a trap.
import { DxilError } from "./error.ts";
import type { Diagnostic, Step } from "./types.ts";

/** Where a wasm file is, or its contents. */
export type WasmSource = string | URL | Request | Response | BufferSource | WebAssembly.Module;

/** What wasm-bindgen writes beside each file. */
export interface Glue {
  load(options: { module_or_path: WasmSource | Promise<WasmSource> }): Promise<unknown>;
  loadAtOnce(options: { module: BufferSource }): unknown;
  reset(): void;
}

/** What the bindings throw when they return in good order. */
type Refusal = { diagnostics: Diagnostic[]; steps?: Step[] } | { misuse: string };

export class WasmFile {
  readonly #glue: Glue;
  readonly #name: string;
  #isReady = false;
  #loading: Promise<void> | undefined;
  #embedded: (() => BufferSource) | undefined;

  /** `name` is that of the module whose `init` loads the file. */
  constructor(name: string, glue: Glue) {
    this.#name = name;
    this.#glue = glue;
  }

  async init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
    if (this.#isReady || this.#embedded) return;
    this.#loading ??= this.#glue
      .load({ module_or_path: source as WasmSource })
      .then(() => {
        this.#isReady = true;
      })
      .finally(() => {
        this.#loading = undefined;
      });
    return this.#loading;
  }

  /** Takes the file from `bytes` at the first call, so that it needs no `init`. */
  embed(bytes: () => BufferSource): void {
    this.#embedded = bytes;
  }

  /** Calls the bindings, and turns what they throw into errors. `explainTrap` gives the one for a trap. */
  call<Result>(action: () => unknown, explainTrap: (thrown: Error) => unknown): Result {
    if (!this.#isReady) {
      if (!this.#embedded) throw new Error(`${this.#name} is not loaded yet: call \`await init()\` first`);
      this.#glue.loadAtOnce({ module: this.#embedded() });
      this.#isReady = true;
    }
    try {
      return action() as Result;
    } catch (thrown) {
      if (thrown instanceof Error) {
        // It came through the wasm's frames without running their destructors, so the instance is beyond use.
        this.#glue.reset();
        throw explainTrap(thrown);
      }
      const refusal = thrown as Refusal;
      throw "misuse" in refusal ? new TypeError(refusal.misuse) : new DxilError(refusal.diagnostics, refusal.steps);
    }
  }
}
