import { bigShader, example, FAULT_IN_CALLEE, nativeContainer } from "../support.ts";
import { expect, linkTo, test } from "./fixtures.ts";
import version1 from "./version-1.json" with { type: "json" };

test("the editor highlights, shows diagnostics as one types, and its text survives a reload at once", async ({
  app,
  page,
}) => {
  await app.start();
  await expect(app.get(".cm-content .token-keyword").first()).toHaveText("target");
  await app.append("oops");
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");
  await expect(app.get("#status")).toHaveText("1 error");
  await app.get(".cm-content").press("Control+Home");
  await app.get("#problems").getByRole("button").click();
  await page.keyboard.type("; ");
  await expect(app.get("#status")).toContainText("Valid");
  await expect(app.get(".cm-lintRange-error")).toHaveCount(0);

  await app.append("; my note");
  await page.reload();
  await app.get(".cm-content").press("Control+End");
  await expect(app.get(".cm-content")).toContainText("; my note");
});

test("a file can be opened or dropped, undo brings back what it replaced, and options act as flags do", async ({
  app,
  page,
}) => {
  await app.start();
  await app.pick("Open…", {
    name: "wide.ll",
    contents: Buffer.from(`\ufeff${example("scalarization.ll")}`, "utf16le"),
  });
  await expect(app.name).toHaveText("wide.ll");
  expect((await app.download(".dxil")).bytes).toEqual(nativeContainer(example("scalarization.ll")));
  await app.drop("dropped.ll", example("validator-version.ll"));
  await expect(app.name).toHaveText("dropped.ll");
  await app.settled();
  expect((await app.download(".dxil")).bytes).toEqual(nativeContainer(example("validator-version.ll")));
  await app.get(".cm-content").press("Control+z");
  await expect(app.get(".cm-content")).toContainText("%colours");

  await app.example("Vertex signatures");
  await page.getByLabel("Output semantics").fill("SV_Position,COLOR1");
  await page.getByLabel("Validator version").selectOption("1.6");
  await page.getByRole("textbox", { name: "Root signature" }).fill("CBV(b3)");
  await page.getByLabel("Root signature version").selectOption("1.0");
  await page.getByLabel("Validate and sign").uncheck();
  await app.settled();
  const flags = "--inputs POSITION,TEXCOORD0 --outputs SV_Position,COLOR1 --validator-version 1.6 --no-validate";
  const rootSignature = ["--root-signature", "CBV(b3)", "--root-signature-version", "1.0"];
  const expected = nativeContainer(example("vertex.ll"), ...flags.split(" "), ...rootSignature);
  expect((await app.download(".dxil")).bytes).toEqual(expected);
  await expect(app.get("#status")).toContainText("unsigned");
});

test("a remedy names the page's own fields, and a note leads to its own line", async ({ app, page }) => {
  await app.goto(linkTo({ source: bigShader(100), options: { maxInstructions: 120 } }));
  await expect(app.get("#problems .help")).toHaveText(/: Instruction limit under Options$/);
  await page.getByLabel("Instruction limit").fill("5000");
  await expect(app.get("#status")).toContainText("Valid");
  await app.reload();
  await expect(page.getByLabel("Instruction limit")).toHaveValue("5000");

  await app.open("vertex.ll", example("vertex.ll"));
  await expect(app.get("#problems .help")).toHaveText(/: “.+” in Input semantics, “.+” in Output semantics$/);

  await app.open("inlined.ll", FAULT_IN_CALLEE);
  await app.get("#problems .help", { hasText: "Note: inlined at this call" }).getByRole("button").click();
  await page.keyboard.type("; here ");
  await expect(app.get(".cm-content")).toContainText("; here %y = call");
});

test("a link holds the source, the options and the view", async ({ app, page }) => {
  await app.start();
  await app.append("; shared");
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByLabel("Validator version").selectOption("1.5");
  await app.unfold();
  await page.getByLabel("Run inline").uncheck();
  await app.settled();
  await app.choose("dxil-op-lower");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(app.get("#toast")).toHaveText("Link copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.startsWith(`${app.url}#v2=`)).toBe(true);

  await app.example("Scalarization");
  await app.goto(new URL(link).hash);
  await expect(page.getByLabel("Validator version")).toHaveValue("1.5");
  await expect(page.getByLabel("Run inline")).not.toBeChecked();
  await expect(app.get("#diff-title")).toContainText("dxil-op-lower");
  await app.get(".cm-content").press("Control+End");
  await expect(app.get(".cm-content")).toContainText("; shared");

  // Only looking at a link leaves one's own text alone.
  await app.goto();
  await expect(app.name).toHaveText("scalarization.ll");
});

test("the dialect reaches the compiler, and is kept in saved work and in links", async ({ app, page }) => {
  await app.start();
  // The dialects count the result of firstbithigh from different ends.
  const call = "%square = call i32 @llvm.dx.firstbituhigh.i32(i32 %id)";
  const source = `${example("root-signature.ll").replace(/%square = .*/, call)}declare i32 @llvm.dx.firstbituhigh.i32(i32)\n`;
  await app.open("bits.ll", source);
  await page.getByRole("button", { name: "Options" }).click();
  const dialects = page.getByRole("combobox", { name: "Dialect" });
  const containers = new Set();
  for (const dialect of ["llvm", "clang23", "clang22", "clang21"]) {
    await dialects.selectOption(dialect);
    const { bytes } = await app.download(".dxil");
    expect(bytes).toEqual(nativeContainer(source, "--dialect", dialect));
    containers.add(bytes.join());
  }
  expect(containers.size).toBeGreaterThan(1);
  await app.reload();
  await expect(dialects).toHaveValue("clang21");
  const link = await app.share();
  await dialects.selectOption("llvm");
  await app.follow(link);
  await expect(dialects).toHaveValue("clang21");
});

test("a link opens with a refused option, a pass that is gone or version 1, and its markup stays text", async ({
  app,
  page,
}) => {
  await app.goto(linkTo({ source: example("metadata.ll"), options: { dialect: "clang99" } }));
  await expect(page.getByRole("combobox", { name: "Dialect" })).toHaveValue("clang99");
  await expect(app.get("#problems")).toContainText("Dialect must be");
  await expect(app.get("#status")).toHaveText("1 error");

  await app.follow(version1.link);
  await expect(app.get(".cm-content")).toContainText("Kept for ever: é 😀");
  await expect(page.getByRole("tab", { name: "Container" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByLabel("Validator version")).toHaveValue("1.6");

  await app.follow(
    linkTo({ source: example("metadata.ll"), options: { skipPasses: ["retired"] }, passes: ["a", "b"] }),
  );
  await expect(app.get("#status")).toContainText("Valid");

  const markup = "<i id=made>x</i>";
  const source = example("root-signature.ll")
    .replace('[8 x i8] c"Squares', `[${markup.length + 1} x i8] c"${markup}`)
    .replaceAll("@main", `@"${markup}"`);
  await app.follow(linkTo({ name: markup, source, files: [{ name: `${markup}.h`, source: "" }], example: markup }));
  await expect(app.get("#files button")).toHaveText([markup, `${markup}.h`]);
  await app.drop(`${markup}.png`, "");
  await expect(app.get("#notices")).toContainText(markup);
  for (const [tab, view] of Object.entries({ Passes: "#diff", Container: "#container", Run: "#run" })) {
    await app.tab(tab);
    await expect(app.get(view)).toContainText(markup);
  }
  await app.append(`@g = global ptr @"${markup}?"`);
  await expect(app.get("#problems")).toContainText(markup);
  await expect(app.get("#made")).toHaveCount(0);
});

test("a link that is damaged or inflates too far is refused, and the page still works", async ({ app }) => {
  await app.start();
  await app.page.goto(app.url + linkTo({ source: " ".repeat(8 << 20) }));
  await expect(app.get("#notices")).toContainText("more than 4 MiB");
  await app.goto(version1.link.slice(0, 60));
  await expect(app.get("#notices")).toContainText("cut short");
  await expect(app.get("#status")).toContainText("Valid");
});

test("a large shader is compiled off the page's thread, and only what is shown is drawn", async ({ app, page }) => {
  await app.start();
  const source = bigShader(3000);
  await app.open("big.ll", source);
  await expect(app.pass("scalarizer").locator(".plus")).toHaveText(/^\+\d+,\d{3}$/);
  const drawn = await app.get(".line").count();
  expect(drawn).toBeLessThan(1000);
  await app.get("#diff").evaluate((diff) => diff.scrollTo(0, diff.scrollHeight));
  await expect(app.get(".line", { hasText: "!dx.entryPoints" })).toBeAttached();

  // With a worker that never answers, typing goes on, and the stale job is ended by replacing that worker.
  const [stuck] = page.workers();
  await stuck?.evaluate(() => {
    self.onmessage = () => Object.assign(self, { asked: true });
  });
  await app.append("; first");
  await expect.poll(() => stuck?.evaluate("self.asked")).toBe(true);
  await page.keyboard.type(" and second\noops");
  await expect(app.get(".cm-content")).toContainText("; first and second");
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");
  expect(page.workers()).not.toContain(stuck);
});
