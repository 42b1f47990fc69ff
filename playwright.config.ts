import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "end2end",
  outputDir: "end2end/test-results",
  forbidOnly: true,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    locale: "en-GB",
    screenshot: "only-on-failure",
    launchOptions: {
      ...(process.env.CHROMIUM ? { executablePath: process.env.CHROMIUM } : {}),
      // Every test runs as a classroom would: on plain HTTP, under a name that is not localhost.
      args: [
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
      ],
    },
  },
});
