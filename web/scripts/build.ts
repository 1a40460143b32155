import { chmodSync, copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { npx, root, run } from "./shell.ts";
import { ensureBuildTools, findProgram, WASM_TARGET, wasmEnv } from "./tools.ts";

const bindings = join(root, "web/package/wasm");
const dist = join(root, "dist/package");

/** `npm run size` fails above this many bytes, so that the wasm never grows unnoticed. */
export const GZIPPED_WASM_CEILING = 650_000;

export const wasmFile = join(bindings, "bindings_bg.wasm");
export const nativeCommand = join(root, "target/debug/dxil-prep");

/** Builds the crate for wasm, and writes its bindings beside the package's sources. */
function buildWasm(): void {
  ensureBuildTools();
  const debug = process.env.DXIL_PREP_DEBUG === "1";
  const options = { env: wasmEnv };
  // Named here and not in the manifest, where it would slow every native build.
  const library = [
    "--package",
    "dxil-prep",
    "--lib",
    "--crate-type",
    "cdylib",
    "--features",
    "js",
    "--target",
    WASM_TARGET,
  ];
  // Alone, opt-level z leaves even one-line accessors as calls, which halves the speed.
  const profile = debug ? ["dev"] : ["wasm", "--", "-Cllvm-args=-inline-threshold=40"];
  run(["cargo", "rustc", "--locked", ...library, "--profile", ...profile], options);

  const built = join(wasmEnv.CARGO_TARGET_DIR, WASM_TARGET, debug ? "debug" : "wasm", "dxil_prep.wasm");
  const flags = ["--target", "web", "--experimental-reset-state-function", "--remove-producers-section"];
  if (!debug) flags.push("--remove-name-section");
  run(["wasm-bindgen", built, ...flags, "--out-dir", bindings, "--out-name", "bindings"], options);

  if (debug) return;
  if (findProgram("wasm-opt")) {
    const features = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
    // Inlining makes the file smaller, but not once it is gzipped.
    run(["wasm-opt", "--one-caller-inline-max-function-size=0", "-Oz", ...features, wasmFile, "-o", wasmFile], options);
  } else {
    console.error("wasm-opt (binaryen) is not on PATH, so the wasm stays a little larger.");
  }
}

/** Writes the wasm as a module, which the entry for Node imports. */
function embedWasm(): void {
  writeFileSync(join(bindings, "embedded.js"), `export default "${readFileSync(wasmFile, "base64")}";\n`);
  writeFileSync(join(bindings, "embedded.d.ts"), "declare const base64: string;\nexport default base64;\n");
}

/** Builds what npm publishes, in dist/package. */
export function buildPackage(): void {
  buildWasm();
  embedWasm();
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });
  run(npx("tsc", "--project", "web/package"));
  cpSync(bindings, join(dist, "wasm"), { recursive: true, filter: (file) => !file.endsWith(".wasm.d.ts") });
  copyFileSync(join(root, "web/package/client.d.ts"), join(dist, "client.d.ts"));
  chmodSync(join(dist, "bin.js"), 0o755);
}

/** Builds the playground as a static site, in dist/site. */
export function buildSite(): void {
  buildPackage();
  run(npx("vite", "build", "web/playground"));
}
