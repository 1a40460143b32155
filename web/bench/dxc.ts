// Processor time beside DXC's library, without the start-up of either.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Command, root, run, TaskError } from "../scripts/shell.ts";
import { FEATURES } from "./engine.ts";

export interface Job {
  path: string;
  /** For DXC. */
  flags: string[];
  /** What the flags mean, as options of our libraries. */
  options: Record<string, unknown>;
}

/** Each job's seconds, or null if it was refused. */
export type Times = (number | null)[];

/** What each of DXC's flags is among our options. One that has a parameter takes the next word. */
const FLAGS: Record<string, (value: string) => Record<string, unknown>> = {
  "-T": (profile) => ({ profile }),
  "-E": (entry) => ({ entry }),
  "-HV": (hlslVersion) => ({ hlslVersion }),
  "-auto-binding-space": (space) => ({ autoBindingSpace: Number(space) }),
  "-default-linkage": (linkage) => ({ exportsByDefault: linkage === "external" }),
  "-enable-16bit-types": () => ({ enable16bitTypes: true }),
  "-Gis": () => ({ ieeeStrict: true }),
  "-Zpr": () => ({ matrixOrder: "row-major" }),
};

/** Nothing, if the flags have one that the timers do not know. */
function jobOf(path: string, flags: string[]): Job | undefined {
  const defines: Record<string, string> = {};
  const options = { defines };
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at] ?? "";
    const translate = FLAGS[flag];
    if (flag === "-D") {
      const [name = "", ...value] = (flags[++at] ?? "").split("=");
      defines[name] = value.length > 0 ? value.join("=") : "1";
    } else if (translate) {
      Object.assign(options, translate(translate.length > 0 ? (flags[++at] ?? "") : ""));
    } else {
      return undefined;
    }
  }
  return { path, flags, options };
}

/** The test files that DXC compiles. The first line of each has its flags. */
export function corpusJobs(): Job[] {
  const corpus = resolve(root, "../shared/hlsl");
  if (!existsSync(corpus)) throw new TaskError(`the HLSL test files are not in ${corpus}`);
  const paths = ["dxc", "suite"].flatMap((folder) =>
    readdirSync(join(corpus, folder))
      .filter((name) => name.endsWith(".hlsl"))
      .map((name) => join(corpus, folder, name)),
  );
  const flagsOf = (path: string): string[] =>
    readFileSync(path, "utf8").split(/\r?\n/, 1)[0]?.split(" ").slice(2) ?? [];
  return paths.flatMap((path) => jobOf(path, flagsOf(path)) ?? []);
}

/** The generated shader, with the features that the bits of `permutation` choose. */
export function engineJob(path: string, permutation: number): Job {
  const defines = Array.from({ length: FEATURES }, (_, bit) => ["-D", `FEATURE_${bit}=${(permutation >> bit) & 1}`]);
  return jobOf(path, ["-T", "ps_6_0", ...defines.flat()]) as Job;
}

/** The commands that time these jobs: ours, and DXC's. */
export function timers(jobs: Job[], scratch: string): [Command, Command] {
  run(["cargo", "build", "--release", "--locked", "--quiet", "--example", "timer"]);
  const file = join(scratch, "jobs.json");
  writeFileSync(file, JSON.stringify(jobs));
  const ours = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release/examples/timer");
  return [
    [ours, file],
    ["python3", join(root, "web/bench/timer.py"), file],
  ];
}

export const timesOf = ([program, ...args]: Command): Times =>
  JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }));

export interface Pair {
  job: Job;
  first: number;
  second: number;
}

/** The least times of two compilers that take turns, for the jobs that both compile. */
export function race(jobs: Job[], compilers: [() => Times, () => Times], rounds: number): Pair[] {
  const results = Array.from({ length: rounds }, () => compilers.map((compile) => compile()));
  const least = (side: number, index: number): number =>
    Math.min(...results.map((round) => round[side]?.[index] ?? Number.NaN));
  const pairs = jobs.map((job, index) => ({ job, first: least(0, index), second: least(1, index) }));
  return pairs.filter(({ first, second }) => !Number.isNaN(first + second));
}
