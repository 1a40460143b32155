// Set-up, on machines made of stand-in programs: which installer it picks, and what it says when it has none.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { wasmBindgenVersion } from "../../web/scripts/tools.ts";
import { execute, root, scratchFolder, succeed, text } from "../support.ts";

/** Calls a function of tools.ts or browser.ts with only these shell scripts on PATH. `$HERE` is their folder. */
function onMachine(programs: Record<string, string>, call: string, settings: Record<string, string> = {}) {
  const here = scratchFolder();
  mkdirSync(join(here, "tools/bin"), { recursive: true });
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(here, name), `#!/bin/sh\necho "${name} $*" >> "$HERE/log"\n${script}\n`, { mode: 0o755 });
  }
  const env = { PATH: here, HERE: here, DXIL_PREP_TOOLS: join(here, "tools"), ...settings };
  const script = `import * as tools from "./web/scripts/tools.ts";
    import * as browser from "./web/scripts/browser.ts";
    process.getuid = () => Number(process.env.USER_ID ?? 1000);
    console.log({ ...tools, ...browser }.${call}());`;
  const node = ["--import", "tsx", "--input-type=module", "--eval", script];
  const { status, stdout, stderr } = execute([process.execPath, ...node], { cwd: root, env });
  const log = existsSync(join(here, "log")) ? readFileSync(join(here, "log"), "utf8").split("\n") : [];
  const installs = log.filter((line) => /^(rustup|cargo|micromamba|apt-get|npx) /.test(line));
  return { status, printed: text(stdout).trim(), stderr, installs, here };
}

const rustc = 'echo "$HERE/target"';
const rustcWithTarget = 'echo "$HERE"';
const addTarget = ': > "$HERE/target"';
const failing = 'echo "error: no network" >&2; exit 1';
const wasmBindgen = `echo wasm-bindgen ${wasmBindgenVersion()}`;

/** A line of shell that makes a program which prints its name and arguments. */
const makeProgram = (folder: string, name: string) =>
  `/bin/mkdir -p "${folder}"; printf '#!/bin/sh\\necho ${name} "$@"' > "${folder}/${name}"; /bin/chmod +x "${folder}/${name}"`;

test("tools on PATH are used, and nothing is installed", () => {
  const programs = { rustc: rustcWithTarget, "wasm-bindgen": wasmBindgen, rustup: "", cargo: "", micromamba: "" };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.deepEqual({ status, installs }, { status: 0, installs: [] });
});

test("rustup comes before micromamba", () => {
  const programs = { rustc, "wasm-bindgen": wasmBindgen, rustup: addTarget, micromamba: addTarget };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.deepEqual({ status, installs }, { status: 0, installs: ["rustup target add wasm32-unknown-unknown"] });
});

test("micromamba steps in when rustup fails, and no error is printed", () => {
  const programs = { rustc, "wasm-bindgen": wasmBindgen, rustup: failing, micromamba: addTarget };
  const { status, installs, stderr } = onMachine(programs, "ensureBuildTools");
  assert.equal(status, 0);
  assert.doesNotMatch(stderr, /error/);
  assert.match(installs[1] ?? "", /^micromamba install .*rust-std-wasm32-unknown-unknown/);
});

test("a wasm-bindgen of another version is replaced through cargo", () => {
  const outdated = `if [ -e "$HERE/new" ]; then ${wasmBindgen}; else echo wasm-bindgen 0.2.1; fi`;
  const programs = { rustc: rustcWithTarget, "wasm-bindgen": outdated, cargo: ': > "$HERE/new"' };
  const { status, installs } = onMachine(programs, "ensureBuildTools");
  assert.equal(status, 0);
  assert.ok(installs[0]?.startsWith(`cargo install wasm-bindgen-cli --version ${wasmBindgenVersion()}`));
});

test("cargo builds wasm-pack where there is no micromamba, in one try", () => {
  const { status, installs } = onMachine({ cargo: '/bin/cp "$0" "$HERE/tools/bin/wasm-pack"' }, "ensureWasmPack");
  assert.equal(status, 0);
  assert.match(installs.join("\n"), /^cargo install wasm-pack --debug --root \S+$/);
});

test("pip puts ruff among the tools", () => {
  const { printed, here } = onMachine({ python3: makeProgram("$5/bin", "ruff") }, "ensureRuff");
  assert.equal(printed, join(here, "tools/ruff/bin/ruff"));
});

test("when every installer fails, the error has what they said", () => {
  const { status, stderr } = onMachine({ cargo: failing }, "ensureWasmPack");
  assert.equal(status, 1);
  assert.match(stderr, /\$ cargo install wasm-pack .*\nerror: no network/);
});

test("with no installer, the error names the command to run", () => {
  const { status, stderr } = onMachine({ rustc }, "ensureBuildTools");
  assert.equal(status, 1);
  assert.match(stderr, /Run one of these.*\n {2}rustup target add wasm32-unknown-unknown/);
});

test("Chromium is found on PATH or in a setting", () => {
  const onPath = onMachine({ "google-chrome": "" }, "ensureChromium");
  assert.equal(onPath.printed, join(onPath.here, "google-chrome"));
  assert.equal(onMachine({ chromium: "" }, "ensureChromium", { CHROMIUM: process.execPath }).printed, process.execPath);
  assert.match(onMachine({}, "ensureChromium").stderr, /Set CHROMIUM to its path/);
  assert.match(
    onMachine({ chromium: "" }, "ensureChromium", { CHROMIUM: "/no/such" }).stderr,
    /CHROMIUM names \/no\/such/,
  );
});

test("root gets Debian's Chromium and driver from apt", () => {
  const apt = '[ "$1" = update ] || for name in chromium chromedriver; do /bin/cp "$0" "$HERE/$name"; done';
  const { printed, installs, here } = onMachine({ "apt-get": apt, npx: "" }, "ensureChromedriver", { USER_ID: "0" });
  assert.equal(printed, join(here, "chromedriver"));
  assert.deepEqual(installs, [
    "apt-get update",
    "apt-get install --yes --no-install-recommends chromium chromium-driver",
  ]);
});

test("another user gets Debian's packages unpacked among the tools", () => {
  const programs = {
    "apt-get": ': > "$HERE/tools/debian/cache/archives/chromium.deb"',
    "dpkg-deb": `${makeProgram("$3/usr/lib/chromium", "chromium")}; ${makeProgram("$3/usr/bin", "chromedriver")}`,
  };
  const { printed, installs, here } = onMachine(programs, "ensureChromium");
  assert.equal(printed, join(here, "tools/bin/chromium"));
  assert.match(installs[1] ?? "", /install .*--download-only/);
  assert.equal(text(succeed([printed, "--version"])), "chromium --version\n");
  assert.equal(text(succeed([join(here, "tools/bin/chromedriver")])), "chromedriver\n");
});

test("where apt has no Chromium, Chrome for Testing is downloaded, and no error is printed", () => {
  const folder = "$HERE/tools/chrome-for-testing/linux-1.2";
  const npx = `${makeProgram(`${folder}/chrome-linux64`, "chrome")}; ${makeProgram(folder, "chromedriver")}`;
  const { printed, stderr, here } = onMachine({ "apt-get": failing, npx }, "ensureChromedriver");
  assert.doesNotMatch(stderr, /error/);
  assert.equal(text(succeed([printed])), "chromedriver\n");
  assert.equal(text(succeed([join(here, "tools/bin/chromium")])), "chrome\n");
});

test("Firefox comes from apt, and where it cannot, the tests go on and say that it is ignored", () => {
  const apt = '[ "$1" = update ] || /bin/cp "$0" "$HERE/firefox-esr"';
  const installed = onMachine({ "apt-get": apt }, "setUpFirefox", { USER_ID: "0" });
  assert.equal(installed.installs[1], "apt-get install --yes --no-install-recommends firefox-esr");
  assert.doesNotMatch(installed.stderr, /ignored/);
  const { status, stderr } = onMachine({ "apt-get": failing }, "setUpFirefox");
  assert.equal(status, 0);
  assert.match(stderr, /Firefox is missing and could not be installed. Its test is ignored/);
});

test("the lockfiles name no registry but the public ones", () => {
  const hosts = (file: string, key: string) =>
    new Set(
      [...readFileSync(join(root, file), "utf8").matchAll(new RegExp(`${key}"(.+)"`, "g"))].map((match) => match[1]),
    );
  assert.deepEqual(hosts("package-lock.json", '"resolved": '), new Set());
  assert.deepEqual(
    hosts("Cargo.lock", "source = "),
    new Set(["registry+https://github.com/rust-lang/crates.io-index"]),
  );
});
