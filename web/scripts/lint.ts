// `npm run lint`: the formatter and the linter of each language.
import { buildPackage } from "./build.ts";
import { npx, pick, run, TaskError } from "./shell.ts";
import { ensureBuildTools, ensureRuff, WASM_TARGET, wasmEnv } from "./tools.ts";

const DENY_WARNINGS = ["--", "-D", "warnings"];

const checks: Record<string, () => void> = {
  rustfmt() {
    run(["cargo", "fmt", "--all", "--check"]);
    run(["cargo", "fmt", "--check", "--manifest-path", "fuzz/Cargo.toml"]);
  },
  clippy: () => run(["cargo", "clippy", "--locked", "--all-targets", ...DENY_WARNINGS]),
  "clippy-wasm"() {
    ensureBuildTools();
    // Clippy also checks the workspace's crates that these two depend on, which are all the others.
    const packages = ["--package", "dxil-prep-wasm", "--package", "dxil-prep-browser-tests"];
    const targets = ["--target", WASM_TARGET, "--all-targets", "--all-features"];
    run(["cargo", "clippy", "--locked", ...packages, ...targets, ...DENY_WARNINGS], { env: wasmEnv });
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

/** Runs the named checks, or all. One that fails does not keep the others from running. */
export function lint(names: string[]): void {
  const failures: string[] = [];
  for (const check of pick(checks, names)) {
    try {
      check();
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      failures.push(error.message);
    }
  }
  if (failures.length > 0) throw new TaskError(failures.join("\n"));
}
