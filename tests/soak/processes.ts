// What Linux tells about a process.

import { readdirSync, readFileSync } from "node:fs";

function statusField(id: number, name: string): string | undefined {
  try {
    return new RegExp(`^${name}:\\s*(\\S+)`, "m").exec(
      readFileSync(`/proc/${id}/status`, "utf8"),
    )?.[1];
  } catch {
    return undefined;
  }
}

/** Its own resident memory, without the pages of its program and libraries. */
export const residentKiB = (id: number) => Number(statusField(id, "RssAnon"));
export const threadsOf = (id: number) => Number(statusField(id, "Threads"));
export const descriptorsOf = (id: number) => readdirSync(`/proc/${id}/fd`).length;

/** Those that have ended, but have not been reaped, are among them. */
export function childrenOf(parent: number): number[] {
  const ids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return ids.filter((id) => statusField(id, "PPid") === String(parent));
}

export function hasEnded(id: number): boolean {
  const state = statusField(id, "State");
  return state === undefined || (state === "Z" && !(threadsOf(id) > 1));
}
