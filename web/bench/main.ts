// `npm run bench -- [SECTION...] [--against PROGRAM]`: times and memory, and their ratios within one run.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildPackage } from "../scripts/build.ts";
import { type Command, pick, root, run, TaskError } from "../scripts/shell.ts";
import { findProgram } from "../scripts/tools.ts";
import { megabytes, seconds, warmSeconds } from "./measure.ts";
import { measureQuality } from "./quality.ts";
import { shapes, typical } from "./shaders.ts";

const cli = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release", "dxil-prep");

/** Instruction counts, from a large real shader to one that only a generator writes. */
const SIZES = [1000, 10_000, 100_000];

/** How often wasm and the native program take turns. */
const TURNS = 3;

interface Setting {
  /** A folder for the generated shaders. */
  scratch: string;
  /** Another build of the program, to compare with. */
  against?: string;
}

const count = (number: number): string => number.toLocaleString("en");
const milliseconds = (times: number[]): string => times.map((time) => `${(time * 1000).toFixed(1)} ms`).join(" / ");

function report(measure: string, value: number, detail = ""): void {
  console.log(`${measure.padEnd(62)}${String(Number(value.toPrecision(3))).padStart(7)}  ${detail}`);
}

function write(scratch: string, name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

const compile = (file: string, program = cli): Command => [program, "compile", file, "-o", `${file}.dxil`];

/** Reports the time and the memory of one command over those of another. */
function compare(name: string, commands: [Command, Command], scratch: string): void {
  const ratio = ([first = 0, second = 0]: number[]): number => first / second;
  const times = seconds(commands, scratch);
  report(`${name}: time`, ratio(times), milliseconds(times));
  const peaks = commands.map((command) => megabytes(command, scratch));
  report(`${name}: memory`, ratio(peaks), peaks.map((peak) => `${peak.toFixed(0)} MB`).join(" / "));
}

/** Compares an input with a tenth of it. Linear growth gives 10, less the share of starting the process. */
function growth(scratch: string, what: string, size: number, make: (count: number) => string): void {
  const large = compile(write(scratch, "large.ll", make(size)));
  const small = compile(write(scratch, "small.ll", make(size / 10)));
  compare(`${count(size)} ${what} over a tenth`, [large, small], scratch);
}

const sections: Record<string, (setting: Setting) => void | Promise<void>> = {
  speed({ scratch, against }) {
    for (const size of SIZES) {
      const file = write(scratch, "typical.ll", typical(size));
      const what = `${count(size)} instructions`;
      if (against) {
        compare(`over the other build, ${what}`, [compile(file), compile(file, against)], scratch);
      } else {
        const [time = 0] = seconds([compile(file)], scratch);
        report(`milliseconds, ${what}`, time * 1000);
        report(`peak MB, ${what}`, megabytes(compile(file), scratch));
      }
    }
  },
  growth({ scratch }) {
    for (const size of SIZES) growth(scratch, "instructions", size * 10, typical);
  },
  shapes({ scratch }) {
    for (const [what, shape] of Object.entries(shapes)) growth(scratch, what, shape.count, shape.make);
  },
  async wasm({ scratch }) {
    buildPackage();
    const api: { compile(text: string): unknown } = await import(
      pathToFileURL(join(root, "dist/package/node.js")).href
    );
    for (const size of SIZES) {
      const text = typical(size);
      const command = compile(write(scratch, "typical.ll", text));
      const nativeTimes: number[] = [];
      const wasmTimes: number[] = [];
      // They take turns, so that a busy spell falls on both.
      for (let turn = 0; turn < TURNS; turn++) {
        nativeTimes.push(...seconds([command], scratch));
        wasmTimes.push(warmSeconds(() => api.compile(text)));
      }
      const native = Math.min(...nativeTimes);
      const wasm = Math.min(...wasmTimes);
      report(`warm wasm over native, ${count(size)} instructions`, wasm / native, milliseconds([wasm, native]));
    }
  },
  quality() {
    for (const input of ["clang23.ll", "clang23-O0.ll"]) {
      const { ratio, shaders, refused } = measureQuality(cli, input);
      report(`instructions over DXC's, from ${input}`, ratio, `${shaders.length} shaders, ${refused.length} refused`);
    }
  },
};

function readArguments(args: string[]): { names: string[]; against?: string } {
  try {
    const { positionals, values } = parseArgs({
      args,
      options: { against: { type: "string" } },
      allowPositionals: true,
    });
    // npm runs scripts in the checkout's top folder, and names the user's own in INIT_CWD.
    return { names: positionals, against: values.against && resolve(process.env.INIT_CWD ?? "", values.against) };
  } catch (error) {
    throw new TaskError(`${(error as Error).message}\nusage: npm run bench -- [SECTION...] [--against PROGRAM]`);
  }
}

export async function bench(args: string[]): Promise<void> {
  const { names, against } = readArguments(args);
  const chosen = pick(sections, names);
  if (against && !findProgram(against)) throw new TaskError(`--against names ${against}, which is not a program`);
  run(["cargo", "build", "--release", "--locked"]);
  const scratch = mkdtempSync(join(tmpdir(), "dxil-prep-bench-"));
  try {
    for (const section of chosen) await section({ scratch, against });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
