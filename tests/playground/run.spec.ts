import { example, text } from "../support.ts";
import { expect, test } from "./fixtures.ts";

test("buffers come from the shader's bindings, and results are a table", async ({ app }) => {
  await app.tab("Run");
  await expect(app.get(".binding h3")).toHaveText("Squares u0");
  await expect(app.get(".result tbody tr").nth(1).locator("td")).toHaveText(["4", "16", "25", "36", "49"]);
});

test("editing a buffer runs the shader again, and the edit survives a reload", async ({ app, page }) => {
  await app.example("Resources");
  await app.tab("Run");
  const firstRow = page.getByRole("region", { name: "Out" }).locator("tbody tr").first().locator("td");
  await expect(firstRow).toHaveText(["0", "1.5", "3", "4.5", "6"]);
  await page.getByLabel("Values of Settings").fill("-2 0 0 0");
  await page.getByLabel("Values of In").fill("0.25, inf, nan, 4");
  await expect(firstRow).toHaveText(["0", "-0.5", "-Infinity", "NaN", "-8"]);
  await page.reload();
  await expect(firstRow).toHaveText(["0", "-0.5", "-Infinity", "NaN", "-8"]);

  const { resources } = JSON.parse(text((await app.download("pipeline.json")).bytes));
  expect(resources.find(({ name }: { name: string }) => name === "In").values).toEqual([0.25, "inf", "nan", 4]);
  await page.getByLabel("Values of In").fill("banana");
  await expect(app.get(".run-problems")).toContainText("error");
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(firstRow).toHaveText(["0", "0", "0", "0", "0"]);
});

test("an example draws an image", async ({ app }) => {
  await app.example("Draw an image");
  const pixel = (x: number, y: number) =>
    app.get("canvas").evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0]) => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy?.drawImage(canvas, -x, -y);
        return [...(copy?.getImageData(0, 0, 1, 1).data ?? [])];
      },
      [x, y],
    );
  // c = -0.25 is inside the set. c = -2.125 - 1.375i escapes at the second step, where |z|^2 = 20.2.
  expect(await pixel(175, 128)).toEqual([0, 0, 0, 255]);
  const smooth = 2 - Math.log2(Math.log2(0.5 ** 2 + 4.46875 ** 2));
  const colour = [2.75, 3.25, 4].map((phase) => Math.round(255 * (0.5 + 0.5 * Math.cos(smooth / 4 + phase))));
  expect(await pixel(0, 0)).toEqual([...colour, 255]);
});

test("an endless loop ends at the step limit, and a run without one can be stopped", async ({ app, page }) => {
  await app.open("endless.ll", example("metadata.ll").replace("add i32 %i, 1", "add i32 %i, %value"));
  await page.getByRole("tab", { name: "Run" }).click();
  await page.getByRole("button", { name: "Run without a limit" }).click({ timeout: 150_000 });
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(app.get("#run output")).toHaveText("Stopped.");
});

test("a shader of another stage says why it does not run", async ({ app }) => {
  await app.example("Vertex signatures");
  await app.tab("Run");
  await expect(app.get("#run")).toContainText("compute");
});
