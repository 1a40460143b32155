import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "@playwright/test";
import { inspect } from "dxil-prep";
import dxil, { type PluginOptions } from "dxil-prep/vite";
import { type RollupLog, rollup } from "rollup";
import { createServer } from "vite";
import { example, nativeContainer, scratchFolder } from "../support.ts";
import { withPage } from "./browser.ts";

const GOOD = example("root-signature.ll");
const BROKEN = GOOD.replace("mul i32 %id, %id", "mul i32 %id, %missing");
const BROKEN_LINE = BROKEN.split("\n").findIndex((line) => line.includes("%missing")) + 1;

const HLSL = `#include "value.hlsli"
RWBuffer<uint> Out;
[numthreads(1, 1, 1)] void fill() { Out[0] = VALUE * (FACTOR); }`;
const QUERY = "?entry=fill&define=FACTOR=1+2&profile=cs_6_2";

function hlslContainer(value: number): Uint8Array {
  const whole = HLSL.replace(/.*/, `#define VALUE ${value}`);
  return nativeContainer(whole, "--language", "hlsl", "-E", "fill", "-T", "cs_6_2", "-D", "FACTOR=3");
}

async function bundleFile(input: string, options?: PluginOptions) {
  const warnings: RollupLog[] = [];
  const built = await rollup({ input, plugins: [dxil(options)], onwarn: (warning) => warnings.push(warning) });
  const { output } = await built.generate({});
  const module = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
  return { container: module.default, module, warnings, watched: built.watchFiles };
}

async function bundle(source: string | Buffer, options?: PluginOptions) {
  const input = join(scratchFolder(), "shader.ll");
  writeFileSync(input, source);
  const { watched, module, ...built } = await bundleFile(input, options);
  return { ...built, isWatched: watched.includes(input) };
}

/** A folder with a page that shows the bytes of an import, and a server for it. */
async function serve(specifier: string, files: Record<string, string>) {
  const root = scratchFolder();
  const save = (name: string, text: string) => writeFileSync(join(root, name), text);
  const script = `import shader from "${specifier}"; document.body.append(shader.join());`;
  save("index.html", `<body><script type="module">${script}</script></body>`);
  for (const [name, text] of Object.entries(files)) save(name, text);
  const server = await createServer({
    root,
    plugins: [dxil()],
    server: { host: "127.0.0.1", port: 0 },
    logLevel: "silent",
  });
  return { save, server: await server.listen() };
}

const patience = { timeout: 30_000 };

test("Rollup imports a shader as its container, and watches the file", async () => {
  assert.deepEqual(await bundle(GOOD), { container: nativeContainer(GOOD), warnings: [], isWatched: true });
});

test("a file in UTF-16 gives the same container", async () => {
  assert.deepEqual((await bundle(Buffer.from(`\ufeff${GOOD}`, "utf16le"))).container, nativeContainer(GOOD));
});

test("options reach the compiler, for all files or by path", async () => {
  const expected = nativeContainer(GOOD, "--validator-version", "1.5");
  assert.deepEqual((await bundle(GOOD, { validatorVersion: "1.5" })).container, expected);
  const byPath = (path: string) => (path.endsWith("shader.ll") ? { validatorVersion: "1.5" } : undefined);
  assert.deepEqual((await bundle(GOOD, byPath)).container, expected);
});

test("warnings are passed on", async () => {
  assert.match((await bundle(GOOD, { inputs: "UNUSED" })).warnings[0]?.message ?? "", /is not used/);
});

test("an error has its line, its column and an excerpt", async () => {
  await assert.rejects(bundle(BROKEN), ({ loc, frame }: RollupLog) => {
    assert.deepEqual([loc?.line, loc?.column], [BROKEN_LINE, BROKEN.split("\n")[BROKEN_LINE - 1]?.indexOf("%missing")]);
    assert.match(frame ?? "", /%missing\n +\| +\^+$/);
    return true;
  });
});

test("Vite's server rebuilds on a change, and shows an error in the overlay at its line", async () => {
  const { save, server } = await serve("./shader.ll", { "shader.ll": GOOD });
  await withPage(server, async (page) => {
    await expect(page.locator("body")).toHaveText(nativeContainer(GOOD).join(), patience);
    save("shader.ll", BROKEN);
    await expect(page.locator("vite-error-overlay .file")).toContainText(`shader.ll:${BROKEN_LINE}:`, patience);
    const edited = GOOD.replace("mul i32", "add i32");
    save("shader.ll", edited);
    await expect(page.locator("body")).toHaveText(nativeContainer(edited).join(), patience);
    await expect(page.locator("vite-error-overlay")).toHaveCount(0);
  });
});

test("Rollup imports HLSL with the options of its query, and watches its includes", async () => {
  const folder = scratchFolder();
  const [shader, header] = [join(folder, "shader.hlsl"), join(folder, "value.hlsli")];
  writeFileSync(shader, HLSL);
  writeFileSync(header, "#define VALUE 5");
  const { container, watched } = await bundleFile(shader + QUERY, { entry: "overridden" });
  assert.deepEqual(container, hlslContainer(5));
  assert.ok(watched.includes(shader) && watched.includes(header));
  await assert.rejects(bundleFile(`${shader}?entyr=fill`), /has no `entyr`/);
});

test("Vite's server rebuilds when an include changes, and shows an error in that file", async () => {
  const { save, server } = await serve(`./shader.hlsl${QUERY}`, {
    "shader.hlsl": HLSL,
    "value.hlsli": "#define VALUE 5",
  });
  await withPage(server, async (page) => {
    await expect(page.locator("body")).toHaveText(hlslContainer(5).join(), patience);
    save("value.hlsli", "\n#error not yet");
    await expect(page.locator("vite-error-overlay .file")).toContainText("value.hlsli:2:", patience);
    save("value.hlsli", "#define VALUE 6");
    await expect(page.locator("body")).toHaveText(hlslContainer(6).join(), patience);
  });
});

test("Rollup imports WGSL with the options of its query, and exports what describes the container", async () => {
  const wgsl = `override scale: f32; override flips: bool;
    @group(1) @binding(2) var<uniform> tint: vec4f;
    @vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fs() -> @location(0) vec4f { return select(tint, -tint, flips) * scale; }`;
  const shader = join(scratchFolder(), "tint.wgsl");
  writeFileSync(shader, wgsl);
  const { container, module } = await bundleFile(`${shader}?override=scale=2.5&override=flips=true&stage=pixel`);
  const flags = ["--language", "wgsl", "-E", "fs", "--override", "scale=2.5", "--override", "flips=true"];
  assert.deepEqual(container, nativeContainer(wgsl, ...flags));
  assert.deepEqual(module.reflection, inspect(container));
  assert.deepEqual(module.translation.resources, [
    { name: "tint", group: 1, binding: 2, role: "declared", register: "b2", space: 1, count: 1 },
  ]);
  await assert.rejects(bundleFile(`${shader}?stage=pixel`), ({ loc }: RollupLog) => loc?.line === 1);
});

test("Rollup imports GLSL whose name tells its stage, and every language has a reflection", async () => {
  const folder = scratchFolder();
  const glsl = "#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(1); }";
  for (const [name, source] of [
    ["a.frag", glsl],
    ["a.frag.glsl", glsl],
    ["a.ll", GOOD],
  ] as const) {
    writeFileSync(join(folder, name), source);
    const { container, module } = await bundleFile(join(folder, name));
    assert.deepEqual(module.reflection, inspect(container));
    assert.equal(module.translation?.profile, source === glsl ? "ps_6_0" : undefined);
  }
});
