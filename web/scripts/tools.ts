// Finds the tools that build and test the wasm, and installs the missing ones into one folder.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import which from "which";
import { type Command, output, root, TaskError } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

export const toolsFolder = resolve(root, process.env.DXIL_PREP_TOOLS ?? ".tools");

/** The environment of wasm builds. The tools folder goes first, since it holds only what PATH lacked. */
export const wasmEnv = {
  ...process.env,
  PATH: join(toolsFolder, "bin") + delimiter + process.env.PATH,
  // Its rustc may differ from the native one, and the two would rebuild each other's work.
  CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "wasm"),
};

export function findProgram(name: string): string | null {
  return which.sync(name, { nothrow: true, path: wasmEnv.PATH });
}

/** One way to install a tool. */
export interface Installer {
  /** What to do before the commands. */
  prepare?(): void;
  /** Run in turn. The installer is passed over if the first one's program is missing. */
  commands: [Command, ...Command[]];
  /** What is left to do once they have all succeeded. */
  finish?(): void;
}

const installerEnv = {
  ...wasmEnv,
  CARGO_TARGET_DIR: undefined,
  CARGO_PROFILE_DEV_DEBUG: "false",
  // The newest version of a dependency may need a newer Rust than this machine has.
  CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS: "fallback",
  DEBIAN_FRONTEND: "noninteractive",
};

/** Runs an installer without showing its output. If it fails, this gives what it said. */
function install({ prepare, commands, finish }: Installer): string | undefined {
  prepare?.();
  for (const [program, ...args] of commands) {
    const options = { cwd: root, env: installerEnv, encoding: "utf8", maxBuffer: Infinity } as const;
    const { status, stdout, stderr, error } = spawnSync(program, args, options);
    if (status !== 0) return `$ ${[program, ...args].join(" ")}\n${error?.message ?? stdout + stderr}`;
  }
  finish?.();
  return undefined;
}

/** Tries each installer that this machine has until the tool is there. A failure shows only if they all fail. */
export function ensure(tool: string, isThere: () => boolean, installers: Installer[], remedy?: string): void {
  if (isThere()) return;
  console.error(`Setting up ${tool}. This is needed once, and may take a few minutes.`);
  // Without this mark, micromamba refuses a folder that cargo has written to.
  mkdirSync(join(toolsFolder, "conda-meta"), { recursive: true });
  const failures: string[] = [];
  for (const installer of installers.filter(({ commands }) => findProgram(commands[0][0]))) {
    const failure = install(installer);
    if (failure) failures.push(failure);
    else if (isThere()) return;
  }
  const byHand = installers.map(({ commands }) => `\n  ${commands.map((words) => words.join(" ")).join(" && ")}`);
  const advice = remedy ?? `Run one of these, then try again:${byHand.join("")}`;
  throw new TaskError([...failures, `${tool} is missing and could not be installed. ${advice}`].join("\n"));
}

function micromamba(...packages: string[]): Installer {
  const flags = ["--yes", "--quiet", "--prefix", toolsFolder, "--channel", "conda-forge"];
  return { commands: [["micromamba", "install", ...flags, ...packages]] };
}

/** Without `--locked`, since a registry's mirror may lack a version that the tool's lock file names. */
function cargoInstall(...args: string[]): Installer {
  // These tools run for seconds, so optimizing them would cost more time than it saves.
  return { commands: [["cargo", "install", ...args, "--debug", "--root", toolsFolder]] };
}

function hasWasmTarget(): boolean {
  const libraries = output(["rustc", "--print", "target-libdir", "--target", WASM_TARGET], wasmEnv);
  return libraries !== undefined && existsSync(libraries);
}

/** The command must be of exactly the version of the library. */
export function wasmBindgenVersion(): string {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"));
  if (!version?.[1]) throw new TaskError("Cargo.lock does not list wasm-bindgen");
  return version[1];
}

export function ensureBuildTools(): void {
  ensure("Rust's wasm32 target", hasWasmTarget, [
    { commands: [["rustup", "target", "add", WASM_TARGET]] },
    micromamba("rust=1.96", `rust-std-${WASM_TARGET}=1.96`),
  ]);
  const version = wasmBindgenVersion();
  ensure(`wasm-bindgen ${version}`, () => output(["wasm-bindgen", "-V"], wasmEnv)?.split(" ")[1] === version, [
    cargoInstall("wasm-bindgen-cli", "--version", version, "--no-default-features"),
  ]);
}

export function ensureWasmPack(): void {
  ensure("wasm-pack", () => findProgram("wasm-pack") !== null, [micromamba("wasm-pack"), cargoInstall("wasm-pack")]);
}

/** The path of ruff. */
export function ensureRuff(): string {
  const folder = join(toolsFolder, "ruff");
  const find = () => findProgram("ruff") ?? findProgram(join(folder, "bin", "ruff"));
  const pip: Installer = { commands: [["python3", "-m", "pip", "install", "--target", folder, "ruff"]] };
  ensure("ruff", () => find() !== null, [pip, micromamba("ruff")]);
  return find() ?? "ruff";
}
