import { example } from "../support.ts";
import { faintTexts } from "./contrast.ts";
import { expect, test } from "./fixtures.ts";

const LIGHTING = {
  name: "lighting.hlsl",
  source: example("lighting.hlsl"),
  files: [{ name: "noise.hlsli", source: example("noise.hlsli") }],
  options: { language: "hlsl" },
  view: "run",
  scene: { size: "240 × 240" },
  pipeline: JSON.stringify({ resources: [{ register: "b0", members: { Ambient: 1 } }] }),
  example: "A mesh and a camera",
};

test("the theme follows the system until one is chosen, and the page goes on without its server", async ({
  app,
  page,
}) => {
  await app.start();
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(20, 22, 28)"];
  await expect(app.get("body")).toHaveCSS("background-color", light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(app.get("body")).toHaveCSS("background-color", dark);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await app.reload();
  await expect(app.get("body")).toHaveCSS("background-color", light);

  await page.context().setOffline(true);
  await app.tab("Run");
  await expect(app.get("#run")).toContainText("Ran ");
});

test("Tab reaches every region and leaves it again, and arrow keys change the view", async ({ app, page }) => {
  await app.start(LIGHTING);
  /** The regions that Tab passes from the top of the page to its foot. */
  const walk = async () => {
    const reached = ["examples"];
    await app.get("#examples").focus();
    while (reached.at(-1) !== "downloads" && reached.length < 100) {
      await page.keyboard.press("Tab");
      reached.push(await page.evaluate(() => document.activeElement?.closest("[id]")?.id ?? ""));
    }
    return reached;
  };
  const source = ["open", "share", "run-tab", "files", "add-file", "language", "options-toggle", "target", "editor"];
  expect(await walk()).toEqual(expect.arrayContaining([...source, "lesson-title", "picture", "run", "downloads"]));
  await page.getByRole("tab", { name: "Picture" }).press("ArrowRight");
  await app.settled();
  expect(await walk()).toEqual(expect.arrayContaining(["pass-list", "layout", "diff", "downloads"]));
});

test("a missing wasm file says so, and can be tried again", async ({ app, page }) => {
  // The browser reports the failed request on its console, which would count as a fault.
  page.removeAllListeners("console");
  await page.route("**/bindings*.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.route("**/naga*.wasm", (route) => route.fulfill({ contentType: "text/html", body: "<html>" }));
  await app.start();
  await expect(app.get("#problems")).toContainText(
    /its wasm file, bindings\S+wasm, is missing: the server answered 404/,
  );
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(app.get("#status")).toContainText("Valid");
  await app.example("WGSL");
  await expect(app.get("#problems")).toContainText(/naga\S+wasm, is missing/);
  await app.example("Resources");
  await expect(app.get("#status")).toContainText("Valid");
});

for (const width of [1440, 400]) {
  test(`every view fits ${width} px, and its text has a contrast of 4.5:1 in both themes`, async ({
    app,
    page,
  }, info) => {
    const check = async (view: string) => {
      await app.settled();
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        const { checked, faint } = await page.evaluate(faintTexts);
        expect(checked).toBeGreaterThan(10);
        expect(faint, `${view}, ${colorScheme}`).toEqual([]);
        // These are for people to look at, in target/playwright.
        if (process.env.SCREENSHOTS) await page.screenshot({ path: info.outputPath(`${view} ${colorScheme}.png`) });
      }
      const outside = await app
        .get("button, select, input, textarea, canvas, .line:not(.block *), .cm-line, .tree li")
        .evaluateAll((all) =>
          all.filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.outerHTML),
        );
      expect(outside, view).toEqual([]);
    };
    const showSource = () => width < 900 && app.tab("Source");

    await page.setViewportSize({ width, height: width < 900 ? 800 : 900 });
    await app.start(LIGHTING);
    await app.get("#picture").press("Enter");
    await check("picture");
    await app.tab("Container");
    await app.get(".tree").scrollIntoViewIfNeeded();
    await check("container");
    await app.example("Control flow");
    await app.get(".line.added").first().click();
    await check("passes");
    await app.choose("dxil-op-lower");
    await app.layout("Side by side");
    await check("side by side");
    await app.choose("dxil-lower-traps");
    await app.layout("Graph");
    await check("graph");
    await app.tab("Run");
    await check("run");
    await showSource();
    await app.append("static float x = lerp(1, sa");
    await expect(page.getByRole("listbox")).toBeVisible();
    await check("typing");
    await app.example("An error");
    await app.drop("empty.json", "");
    await showSource();
    await page.getByRole("button", { name: "Options" }).click();
    await app.saved();
    await check("options");
  });
}
