// Times whole processes with hyperfine, and reads their peak memory from GNU time.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, TaskError } from "../scripts/shell.ts";
import { findProgram } from "../scripts/tools.ts";

const ROUNDS = 5;

function tool(name: string): string {
  const found = findProgram(name);
  if (found) return found;
  throw new TaskError(`the benchmark needs ${name} on PATH. On Debian:\n  sudo apt-get install hyperfine time`);
}

/** The least seconds that each command takes. They take turns, so that a busy spell falls on all alike. */
export function seconds(commands: Command[], scratch: string): number[] {
  const report = join(scratch, "times.json");
  const lines = commands.map((command) => command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" "));
  const options = ["--shell=none", "--style=none", "--min-runs=1", "--max-runs=20", "--export-json", report];
  let least = commands.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    execFileSync(tool("hyperfine"), [...options, ...lines], { stdio: "pipe" });
    const { results } = JSON.parse(readFileSync(report, "utf8")) as { results: { min: number }[] };
    least = least.map((best, at) => Math.min(best, results[at]?.min ?? best));
  }
  return least;
}

/** The most megabytes that a command has resident. */
export function megabytes(command: Command, scratch: string): number {
  const report = join(scratch, "memory.txt");
  execFileSync(tool("time"), ["--format=%M", `--output=${report}`, ...command], { stdio: "pipe" });
  return (Number(readFileSync(report, "utf8")) * 1024) / 1e6;
}

/** The least seconds that a call takes, once the engine has optimized it. */
export function warmSeconds(call: () => void): number {
  const times = Array.from({ length: 4 * ROUNDS }, () => {
    const start = performance.now();
    call();
    return (performance.now() - start) / 1000;
  });
  return Math.min(...times);
}
