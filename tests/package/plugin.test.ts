import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "@playwright/test";
import dxil, { type PluginOptions } from "dxil-prep/vite";
import { type RollupLog, rollup } from "rollup";
import { createServer } from "vite";
import { example, nativeContainer, scratchFolder } from "../support.ts";
import { withPage } from "./browser.ts";

const GOOD = example("root-signature.ll");
const BROKEN = GOOD.replace("mul i32 %id, %id", "mul i32 %id, %missing");
const BROKEN_LINE = BROKEN.split("\n").findIndex((line) => line.includes("%missing")) + 1;

async function bundle(source: string | Buffer, options?: PluginOptions) {
  const input = join(scratchFolder(), "shader.ll");
  writeFileSync(input, source);
  const warnings: RollupLog[] = [];
  const built = await rollup({ input, plugins: [dxil(options)], onwarn: (warning) => warnings.push(warning) });
  const { output } = await built.generate({});
  const module = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
  return { container: module.default, warnings, isWatched: built.watchFiles.includes(input) };
}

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
  const root = scratchFolder();
  const save = (source: string) => writeFileSync(join(root, "shader.ll"), source);
  const script = 'import shader from "./shader.ll"; document.body.append(shader.join());';
  writeFileSync(join(root, "index.html"), `<body><script type="module">${script}</script></body>`);
  save(GOOD);
  const server = await createServer({
    root,
    plugins: [dxil()],
    server: { host: "127.0.0.1", port: 0 },
    logLevel: "silent",
  });
  await withPage(await server.listen(), async (page) => {
    const patience = { timeout: 30_000 };
    await expect(page.locator("body")).toHaveText(nativeContainer(GOOD).join(), patience);
    save(BROKEN);
    await expect(page.locator("vite-error-overlay .file")).toContainText(`shader.ll:${BROKEN_LINE}:`, patience);
    const edited = GOOD.replace("mul i32", "add i32");
    save(edited);
    await expect(page.locator("body")).toHaveText(nativeContainer(edited).join(), patience);
    await expect(page.locator("vite-error-overlay")).toHaveCount(0);
  });
});
