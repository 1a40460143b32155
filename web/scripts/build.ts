// Builds the three wasm files, the npm package and the playground.
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, npx, root, run } from "./shell.ts";
import { ensureBuildTools, WASM_TARGET, wasmEnv } from "./tools.ts";

const bindings = join(root, "web/package/wasm");
const dist = join(root, "dist/package");

/** The wasm file that browsers load, and the one that they add for WGSL, GLSL and SPIR-V. */
export const wasmFile = join(bindings, "bindings_bg.wasm");
export const nagaWasmFile = join(bindings, "naga_bg.wasm");
export const nativeCommand = join(root, "target/debug/dxil-prep");

export const buildNative = (): void => run(["cargo", "build", "--locked"]);

/** A target of the package `dxil-prep-wasm`. */
interface WasmBuild {
  /** The flags that select it. */
  cargoFlags: string[];
  /** The file that cargo writes. */
  artifact: string;
  /** What the files of its bindings are named after. */
  name: string;
}

const LIBRARY: WasmBuild = { cargoFlags: ["--lib"], artifact: "dxil_prep_wasm.wasm", name: "bindings" };

/** The other two have the same features, so that cargo compiles what they share once. */
const ALL_FEATURES = ["--features", "cli,naga"];

const NAGA: WasmBuild = { cargoFlags: ["--bin", "naga", ...ALL_FEATURES], artifact: "naga.wasm", name: "naga" };

const COMMAND: WasmBuild = {
  cargoFlags: ["--bin", "command", ...ALL_FEATURES],
  artifact: "command.wasm",
  name: "command",
};

export const isDebugBuild = process.env.DXIL_PREP_DEBUG === "1";

/** Builds a wasm file, and writes its bindings beside the package's sources. */
function buildWasm({ cargoFlags, artifact, name }: WasmBuild): void {
  ensureBuildTools();
  const cargo: Command = ["cargo", "rustc", "--locked", "--package", "dxil-prep-wasm", "--target", WASM_TARGET];
  // Alone, opt-level z leaves even one-line accessors as calls, which halves the speed.
  const profile = isDebugBuild ? [] : ["--profile", "wasm", "--", "-Cllvm-args=-inline-threshold=40"];
  run([...cargo, ...cargoFlags, ...profile], { env: wasmEnv });

  const built = join(wasmEnv.CARGO_TARGET_DIR, WASM_TARGET, isDebugBuild ? "debug" : "wasm", artifact);
  const flags = ["--target", "web", "--experimental-reset-state-function", "--remove-producers-section"];
  if (!isDebugBuild) flags.push("--remove-name-section");
  const bindgen: Command = ["wasm-bindgen", built, ...flags, "--out-dir", bindings, "--out-name", name];

  // Unlike cargo, wasm-bindgen does all its work again when nothing has changed.
  const stamp = join(bindings, `${name}.stamp`);
  const hash = createHash("sha256").update(bindgen.join(" ")).update(readFileSync(built)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(stamp, { force: true });
  run(bindgen, { env: wasmEnv });
  writeFileSync(stamp, hash);
}

/** Writes a wasm file as a module, which the entry for Node imports. */
function embed(file: string, name: string): void {
  writeFileSync(join(bindings, `${name}.js`), `export default "${readFileSync(file, "base64")}";\n`);
  writeFileSync(join(bindings, `${name}.d.ts`), "declare const base64: string;\nexport default base64;\n");
}

/** Builds the two wasm files of the library. */
export function buildLibrary(): void {
  buildWasm(LIBRARY);
  embed(wasmFile, "embedded");
  buildWasm(NAGA);
  embed(nagaWasmFile, "naga-embedded");
}

/** Builds what npm publishes, in dist/package. */
export function buildPackage(): void {
  buildLibrary();
  buildWasm(COMMAND);
  rmSync(dist, { recursive: true, force: true });
  run(npx("tsc", "--project", "web/package"));
  const bundled = ["--bundle", "--format=esm", "--log-level=warning", `--outfile=${join(dist, "decode.js")}`];
  run(npx("esbuild", "web/package/decode.ts", ...bundled));
  copyFileSync(join(root, "node_modules/@exodus/bytes/LICENSE"), join(dist, "decode.LICENSE.txt"));
  cpSync(bindings, join(dist, "wasm"), { recursive: true, filter: (file) => !/\.(stamp|wasm\.d\.ts)$/.test(file) });
  copyFileSync(join(root, "web/package/client.d.ts"), join(dist, "client.d.ts"));
  chmodSync(join(dist, "bin.js"), 0o755);
}

/** Builds the playground as a static site, in dist/site. */
export function buildSite(): void {
  buildLibrary();
  run(npx("vite", "build", "web/playground"));
}
