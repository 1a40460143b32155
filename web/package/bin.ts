#!/usr/bin/env node
// `npx dxil-prep`. It has a wasm file of its own, so that browsers need not load the command line.
import { readFileSync } from "node:fs";
import { system } from "./system.ts";
import { explainTrap } from "./trap.ts";
import { commandLine, initSync } from "./wasm/command.js";

initSync({ module: readFileSync(new URL("wasm/command_bg.wasm", import.meta.url)) });
try {
  process.exitCode = commandLine(process.argv.slice(2), system);
} catch (error) {
  throw explainTrap(error);
}
