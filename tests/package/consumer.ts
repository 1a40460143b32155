// A project outside the checkout that has installed the package.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { example, examplePath, nativeContainer, scratchFolder, succeed } from "../support.ts";

/** Without the settings that `npm test` hands down, which would point npm back at the checkout. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_local_prefix|package_|lifecycle_)|INIT_CWD)/.test(name),
  ),
);

export const SHADER = "root-signature.ll";

/** Makes a project that holds a shader, and installs `from` into it. */
export function installInto(from: string, ...flags: string[]): string {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ type: "module", private: true }));
  copyFileSync(examplePath(SHADER), join(cwd, SHADER));
  succeed(["npm", "install", "--no-audit", "--no-fund", ...flags, from], { cwd, env: userEnv });
  return cwd;
}

export function checkApi(cwd: string): void {
  const script = `
    import { readFileSync } from "node:fs";
    import { compile } from "dxil-prep";
    process.stdout.write(compile(readFileSync("${SHADER}", "utf8")).container);`;
  const container = succeed([process.execPath, "--input-type=module", "--eval", script], { cwd });
  assert.deepEqual(container, nativeContainer(example(SHADER)));
}

export function checkCommand(cwd: string): void {
  succeed(["npx", "--no", "dxil-prep", "compile", SHADER, "-o", "out.dxil"], { cwd, env: userEnv });
  assert.deepEqual(new Uint8Array(readFileSync(join(cwd, "out.dxil"))), nativeContainer(example(SHADER)));
}
