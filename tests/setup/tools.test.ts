// Set-up, on machines made of stand-in programs: which installer it picks, and what it says when it has none.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { wasmBindgenVersion } from "../../web/scripts/tools.ts";
import { execute, root, scratchFolder, text } from "../support.ts";

/** Calls a function of tools.ts with only these shell scripts on PATH. `$HERE` is their folder. */
function onMachine(programs: Record<string, string>, call: string, settings: Record<string, string> = {}) {
  const here = scratchFolder();
  mkdirSync(join(here, "tools/bin"), { recursive: true });
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(here, name), `#!/bin/sh\necho "${name} $*" >> "$HERE/log"\n${script}\n`, { mode: 0o755 });
  }
  const env = { PATH: here, HERE: here, DXIL_PREP_TOOLS: join(here, "tools"), ...settings };
  const script = `import * as tools from "./web/scripts/tools.ts"; console.log(tools.${call}());`;
  const node = ["--import", "tsx", "--input-type=module", "--eval", script];
  const { status, stdout, stderr } = execute([process.execPath, ...node], { cwd: root, env });
  const log = existsSync(join(here, "log")) ? readFileSync(join(here, "log"), "utf8").split("\n") : [];
  const installs = log.filter((line) => /^(rustup|cargo|micromamba) /.test(line));
  return { status, printed: text(stdout).trim(), stderr, installs, here };
}

const rustc = 'echo "$HERE/target"';
const rustcWithTarget = 'echo "$HERE"';
const addTarget = ': > "$HERE/target"';
const wasmBindgen = `echo wasm-bindgen ${wasmBindgenVersion()}`;

test("tools on PATH are used, and nothing is installed", () => {
  const programs = { rustc: rustcWithTarget, "wasm-bindgen": wasmBindgen, rustup: "", cargo: "", micromamba: "" };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.deepEqual({ status, installs }, { status: 0, installs: [] });
});

test("rustup comes before micromamba", () => {
  const programs = { rustc, "wasm-bindgen": wasmBindgen, rustup: addTarget, micromamba: addTarget };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.deepEqual({ status, installs }, { status: 0, installs: ["rustup target add wasm32-unknown-unknown"] });
});

test("micromamba steps in when rustup fails", () => {
  const programs = { rustc, "wasm-bindgen": wasmBindgen, rustup: "exit 1", micromamba: addTarget };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.equal(status, 0);
  assert.match(installs[1] ?? "", /^micromamba install .*rust-std-wasm32-unknown-unknown/);
});

test("a wasm-bindgen of another version is replaced through cargo", () => {
  const outdated = `if [ -e "$HERE/new" ]; then ${wasmBindgen}; else echo wasm-bindgen 0.2.1; fi`;
  const programs = { rustc: rustcWithTarget, "wasm-bindgen": outdated, cargo: ': > "$HERE/new"' };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.equal(status, 0);
  assert.ok(installs[0]?.startsWith(`cargo install wasm-bindgen-cli --version ${wasmBindgenVersion()}`));
});

test("cargo tries the lock file first, and micromamba then shares its folder", () => {
  const micromamba = '[ -d "$HERE/tools/conda-meta" ] && /bin/cp "$0" "$HERE/tools/bin/wasm-pack"';
  const { status, installs } = onMachine({ cargo: "exit 1", micromamba }, "ensureWasmPack");
  const tried = installs.map((line) => `${line.split(" ")[0]}${line.endsWith("--locked") ? " --locked" : ""}`);
  assert.deepEqual({ status, tried }, { status: 0, tried: ["cargo --locked", "cargo", "micromamba"] });
});

test("with no installer, the error names the command to run", () => {
  const { status, stderr } = onMachine({ rustc }, "ensureBuildTools");
  assert.equal(status, 1);
  assert.match(stderr, /Run one of these.*\n {2}rustup target add wasm32-unknown-unknown/);
});

test("Chromium is found on PATH or in a setting", () => {
  const onPath = onMachine({ "google-chrome": "" }, "findChromium");
  assert.equal(onPath.printed, join(onPath.here, "google-chrome"));
  assert.equal(onMachine({ chromium: "" }, "findChromium", { CHROMIUM: process.execPath }).printed, process.execPath);
  assert.match(onMachine({}, "findChromium").stderr, /Set CHROMIUM to its path/);
  assert.match(
    onMachine({ chromium: "" }, "findChromium", { CHROMIUM: "/no/such" }).stderr,
    /CHROMIUM names \/no\/such/,
  );
});

test("the lockfiles name no registry but the public ones", () => {
  const hosts = (file: string, key: string) =>
    new Set(
      [...readFileSync(join(root, file), "utf8").matchAll(new RegExp(`${key}"(.+)"`, "g"))].map((match) => match[1]),
    );
  assert.deepEqual(hosts("package-lock.json", '"resolved": '), new Set());
  assert.deepEqual(
    hosts("Cargo.lock", "source = "),
    new Set(["registry+https://github.com/rust-lang/crates.io-index"]),
  );
});
