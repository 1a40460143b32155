import { type Browser, chromium, type Page } from "@playwright/test";
import type { PreviewServer, ViteDevServer } from "vite";
import { CHROMIUM_FLAGS, ensureChromium } from "../../web/scripts/browser.ts";

/** Opens a server's page in Chromium, and closes both afterwards. */
export async function withPage<Result>(server: PreviewServer | ViteDevServer, use: (page: Page) => Promise<Result>) {
  let browser: Browser | undefined;
  try {
    // Even if this fails the server must close, or the tests would never end.
    browser = await chromium.launch({ executablePath: ensureChromium(), args: CHROMIUM_FLAGS });
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    return await use(page);
  } finally {
    await browser?.close();
    await server.close();
  }
}
