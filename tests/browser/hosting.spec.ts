import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { stampWorker } from "../../web/service-worker-plugin.ts";
import { test as base, expect, inRepository, servePlainly } from "./fixtures.ts";
import { fragmentOf } from "./links.ts";
import { Playground } from "./playground.ts";

interface Host {
  url: string;
  folder: string;
  stop(): Promise<void>;
}

/** A static host with a copy of the site, which a test may change or take away. */
const test = base.extend<{ host: Host }>({
  serviceWorkers: "allow",
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  host: async ({}, use, testInfo) => {
    const folder = testInfo.outputPath("site");
    cpSync(inRepository("build/web"), folder, { recursive: true });
    const host = await servePlainly(folder);
    await use({ ...host, folder });
    await host.stop();
    rmSync(folder, { recursive: true });
  },
});

function workerTakesOver(page: Page): Promise<unknown> {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

function isIsolated(page: Page): Promise<boolean> {
  return page.evaluate(() => crossOriginIsolated);
}

function storedPaths(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const [name = ""] = await caches.keys();
    return (await (await caches.open(name)).keys()).map(({ url }) => url);
  });
}

/** Does what a new build does: scripts that change get new names, and the old ones are gone. */
function publishNewVersion({ folder }: Host): void {
  const paths = readdirSync(join(folder, "assets")).map((name) => `assets/${name}`);
  const scripts = paths.filter((path) => path.endsWith(".js"));
  const renamed = (text: string) => text.replace(/(-[\w-]{8})\.js\b/g, "$1-new.js");
  for (const path of [...scripts, "index.html"]) {
    const text = readFileSync(join(folder, path), "utf8");
    writeFileSync(join(folder, path), renamed(text).replace("Fused softmax", "Newer softmax"));
    renameSync(join(folder, path), join(folder, renamed(path)));
  }
  stampWorker(folder);
}

test("the first visit is never reloaded, and the second has threads", async ({
  playground,
  page,
  host,
}) => {
  let loads = 0;
  page.on("load", () => loads++);
  const link = host.url + fragmentOf({ code: "print('linked')" });
  await playground.open(link);
  await expect(playground.log).toHaveText("linked");
  await workerTakesOver(page);
  expect([await isIsolated(page), page.url(), loads]).toEqual([false, link, 1]);

  await page.reload();
  await expect(playground.log).toHaveText("linked");
  expect(await isIsolated(page)).toBe(true);
  await playground.openExample("Matrix multiplication");
  await expect(playground.log).toHaveText(/ok\n$/);
});

test("after one visit, every part works offline", async ({ playground, page, host }) => {
  await playground.open(host.url);
  await workerTakesOver(page);
  await host.stop();

  await playground.open(
    `${host.url}index.html?any=query${fragmentOf({ code: "print('offline')" })}`,
  );
  await expect(playground.log).toHaveText("offline");
  expect(await isIsolated(page)).toBe(true);
  await playground.openExample("Fused softmax");
  await page.getByRole("tab", { name: "TTIR" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("tt.func");
  await playground.choose("Exercises…");
  await playground.button(/^1\. /).click();
  await playground.button("Check").click();
  await expect(playground.log).toContainText("Not yet");
  await page.goto(`${host.url}docs/links.html`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Links");
});

test("an update reaches new tabs at once, and open ones keep their version", async ({
  playground: old,
  page,
  context,
  host,
}) => {
  await old.open(host.url);
  await workerTakesOver(page);
  const oldEntry = await page
    .locator("script[type=module]")
    .evaluate((s: HTMLScriptElement) => s.src);
  await page.evaluate(() => {
    navigator.serviceWorker.oncontrollerchange = () => document.body.classList.add("updated");
  });
  publishNewVersion(host);

  const fresh = new Playground(await context.newPage());
  await fresh.open(host.url);
  await fresh.openExample("Newer softmax");
  await expect(fresh.log).toHaveText(/ok\n$/);
  await expect(page.locator("body")).toHaveClass(/updated/);
  await host.stop();
  await fresh.page.reload();
  await expect(fresh.script).toContainText("Newer softmax");
  await expect(fresh.log).toHaveText(/ok\n$/);
  await fresh.page.close();

  await old.openExample("Fused softmax");
  await expect(old.log).toHaveText(/ok\n$/);
  await page.reload();
  await expect.poll(() => storedPaths(page)).not.toContain(oldEntry);
});

test("a half-published update is not installed", async ({ playground, page, host }) => {
  await playground.open(host.url);
  await workerTakesOver(page);
  publishNewVersion(host);
  const gallery = readdirSync(join(host.folder, "assets")).find((name) => /^examples-/.test(name));
  writeFileSync(join(host.folder, "assets", gallery ?? ""), "// not all there");
  const outcome = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    await new Promise((resolve) => worker?.addEventListener("statechange", resolve));
    return worker?.state;
  });
  expect(outcome).toBe("redundant");

  await host.stop();
  await page.reload();
  await playground.openExample("Fused softmax");
  await expect(playground.log).toHaveText(/ok\n$/);
});

test("the worker leaves when another site takes the address", async ({
  playground,
  page,
  host,
}) => {
  await playground.open(host.url);
  await workerTakesOver(page);
  writeFileSync(join(host.folder, "index.html"), "<h1>Something else</h1>");
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Something else");
  expect(await isIsolated(page)).toBe(false);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test("a local server that sends the headers gets no worker", async ({
  playground,
  page,
  isolatedSite,
}) => {
  await playground.open(isolatedSite);
  await expect(playground.log).toHaveText(/ok\n$/);
  await playground.openExample("Fused softmax");
  await expect(playground.log).toHaveText(/ok\n$/);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});
