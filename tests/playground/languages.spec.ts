import { example, native, nativeContainer, text } from "../support.ts";
import { expect, linkTo, test } from "./fixtures.ts";
import { SPIRV } from "./spirv.ts";

const SQUARES = `RWBuffer<uint> Out;
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  /* A comment of
     two lines. */
  Out[id] = id * id;
}
`;

const SMALL = { size: "240 × 240" };

const nativeHlsl = (source: string, ...flags: string[]) => nativeContainer(source, "--language", "hlsl", ...flags);

test("HLSL is coloured, compiled and run, with errors, completion and signatures as one types", async ({
  app,
  page,
}) => {
  await app.goto(linkTo({ name: "squares.hlsl", source: SQUARES, view: "run", options: { inputs: "A" } }));
  // A session that states no language is LLVM IR, and another language's fields have no effect.
  await expect(app.get("#problems .help")).toContainText("in Language");
  await page.getByLabel("Language").selectOption("HLSL");
  await expect(page.getByLabel("Input semantics")).toBeHidden();
  await expect(app.get(".cm-content .token-type")).toHaveText(["RWBuffer", "uint", "void", "uint"]);
  await expect(app.get(".cm-content .token-comment")).toHaveText(["/* A comment of", "two lines. */"]);
  await expect(app.get("#run .numbers tr:first-child td span")).toHaveText(["0", "1", "4", "9"]);
  expect(await app.download(".dxil")).toEqual({ name: "squares.dxil", bytes: nativeHlsl(SQUARES) });

  await app.append("static float x = smooths");
  await expect(app.get(".cm-lintRange-error").first()).toBeVisible();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["smoothstep(T min, T max, T x)"]);
  await page.getByRole("listbox").getByRole("option").click();
  await page.keyboard.type("(0, float(1), ");
  await expect(app.get(".signatures strong")).toHaveText("T x");
  await page.keyboard.type("oops);");
  await expect(app.get(".signatures")).toHaveCount(0);
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");
  await expect(app.get("#problems").getByRole("button")).toHaveText("line 8:42");
  await page.keyboard.type(" Out.GetD");
  await expect(page.getByRole("listbox").getByRole("option")).toContainText(["GetDimensions"]);
});

test("entry and profile come from the source, and every field reaches the compiler and a link", async ({
  app,
  page,
}) => {
  const source = `${example("lighting.hlsl")}\nfloat4 view(uint id : SV_ViewID) : SV_Target { return id * GAIN; }`;
  await app.start({ name: "a.hlsl", source, options: { language: "hlsl", defines: "GAIN" } });
  const [entry, profile] = [page.getByLabel("Entry"), page.getByLabel("Profile")];
  await expect(entry.locator("option")).toHaveText(["project · vertex", "shade · pixel", "view · pixel"]);
  await expect(entry).toHaveValue("shade");
  await expect(profile).toHaveAttribute("placeholder", "ps_6_0");
  await profile.fill("vs_6_2");
  await expect(entry).toHaveValue("project");
  await entry.selectOption("view");
  await expect(profile).toHaveValue("");
  await expect(profile).toHaveAttribute("placeholder", "ps_6_1");

  await page.getByLabel("Defines").fill("GAIN = 2.5\nUNUSED");
  await page.getByRole("combobox", { name: "Optimization" }).selectOption("0");
  const expected = nativeHlsl(source, "-E", "view", "-T", "ps_6_1", "-O0", "-D", "GAIN=2.5");
  expect((await app.download(".dxil")).bytes).toEqual(expected);
  const link = await app.share();
  await app.example("Scalarization");
  await expect(entry).toBeHidden();
  await app.follow(link);
  await expect(page.getByRole("combobox", { name: "Optimization" })).toHaveValue("0");
  expect((await app.download(".dxil")).bytes).toEqual(expected);
});

test("further files are added, renamed, checked, kept and removed", async ({ app, page }) => {
  const source = '#include "gain.h"\nfloat4 main() : SV_Target { return GAIN; }';
  await app.start({ name: "a.hlsl", source, options: { language: "hlsl" } });
  await expect(app.get("#problems .help")).toContainText("the + button");
  await page.getByRole("button", { name: "Add a file" }).click();
  await page.keyboard.type("gain.h");
  await app.append("static const float GAIN = 3 + ;");
  await expect(app.get("#problems").getByRole("button").first()).toHaveText("gain.h:1:31");
  await app.get("#files").getByText("a.hlsl").click();
  await expect(app.get(".cm-content")).toContainText("#include");
  await app.get("#problems").getByRole("button").first().click();
  await expect(app.get(".cm-lintRange-error")).toHaveText(";");
  await page.keyboard.type("4");
  await expect(app.get("#status")).toContainText("Valid");

  await app.reload();
  expect(text((await app.download(".ll")).bytes)).toContain("float 7.0");
  await app.get("#files").getByText("gain.h").click();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Remove this file" }).click();
  await expect(app.get("#files button")).toHaveText(["a.hlsl"]);
  await expect(app.get("#status")).toHaveText("1 error");
});

test("WGSL and GLSL go through naga, whose wasm loads only then", async ({ app, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && fetched.push(request.url()));
  await app.start({ source: SQUARES, options: { language: "hlsl" }, view: "run" });
  expect(fetched).toHaveLength(1);

  const wgsl = `override gain: f32;\n${example("globe.wgsl").replace("0.8 * light", "gain * light")}`;
  await app.follow(linkTo({ name: "globe.wgsl", source: wgsl, options: { language: "wgsl" } }));
  expect(fetched.slice(1)).toEqual([expect.stringContaining("naga")]);
  await expect(app.get("#problems .help")).toContainText("in Overrides");
  await page.getByLabel("Overrides").fill("gain=0.5");
  await expect(app.get(".cm-content .token-metadata").first()).toHaveText("@group");
  await expect(page.getByLabel("Entry").locator("option")).toHaveText(["project · vertex", "shade · pixel"]);
  const flags = ["--language", "wgsl", "-E", "shade", "--override", "gain=0.5"];
  expect((await app.download(".dxil")).bytes).toEqual(nativeContainer(wgsl, ...flags));
  await expect(app.get(".pass:visible .name")).toContainText(["Whole pipeline", "naga", "hlsl"]);
  for (const [step, code] of Object.entries({
    naga: "sin(",
    hlsl: "call fast float @llvm.sin",
    "dxil-op-lower": "(i32 13,",
  })) {
    await app.choose(step);
    await app.append(" ");
    await app.settled();
    await app.get(".line.added", { hasText: code }).first().click();
    await expect(app.get(".cm-line.origin")).toContainText("let wave = sin(");
  }
  await app.append("fn f() { oops(); }");
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");

  const files = [{ name: "tiles.vert", source: example("tiles.vert") }];
  const frag =
    "#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(uv, 0, 1); }";
  await app.follow(
    linkTo({ name: "a.frag", source: frag, files, options: { language: "glsl" }, view: "run", scene: SMALL }),
  );
  await expect(app.get(".cm-content .token-type").first()).toHaveText("vec2");
  expect(await app.pixel(239, 0)).toEqual([254, 1, 0]);
  await page.getByLabel("Entry").selectOption("tiles.vert");
  await app.tab("Container");
  await expect(app.get("#container")).toContainText("vertex, shader model");
  await app.get("#files").getByText("tiles.vert").click();
  await app.append("void f() { oops = 1; }");
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");
  await expect(app.get("#problems .problem")).toHaveCount(1);
  expect(fetched).toHaveLength(2);
});

test("each kind of file goes to its place, and one that has none says why until it is dismissed", async ({
  app,
  page,
}) => {
  await app.start();
  const shader =
    '#include "lib/base.inc"\nRWStructuredBuffer<uint> N;\n[numthreads(1, 1, 1)] void main() { N[0] += BASE; }';
  const pipeline = JSON.stringify({ resources: [{ register: "u0", format: "u32", values: [2] }] });
  const header = { name: "base.inc", contents: "#define BASE 40" };
  await app.pick("Open…", header, { name: "values.json", contents: pipeline }, { name: "add.txt", contents: shader });
  await expect(app.get("#files button")).toHaveText(["add.txt", "lib/base.inc"]);
  await expect(app.get("#run .numbers td span")).toHaveText(["42"]);
  // The header that it replaces stays under Saved.
  await app.drop("base.inc", "#define BASE 50");
  await expect(app.get("#run .numbers td span")).toHaveText(["52"]);
  await expect(await app.saved()).toHaveCount(2);

  const faulty = { "a.json": "{", "b.bin": "\0\0\0\0\0", "c.spv": "text", "d.png": "" };
  for (const [name, contents] of Object.entries(faulty)) await app.drop(name, contents);
  const causes = [/a.json .*not JSON/, /b.bin .*not text/, /c.spv .*SPIR-V/, /d.png .*no 2D texture/];
  await expect(app.get("#notices p")).toHaveText(causes);
  await page.getByRole("button", { name: "Dismiss" }).first().click();

  await app.pick(
    "Open…",
    { name: "a.vert", contents: example("tiles.vert") },
    { name: "a.frag", contents: example("tiles.frag") },
  );
  await expect(app.get("#files button")).toHaveText(["a.frag", "a.vert"]);
  await expect(page.getByLabel("Language")).toHaveValue("glsl");
  await app.open("empty.spv", SPIRV);
  await expect(page.getByLabel("Language")).toHaveValue("spirv");
  await expect(app.get(".cm-content")).toContainText("[numthreads(2, 3, 4)]");
  await app.reload();
  expect((await app.download(".dxil")).bytes).toEqual(native("compile", SPIRV, "-o", "-"));
});
