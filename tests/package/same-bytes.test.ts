// Every file of tests/hlsl, compiled by the command's wasm and by the native program.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { system } from "../../dist/package/system.js";
import { commandLine, initSync } from "../../dist/package/wasm/command.js";
import { execute, nativeCommand, root } from "../support.ts";

const FOLDER = join(root, "tests/hlsl");

initSync({ module: readFileSync(join(root, "dist/package/wasm/command_bg.wasm")) });

/** In this process, since loading the wasm takes longer than compiling a file. */
function inWasm(words: string[]) {
  const streams = { stdout: new Uint8Array(), stderr: "" };
  const write = (_path: string, bytes: Uint8Array) => {
    streams.stdout = bytes.slice();
  };
  const writeError = (text: string) => {
    streams.stderr += text;
  };
  const status = commandLine(words, { ...system, write, writeError, outputIsTerminal: () => false });
  return { status, ...streams };
}

const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".hlsl"));
assert.ok(names.length > 0, "there are no HLSL tests");

for (const name of names.sort()) {
  test(`${name} gives the native bytes and messages`, () => {
    const path = join(FOLDER, name);
    const flags = readFileSync(path, "utf8").match(/(?<=\/\/ dxc ).*/g) ?? [];
    const words = ["dxc", ...(flags.join(" ").match(/\S+/g) ?? []), path, "-Fo", "-"];
    assert.deepEqual(inWasm(words), execute([nativeCommand, ...words]));
  });
}
