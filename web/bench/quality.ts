// Code quality: our instruction count over DXC's, for shaders of which both clang's IR and DXC's output are at hand.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, TaskError } from "../scripts/shell.ts";

export interface Comparison {
  name: string;
  ours: number;
  dxc: number;
}

export interface Quality {
  /** The geometric mean of `ours / dxc`. */
  ratio: number;
  /** The highest ratio first. */
  shaders: Comparison[];
  /** The shaders that did not compile, which the mean leaves out. */
  refused: string[];
}

/** Counts the instructions in every function body of a listing. A switch is one, however many cases it has. */
export function countInstructions(listing: string): number {
  const bodies = listing.match(/^define .*?^}/gms) ?? [];
  return bodies.join("\n").match(/^ {2}[%a-z]/gm)?.length ?? 0;
}

function compile(cli: string, file: string): string | undefined {
  const options = { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 } as const;
  try {
    return execFileSync(cli, ["compile", file, "--emit", "ll", "-o", "-"], options);
  } catch (error) {
    if ((error as { status?: number }).status === 1) return undefined;
    throw error;
  }
}

/** Compares `input` with the `dxc.ll` beside it, in each folder of `suite` that has both. */
export function measureQuality(
  cli: string,
  input = "clang23.ll",
  suite = join(root, "../shared/corpus/suite"),
): Quality {
  const hasBoth = (name: string) => [input, "dxc.ll"].every((file) => existsSync(join(suite, name, file)));
  const shaders: Comparison[] = [];
  const refused: string[] = [];
  for (const name of existsSync(suite) ? readdirSync(suite).filter(hasBoth).sort() : []) {
    const listing = compile(cli, join(suite, name, input));
    const dxc = countInstructions(readFileSync(join(suite, name, "dxc.ll"), "utf8"));
    if (listing === undefined) refused.push(name);
    else shaders.push({ name, ours: countInstructions(listing), dxc });
  }
  if (shaders.length === 0) throw new TaskError(`no folder of ${suite} has a dxc.ll and a ${input} that compiles`);
  shaders.sort((a, b) => b.ours / b.dxc - a.ours / a.dxc);
  const logarithms = shaders.reduce((sum, { ours, dxc }) => sum + Math.log(ours / dxc), 0);
  return { ratio: Math.exp(logarithms / shaders.length), shaders, refused };
}
