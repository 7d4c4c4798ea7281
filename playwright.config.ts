import { defineConfig } from "@playwright/test";
import { CHROMIUM_ARGS, chromiumPath } from "./test/support/chromium.mjs";

export default defineConfig({
  testDir: "test/browser",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath, args: CHROMIUM_ARGS },
  },
});
