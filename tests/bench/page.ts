// Measures the built page against its budgets. See docs/playground.md.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium, expect, type Page } from "@playwright/test";
import { Playground } from "../browser/playground.ts";
import { serveStatically } from "./static-server.ts";

const VISITS = 5;
const REPEATS = 21;
const LONG_FILE_LINES = 500;
/** Between keys, as when a person types. */
const PAUSE_MS = 200;
const PATIENTLY = { timeout: 60_000 };

declare global {
  /** Resolves to the time of the frame that first shows the condition to hold. */
  function whenShown(condition: () => boolean): Promise<number>;
  function showsOk(): boolean;
  var pending: Promise<number>;
}

/** Runs in the page before its own scripts. */
function installProbes(): void {
  globalThis.whenShown = (condition) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!condition()) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  globalThis.showsOk = () =>
    /ok\n$/.test(document.querySelector('[role="log"]')?.textContent ?? "") &&
    /^Finished/.test(document.querySelector('[role="status"]')?.textContent ?? "");
  globalThis.pending = whenShown(showsOk);
}

const site = await serveStatically(fileURLToPath(new URL("../../build/web", import.meta.url)));

/** A new browser each time, so that nothing is cached or compiled. */
async function withFirstVisit<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: process.env.KERNELPAD_CHROMIUM });
  try {
    const page = await browser.newPage();
    await page.addInitScript(installProbes);
    site.transfers.length = 0;
    await page.goto(site.url);
    return await use(page);
  } finally {
    await browser.close();
  }
}

async function timeFirstResult(page: Page) {
  const [origin, milliseconds] = await page.evaluate(
    async () => [performance.timeOrigin, await pending] as const,
  );
  const before = site.transfers.filter(({ time }) => time <= origin + milliseconds);
  return { milliseconds, megabytes: before.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6 };
}

/** From a key's press until the page shows its result, or a change in whether it marks an error. */
async function timeKey(page: Page, key: string, awaited: "result" | "marks"): Promise<number> {
  await page.evaluate((awaited) => {
    const isMarked = () => document.querySelector(".squiggly-error") !== null;
    const wasMarked = isMarked();
    const oldOutput = document.querySelector('[role="log"]')?.firstChild;
    let hasRestarted = false;
    const hasNewResult = () => {
      hasRestarted ||= !oldOutput?.isConnected;
      return hasRestarted && showsOk();
    };
    let pressed = 0;
    addEventListener(
      "keydown",
      ({ timeStamp }) => {
        pressed = timeStamp;
      },
      { capture: true },
    );
    const shown = whenShown(awaited === "result" ? hasNewResult : () => isMarked() !== wasMarked);
    globalThis.pending = shown.then((time) => time - pressed);
  }, awaited);
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.press(key);
  return page.evaluate(() => pending);
}

async function repeat<T>(times: number, measure: (turn: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let turn = 0; turn < times; turn++) results.push(await measure(turn));
  return results;
}

/** The gallery's first examples, one after another. */
function longFile(): string {
  const folder = new URL("../../examples/", import.meta.url);
  let text = "";
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".py"))) {
    const example = readFileSync(new URL(name, folder), "utf8");
    const isWanted = text.split("\n").length < LONG_FILE_LINES && !example.startsWith("# error");
    if (isWanted) text += `${example}\n`;
  }
  return text;
}

async function timeInteraction(page: Page) {
  const playground = new Playground(page);
  await expect(playground.code).toContainText("int32[", PATIENTLY);
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  const runs = await repeat(REPEATS, () => timeKey(page, "Control+Enter", "result"));

  await playground.paste(longFile());
  await timeKey(page, "Control+Enter", "result");
  await playground.find("load(");
  const keys = await repeat(REPEATS, (turn) =>
    timeKey(page, turn % 2 ? "Backspace" : "q", "marks"),
  );
  return { runs, keys };
}

function report(name: string, values: number[], budget: number, unit: "ms" | "MB"): void {
  const sorted = values.toSorted((a, b) => a - b);
  const median = sorted[sorted.length >> 1] ?? Number.NaN;
  const write = (value = Number.NaN) => value.toFixed(unit === "MB" ? 2 : 0);
  const range = `${write(sorted[0])} to ${write(sorted.at(-1))} in ${sorted.length} tries`;
  const verdict = `${median <= budget ? "within" : "OVER"} the budget of ${budget} ${unit}`;
  console.log(`${name.padEnd(38)}${write(median).padStart(6)} ${unit}  (${range}), ${verdict}`);
}

const visits = await repeat(VISITS, () => withFirstVisit(timeFirstResult));
report(
  "First visit to first result",
  visits.map((visit) => visit.milliseconds),
  1500,
  "ms",
);
report(
  "Transferred before it, with gzip",
  visits.map((visit) => visit.megabytes),
  2,
  "MB",
);
const { runs, keys } = await withFirstVisit(timeInteraction);
report("Run to result, vector addition", runs, 30, "ms");
report("Keystroke to diagnostics, 500 lines", keys, 50, "ms");
site.close();
