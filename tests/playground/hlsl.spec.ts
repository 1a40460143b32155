import { example, nativeContainer } from "../support.ts";
import { expect, linkTo, test } from "./fixtures.ts";

const SQUARES = `RWBuffer<uint> Out;
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  /* A comment of
     two lines. */
  Out[id] = id * id;
}
`;

const nativeHlsl = (source: string, ...flags: string[]) => nativeContainer(source, "--language", "hlsl", ...flags);

test("an opened .hlsl file is HLSL: coloured, compiled, and checked as one types", async ({ app, page }) => {
  await app.open("squares.hlsl", SQUARES);
  await expect(page.getByLabel("Language")).toHaveValue("hlsl");
  await expect(app.get(".cm-content .token-type")).toHaveText(["RWBuffer", "uint", "void", "uint"]);
  await expect(app.get(".cm-content .token-comment")).toHaveText(["/* A comment of", "two lines. */"]);
  expect(await app.download(".dxil")).toEqual({ name: "squares.dxil", bytes: nativeHlsl(SQUARES) });
  await app.append("static int x = oops;");
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");
  await expect(app.get("#problems").getByRole("button")).toHaveText("line 8:16");
});

test("the front end is the first step, and lines lead back to HLSL", async ({ app }) => {
  await app.open("squares.hlsl", SQUARES);
  await expect(app.get(".pass .name").nth(1)).toHaveText("hlsl");
  await expect(app.pass("hlsl").getByRole("checkbox")).toHaveCount(0);
  await app.layout("Result");
  for (const [step, instruction] of Object.entries({ hlsl: "mul", "dxil-op-lower": "bufferStore" })) {
    await app.choose(step);
    await app.get(".line", { hasText: "ret void" }).first().click();
    await app.get(".line", { hasText: instruction }).first().click();
    await expect(app.get(".cm-line.origin")).toHaveText("Out[id] = id * id;");
  }
});

test("the language, entry, profile and level reach the compiler, and are saved and shared", async ({ app, page }) => {
  await app.example("HLSL: lighting");
  await expect(app.get("#status")).toContainText("Valid and signed");
  await page.getByRole("textbox", { name: "Entry" }).fill("project");
  await page.getByLabel("Profile").fill("vs_6_2");
  await page.getByRole("combobox", { name: "Optimization" }).selectOption("-O0");
  const expected = nativeHlsl(example("lighting.hlsl"), "-E", "project", "-T", "vs_6_2", "-O0");
  await app.reload();
  expect((await app.download(".dxil")).bytes).toEqual(expected);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(app.get("#toast")).toHaveText("Link copied.");
  const link = new URL(page.url()).hash;
  await app.example("Scalarization");
  await expect(page.getByRole("textbox", { name: "Entry" })).toBeHidden();
  await app.goto(link);
  await expect(page.getByRole("combobox", { name: "Optimization" })).toHaveValue("0");
  expect((await app.download(".dxil")).bytes).toEqual(expected);
});

test("a session that states no language is LLVM IR, and another language's fields have no effect", async ({
  app,
  page,
}) => {
  await app.goto(linkTo({ name: "a.hlsl", source: SQUARES, options: { inputs: "A" } }));
  await expect(app.get("#problems .help")).toContainText("in Language");
  await page.getByLabel("Language").selectOption("HLSL");
  await expect(app.get("#status")).toContainText("Valid and signed");
  await expect(page.getByLabel("Input semantics")).toBeHidden();
});

test("an HLSL compute shader runs", async ({ app }) => {
  await app.example("HLSL: prefix sum");
  await app.tab("Run");
  await expect(app.get("#run .numbers td span")).toHaveText(["3", "4", "8", "9", "14", "23", "25", "31"]);
});
