import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, ensureChromium } from "../../web/scripts/browser.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../../target/playwright",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: ensureChromium(), args: CHROMIUM_FLAGS },
  },
});
