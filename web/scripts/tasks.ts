// What each npm script does.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bench } from "../bench/main.ts";
import { buildPackage, buildSite, GZIPPED_WASM_CEILING, wasmFile } from "./build.ts";
import { npx, pick, run, TaskError } from "./shell.ts";
import { slowSuites, suites } from "./test.ts";
import { WASM_TARGET, wasmEnv } from "./tools.ts";

const tasks: Record<string, (args: string[]) => void | Promise<void>> = {
  bench,
  prepare: buildPackage,
  build: buildSite,
  start(args) {
    buildSite();
    run(npx("vite", "preview", "web/playground", ...args), { stdio: "inherit" });
  },
  test(names) {
    const all = { ...suites, ...slowSuites };
    for (const suite of names.length ? names.map((name) => pick(all, name)) : Object.values(suites)) suite();
  },
  lint() {
    const deny = ["--", "-D", "warnings"];
    // The types of the bindings come from the build.
    buildPackage();
    run(["cargo", "fmt", "--all", "--check"]);
    run(["cargo", "fmt", "--check", "--manifest-path", "fuzz/Cargo.toml"]);
    run(["cargo", "clippy", "--locked", "--all-targets", ...deny]);
    for (const part of [
      ["dxil-prep", "--lib", "--features", "js"],
      ["dxil-prep-browser-tests", "--tests"],
    ]) {
      run(["cargo", "clippy", "--locked", "--target", WASM_TARGET, "--package", ...part, ...deny], { env: wasmEnv });
    }
    run(npx("biome", "ci", "--error-on-warnings"));
    run(npx("tsc"));
  },
  size() {
    buildPackage();
    const wasm = readFileSync(wasmFile);
    const gzipped = gzipSync(wasm, { level: 9 }).length;
    console.log(`wasm: ${wasm.length} bytes, ${gzipped} gzipped`);
    if (gzipped > GZIPPED_WASM_CEILING) throw new TaskError(`the wasm has grown past ${GZIPPED_WASM_CEILING} gzipped`);
  },
};

try {
  const [name = "", ...args] = process.argv.slice(2);
  await pick(tasks, name)(args);
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
