// The entry of every npm script. It is plain JavaScript because it must run before `npm ci` has.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const { npm_command: command = "", INIT_CWD: calledFrom = root } = process.env;
const installsThisCheckout = ["install", "ci"].includes(command) && realpathSync(calledFrom) === realpathSync(root);

// npm runs `prepare` to pack the package or to install it from git, but also when a developer installs dependencies.
if (process.argv[2] === "prepare" && installsThisCheckout) process.exit(0);

process.chdir(root);
const installed = "node_modules/.package-lock.json";
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync("package-lock.json").mtimeMs) {
  // `npm pack --dry-run` and `npm install --global` hand their flags down through the environment.
  const install = "npm ci --ignore-scripts --include=dev --no-dry-run --no-global";
  const { status } = spawnSync(install, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(1);
}

const { register } = await import("tsx/esm/api");
register();
await import("./tasks.ts");
