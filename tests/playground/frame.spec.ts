import { expect, test } from "./fixtures.ts";

test("the theme follows the system until one is chosen", async ({ app, page }) => {
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(20, 22, 28)"];
  await expect(app.get("body")).toHaveCSS("background-color", light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(app.get("body")).toHaveCSS("background-color", dark);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(app.get("body")).toHaveCSS("background-color", light);
});

test("Tab reaches every region and leaves it again, and arrow keys change the view", async ({ app, page }) => {
  const reached = new Set<string | undefined>();
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Tab");
    reached.add(await page.evaluate(() => document.activeElement?.closest("[id]")?.id));
  }
  const regions = [
    "examples",
    "open",
    "share",
    "passes-tab",
    "language",
    "options-toggle",
    "editor",
    "pass-list",
    "layout",
    "diff",
    "downloads",
  ];
  expect(regions.filter((id) => !reached.has(id))).toEqual([]);
  await page.getByRole("tab", { name: "Passes" }).press("ArrowRight");
  await expect(app.get("#container")).toBeVisible();
});

test("it goes on working without the server", async ({ app, context }) => {
  await context.setOffline(true);
  await app.tab("Run");
  await expect(app.get("#run")).toContainText("Ran ");
});

// The pictures are for people to look at, in target/playwright.
for (const width of [1440, 400]) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`every view fits ${width} px in the ${colorScheme} theme`, async ({ app, page }, info) => {
      await page.setViewportSize({ width, height: width < 900 ? 800 : 900 });
      await page.emulateMedia({ colorScheme });
      await app.goto();
      const views = [
        ["Root signature", "Passes"],
        ["HLSL: prefix sum", width < 900 ? "Source" : "Passes"],
        ["Resources", "Container"],
        ["Resources", "Run"],
        ["Draw an image", "Run"],
        ["Vertex signatures", width < 900 ? "Source" : "Passes"],
        ["An error", "Passes"],
      ] as const;
      for (const [title, tab] of views) {
        await app.example(title);
        await app.tab(tab);
        await page.screenshot({ path: info.outputPath(`${title} ${tab}.png`) });
        const outside = await app
          .get("button, select, input, textarea, canvas, .line")
          .evaluateAll((all) =>
            all.filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.outerHTML),
          );
        expect(outside).toEqual([]);
      }
    });
  }
}
