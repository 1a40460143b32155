// `npm run lint`: the formatter and the linter of each language.
import { buildNative, buildPackage } from "./build.ts";
import { npx, pick, run, TaskError } from "./shell.ts";
import { ensureBuildTools, ensureRuff, WASM_TARGET, wasmEnv } from "./tools.ts";

const DENY_WARNINGS = ["--", "-D", "warnings"];

const checks: Record<string, () => void> = {
  rustfmt() {
    run(["cargo", "fmt", "--all", "--check"]);
    run(["cargo", "fmt", "--check", "--manifest-path", "fuzz/Cargo.toml"]);
  },
  clippy() {
    const packages = ["--workspace", "--exclude", "dxil-prep-browser-tests"];
    run(["cargo", "clippy", "--locked", ...packages, "--all-targets", "--all-features", ...DENY_WARNINGS]);
  },
  imports: () => run(["python3", "tests/import_circles.py"]),
  biome: () => run(npx("biome", "ci", "--error-on-warnings")),
  tsc() {
    // The types of the bindings come from the build.
    buildPackage();
    run(npx("tsc"));
  },
  ruff() {
    const ruff = ensureRuff();
    run([ruff, "check", "--no-cache"]);
    run([ruff, "format", "--check", "--no-cache"]);
  },
};

/** Checks that run only when named: each goes through the whole compiler once more. */
const slowChecks: Record<string, () => void> = {
  "clippy-wasm"() {
    ensureBuildTools();
    // The build script of the browser tests runs the native program.
    buildNative();
    // Clippy also checks the workspace's crates that these two depend on, which are all the others.
    const packages = ["--package", "dxil-prep-wasm", "--package", "dxil-prep-browser-tests"];
    const targets = ["--target", WASM_TARGET, "--all-targets", "--all-features"];
    run(["cargo", "clippy", "--locked", ...packages, ...targets, ...DENY_WARNINGS], { env: wasmEnv });
  },
};

/** Runs the named checks, or all but the slow ones. One that fails does not keep the others from running. */
export function lint(names: string[]): void {
  const failures: string[] = [];
  const choices = names.length > 0 ? { ...checks, ...slowChecks } : checks;
  for (const check of pick(choices, names)) {
    try {
      check();
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      failures.push(error.message);
    }
  }
  if (failures.length > 0) throw new TaskError(failures.join("\n"));
}
