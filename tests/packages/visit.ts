// Opens the page at the given address, waits for its script to print "ok", and says whether the page
// was cross-origin isolated. It fails if the page had an error or lacked a file.

import { chromium, expect } from "@playwright/test";

const browser = await chromium.launch({ executablePath: process.env.KERNELPAD_CHROMIUM });
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("response", (response) => {
    if (response.status() >= 400) problems.push(`${response.status()} for ${response.url()}`);
  });
  await page.goto(process.argv[2] ?? "");
  await expect(page.getByRole("log"), "the output")
    .toContainText(/\bok\b/, { timeout: 120_000, useInnerText: true })
    .catch((error) => problems.push(String(error)));
  expect(problems).toEqual([]);
  console.log((await page.evaluate(() => crossOriginIsolated)) ? "isolated" : "not isolated");
} finally {
  await browser.close();
}
