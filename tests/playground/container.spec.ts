import { example, native, nativeContainer, text } from "../support.ts";
import { expect, test } from "./fixtures.ts";

const SOURCE = example("root-signature.ll");

test("downloads equal what the native program writes", async ({ app }) => {
  expect(await app.download(".dxil")).toEqual({ name: "root-signature.dxil", bytes: nativeContainer(SOURCE) });
  expect(await app.download(".bc")).toEqual({
    name: "root-signature.bc",
    bytes: nativeContainer(SOURCE, "--emit", "bc"),
  });
  expect(await app.download(".ll")).toEqual({
    name: "root-signature.dxil.ll",
    bytes: nativeContainer(SOURCE, "--emit", "ll"),
  });
});

test("each part has its size, its decoded fields and its bytes", async ({ app }) => {
  const container = nativeContainer(SOURCE);
  const { parts } = JSON.parse(text(native("inspect", container, "--json")));
  await app.tab("Container");
  await expect(app.get(".part")).toHaveCount(parts.length);
  for (const [index, { name, offset, size }] of parts.entries()) {
    const part = app.get(".part").nth(index);
    await app.get(".part-map").getByRole("button", { name }).click();
    await expect(part.locator("summary")).toContainText(`${size.toLocaleString("en")} bytes`);
    await expect(part.locator("dd").first()).toBeVisible();
    const start = Buffer.from(container.subarray(offset, offset + 8)).toString("hex");
    await expect(part.locator(".hex")).toContainText(start.replace(/../g, "$& "));
  }
  await expect(app.get("#container")).toContainText("RootConstants(b0, num32BitConstants = 1)");
});

test("a dropped container is inspected, disassembled and run", async ({ app, page }) => {
  const container = nativeContainer(example("metadata.ll"));
  await app.drop("theirs.dxil", container);
  await expect(app.get("#container h2")).toContainText("theirs.dxil");
  await expect(app.get("#status")).toContainText("Valid");
  expect(await app.download(".dxil")).toEqual({ name: "theirs.dxil", bytes: container });
  await app.tab("Run");
  await expect(app.get("#run")).toContainText("Ran ");

  await app.get(".cm-content .token-operation", { hasText: "createHandle" }).first().hover();
  await expect(app.get(".cm-tooltip")).toContainText("CreateHandle");
  await app.append("; edited");
  await expect(page.locator("#status")).toContainText("Valid and signed");
});

test("a damaged container is refused with its reason", async ({ app }) => {
  await app.drop("cut.dxil", nativeContainer(SOURCE).subarray(0, 100));
  await expect(app.get("#toast")).toContainText("cut.dxil cannot be opened");
  await expect(app.get("#name")).toHaveText("root-signature.ll");
});

test("a download right after an edit is of the edited text, or of nothing if that is faulty", async ({ app, page }) => {
  const edited = SOURCE.replace("mul i32 %id, %id", "mul i32 %id, 77");
  expect(edited).not.toBe(SOURCE);
  // With the page's timers stopped, the pause after typing never ends, so the edit is not compiled.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const editor = app.get(".cm-content");
  await editor.press("Control+a");
  await page.keyboard.insertText(edited);
  await expect(app.get("#workspace")).toHaveAttribute("aria-busy", "true");
  expect((await app.download(".dxil")).bytes).toEqual(nativeContainer(edited));
  expect((await app.download(".bc")).bytes).toEqual(nativeContainer(edited, "--emit", "bc"));

  await app.append("oops");
  await page.getByRole("button", { name: ".dxil" }).click();
  await expect(app.get("#toast")).toContainText("nothing to download");
});

const partsOf = (container: Uint8Array): { name: string; offset: number }[] =>
  JSON.parse(text(native("inspect", container, "--json"))).parts;

for (const part of ["ISG1", "PSV0", "SFI0"]) {
  test(`a container with a bit flipped in ${part} is never called valid`, async ({ app }) => {
    const container = nativeContainer(SOURCE);
    const at = (partsOf(container).find(({ name }) => name === part)?.offset ?? 0) + 1;
    container[at] = (container[at] ?? 0) ^ 0x40;
    await app.open("flipped.dxil", container);
    for (const _visit of ["opened", "reloaded"]) {
      await expect(app.get("#status")).toHaveClass("error");
      await expect(app.get("#status")).toContainText("flipped.dxil as it was opened");
      await expect(app.get("#problems .error").first()).toBeVisible();
      expect((await app.download(".dxil")).bytes).toEqual(container);
      await app.reload();
    }
  });
}

test("an opened container keeps its own bytes and bitcode over a reload and in a link", async ({ app, page }) => {
  // A bit in the bitcode's last padding is lost in the disassembly, so compiling that gives other bytes.
  const container = nativeContainer(SOURCE);
  const compiled = nativeContainer(SOURCE, "--emit", "bc");
  const start = Buffer.from(container).indexOf(compiled);
  expect(start).toBeGreaterThan(0);
  container[start + compiled.length - 1] = 0x80;
  const bitcode = container.slice(start, start + compiled.length);
  expect(bitcode).not.toEqual(compiled);
  await app.open("theirs.dxil", container);
  await app.reload();
  expect((await app.download(".dxil")).bytes).toEqual(container);
  expect((await app.download(".bc")).bytes).toEqual(bitcode);

  await app.append(";");
  await expect(app.get("#status")).toContainText("compiled from the text, not theirs.dxil itself");
  await page.keyboard.press("Backspace");
  await expect(app.get("#status")).toContainText("as it was opened");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(app.get("#toast")).toHaveText("Link copied.");
  const link = new URL(page.url()).hash;
  await app.example("Resources");
  await app.goto(link);
  expect((await app.download(".dxil")).bytes).toEqual(container);
});

test("opened bitcode is said to be compiled anew", async ({ app }) => {
  await app.open("theirs.bc", nativeContainer(SOURCE, "--emit", "bc"));
  await expect(app.get("#status")).toContainText("compiled from the text, not theirs.bc itself");
});

test("a root signature alone is a valid container", async ({ app, page }) => {
  const container = native("root-signature", "CBV(b7)", "-o", "-");
  await app.open("alone.dxil", container);
  await expect(app.get("#status")).toHaveClass("good");
  await expect(app.get("#container")).toContainText("CBV(b7");
  await expect(page.getByRole("button", { name: ".bc" })).toBeDisabled();
  await app.tab("Passes");
  await expect(app.get("#diff")).toContainText("holds no DXIL");
  await expect(app.get("#problems")).toBeEmpty();
});
