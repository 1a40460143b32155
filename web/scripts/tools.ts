// Finds the tools that build and test the wasm, and installs the missing ones into one folder.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import which from "which";
import { attempt, type Command, output, root, TaskError } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

const folder = resolve(root, process.env.DXIL_PREP_TOOLS ?? ".tools");

/** The environment of wasm builds. The tools folder goes first, since it holds only what PATH lacked. */
export const wasmEnv = {
  ...process.env,
  PATH: join(folder, "bin") + delimiter + process.env.PATH,
  // Its rustc may differ from the native one, and the two would rebuild each other's work.
  CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "wasm"),
};

export function findProgram(name: string): string | null {
  return which.sync(name, { nothrow: true, path: wasmEnv.PATH });
}

/** Tries each installer that this machine has until the tool is there, or says what to run by hand. */
function ensure(tool: string, isThere: () => boolean, installers: Command[]): void {
  if (isThere()) return;
  console.error(`Setting up ${tool}`);
  // Without this mark, micromamba refuses a folder that cargo has written to.
  mkdirSync(join(folder, "conda-meta"), { recursive: true });
  const env = { ...wasmEnv, CARGO_TARGET_DIR: undefined, CARGO_PROFILE_DEV_DEBUG: "false" };
  if (installers.some((command) => findProgram(command[0]) && attempt(command, { env }) && isThere())) return;
  const commands = installers.map((command) => `\n  ${command.join(" ")}`).join("");
  throw new TaskError(`${tool} is missing and could not be installed. Run one of these, then try again:${commands}`);
}

function micromamba(...packages: string[]): Command {
  return ["micromamba", "install", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", ...packages];
}

/** From the tool's lock file first, since the newest dependencies may need a newer Rust. */
function cargoInstalls(...args: string[]): Command[] {
  // These tools run for seconds, so optimizing them would cost more time than it saves.
  const command: Command = ["cargo", "install", ...args, "--debug", "--root", folder];
  return [[...command, "--locked"], command];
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
    ["rustup", "target", "add", WASM_TARGET],
    micromamba("rust=1.96", `rust-std-${WASM_TARGET}=1.96`, "wasm-pack", "binaryen"),
  ]);
  const version = wasmBindgenVersion();
  ensure(`wasm-bindgen ${version}`, () => output(["wasm-bindgen", "-V"], wasmEnv)?.split(" ")[1] === version, [
    ...cargoInstalls("wasm-bindgen-cli", "--version", version, "--no-default-features"),
  ]);
}

export function ensureWasmPack(): void {
  ensure("wasm-pack", () => findProgram("wasm-pack") !== null, [
    ...cargoInstalls("wasm-pack"),
    micromamba("wasm-pack"),
  ]);
}

/** The benchmark's baseline. It has a folder of its own, so that its libraries do not meet those of the other tools. */
export function findLlvmAs(): string {
  const prefix = `${folder}/llvm-21`;
  const program = process.env.LLVM_AS ?? join(prefix, "bin", "llvm-as");
  const install = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", "llvm-tools=21.1.8"];
  const isThere = () => output([program, "--version"])?.includes("LLVM version 21.") === true;
  ensure("llvm-as 21 (LLVM_AS can name one)", isThere, [["micromamba", ...install]]);
  return program;
}

function findBrowserProgram(setting: string, names: string[]): string {
  const chosen = process.env[setting];
  const found = (chosen ? [chosen] : names).map(findProgram).find(Boolean);
  if (found) return found;
  throw new TaskError(
    chosen
      ? `${setting} names ${chosen}, which is not a program`
      : `${names[0]} is not on PATH. Set ${setting} to its path, or install it. On Debian:\n` +
          "  sudo apt-get install chromium chromium-driver",
  );
}

export function findChromium(): string {
  return findBrowserProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
}

export function findChromedriver(): string {
  return findBrowserProgram("CHROMEDRIVER", ["chromedriver"]);
}

/** They keep a test browser from talking to anything but this machine. */
export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-dev-shm-usage",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];
