import { expect, test } from "./fixtures.ts";

/** What the diff of each example about a pass must show. */
const DIFFS: Record<string, { added?: string; removed?: string }> = {
  "The front end": { added: "alloca" },
  "Control flow": { removed: "br i1", added: "select i1" },
  "Root signature": { removed: "!dx.rootsignatures" },
  "Metadata allowlist": { removed: "branch_weights" },
  Resources: { added: "!dx.resources" },
  "Validator version": { added: "!dx.valver" },
  Scalarization: { removed: "fmul fast <3 x float>", added: "fmul fast float" },
  "Vertex signatures": { added: "SV_Position" },
};

test("each example about a pass shows what it teaches, with its lesson beside the editor", async ({ app }) => {
  await app.start();
  for (const [title, changes] of Object.entries(DIFFS)) {
    await app.example(title);
    for (const [kind, hasText] of Object.entries(changes)) {
      await expect(app.get(`.line.${kind}`, { hasText }).first()).toBeAttached();
    }
    await expect(app.get("#status")).toHaveClass("good");
    await expect(app.get("#source #lesson summary")).toHaveText(title);
  }
  await app.example("The front end");
  await app.tab("Run");
  await expect(app.get("#run .numbers td span")).toHaveText(["3", "4", "8", "9", "14", "23", "25", "31"]);
});

test("each example about a picture draws one, with every value that it gives", async ({ app, page }) => {
  await app.start();
  const titles = await app.get('optgroup[label="Pictures"] option').allTextContents();
  expect(titles.length).toBeGreaterThan(4);
  const colours = (canvas: HTMLCanvasElement) => {
    const copy = new OffscreenCanvas(16, 16).getContext("2d");
    copy?.drawImage(canvas, 0, 0, 16, 16);
    return new Set(new Uint32Array(copy?.getImageData(0, 0, 16, 16).data.buffer ?? new ArrayBuffer(0))).size;
  };
  for (const label of titles) {
    await page.getByLabel("Example", { exact: true }).selectOption({ label });
    // A coarse frame will do.
    await expect
      .poll(() => app.get("#picture").evaluate(colours), { message: label, intervals: [50] })
      .toBeGreaterThan(20);
    await expect(app.get("#status")).toHaveClass("good");
    const values = await app
      .get(".component input:first-child")
      .evaluateAll((all) => all.map((each) => Object(each).value));
    expect(values, label).not.toContain("0");
  }
});
