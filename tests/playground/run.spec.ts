import { example, examplePath, nativeCommand, succeed, text } from "../support.ts";
import { type App, expect, linkTo, test } from "./fixtures.ts";

test("an edit of a buffer runs the shader again and survives a reload, and an endless loop can be stopped", async ({
  app,
  page,
}) => {
  await app.start();
  await app.tab("Run");
  await expect(app.get(".binding h3")).toHaveText("Squares u0");
  await expect(app.get(".result tbody tr").nth(1).locator("td")).toHaveText(["4", "16", "25", "36", "49"]);

  await app.example("Resources");
  await app.tab("Run");
  const firstRow = page.getByRole("region", { name: "Out" }).locator("tbody tr").first().locator("td");
  await expect(firstRow).toHaveText(["0", "1.5", "3", "4.5", "6"]);
  await page.getByLabel("Values of Settings").fill("-2 0 0 0");
  await page.getByLabel("Values of In").fill("0.25, inf, nan, 4");
  await expect(firstRow).toHaveText(["0", "-0.5", "-inf", "nan", "-8"]);
  await page.reload();
  await expect(firstRow).toHaveText(["0", "-0.5", "-inf", "nan", "-8"]);

  const { resources } = JSON.parse(text((await app.download("pipeline.json")).bytes));
  expect(resources.find(({ name }: { name: string }) => name === "In").values).toEqual([0.25, "inf", "nan", 4]);
  await page.getByLabel("Values of In").fill("banana");
  await expect(app.get(".run-problems")).toContainText("error");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(firstRow).toHaveText(["0", "0", "0", "0", "0"]);

  await app.open("endless.ll", example("metadata.ll").replace("add i32 %i, 1", "add i32 %i, %value"));
  await page.getByRole("tab", { name: "Run" }).click();
  await page.getByRole("button", { name: "Run without a limit" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(app.get("#run output")).toHaveText("Stopped.");
});

/** Opens the example that multiplies In by the first of Settings, and gives the first four cells of Out. */
async function scaling(app: App) {
  await app.example("Resources");
  await app.tab("Run");
  await app.page.getByLabel("Values of Settings").fill("1 0 0 0");
  return app.page.getByRole("region", { name: "Out" }).locator("tbody tr:first-child td:not(:first-child)");
}

/** The shader writes eight values, and leaves the third row alone. */
const WIDE = '{"resources":[{"register":"u0","format":"u64","values":[0,0,0,0,0,0,0,0,18446744073709551615]}]}';

test("the compiler reads and spells floats and 64-bit values: typed, reloaded, linked and in pipeline.json", async ({
  app,
  page,
}) => {
  await app.start();
  const cells = await scaling(app);
  const expected = ["1", "1.0000001", "1.0000002", "-0.0"];
  await page.getByLabel("Values of In").fill("0x3f800000 1.0000001 1.0000002 -0");
  await expect(cells).toHaveText(expected);
  await app.reload();
  await expect(cells).toHaveText(expected);
  await expect(page.getByLabel("Values of In")).toHaveValue("0x3f800000  1.0000001  1.0000002  -0");

  const { bytes } = await app.download("pipeline.json");
  const table = succeed([nativeCommand, "run", examplePath("resources.ll"), "--pipeline", "-"], { input: bytes });
  expect(text(table)).toMatch(/Out .*\n +0: +1 +1\.0000001 +1\.0000002 +-0\.0 /);

  await app.follow(linkTo({ source: example("root-signature.ll"), view: "run", pipeline: WIDE }));
  const third = app.get(".result tbody tr:nth-child(3) td:not(:first-child)");
  await expect(third).toHaveText(["18446744073709551615"]);
  await page.getByLabel("Values of Squares").fill("0 0 0 0 0 0 0 0 9007199254740993 0xfffffffffffffffe");
  await expect(third).toHaveText(["9007199254740993", "18446744073709551614"]);
  await page.getByLabel("Format").selectOption("f64");
  await page.getByLabel("Values of Squares").fill("0 0 0 0 0 0 0 0 0.30000000000000004 5e-324");
  await expect(third).toHaveText(["0.30000000000000004", "5e-324"]);
});

test("a Count cuts no value while it is typed, and a wrong field fails the run by its name", async ({ app, page }) => {
  await app.start();
  await scaling(app);
  const input = page.getByRole("region", { name: "In", exact: true });
  const retype = async (count: string) => {
    await input.getByLabel("Count").selectText();
    await page.keyboard.type(count);
    return (await input.getByLabel("Values of In").inputValue()).split(/\s+/).join(" ");
  };
  expect(await retype("10")).toBe("1 2 3 4 5 6 7 8 0 0");
  expect(await retype("2")).toBe("1 2");
  expect(await retype("70000")).toBe("1 2 3 4 5 6 7 8");
  await expect(app.get(".run-problems")).toContainText("Count of In: expected a whole number from 1 to 65536");
  await expect(app.get("#run output")).toHaveText("The run failed.");
  await retype("8");

  const problems = app.get(".run-problems");
  await page.getByLabel("Groups x").selectText();
  await page.keyboard.type("70000");
  await expect(problems).toContainText("Groups x: ");
  await expect(app.get("#run output")).toHaveText("The run failed.");
  await page.getByLabel("Groups x").fill("1");
  await page.getByLabel("Groups z").fill("");
  await expect(problems).toContainText("Groups z: ");
  await page.getByLabel("Groups z").fill("1");
  await page.getByLabel("Values of In").fill("1 2 banana 4");
  await expect(problems).toContainText("Values of In, at index 2: ");
  await expect(problems).not.toContainText("resources[");
  await page.getByLabel("Values of In").fill("1 2 3 4");
  await page.getByRole("region", { name: "Settings" }).getByLabel("Format").selectOption("u16");
  await page.getByLabel("Values of Settings").fill("0 0 0 65536");
  await expect(problems).toContainText("Values of Settings, at index 3: ");

  await app.follow(linkTo({ source: example("mandelbrot.ll"), view: "run", pipeline: '{"groups":[1,1,1]}' }));
  await page.getByLabel("Height").fill("2.5");
  await expect(problems).toContainText(/Height of \w+: /);
  await page.getByLabel("Height").fill("16385");
  await expect(problems).toContainText("the page draws at most");
});
