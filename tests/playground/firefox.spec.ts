// The main path in Firefox. Playwright drives only a Firefox of its own, so Puppeteer drives the system's.
import { launch } from "puppeteer-core";
import { FIREFOX_PREFERENCES, findFirefox } from "../../web/scripts/browser.ts";
import { expect, test } from "./fixtures.ts";

test("Firefox draws, follows an edit, shows the passes and the graph, takes WGSL and opens a link", async ({
  site,
}) => {
  const executablePath = findFirefox();
  test.skip(!executablePath, "Firefox is missing: `npm test` installs it where it can, or set FIREFOX to its path");
  const browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox: FIREFOX_PREFERENCES });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    const shows = (selector: string, text: string) =>
      page.waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent?.includes(text),
        { polling: 50 },
        selector,
        text,
      );
    const corner = () =>
      page.$eval("canvas#picture", (canvas) => [...(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? [])]);
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(site);
    await shows("#run output", "Playing at");

    await page.click(".cm-content");
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type("float4 main():SV_Target{return float4(1,0.2,0,1);}");
    await shows("#run output", "Drew 480 × 360");
    expect(await corner()).toEqual([255, 51, 0, 255]);
    await page.click("#picture");
    await shows("#probe", "1  0.2  0  1");
    await page.click("#share");
    await shows("#toast", "ink");
    const link = await page.evaluate(() => location.href);

    await page.select("#examples", "WGSL");
    await page.click("#passes-tab");
    await shows("#pass-list", "naga");
    await shows("#diff", "@dx.op.loadInput");
    await page.click('[value="graph"]');
    await shows(".block", "ret void");
    await page.click("#container-tab");
    await shows(".tree", "scene");

    await page.evaluate(() => localStorage.clear());
    await page.goto("about:blank");
    await page.goto(link);
    await shows("#run output", "Drew 480 × 360");
    expect(await corner()).toEqual([255, 51, 0, 255]);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
