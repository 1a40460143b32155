import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The checkout's top folder. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

export type Command = [program: string, ...args: string[]];

/** A fault whose message says it all, so that no stack trace is printed. */
export class TaskError extends Error {}

/** Shows and runs a command that must succeed. */
export function run([program, ...args]: Command, options: SpawnSyncOptions = {}): void {
  const line = [program, ...args].join(" ");
  console.error(`$ ${line}`);
  // Standard output stays clean for `npm pack --json`.
  const { status } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) throw new TaskError(`failed: ${line}`);
}

/** What a command prints, or nothing if it is missing or fails. */
export function output([program, ...args]: Command, env = process.env): string | undefined {
  const { status, stdout } = spawnSync(program, args, { cwd: root, env, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** A command of one of the development dependencies. It is started through Node, which Windows needs. */
export function npx(...args: string[]): Command {
  const npm = process.env.npm_execpath;
  if (!npm) throw new TaskError("start this script through npm");
  return [process.execPath, npm, "exec", "--no", "--", ...args];
}

/** The choice of this name, which the user gave. */
export function pickOne<T>(choices: Record<string, T>, name: string): T {
  const choice = Object.hasOwn(choices, name) ? choices[name] : undefined;
  if (!choice) throw new TaskError(`"${name}" is not one of: ${Object.keys(choices).join(", ")}`);
  return choice;
}

/** The choices that the user named, or all if there are no names. */
export function pick<T>(choices: Record<string, T>, names: string[]): T[] {
  return names.length > 0 ? names.map((name) => pickOne(choices, name)) : Object.values(choices);
}
