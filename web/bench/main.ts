// `npm run bench -- [SECTION...] [--against PROGRAM]`: times and memory, and their ratios within one run.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildPackage } from "../scripts/build.ts";
import { type Command, pick, root, run, TaskError } from "../scripts/shell.ts";
import { findProgram } from "../scripts/tools.ts";
import { corpusJobs, engineJob, type Job, type Pair, race, type Times, timers, timesOf } from "./dxc.ts";
import { FEATURES, writeEngineShader } from "./engine.ts";
import { megabytes, seconds, warmSeconds } from "./measure.ts";
import { wgslJobs } from "./naga.ts";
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

/** Lines of the generated HLSL, and how many permutations of it are compiled. */
const ENGINE_LINES = 20_000;
const PERMUTATIONS = 500;

/** How many of DXC's slowest files are listed. */
const SLOWEST = 10;

/** Our times, and then DXC's. */
function beside(jobs: Job[], scratch: string, rounds = TURNS): Pair[] {
  const [ours, theirs] = timers(jobs, scratch);
  return race(jobs, [() => timesOf(ours), () => timesOf(theirs)], rounds);
}

const total = (pairs: Pair[], side: "first" | "second"): number => pairs.reduce((sum, pair) => sum + pair[side], 0);

function reportSpeed(what: string, pairs: Pair[]): void {
  const [first, second] = [total(pairs, "first"), total(pairs, "second")];
  report(`DXC's time over ${what}`, second / first, milliseconds([second, first]));
}

function reportMemory(what: string, jobs: Job[], scratch: string): void {
  const peaks = (own: Job[]): number[] => timers(own, scratch).map((command) => megabytes(command, scratch));
  const [ours = 0, theirs = 0] = peaks(jobs);
  // Python is no part of DXC.
  const python = megabytes(["python3", "-c", "import ctypes, json"], scratch);
  report(
    `peak memory over DXC's, ${what}`,
    ours / (theirs - python),
    `${ours.toFixed(0)} MB / ${(theirs - python).toFixed(0)} MB`,
  );
}

interface Package {
  compile(text: string, options?: object): unknown;
}

function loadPackage(): Promise<Package> {
  buildPackage();
  return import(pathToFileURL(join(root, "dist/package/node.js")).href);
}

const sections: Record<string, (setting: Setting) => void | Promise<void>> = {
  dxc({ scratch }) {
    const jobs = corpusJobs();
    const pairs = beside(jobs, scratch);
    reportSpeed(`ours, ${count(pairs.length)} files`, pairs);
    const median = (side: "first" | "second"): number =>
      pairs.map((pair) => pair[side]).sort((a, b) => a - b)[pairs.length >> 1] ?? 0;
    report(
      "DXC's median over ours",
      median("second") / median("first"),
      milliseconds([median("second"), median("first")]),
    );
    for (const side of ["second", "first"] as const) {
      console.log(side === "second" ? "DXC's slowest:" : "Our slowest:");
      const slowest = [...pairs].sort((a, b) => b[side] - a[side]).slice(0, SLOWEST);
      for (const pair of slowest) reportSpeed(`ours, ${basename(pair.job.path, ".hlsl").slice(-38)}`, [pair]);
    }
    reportMemory("all files", jobs, scratch);
  },
  engine({ scratch }) {
    const path = writeEngineShader(join(scratch, "engine"), ENGINE_LINES);
    const all = 2 ** FEATURES - 1;
    const one = beside([engineJob(path, all)], scratch);
    reportSpeed(`ours, ${count(ENGINE_LINES)} lines`, one);
    reportMemory(`${count(ENGINE_LINES)} lines`, [engineJob(path, all)], scratch);
    const permutations = Array.from({ length: PERMUTATIONS }, (_, number) => engineJob(path, number));
    reportSpeed(`ours, ${PERMUTATIONS} permutations`, beside(permutations, scratch, 1));
    const large = beside([engineJob(writeEngineShader(join(scratch, "large"), 10 * ENGINE_LINES), all)], scratch, 2);
    reportSpeed(`ours, ${count(10 * ENGINE_LINES)} lines`, large);
    report("our time at ten times the size", total(large, "first") / total(one, "first"));
  },
  wgsl({ scratch }) {
    const { whole, toHlsl, fromHlsl } = wgslJobs(cli, scratch);
    const timeOf = (jobs: Job[], side: 0 | 1): Times => timesOf(timers(jobs, scratch)[side]);
    const nagaAndDxc = (): Times => {
      const naga = timeOf(toHlsl, 0);
      return timeOf(fromHlsl, 1).map((time, index) => time && time + (naga[index] ?? Number.NaN));
    };
    const pairs = race(whole, [() => timeOf(whole, 0), nagaAndDxc], TURNS);
    const [ours, theirs] = [total(pairs, "first"), total(pairs, "second")];
    report(`naga's and DXC's time over ours, ${pairs.length} entries`, theirs / ours, milliseconds([theirs, ours]));
    const ratios = pairs.map((pair) => pair.second / pair.first).sort((a, b) => a - b);
    report("the same for the median entry", ratios[ratios.length >> 1] ?? 0);
    report("the same for our worst entry", ratios[0] ?? 0);
    const naga = timeOf(toHlsl, 0).reduce((sum: number, time) => sum + (time ?? 0), 0);
    report("naga's share of our time", naga / ours, milliseconds([naga, ours]));
  },
  async "dxc-wasm"({ scratch }) {
    const api = await loadPackage();
    const jobs = corpusJobs();
    const timeOf = ({ path, options }: Job): number | null => {
      const text = readFileSync(path, "utf8");
      const start = performance.now();
      try {
        api.compile(text, options);
        return (performance.now() - start) / 1000;
      } catch {
        return null;
      }
    };
    const [, theirs] = timers(jobs, scratch);
    const pairs = race(jobs, [() => jobs.map(timeOf), () => timesOf(theirs)], TURNS);
    reportSpeed(`warm wasm's, ${count(pairs.length)} files`, pairs);
  },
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
    const api = await loadPackage();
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
