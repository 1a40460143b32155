// Finds the browsers that the tests drive, and installs those that are missing.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Command, run, TaskError } from "./shell.ts";
import { ensure, findProgram, type Installer, toolsFolder } from "./tools.ts";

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

/** Firefox's way to the same end: it looks up no host's name, and the tests name none. */
export const FIREFOX_PREFERENCES = { "network.dns.disabled": true, "network.proxy.type": 0 };

const APT_INSTALL = ["install", "--yes", "--no-install-recommends"];

/** Debian's packages of a browser. */
interface DebianBrowser {
  name: string;
  packages: string[];
  /** What those depend on, and what must lie beside them if they are unpacked. */
  companions: string[];
  /** The name that each program gets among the tools, and its path in the packages. */
  programs: Record<string, string>;
}

const CHROMIUM: DebianBrowser = {
  name: "chromium",
  packages: ["chromium", "chromium-driver"],
  companions: ["chromium-common"],
  programs: { chromium: "usr/lib/chromium/chromium", chromedriver: "usr/bin/chromedriver" },
};

const FIREFOX: DebianBrowser = {
  name: "firefox-esr",
  packages: ["firefox-esr"],
  companions: [],
  programs: { "firefox-esr": "usr/lib/firefox-esr/firefox-esr" },
};

const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** Puts a script among the tools that starts `program` where it lies, beside its own files. */
function writeLauncher(name: string, program: string, variables: Record<string, string> = {}): void {
  const exports = Object.entries(variables).map(([variable, value]) => `export ${variable}=${shellWord(value)}\n`);
  const script = `#!/bin/sh\n${exports.join("")}exec ${shellWord(program)} "$@"\n`;
  mkdirSync(join(toolsFolder, "bin"), { recursive: true });
  writeFileSync(join(toolsFolder, "bin", name), script, { mode: 0o755 });
}

const debianInstalled = ({ packages }: DebianBrowser): Installer => ({
  commands: [
    ["apt-get", "update"],
    ["apt-get", ...APT_INSTALL, ...packages],
  ],
});

/** Debian's packages and the libraries that the system lacks, unpacked among the tools. It needs no privilege. */
function debianUnpacked({ name, packages, companions, programs }: DebianBrowser): Installer {
  const folder = join(toolsFolder, "debian");
  const lists = join(folder, "lists");
  const cache = join(folder, "cache");
  const archives = join(cache, "archives");
  const files = join(folder, "files");
  const settings = [`Dir::State::Lists=${lists}`, `Dir::Cache=${cache}`, "Debug::NoLocking=1"];
  const apt: Command = ["apt-get", ...settings.flatMap((setting) => ["--option", setting])];
  return {
    prepare() {
      for (const each of [lists, archives]) mkdirSync(join(each, "partial"), { recursive: true });
    },
    commands: [
      [...apt, "update"],
      [...apt, ...APT_INSTALL, ...packages, ...companions, "--reinstall", "--download-only"],
    ],
    finish() {
      for (const archive of readdirSync(archives).filter((file) => file.endsWith(".deb"))) {
        run(["dpkg-deb", "--extract", join(archives, archive), files]);
      }
      for (const each of [lists, cache]) rmSync(each, { recursive: true });

      const machine = process.arch === "arm64" ? "aarch64-linux-gnu" : "x86_64-linux-gnu";
      const libraries = [`lib/${machine}`, `usr/lib/${machine}`, `usr/lib/${machine}/pulseaudio`, `usr/lib/${name}`];
      // Chromium stops if it finds no font, and a bare system has none.
      const fonts = join(folder, "fonts.conf");
      const fontFolders = '<dir>/usr/share/fonts</dir><dir prefix="relative">files/usr/share/fonts</dir>';
      writeFileSync(fonts, `<fontconfig>${fontFolders}<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n`);
      const variables = {
        LD_LIBRARY_PATH: libraries.map((each) => join(files, each)).join(":"),
        FONTCONFIG_FILE: fonts,
      };
      for (const [program, path] of Object.entries(programs)) writeLauncher(program, join(files, path), variables);
    },
  };
}

const fromDebian = (browser: DebianBrowser): Installer =>
  process.getuid?.() === 0 ? debianInstalled(browser) : debianUnpacked(browser);

/** The names that the programs have in Google's archives for Linux and macOS, and the names that they get. */
const CHROME_PROGRAMS = new Map([
  ["chrome", "chromium"],
  ["Google Chrome for Testing", "chromium"],
  ["chromedriver", "chromedriver"],
]);

/** Google's builds for testing, for a system without Debian's packages. */
function chromeForTesting(): Installer {
  const folder = join(toolsFolder, "chrome-for-testing");
  const download: Command = ["npx", "--yes", "@puppeteer/browsers@2", "install"];
  return {
    commands: [
      [...download, "chrome@stable", "--path", folder],
      [...download, "chromedriver@stable", "--path", folder],
    ],
    finish() {
      for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
        const name = CHROME_PROGRAMS.get(basename(path));
        if (name && statSync(join(folder, path)).isFile()) writeLauncher(name, join(folder, path));
      }
    },
  };
}

/** The program that `setting` names, or else the first of `names`. A browser and its driver are installed together. */
function ensureProgram(setting: string, names: [string, ...string[]]): string {
  const chosen = process.env[setting];
  const find = () => (chosen ? [chosen] : names).map(findProgram).find(Boolean);
  if (!chosen) {
    const remedy = `Set ${setting} to its path, or put it on PATH.`;
    ensure(names[0], () => Boolean(find()), [fromDebian(CHROMIUM), chromeForTesting()], remedy);
  }
  const found = find();
  if (!found) throw new TaskError(`${setting} names ${chosen}, which is not a program`);
  return found;
}

export function ensureChromium(): string {
  return ensureProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
}

/** Call this first: a driver that is installed brings the browser that matches it. */
export function ensureChromedriver(): string {
  return ensureProgram("CHROMEDRIVER", ["chromedriver"]);
}

/** Throws if `FIREFOX` is set and names no program. */
export function findFirefox(): string | undefined {
  const chosen = process.env.FIREFOX;
  const found = (chosen ? [chosen] : ["firefox-esr", "firefox"]).map(findProgram).find(Boolean);
  if (chosen && !found) throw new TaskError(`FIREFOX names ${chosen}, which is not a program`);
  return found ?? undefined;
}

/** Where Firefox cannot be installed, this says so, and its test is then reported as skipped. */
export function setUpFirefox(): void {
  if (findFirefox()) return;
  const remedy = "Its test is ignored. To run it, set FIREFOX to its path, or put it on PATH.";
  try {
    ensure("Firefox", () => findFirefox() !== undefined, [fromDebian(FIREFOX)], remedy);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
  }
}
