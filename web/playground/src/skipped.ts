// What the passes that are switched off have to do with the errors of a compilation.
import { compile, opt } from "../../package/index.ts";
import { attempt } from "./attempt.ts";
import type { Input } from "./input.ts";

/** A link may name a pass that this compiler does not have. */
export function isKnownPass(name: string): boolean {
  return attempt(() => opt("", [name])).diagnostics[0]?.code !== "unknown-pass";
}

/** The passes whose absence causes errors that the source does not have with every pass on. */
export function missedPasses({ source, options }: Input): string[] {
  const skipped = options.skipPasses ?? [];
  if (skipped.length === 0) return [];
  const errorsWithout = (skipPasses: string[]): string => {
    const { diagnostics } = attempt(() => compile(source, { ...options, skipPasses }));
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return errors.map(({ rendered }) => rendered).join("\n");
  };
  const ownErrors = errorsWithout([]);
  const harmless: string[] = [];
  const missed: string[] = [];
  for (const pass of skipped) {
    if (errorsWithout([...harmless, pass]) === ownErrors) harmless.push(pass);
    else missed.push(pass);
  }
  return missed;
}
