import type { Diagnostic, Step } from "./types.ts";

/** The input is faulty. The message has each diagnostic, laid out as the command line does. */
export class DxilError extends Error {
  override readonly name = "DxilError";

  /** At least one error, with any warnings found on the way. */
  readonly diagnostics: Diagnostic[];

  /** From `trace` only: every step, those before the fault with their listings. */
  readonly steps?: Step[];

  constructor(diagnostics: Diagnostic[], steps?: Step[]) {
    super(diagnostics.map((diagnostic) => diagnostic.rendered).join("\n"));
    this.diagnostics = diagnostics;
    this.steps = steps;
  }
}
