import type { Page } from "../state/page.ts";
import { isLoopback } from "./loopback.ts";

/** A first script that runs for longer is not waited for. */
const PATIENCE_MS = 2000;

async function firstResult({ runner }: Page): Promise<void> {
  await runner.kernelpad;
  await new Promise<void>((resolve) => {
    runner.latest.peek()?.state.subscribe(() => runner.latest.peek()?.isActive || resolve());
    setTimeout(resolve, runner.latest.peek() ? PATIENCE_MS : 0);
  });
}

/**
 * Installs the service worker, whose downloads wait for the first result. The page is never
 * reloaded for it: isolation, and with it threads, comes with the next visit.
 */
export async function installServiceWorker(page: Page, entryUrl: string): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    // The agent and `./dev serve` send the headers themselves, and need no network.
    const isServedLocally =
      isLoopback(location) && crossOriginIsolated && !serviceWorker.controller;
    if (page.isEmbedded || isServedLocally) return;
    await firstResult(page);
    await serviceWorker.register("service-worker.js");
    (await serviceWorker.ready).active?.postMessage(entryUrl);
  } catch {
    // Plain http, private windows and some settings forbid it. The page then runs on one thread.
  }
}
