import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { build, preview } from "vite";
import { isDebugBuild } from "../../web/scripts/build.ts";
import { type Command, npx } from "../../web/scripts/shell.ts";
import { example, nativeContainer, root, scratchFolder, succeed, text } from "../support.ts";
import { withPage } from "./browser.ts";
import { checkApi, checkCommand, installInto, SHADER, userEnv } from "./consumer.ts";

const folder = scratchFolder();
const packing = succeed(["npm", "pack", "--json", "--ignore-scripts", "--pack-destination", folder], { cwd: root });
const [{ filename, files }] = JSON.parse(text(packing)) as [{ filename: string; files: { path: string }[] }];
const tarball = join(folder, filename);
const project = installInto(tarball, "--offline");

test("the tarball holds the built package, the manual and the licences, and nothing else", () => {
  const allowed =
    /^(dist\/package\/.+\.(js|d\.ts|wasm|LICENSE\.txt)|docs\/.+\.md|README\.md|LICENSE-(MIT|APACHE)|package\.json)$/;
  assert.deepEqual(
    files.filter(({ path }) => !allowed.test(path)),
    [],
  );
  const manifest = JSON.parse(readFileSync(join(project, "node_modules/dxil-prep/package.json"), "utf8"));
  assert.equal(manifest.dependencies, undefined);
  assert.deepEqual(
    Object.keys(manifest.scripts).filter((name) => /^(pre|post)?install$/.test(name)),
    [],
  );
  assert.ok(readFileSync(join(root, "Cargo.toml"), "utf8").includes(`\nversion = "${manifest.version}"`));
});

test("only the command's wasm holds the command line", () => {
  const holdsFlags = (name: string) =>
    readFileSync(join(project, "node_modules/dxil-prep/dist/package/wasm", name)).includes("error-format");
  assert.deepEqual(["bindings_bg.wasm", "command_bg.wasm"].map(holdsFlags), [false, true]);
});

test("naga's wasm holds none of the compiler, and the compiler's none of naga", {
  skip: isDebugBuild && "the linker alone leaves more in",
}, () => {
  const holds = (words: string) =>
    ["bindings_bg.wasm", "naga_bg.wasm", "command_bg.wasm"].map((name) =>
      readFileSync(join(project, "node_modules/dxil-prep/dist/package/wasm", name)).includes(words),
    );
  assert.deepEqual(holds("nagaSamplerHeap"), [false, true, true]);
  assert.deepEqual(holds("dx.op."), [true, false, true]);
});

test("publint passes", () => void succeed(npx("publint", "run", "--strict", tarball), { cwd: root }));

test("attw passes", () => {
  succeed(
    npx("attw", tarball, "--profile", "esm-only", "--exclude-entrypoints", "dxil-prep.wasm", "naga.wasm", "client"),
    {
      cwd: root,
    },
  );
});

test("the API compiles a shader", () => checkApi(project));

test("the command compiles a shader", () => checkCommand(project));

const WGSL = `@group(0) @binding(0) var<storage, read_write> squares: array<u32>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) at: u32) { squares[at] = at * at; }`;
const wgslContainer = nativeContainer(WGSL, "--language", "wgsl");
writeFileSync(join(project, "squares.wgsl"), WGSL);

test("both entries and the command compile WGSL in Node", () => {
  for (const entry of ["dxil-prep", "dxil-prep/naga"]) {
    const script = `import { compile } from "${entry}";
      process.stdout.write(compile(${JSON.stringify(WGSL)}, { language: "wgsl" }).container);`;
    assert.deepEqual(
      succeed([process.execPath, "--input-type=module", "--eval", script], { cwd: project }),
      wgslContainer,
    );
  }
  const command: Command = ["npx", "--no", "dxil-prep", "compile", "squares.wgsl", "-o", "-"];
  assert.deepEqual(succeed(command, { cwd: project, env: userEnv }), wgslContainer);
});

for (const format of ["esm", "cjs"] as const) {
  test(`a bundle for Node in ${format} compiles a shader, far from the package's files`, () => {
    const contents = `import { compile } from "dxil-prep";
      import plugin from "dxil-prep/vite";
      plugin();
      process.stdout.write(compile(${JSON.stringify(example(SHADER))}).container);`;
    const outfile = join(scratchFolder(), format === "esm" ? "bundle.mjs" : "bundle.cjs");
    const stdin = { contents, resolveDir: project };
    const { warnings } = buildSync({ stdin, bundle: true, platform: "node", format, outfile });
    assert.deepEqual(warnings, []);
    assert.deepEqual(succeed([process.execPath, outfile]), nativeContainer(example(SHADER)));
  });
}

test("the typings serve a strict project that has neither Vite nor Node's types", () => {
  const source = `
    /// <reference types="dxil-prep/client" />
    import { compile, init } from "dxil-prep";
    import dxil from "dxil-prep/vite";
    import shader from "./${SHADER}";
    import plain from "./blur.hlsl";
    import queried from "./blur.hlsl?entry=main&profile=cs_6_0";
    import { compile as compileAny, outline } from "dxil-prep/naga";
    import squares, { reflection, translation } from "./squares.wgsl";
    import { translation as ofVertex } from "./lit.wgsl?entry=vs&stage=vertex";
    import { reflection as ofBlur } from "./blur.hlsl?profile=cs_6_0";
    export const described: string[] = [translation.profile, ofVertex.entry, compileAny(squares, { emit: "hlsl" }).text];
    export const counts: number[] = [reflection.parts.length, ofBlur.parts.length, outline("").entries.length];
    // @ts-expect-error: a reflection is no string.
    reflection.toUpperCase();
    export const sizes: number[] = [plain.byteLength, queried.byteLength];
    // @ts-expect-error: a container is no string.
    queried.toUpperCase();
    await init();
    export const used: [Uint8Array, string, Uint8Array, string] =
      [compile("").container, compile("", { emit: "ll" }).text, shader, dxil().name];
    // @ts-expect-error: text comes only with emit "ll".
    compile("").text;`;
  writeFileSync(join(project, "typed.ts"), source);
  const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2022", types: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
  succeed(npx("tsc", "--project", project), { cwd: root });
});

test("in a Vite build, the plugin, the page and a worker all give the native bytes, and naga comes only when asked for", async () => {
  const compiling = `import { compile, init } from "dxil-prep";
    import source from "./${SHADER}?raw";
    const compiled = Promise.all([init(), init()]).then(() => [...compile(source).container]);`;
  const page = `${compiling}
    import imported from "./${SHADER}";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const fromWorker = new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); });
    window.containers = Promise.all([[...imported], compiled, fromWorker]);
    import squares from "./squares.wgsl";
    window.compileWgsl = async () => {
      const compileIt = () => [...compile(${JSON.stringify(WGSL)}, { language: "wgsl" }).container];
      const isFetched = () => performance.getEntriesByType("resource").some(({ name }) => /naga.*wasm/.test(name));
      const before = [isFetched(), await Promise.resolve().then(compileIt).catch((error) => error.message)];
      await (await import("dxil-prep/naga")).init();
      return { before, after: [isFetched(), compileIt()], imported: [...squares] };
    };`;
  writeFileSync(join(project, "worker.js"), `${compiling} compiled.then((bytes) => postMessage(bytes));`);
  writeFileSync(join(project, "page.js"), page);
  writeFileSync(join(project, "index.html"), '<script type="module" src="./page.js"></script>');

  const { default: dxil } = await import(
    pathToFileURL(join(project, "node_modules/dxil-prep/dist/package/vite.js")).href
  );
  await build({ root: project, plugins: [dxil()], logLevel: "error" });
  const server = await preview({ root: project, preview: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
  const [containers, wgsl] = await withPage(server, async (page) => [
    await page.evaluate("containers"),
    await page.evaluate("compileWgsl()"),
  ]);
  assert.deepEqual(wgsl, {
    before: [false, 'WGSL, GLSL and SPIR-V need naga: call `await init()` of "dxil-prep/naga" first'],
    after: [true, [...wgslContainer]],
    imported: [...wgslContainer],
  });
  assert.deepEqual(containers, Array(3).fill([...nativeContainer(example(SHADER))]));
});
