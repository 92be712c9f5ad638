// How a GPU's figures are written, in every view.

import type { Measurement } from "kernelpad";
import { formatCount } from "../ui/format.ts";

/** A GPU's times differ by fractions of a microsecond, so they keep more digits than others. */
export function precise(milliseconds: number): string {
  const isShort = milliseconds < 1;
  const amount = isShort ? milliseconds * 1000 : milliseconds;
  return `${amount.toFixed(amount < 100 ? 2 : 1)} ${isShort ? "µs" : "ms"}`;
}

export function formatSpread({ lowMs, highMs }: Measurement): string {
  return `${precise(lowMs)} to ${precise(highMs)}`;
}

export function exactBytes(bytes: number): string {
  return `${formatCount(bytes)} B`;
}

/** A cell with the median, its spread, and both drawn on a scale from 0 to `longestMs`. */
export function TimeCell({ time, longestMs }: { time: Measurement; longestMs: number }) {
  const share = (milliseconds: number) => `${(100 * milliseconds) / (longestMs || 1)}%`;
  return (
    <td class="number">
      {precise(time.medianMs)}
      <div class="time-bar" style={{ "--low": share(time.lowMs), "--high": share(time.highMs) }} />
      <p class="gpu-detail">{formatSpread(time)}</p>
    </td>
  );
}

export function EmulatedBadge() {
  return (
    <span class="badge warning" title="The emulator's times say nothing about a GPU's.">
      emulated
    </span>
  );
}
