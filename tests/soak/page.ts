// Pastes and runs scripts in one page in Chromium, among errors, Stop, killed workers and side
// views. See docs/soak.md.

import { chromium, expect as hastyExpect } from "@playwright/test";
import { serve } from "../browser/fixtures.ts";
import { Playground } from "../browser/playground.ts";
import { measure } from "./page-memory.ts";
import { killWorker, watchWorkers } from "./page-workers.ts";
import { oneOf, runsOfStage, STAGES, weighted } from "./plan.ts";
import {
  charting,
  endless,
  faulty,
  type Script,
  scaling,
  sound,
  straying,
  stubborn,
} from "./scripts.ts";
import { Verdict } from "./verdict.ts";

/** A run that takes longer is lost. */
const PATIENCE_MS = 60_000;
const VIEWS = ["Launches", "Memory", "Profile", "Debug", "Tensors", "TTIR"];

const CALM_MIX = { sound: 48, faulty: 14, stray: 4, view: 16, chart: 3, stopped: 5 };
const ROUGH_MIX = { ...CALM_MIX, stubborn: 2, crashed: 2, vanished: 2, "killed when idle": 4 };
/** A new worker starts with fresh memory, so the rest of the soak keeps its workers. */
const ROUGH_STAGES = (STAGES * 3) / 5;

const expect = hastyExpect.configure({ timeout: PATIENCE_MS });
const verdict = new Verdict();
const site = await serve({});
const browser = await chromium.launch({
  executablePath: process.env.KERNELPAD_CHROMIUM,
  args: ["--js-flags=--expose-gc"],
});
const page = await browser.newPage({ reducedMotion: "reduce", permissions: ["clipboard-write"] });
const playground = new Playground(page);
const status = page.locator(".run-status");

async function expectOutput({ output }: Script): Promise<void> {
  const matches = (output: string) => {
    const pieces = [...document.querySelectorAll("[role=log] .stdout")];
    return pieces.map((piece) => piece.textContent).join("") === output;
  };
  await (await page.waitForFunction(matches, output)).dispose();
}

async function start(script: Script): Promise<void> {
  // As `playground.paste` does, at a fraction of its cost.
  await page.evaluate((text) => {
    document.querySelector<HTMLElement>(".monaco-editor [role=textbox]")?.focus();
    return navigator.clipboard.writeText(text);
  }, script.source);
  for (const key of ["A", "V", "Enter"]) await page.keyboard.press(`ControlOrMeta+${key}`);
  await expectOutput(script);
}

async function complete(script: Script): Promise<void> {
  await start(script);
  await expect(status).toHaveText(script.error ? /^Failed/ : /^Finished/);
  await expectOutput(script);
  if (script.error) await expect(playground.log).toContainText(script.error);
}

async function stop(): Promise<void> {
  await playground.button("Stop").click();
  await expect(status).toHaveText(/^Stopped/);
}

/** It stays open for the runs that follow. */
async function expectInView(name: string, text: string): Promise<void> {
  await playground.show(name);
  await expect(playground.view.locator(".open-view")).toContainText(text);
}

const ACTS: Record<keyof typeof ROUGH_MIX, (run: number) => Promise<void>> = {
  sound: (run) => complete(sound(run)),
  faulty: (run) => complete(faulty(run)),
  stray: (run) => complete(straying(run, "out of bounds")),
  async view(run) {
    const view = oneOf(VIEWS);
    await complete(scaling(run, `scale_${run}`));
    await expectInView(view, view === "Tensors" ? `out_${run}` : `scale_${run}`);
  },
  async chart(run) {
    await complete(charting(run));
    await expectInView("Charts", `chart_${run}`);
  },
  async stopped(run) {
    await start(endless(run));
    await stop();
    await expect(playground.log).toContainText("KeyboardInterrupt");
  },
  stubborn: (run) => start(stubborn(run)).then(stop),
  async crashed(run) {
    await start(endless(run));
    await page.evaluate(killWorker, { role: "runs", isReported: true } as const);
    await expect(status).toHaveText(/^Crashed/);
    await expect(playground.log).toContainText("Kernelpad itself failed: killed");
  },
  async vanished(run) {
    await start(endless(run));
    await page.evaluate(killWorker, { role: "runs", isReported: false } as const);
    await stop();
  },
  async "killed when idle"(run) {
    const role = oneOf(["runs", "analyser"] as const);
    await page.evaluate(killWorker, { role, isReported: true });
    await complete(sound(run));
  },
};

/** The page is always measured while it shows the same thing, with both workers at work. */
async function rest(stage: number): Promise<void> {
  const name = `rest_${stage}`;
  const source = `import triton\nprint("${name}")\n\ndef unused():\n    return ${name}\n`;
  await complete({ source, output: `${name}\n` });
  await playground.show("Output");
  await expect(playground.button("1 problem")).toBeVisible();
}

try {
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => verdict.fault(`the page threw ${error.stack}`));
  await page.addInitScript(watchWorkers);
  await page.goto(site.url);
  await expect(playground.code).toBeVisible();
  for (let stage = 0; stage < STAGES; stage++) {
    for (const run of runsOfStage(stage)) {
      const kind = stage < ROUGH_STAGES ? weighted(ROUGH_MIX) : weighted(CALM_MIX);
      verdict.count(kind);
      await ACTS[kind](run).catch(async (error) => {
        const shown = await playground.view.textContent();
        verdict.fault(`run ${run} (${kind}): ${error.message}\nThe page shows: ${shown}`);
      });
    }
    await rest(stage);
    await measure(browser, page, verdict);
    verdict.endStage(stage);
  }
  verdict.conclude();
} finally {
  await browser.close();
  await site.stop();
}
