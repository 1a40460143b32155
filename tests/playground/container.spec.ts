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
