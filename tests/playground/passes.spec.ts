import { example } from "../support.ts";
import { expect, test } from "./fixtures.ts";

test("it opens on an example with its diff showing", async ({ app }) => {
  await expect(app.get("#diff-title")).toContainText("dxil-root-signature-analysis");
  await expect(app.get(".line.removed", { hasText: "!dx.rootsignatures" })).toBeVisible();
  await expect(app.get("#status")).toContainText("Valid and signed");
});

const LESSONS = [
  { title: "Metadata allowlist", removed: "branch_weights" },
  { title: "Resources", added: "!dx.resources" },
  { title: "Validator version", added: "!dx.valver" },
  { title: "Scalarization", removed: "fmul fast <3 x float>", added: "fmul fast float" },
  { title: "Vertex signatures", added: "SV_Position" },
];

for (const { title, ...changes } of LESSONS) {
  test(`the example "${title}" shows what it teaches`, async ({ app }) => {
    await app.example(title);
    for (const [kind, hasText] of Object.entries(changes)) {
      await expect(app.get(`.line.${kind}`, { hasText }).first()).toBeAttached();
    }
    await expect(app.get("#status")).toHaveClass("good");
    await expect(app.get("#lesson")).toBeVisible();
  });
}

test("the list has each pass's changes and time, and dims those that did nothing", async ({ app }) => {
  await app.choose("dxil-op-lower");
  const row = app.pass("dxil-op-lower");
  await expect(row.locator(".plus")).toHaveText(`+${await app.get(".line.added").count()}`);
  await expect(row.locator(".minus")).toHaveText(`−${await app.get(".line.removed").count()}`);
  await expect(row.locator(".time")).toHaveText(/\d ms$/);
  await expect(row).not.toHaveClass(/idle/);
  await expect(app.pass("inline")).toHaveClass(/idle/);

  await app.page.getByLabel("Hide passes that changed nothing").check();
  await expect(app.pass("inline")).toBeHidden();
  await row.getByRole("button").press("ArrowUp");
  await expect(app.get(".pass.chosen")).toContainText("dxil-translate-metadata");
});

test("one picks a pass, a range or the whole pipeline", async ({ app }) => {
  await app.choose("dxil-op-lower");
  const attributes = app.get(".line.removed", { hasText: "hlsl.numthreads" });
  await expect(attributes).toHaveCount(0);
  await app.choose("dxil-prepare", ["Shift"]);
  await expect(app.get("#diff-title")).toContainText("dxil-op-lower → dxil-prepare");
  await expect(attributes).toHaveCount(1);
  await expect(app.get(".line.added", { hasText: "@dx.op.threadId" })).toHaveCount(2);
  await app.choose("Whole pipeline");
  await expect(app.get(".line.added", { hasText: "dxil-ms-dx" })).toHaveCount(1);
});

test("a diff is side by side or unified, with unchanged lines folded", async ({ app }) => {
  const twoSided = app.get(".row > :nth-child(2)");
  await app.layout("Side by side");
  await expect(twoSided.first()).toBeVisible();
  await app.layout("Unified");
  await expect(twoSided).toHaveCount(0);

  const [fold, lines] = [app.get(".fold").first(), app.get(".line")];
  const expected = (await lines.count()) + Number.parseInt(await fold.innerText(), 10);
  await fold.click();
  await expect(lines).toHaveCount(expected);

  await app.layout("Result");
  await expect(app.get(".fold, .line.removed")).toHaveCount(0);
  await expect(lines.filter({ hasText: "ret void" })).toHaveCount(1);
});

test("arrow keys step through the passes, from the list and from the diff", async ({ app, page }) => {
  const names = await app.get(".pass .name").allInnerTexts();
  await app.choose("Whole pipeline");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(app.get("#diff-title h2")).toContainText(names[2] ?? "?");
  await page.keyboard.press("Shift+ArrowDown");
  await expect(app.get(".pass.chosen")).toHaveCount(2);
  await app.get("#diff").press("ArrowRight");
  await expect(app.get(".pass.chosen .name")).toHaveText([names[4] ?? "?"]);
});

test("values keep their numbers when an instruction before them goes", async ({ app }) => {
  const body = ["%0 = add i32 %id, 7", "%1 = mul i32 %id, %id", "%2 = xor i32 %1, 5", "%square = sub i32 %2, %id"];
  await app.open("numbered.ll", example("root-signature.ll").replace(/%square = .*/, body.join("\n")));
  await app.layout("Unified");
  await app.choose("Whole pipeline");
  await expect(app.get(".line.removed", { hasText: "add i32 %id, 7" })).toHaveCount(1);
  await expect(app.get(".line.removed, .line.added").filter({ hasText: "xor" })).toHaveCount(0);
});

test("a pass can be switched off, and the errors that follow name it and spare the source", async ({ app, page }) => {
  await app.example("Scalarization");
  await page.getByLabel("Run inline").uncheck();
  await page.getByLabel("Run scalarizer").uncheck();
  await expect(app.pass("scalarizer")).toContainText("off");
  await expect(app.get("#status")).toContainText("error");
  await expect(app.get("#problems .problem").first()).toContainText("Switching off scalarizer causes");
  await expect(app.get(".cm-lintRange-error")).toHaveCount(0);
  await page.getByRole("button", { name: "Switch scalarizer on" }).click();
  await expect(app.get("#status")).toContainText("Valid and signed · inline off");
  await expect(page.getByLabel("Run scalarizer")).toBeChecked();
});

test("a pass that is off gets no blame for the source's own error", async ({ app, page }) => {
  await app.example("An error");
  await page.getByLabel("Run inline").uncheck();
  await expect(app.get("#status")).toContainText("inline off");
  await expect(app.get("#problems")).not.toContainText("Switching off");
  await expect(app.get(".cm-lintRange-error").first()).toBeVisible();
});

test("no count of an earlier text passes for a current one", async ({ app, page }) => {
  await expect(app.get(".pass .plus").first()).toBeVisible();
  // From here on, no count arrives.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.name !== "count") postMessage.call(this, request);
    };
  });
  await app.append(";");
  await expect(app.pass("dxil-op-lower").locator(".counts")).toHaveCSS("opacity", "0.3");
  await app.drop("other.ll", example("scalarization.ll"));
  await expect(app.get("#diff-title")).toContainText("Whole pipeline");
  await expect(app.pass("scalarizer")).toBeVisible();
  await expect(app.get(".pass :is(.plus, .minus), .pass.idle")).toHaveCount(0);
});

test("when a pass fails, those before it still show", async ({ app, page }) => {
  await app.example("An error");
  await expect(app.get('.pass[data-status="failed"]')).toHaveCount(1);
  await expect(app.get("#problems")).toContainText("overlap");
  await expect(app.get(".cm-lintRange-error").first()).toBeVisible();
  await expect(page.getByRole("button", { name: ".dxil" })).toBeDisabled();
  await app.choose("dxil-resource-access");
  await expect(app.get(".line.added").first()).toBeVisible();
  await app.choose("dxil-prepare");
  await expect(app.get("#diff")).toContainText("failed");
});

test("choosing an output line marks its source line, by mouse or by keyboard", async ({ app, page }) => {
  await app.choose("dxil-op-lower");
  await app.get(".line.added", { hasText: "call void @dx.op.bufferStore" }).click();
  await expect(app.get(".cm-line.origin")).toHaveText(/store i32 %square/);
  await page.keyboard.press("ArrowDown");
  await expect(app.get(".cm-line.origin")).toHaveText(/ret void/);
});

test("hovering a dx.op call names the operation and its operands", async ({ app, page }) => {
  await app.choose("dxil-op-lower");
  await app.get(".line.added .token-operation", { hasText: "bufferStore" }).first().hover();
  const tooltip = page.getByRole("tooltip");
  await expect(tooltip).toContainText("BufferStore");
  await expect(tooltip.locator("dt").last()).toHaveText("mask");
  await expect(tooltip.locator("dd").last()).toHaveText("i8 15");
  await app.get("#diff-title").hover();
  await expect(tooltip).toBeHidden();
});
