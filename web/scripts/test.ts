// `npm test`: the suites, each with the set-up and the builds that it needs.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM_FLAGS, ensureChromedriver, ensureChromium, setUpFirefox } from "./browser.ts";
import { buildNative, buildPackage, buildSite, isDebugBuild } from "./build.ts";
import { type Command, npx, pick, root, run } from "./shell.ts";
import { ensureBuildTools, ensureWasmPack, wasmEnv } from "./tools.ts";

function nodeTests(folder: string): void {
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.ts"));
  const paths = files.map((name) => join(folder, name));
  const flags = ["--import", "tsx", "--test", "--test-reporter=spec"];
  // Unoptimized code has far larger frames. The wasm that is shipped must do with the engine's usual stack.
  if (isDebugBuild) flags.push("--stack-size=4000");
  run([process.execPath, ...flags, ...paths], { stdio: "inherit" });
}

function wasmTests(): void {
  const args = process.getuid?.() === 0 ? [...CHROMIUM_FLAGS, "--no-sandbox"] : CHROMIUM_FLAGS;
  const capabilities = join(wasmEnv.CARGO_TARGET_DIR, "webdriver.json");
  const chromedriver = ensureChromedriver();
  mkdirSync(wasmEnv.CARGO_TARGET_DIR, { recursive: true });
  writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: ensureChromium(), args } }));
  ensureBuildTools();
  ensureWasmPack();
  buildNative();
  const env = { ...wasmEnv, WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities, WASM_BINDGEN_TEST_TIMEOUT: "600" };
  const browser = ["--headless", "--chrome", "--chromedriver", chromedriver];
  // Without a network, wasm-pack warns that it could not look for a newer version of itself.
  const wasmPack: Command = ["wasm-pack", "--log-level", "error"];
  run([...wasmPack, "test", ...browser, "--mode", "no-install", "tests/browser"], { env, stdio: "inherit" });
}

/** What `npm test` runs, in order. */
const suites: Record<string, () => void> = {
  native: () => run(["cargo", "test", "--locked"], { stdio: "inherit" }),
  setup: () => nodeTests("tests/setup"),
  wasm: wasmTests,
  package() {
    ensureChromium();
    buildNative();
    buildPackage();
    nodeTests("tests/package");
  },
  playground() {
    ensureChromium();
    setUpFirefox();
    buildNative();
    buildSite();
    nodeTests("tests/playground");
    run(npx("playwright", "test", "--config", "tests/playground"), { stdio: "inherit" });
  },
};

/** Suites that run only when named: each builds the whole project again from a clone. */
const slowSuites: Record<string, () => void> = {
  install: () => nodeTests("tests/install"),
};

/** Runs the named suites, or all but the slow ones. */
export function test(names: string[]): void {
  const choices = names.length > 0 ? { ...suites, ...slowSuites } : suites;
  for (const suite of pick(choices, names)) suite();
}
