// `npm run bench`: times and memory, and their ratios within one run.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildPackage, wasmFile } from "../scripts/build.ts";
import { type Command, pick, root, run } from "../scripts/shell.ts";
import { megabytes, seconds, warmSeconds } from "./measure.ts";
import { measureQuality } from "./quality.ts";
import { shapes, typical } from "./shaders.ts";

const cli = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release", "dxil-prep");

const count = (number: number): string => number.toLocaleString("en");
const milliseconds = (times: number[]): string => times.map((time) => `${(time * 1000).toFixed(1)} ms`).join(" / ");

function report(measure: string, value: number, detail = ""): void {
  console.log(`${measure.padEnd(62)}${String(Number(value.toPrecision(3))).padStart(7)}  ${detail}`);
}

function write(scratch: string, name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

const compile = (file: string): Command => [cli, "compile", file, "-o", `${file}.dxil`];

function growth(scratch: string, what: string, larger: number, make: (count: number) => string): void {
  const commands = [larger, larger / 10].map((size) => compile(write(scratch, `${size}.ll`, make(size))));
  const [times, sizes] = [seconds(commands, scratch), commands.map((command) => megabytes(command, scratch))];
  const ratio = ([large = 0, small = 0]: number[]): number => large / small;
  const name = `${count(larger)} ${what} over a tenth`;
  report(`${name}: time`, ratio(times), milliseconds(times));
  report(`${name}: memory`, ratio(sizes), sizes.map((size) => `${size.toFixed(0)} MB`).join(" / "));
}

const sections: Record<string, (scratch: string) => void | Promise<void>> = {
  speed(scratch) {
    for (const size of [1000, 10_000, 100_000]) {
      const command = compile(write(scratch, "typical.ll", typical(size)));
      const [time = 0] = seconds([command], scratch);
      report(`milliseconds, ${count(size)} instructions`, time * 1000);
      report(`peak MB, ${count(size)} instructions`, megabytes(command, scratch));
    }
  },
  growth(scratch) {
    for (const size of [10_000, 100_000, 1_000_000]) growth(scratch, "instructions", size, typical);
  },
  shapes(scratch) {
    for (const [what, shape] of Object.entries(shapes)) growth(scratch, what, shape.count, shape.make);
  },
  async wasm(scratch) {
    buildPackage();
    const api = (await import(pathToFileURL(join(root, "dist/package/node.js")).href)) as {
      compile(text: string): unknown;
    };
    for (const size of [1000, 10_000, 100_000]) {
      const text = typical(size);
      const command = compile(write(scratch, "typical.ll", text));
      let [wasm, native] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
      // They take turns, so that a busy spell falls on both.
      for (let turn = 0; turn < 3; turn++) {
        native = Math.min(native, ...seconds([command], scratch));
        wasm = Math.min(
          wasm,
          warmSeconds(() => api.compile(text)),
        );
      }
      report(`warm wasm over native, ${count(size)} instructions`, wasm / native, milliseconds([wasm, native]));
    }
    report("wasm file, kB gzipped", gzipSync(readFileSync(wasmFile), { level: 9 }).length / 1000);
  },
  quality() {
    for (const input of ["clang23.ll", "clang23-O0.ll"]) {
      const { ratio, shaders, refused } = measureQuality(cli, input);
      report(`instructions over DXC's, from ${input}`, ratio, `${shaders.length} shaders, ${refused.length} refused`);
    }
  },
};

export async function bench(names: string[]): Promise<void> {
  const chosen = names.length ? names.map((name) => pick(sections, name)) : Object.values(sections);
  run(["cargo", "build", "--release", "--locked"]);
  const scratch = mkdtempSync(join(tmpdir(), "dxil-prep-bench-"));
  try {
    for (const section of chosen) await section(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
