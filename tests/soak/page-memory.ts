// Measures what a page and its workers hold, through the DevTools protocol.

import type { Browser, CDPSession, Page } from "@playwright/test";
import { residentKiB } from "./processes.ts";
import type { Verdict } from "./verdict.ts";

const GAUGES = {
  heap: { name: "Page's heap, KiB", mostGrowth: 3072 },
  nodes: { name: "DOM nodes", mostGrowth: 100 },
  listeners: { name: "Event listeners", mostGrowth: 20 },
  workers: { name: "Workers", mostGrowth: 0 },
  renderer: { name: "Renderer's memory, KiB", mostGrowth: 16_384 },
  // No worker is killed in the last two fifths.
  runs: {
    heap: { name: "Run worker's heap, KiB", mostGrowth: 256, fifth: 4 },
    wasm: { name: "Run worker's wasm memory, KiB", mostGrowth: 1024, fifth: 4 },
  },
  analyser: {
    heap: { name: "Analyser's heap, KiB", mostGrowth: 256, fifth: 4 },
    wasm: { name: "Analyser's wasm memory, KiB", mostGrowth: 1024, fifth: 4 },
  },
};

/** A memory grows in large steps, which would hide a leak, so this finds its last byte in use. */
const USED_BYTES = "4 * new Int32Array(wasmMemory.buffer).findLastIndex(Boolean)";

/** Playwright has no sessions with workers. */
async function attach(browser: CDPSession, targetId: string) {
  const { sessionId } = await browser.send("Target.attachToTarget", { targetId, flatten: false });
  let onReply = (_message: string) => {};
  browser.on("Target.receivedMessageFromTarget", ({ message }) => {
    if ("id" in JSON.parse(message)) onReply(message);
  });
  const send = async (method: string, params = {}) => {
    const reply = new Promise<string>((resolve) => {
      onReply = resolve;
    });
    const message = JSON.stringify({ id: 1, method, params });
    await browser.send("Target.sendMessageToTarget", { sessionId, message });
    const { result, error } = JSON.parse(await reply);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  };
  return { send, detach: () => browser.send("Target.detachFromTarget", { sessionId }) };
}

async function measureWorker(browser: CDPSession, targetId: string) {
  const { send, detach } = await attach(browser, targetId);
  const wasm = (await send("Runtime.evaluate", { expression: `gc(), ${USED_BYTES}` })).result.value;
  const { usedSize } = await send("Runtime.getHeapUsage");
  await detach();
  return { heap: usedSize, wasm };
}

export async function measure(browser: Browser, page: Page, verdict: Verdict): Promise<void> {
  const whole = await browser.newBrowserCDPSession();
  const tab = await page.context().newCDPSession(page);
  await tab.send("HeapProfiler.collectGarbage");
  verdict.read(GAUGES.heap, (await tab.send("Runtime.getHeapUsage")).usedSize / 1024);
  const { nodes, jsEventListeners } = await tab.send("Memory.getDOMCounters");
  verdict.read(GAUGES.nodes, nodes);
  verdict.read(GAUGES.listeners, jsEventListeners);

  const { targetInfos } = await whole.send("Target.getTargets");
  const workers = targetInfos.filter(({ type }) => type === "worker");
  verdict.read(GAUGES.workers, workers.length);
  for (const role of ["runs", "analyser"] as const) {
    const name = await page.evaluate((role) => workerOf[role]?.name, role);
    const target = workers.find(({ title }) => title === name);
    if (!target) throw new Error(`The worker for ${role} is missing`);
    const { heap, wasm } = await measureWorker(whole, target.targetId);
    verdict.read(GAUGES[role].heap, heap / 1024);
    verdict.read(GAUGES[role].wasm, wasm / 1024);
  }

  const { processInfo } = await whole.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  verdict.read(GAUGES.renderer, Math.max(...renderers.map(({ id }) => residentKiB(id))));
  await Promise.all([tab.detach(), whole.detach()]);
}
