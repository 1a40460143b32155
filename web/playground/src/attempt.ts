import { type Diagnostic, DxilError, type Step } from "../../package/index.ts";
import { withLabels } from "./remedy.ts";

/** A diagnostic of the page's own. */
export function notice(severity: Diagnostic["severity"], code: string, message: string): Diagnostic {
  return { severity, code, message, suggestions: [], notes: [], rendered: message };
}

/** What the work gives, or why it failed. */
export function attempt<Result>(work: () => Result): Partial<Result> & { diagnostics: Diagnostic[]; steps?: Step[] } {
  try {
    return { diagnostics: [], ...work() };
  } catch (error) {
    const nothing: Partial<Result> = {};
    if (error instanceof DxilError) return { ...nothing, diagnostics: error.diagnostics, steps: error.steps };
    if (!(error instanceof Error)) throw error;
    // A link may give an option a value that the compiler does not take.
    const code = error instanceof TypeError ? "option" : "internal";
    return { ...nothing, diagnostics: [notice("error", code, withLabels(error.message))] };
  }
}
