// Nothing that a user typed is lost to another tab, a link, an example, a file or a reload.
import { example } from "../support.ts";
import { type App, expect, linkTo, test } from "./fixtures.ts";
import version1 from "./version-1.json" with { type: "json" };

const stored = (app: App) => app.page.evaluate(() => Object.values(localStorage).join("\n"));

async function typeAndStore(app: App, text: string): Promise<void> {
  await app.append(text);
  await expect.poll(() => stored(app)).toContain(text);
}

test("a click in a second tab leaves the first tab's text alone", async ({ app }) => {
  await app.start();
  await typeAndStore(app, "; early");
  const second = await app.newTab();
  await typeAndStore(app, " and late");
  await second.tab("Container");
  await second.reload();
  await app.reload();
  await expect(await app.endOfSource()).toContainText("; early and late");
});

test("two tabs that edit one document each keep their own text", async ({ app }) => {
  await app.start();
  await typeAndStore(app, "; both");
  const second = await app.newTab();
  await typeAndStore(second, " second");
  await typeAndStore(app, " first");
  await second.reload();
  await app.reload();
  await expect(await app.endOfSource()).toContainText("; both first");
  await expect(await second.endOfSource()).toContainText("; both second");
  await expect(await app.saved()).toHaveCount(2);
});

test("a tab keeps its text when another tab types over it", async ({ app }) => {
  await app.start();
  await typeAndStore(app, "; mine");
  const second = await app.newTab();
  await second.get(".cm-content").press("Control+a");
  await second.page.keyboard.type("; theirs");
  await expect(await app.saved()).toHaveCount(2);
  await app.reload();
  await expect(await app.endOfSource()).toContainText("; mine");
});

test("a link replaces nothing: not by a click, an unknown pass or an edit", async ({ app }) => {
  await app.start();
  await app.append("; mine");
  await app.follow(linkTo({ name: "theirs.ll", source: example("metadata.ll"), options: { skipPasses: ["retired"] } }));
  await expect(app.get("#problems")).toContainText("no pass named retired");
  await app.choose("dxil-op-lower");
  await expect(app.get(".line.added").first()).toBeVisible();
  await app.tab("Container");
  await app.goto();
  await expect(await app.endOfSource()).toContainText("; mine");
  await expect(await app.saved()).toHaveCount(1);

  await app.follow(version1.link);
  await typeAndStore(app, "; edited link");
  await app.reload();
  await expect(await app.endOfSource()).toContainText("; edited link");
  await (await app.saved()).getByRole("button", { name: "root-signature.ll" }).click();
  await expect(await app.endOfSource()).toContainText("; mine");
});

test("work that an example replaced comes back whole, by undo or from Saved, with its values", async ({
  app,
  page,
}) => {
  await app.start();
  await app.open("mine.ll", example("resources.ll"));
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("textbox", { name: "Root signature" }).fill("SRV(t0), half typed");
  await page.getByLabel("Validator version").selectOption("1.5");
  await app.append("; mine");
  const expectMine = async () => {
    await expect(app.name).toHaveText("mine.ll");
    await expect(page.getByRole("textbox", { name: "Root signature" })).toHaveValue("SRV(t0), half typed");
    await expect(page.getByLabel("Validator version")).toHaveValue("1.5");
    await expect(await app.endOfSource()).toContainText("; mine");
  };

  await app.example("Vertex signatures");
  await app.get(".cm-content").press("Control+z");
  await expectMine();
  await app.get(".cm-content").press("Control+y");
  await expect(app.name).toHaveText("vertex.ll");
  await expect(page.getByLabel("Input semantics")).toHaveValue("POSITION,TEXCOORD0");

  await app.reload();
  await expect(app.name).toHaveText("vertex.ll");
  await expect(await app.saved()).toHaveCount(1);
  await (await app.saved()).getByRole("button", { name: "mine.ll" }).click();
  await expectMine();

  await app.example("Scalarization");
  await app.tab("Run");
  await page.getByLabel(/^Values of/).fill("7 8 9");
  await app.example("Scalarization");
  await (await app.saved()).getByRole("button", { name: "scalarization.ll" }).click();
  await expect(page.getByLabel(/^Values of/)).toHaveValue("7  8  9");
});

test("saved state of version 1 opens whole, and outlasts other work", async ({ app, page }) => {
  await app.start();
  await page.evaluate((saved) => localStorage.setItem("dxil-prep.session", saved), version1.saved);
  const tab = await app.newTab();
  await expect(tab.get(".cm-content")).toContainText("Kept for ever: é 😀");
  await expect(tab.page.getByLabel("Input semantics")).toHaveValue("POSITION");
  await tab.example("Resources");
  await typeAndStore(tab, "; other");
  await (await tab.saved()).getByRole("button", { name: "kept.ll" }).click();
  await tab.tab("Passes");
  await tab.tab("Container");
  await tab.reload();
  const saved = await page.evaluate(() => localStorage.getItem("dxil-prep.session") ?? "");
  expect(JSON.parse(saved.slice("v2=".length))).toMatchObject(version1.session);
});

test("text that is too large to store says so until it is stored", async ({ app, page }) => {
  await app.start();
  // This leaves room for one of the two documents.
  await page.evaluate(() => {
    localStorage.room = " ".repeat(8000);
    for (let size = 1 << 22; size > 100; size >>= 1) {
      try {
        localStorage[`filler ${size}`] = " ".repeat(size);
      } catch {}
    }
    localStorage.removeItem("room");
  });
  const padding = `; ${"x".repeat(2000)}\n`;
  await app.open("first.ll", padding + example("metadata.ll"));
  await expect(app.get("#unstored")).toBeEmpty();
  await app.open("second.ll", padding + example("resources.ll"));
  await app.append("; precious");
  await app.example("Scalarization");
  await expect(app.get("#unstored")).toContainText("no room to store second.ll");
  const { bytes } = await app.download("Download second.ll");
  expect(Buffer.from(bytes).toString().endsWith("; precious")).toBe(true);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  page.once("dialog", (dialog) => dialog.accept());
  await (await app.saved()).filter({ hasText: "first.ll" }).getByRole("button", { name: "Delete" }).click();
  await expect(app.get("#unstored")).toBeEmpty();
  await app.reload();
  await (await app.saved()).getByRole("button", { name: "second.ll" }).click();
  await expect(await app.endOfSource()).toContainText("; precious");
});
