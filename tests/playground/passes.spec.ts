import { example } from "../support.ts";
import { expect, test } from "./fixtures.ts";

test("the list has each pass's changes and time, picks a pass, a range or the whole, and shows a failure", async ({
  app,
  page,
}) => {
  await app.start();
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
  await app.page.getByLabel("Hide passes that changed nothing").uncheck();

  await app.choose("dxil-op-lower");
  const attributes = app.get(".line.removed", { hasText: "hlsl.numthreads" });
  await expect(attributes).toHaveCount(0);
  await app.choose("dxil-prepare", ["Shift"]);
  await expect(app.get("#diff-title")).toContainText("dxil-op-lower → dxil-prepare");
  await expect(attributes).toHaveCount(1);
  await expect(app.get(".line.added", { hasText: "@dx.op.threadId" })).toHaveCount(2);
  await app.choose("Whole pipeline");
  await expect(app.get(".line.added", { hasText: "dxil-ms-dx" })).toHaveCount(1);

  await app.example("An error");
  await expect(app.get('.pass[data-status="failed"]:not(.chapter)')).toBeVisible();
  await expect(app.get("#problems")).toContainText("overlap");
  await expect(app.get(".cm-lintRange-error").first()).toBeVisible();
  await expect(page.getByRole("button", { name: ".dxil" })).toBeDisabled();
  await app.choose("dxil-resource-access");
  await expect(app.get(".line.added").first()).toBeVisible();
  await app.choose("dxil-prepare");
  await expect(app.get("#diff")).toContainText("failed");
});

test("a diff is side by side or unified, folds unchanged lines, and keeps the numbers of values", async ({ app }) => {
  await app.start();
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

  const body = ["%0 = add i32 %id, 7", "%1 = mul i32 %id, %id", "%2 = xor i32 %1, 5", "%square = sub i32 %2, %id"];
  await app.open("numbered.ll", example("root-signature.ll").replace(/%square = .*/, body.join("\n")));
  await app.layout("Unified");
  await app.choose("Whole pipeline");
  await expect(app.get(".line.removed", { hasText: "add i32 %id, 7" })).toHaveCount(1);
  await expect(app.get(".line.removed, .line.added").filter({ hasText: "xor" })).toHaveCount(0);
});

test("no count of an earlier text passes for a current one", async ({ app, page }) => {
  await app.start();
  await expect(app.get(".pass .plus").first()).toBeVisible();
  // From here on, no count arrives.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.name !== "count") postMessage.call(this, request);
    };
  });
  await app.append(";");
  await expect(app.pass("dxil-op-lower").locator(".counts")).toHaveCSS("visibility", "hidden");
  await app.drop("other.ll", example("scalarization.ll"));
  await expect(app.get("#diff-title")).toContainText("Whole pipeline");
  await expect(app.pass("Scalarize")).toBeVisible();
  await expect(app.get(".pass :is(.plus, .minus), .pass.idle")).toHaveCount(0);
});

test("a line leads to its source and names its operands, and a pass that is switched off gets the blame", async ({
  app,
  page,
}) => {
  await app.start();
  await app.choose("dxil-op-lower");
  await app.get(".line.added", { hasText: "call void @dx.op.bufferStore" }).click();
  await expect(app.get(".cm-line.origin")).toHaveText(/store i32 %square/);
  await page.keyboard.press("ArrowDown");
  await expect(app.get(".cm-line.origin")).toHaveText(/ret void/);

  await app.get(".line.added .token-operation", { hasText: "bufferStore" }).first().hover();
  const tooltip = page.getByRole("tooltip");
  await expect(tooltip).toContainText("BufferStore");
  await expect(tooltip.locator("dt").last()).toHaveText("mask");
  await expect(tooltip.locator("dd").last()).toHaveText("i8 15");
  await app.get("#diff-title").hover();
  await expect(tooltip).toBeHidden();

  await app.example("Scalarization");
  await app.unfold();
  await page.getByLabel("Run inline").uncheck();
  await page.getByLabel("Run scalarizer").uncheck();
  await expect(app.pass("scalarizer")).toContainText("off");
  await expect(app.get("#status")).toContainText("error");
  await expect(app.get("#problems .problem").first()).toContainText("Switching off scalarizer causes");
  await expect(app.get(".cm-lintRange-error")).toHaveCount(0);
  await page.getByRole("button", { name: "Switch scalarizer on" }).click();
  await expect(app.get("#status")).toContainText("Valid and signed · inline off");
  await expect(page.getByLabel("Run scalarizer")).toBeChecked();

  // It gets no blame for the source's own error.
  await app.example("An error");
  await app.unfold();
  await page.getByLabel("Run inline").uncheck();
  await expect(app.get("#status")).toContainText("inline off");
  await expect(app.get("#problems")).not.toContainText("Switching off");
  await expect(app.get(".cm-lintRange-error").first()).toBeVisible();
});

test("the passes lie in chapters that fold, by mouse and by keyboard", async ({ app, page }) => {
  await app.start({ source: example("branches.hlsl"), options: { language: "hlsl" } });
  const shown = app.get(".pass:visible .name");
  const chapters = await app.get(".chapter .name").allInnerTexts();
  expect(chapters).toHaveLength(7);
  await expect(shown).toHaveText(["Whole pipeline", "hlsl", ...chapters]);
  await expect(app.pass("hlsl").getByRole("checkbox")).toHaveCount(0);

  await app.pass("Optimize").getByText("Optimize").click();
  await expect(app.get("#diff-title")).toContainText("Optimize");
  await app.settled();
  await expect(app.pass("Optimize").locator(".minus")).toHaveText(`−${await app.get(".line.removed").count()}`);
  await page.keyboard.press("ArrowDown");
  await expect(app.get(".pass.chosen .name")).toHaveText(["gvn-hoist"]);
  await page.keyboard.press("Shift+ArrowDown");
  await expect(app.get(".pass.chosen .name")).toHaveText(["gvn-hoist", "gvn"]);
  await page.keyboard.press("ArrowLeft");
  await expect(shown).toHaveCount(2 + chapters.length);
  await page.keyboard.press("ArrowDown");
  await expect(app.get("#diff-title h2")).toContainText("Legalize");
  // From the diff, the keys go on into a chapter that is folded.
  await app.get("#diff").press("ArrowRight");
  await expect(app.get(".pass.chosen:visible .name")).toHaveText(["fix-irreducible"]);
});

test("the graph has the blocks and branches of the chosen step, and loads its library late", async ({ app, page }) => {
  const scripts: string[] = [];
  page.on("request", (request) => request.resourceType() === "script" && scripts.push(request.url()));
  await app.start({
    source: example("branches.hlsl"),
    options: { language: "hlsl" },
    passes: ["sroa<keep-tables>", "sroa<keep-tables>"],
  });
  expect(scripts.join()).not.toContain("graph");
  await app.layout("Result");
  const text = (await app.get("#diff .line").allTextContents()).join("\n");
  const blocks = text.match(/^\S+:/gm)?.length ?? 0;
  await app.layout("Graph");
  expect(scripts.join()).toContain("graph");
  await expect(app.get(".block")).toHaveCount(blocks);
  await expect(app.get(".edge")).toHaveCount(text.match(/label %/g)?.length ?? 0);
  await app.get(".block .line", { hasText: "mul" }).click();
  await expect(app.get(".cm-line.origin")).toHaveText("number = 3 * number + 1;");
  // The two arms of the `if` go.
  await app.choose("simplifycfg");
  expect(await app.get(".block").count()).toBeLessThanOrEqual(blocks - 2);
  await app.choose("hlsl");
  await expect(page.getByLabel("Function").locator("option")).toHaveCount(2);
});

test("lines lead from any step to their file and line, and from a source line to its DXIL", async ({ app, page }) => {
  const files = [{ name: "noise.hlsli", source: example("noise.hlsli") }];
  await app.start({ name: "clouds.hlsl", source: example("clouds.hlsl"), files, options: { language: "hlsl" } });
  for (const [step, instruction] of Object.entries({ hlsl: "@llvm.sin", "dxil-op-lower": "(i32 13," })) {
    await app.choose(step);
    await app.get(".line.added", { hasText: instruction }).first().click();
    await expect(app.name).toHaveText("noise.hlsli");
    await expect(app.get(".cm-line.origin")).toContainText("sin(seeds)");
    await expect(app.get("#origin")).toContainText("noise.hlsli:2");
  }

  await app.tab("Container");
  await app.get(".cm-lineNumbers").getByText("2", { exact: true }).click();
  await expect(app.get("#diff-title")).toContainText("Whole pipeline");
  await expect(app.get(".traced.added", { hasText: "(i32 13," }).first()).toBeInViewport();
  await app.get("#files").getByText("clouds.hlsl").click();
  await app.get(".cm-line", { hasText: "return float4" }).click();
  await expect(app.get(".traced.added", { hasText: "(i32 13," })).toHaveCount(0);
  await expect(app.get(".traced.added").first()).toBeInViewport();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+Enter");
  await expect(app.get("#toast")).toHaveText("No DXIL comes from line 1.");
});
