// What each npm script does.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bench } from "../bench/main.ts";
import { buildLibrary, buildPackage, buildSite, isDebugBuild, wasmFile } from "./build.ts";
import { lint } from "./lint.ts";
import { npx, pickOne, run, TaskError } from "./shell.ts";
import { test } from "./test.ts";

/** A little above the size of the browser's wasm, so that it never grows unnoticed. Raise it for a feature. */
const GZIPPED_WASM_CEILING = 1_240_000;

function size(): void {
  if (isDebugBuild) throw new TaskError("only the optimized wasm has a ceiling: unset DXIL_PREP_DEBUG");
  buildLibrary();
  const wasm = readFileSync(wasmFile);
  const gzipped = gzipSync(wasm, { level: 9 }).length;
  console.log(`wasm: ${wasm.length} bytes, ${gzipped} gzipped`);
  if (gzipped > GZIPPED_WASM_CEILING) {
    throw new TaskError(`the gzipped wasm has grown past ${GZIPPED_WASM_CEILING}, the ceiling in web/scripts/tasks.ts`);
  }
}

const tasks: Record<string, (args: string[]) => void | Promise<void>> = {
  start(args) {
    buildSite();
    run(npx("vite", "preview", "web/playground", ...args), { stdio: "inherit" });
  },
  build() {
    buildPackage();
    buildSite();
  },
  prepare: buildPackage,
  test,
  lint,
  size,
  bench,
};

try {
  const [name = "", ...args] = process.argv.slice(2);
  await pickOne(tasks, name)(args);
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
