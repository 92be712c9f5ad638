import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../build/browser-tests",
  forbidOnly: true,
  // Runs use every core themselves.
  workers: 1,
  // Monaco acts on timers, which a busy machine can reorder. A test that needs this is listed as flaky.
  retries: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: process.env.KERNELPAD_CHROMIUM },
    // It copies the whole site, so only its own tests allow it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
});
