// What each npm script does.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bench } from "../bench/main.ts";
import { buildLibrary, buildPackage, buildSite, isDebugBuild, nagaWasmFile, wasmFile } from "./build.ts";
import { lint } from "./lint.ts";
import { npx, pickOne, run, TaskError } from "./shell.ts";
import { test } from "./test.ts";

/** A little above the gzipped size of each wasm file of a browser's, so that none grows unnoticed. Raise it for a feature. */
const CEILINGS = [
  { name: "wasm", file: wasmFile, ceiling: 1_350_000 },
  { name: "naga's wasm", file: nagaWasmFile, ceiling: 750_000 },
];

function size(): void {
  if (isDebugBuild) throw new TaskError("only the optimized wasm has a ceiling: unset DXIL_PREP_DEBUG");
  buildLibrary();
  const faults: string[] = [];
  for (const { name, file, ceiling } of CEILINGS) {
    const wasm = readFileSync(file);
    const gzipped = gzipSync(wasm, { level: 9 }).length;
    console.log(`${name}: ${wasm.length} bytes, ${gzipped} gzipped`);
    if (gzipped > ceiling) {
      faults.push(`${name}, gzipped, has grown past ${ceiling}, the ceiling in web/scripts/tasks.ts`);
    }
  }
  if (faults.length > 0) throw new TaskError(faults.join("\n"));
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
