// The WGSL test files as jobs: for us in one step, and for naga and DXC in two, as wgpu compiles them.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, TaskError } from "../scripts/shell.ts";
import type { Job } from "./dxc.ts";

/** The three lists are in the same order. */
export interface WgslJobs {
  whole: Job[];
  toHlsl: Job[];
  fromHlsl: Job[];
}

/** The entries that naga takes. `cli` writes their HLSL into `scratch`. */
export function wgslJobs(cli: string, scratch: string): WgslJobs {
  const corpus = resolve(root, "../shared/naga");
  if (!existsSync(corpus)) throw new TaskError(`the WGSL test files are not in ${corpus}`);
  const lines = readFileSync(join(corpus, "entries.txt"), "utf8").split("\n");
  const jobs: WgslJobs = { whole: [], toHlsl: [], fromHlsl: [] };
  for (const line of lines.filter((line) => line.includes(".wgsl "))) {
    const [file = "", entry = "", profile = ""] = line.split(" ");
    const [path, hlsl] = [join(corpus, file), join(scratch, `${file}.${entry}.hlsl`)];
    const words = ["compile", path, "-E", entry, "-T", profile, "--emit", "hlsl", "-o", hlsl, "--translation", "-"];
    const { status, stdout } = spawnSync(cli, words, { encoding: "utf8" });
    if (status !== 0) continue;
    const { hlslEntry, enable16bitTypes } = JSON.parse(stdout) as { hlslEntry: string; enable16bitTypes: boolean };
    const flags = ["-T", profile, "-E", hlslEntry, "-HV", "2018", ...(enable16bitTypes ? ["-enable-16bit-types"] : [])];
    jobs.whole.push({ path, flags: [], options: { entry, profile } });
    jobs.toHlsl.push({ path, flags: [], options: { entry, profile, emit: "hlsl" } });
    jobs.fromHlsl.push({ path: hlsl, flags, options: {} });
  }
  return jobs;
}
