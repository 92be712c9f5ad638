// Takes docs/screenshot.png from the built page.

import { chromium, expect } from "@playwright/test";
import { preview } from "vite";
import { Playground } from "../tests/browser/playground.ts";

const PATIENTLY = { timeout: 60_000 };

const server = await preview({ root: "web", preview: { port: 0 } });
const browser = await chromium.launch({ executablePath: process.env.KERNELPAD_CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme: "dark" });
const playground = new Playground(page);

await page.goto(server.resolvedUrls?.local[0] ?? "");
await playground.openExample("Fused softmax");
await expect(playground.code).toContainText("float32[", PATIENTLY);
await playground.show("Tensors");
await expect(playground.view.getByRole("gridcell").first()).toBeVisible(PATIENTLY);
await page.screenshot({ path: "docs/screenshot.png" });

await browser.close();
await server.close();
