import { example, native, nativeContainer, text } from "../support.ts";
import { expect, test } from "./fixtures.ts";

const SOURCE = example("root-signature.ll");

test("downloads equal the native program's, parts show their fields and bytes, and reflection is a tree", async ({
  app,
}) => {
  await app.start();
  expect(await app.download(".dxil")).toEqual({ name: "root-signature.dxil", bytes: nativeContainer(SOURCE) });
  expect(await app.download(".bc")).toEqual({
    name: "root-signature.bc",
    bytes: nativeContainer(SOURCE, "--emit", "bc"),
  });
  expect(await app.download(".ll")).toEqual({
    name: "root-signature.dxil.ll",
    bytes: nativeContainer(SOURCE, "--emit", "ll"),
  });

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

  await app.example("Cbuffer packing");
  const row = (name: string) =>
    app.get(".tree :is(summary, .leaf)").filter({ has: app.page.getByText(name, { exact: true }) });
  // A float3 may not cross byte 16, and each element of an array starts a row.
  await expect(row("tint")).toContainText("offset 16 · 12 bytes");
  await expect(row("weights")).toContainText("float[3]offset 32 · 36 bytes · stride 16");
  await expect(row("jitter")).toContainText("unused");
  await expect(row("strength")).toHaveCount(0);
  await row("lights").press("Enter");
  await expect(row("strength")).toContainText("offset 92");
});

test("an opened container is inspected and run, a damaged one refused, and bitcode compiled anew", async ({
  app,
  page,
}) => {
  await app.start();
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

  await app.drop("cut.dxil", nativeContainer(SOURCE).subarray(0, 100));
  await expect(app.get("#notices")).toContainText(/cut.dxil cannot be opened: \w+/);
  await expect(app.name).toHaveText("theirs.dxil.ll");

  await app.open("theirs.bc", nativeContainer(SOURCE, "--emit", "bc"));
  await expect(app.get("#status")).toContainText("compiled from the text, not theirs.bc itself");

  const alone = native("root-signature", "CBV(b7)", "-o", "-");
  await app.open("alone.dxil", alone);
  await expect(app.get("#status")).toHaveClass("good");
  await expect(app.get("#container")).toContainText("CBV(b7");
  await expect(page.getByRole("button", { name: ".bc" })).toBeDisabled();
  await app.tab("Passes");
  await expect(app.get("#diff")).toContainText("holds no DXIL");
  await expect(app.get("#problems")).toBeEmpty();
});

test("a download right after an edit is of the edited text, or of nothing if that is faulty", async ({ app, page }) => {
  await app.start();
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
  await expect(app.get("#notices")).toContainText("nothing to download");
});

const partsOf = (container: Uint8Array): { name: string; offset: number; size: number }[] =>
  JSON.parse(text(native("inspect", container, "--json"))).parts;

test("a container with a bit flipped in a part is never called valid", async ({ app }) => {
  await app.start();
  for (const part of ["ISG1", "PSV0", "SFI0"]) {
    const container = nativeContainer(SOURCE);
    const at = (partsOf(container).find(({ name }) => name === part)?.offset ?? 0) + 1;
    container[at] = (container[at] ?? 0) ^ 0x40;
    await app.open(`${part}.dxil`, container);
    await expect(app.get("#status")).toHaveClass("error");
    await expect(app.get("#status")).toContainText(`${part}.dxil as it was opened`);
    await expect(app.get("#problems .error").first()).toBeVisible();
    expect((await app.download(".dxil")).bytes).toEqual(container);
  }
  await app.reload();
  await expect(app.get("#status")).toHaveClass("error");
  await expect(app.get("#status")).toContainText("SFI0.dxil as it was opened");
});

test("an opened container keeps its own bytes and bitcode over a reload and in a link", async ({ app, page }) => {
  await app.start();
  // A bit in the bitcode's last padding is lost in the disassembly, so compiling that gives other bytes.
  const container = nativeContainer(SOURCE);
  const { offset = 0, size = 0 } = partsOf(container).find(({ name }) => name === "DXIL") ?? {};
  expect(container[offset + size - 1]).toBe(0);
  container[offset + size - 1] = 0x80;
  // The bitcode follows a header of 24 bytes.
  const bitcode = container.slice(offset + 24, offset + size);
  await app.open("theirs.dxil", container);
  await app.reload();
  expect((await app.download(".dxil")).bytes).toEqual(container);
  expect((await app.download(".bc")).bytes).toEqual(bitcode);

  await app.append(";");
  await expect(app.get("#status")).toContainText("compiled from the text, not theirs.dxil itself");
  await page.keyboard.press("Backspace");
  await expect(app.get("#status")).toContainText("as it was opened");
  const link = await app.share();
  await app.example("Resources");
  await app.follow(link);
  expect((await app.download(".dxil")).bytes).toEqual(container);
});
