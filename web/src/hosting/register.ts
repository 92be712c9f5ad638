import type { Page } from "../state/page.ts";
import { isLoopback } from "./loopback.ts";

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
    await page.runner.firstResult();
    await serviceWorker.register("service-worker.js");
    (await serviceWorker.ready).active?.postMessage(entryUrl);
  } catch {
    // Plain http, private windows and some settings forbid it. The page then runs on one thread.
  }
}
