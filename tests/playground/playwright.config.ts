import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, ensureChromium } from "../../web/scripts/browser.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../../target/playwright",
  reporter: "list",
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    // A new context costs as much as a short test.
    reuseContext: true,
    viewport: { width: 1200, height: 750 },
    // The clock then starts paused, so that a picture comes to rest.
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    // Without a GPU, compositing through its emulation costs more than plain software does.
    launchOptions: { executablePath: ensureChromium(), args: [...CHROMIUM_FLAGS, "--disable-gpu"] },
  },
});
