import type { GpuTiming, Launch } from "kernelpad";
import { formatCount } from "../ui/format.ts";

/** A GPU's times differ by fractions of a microsecond, so they keep more digits than others. */
function precise(milliseconds: number): string {
  const isShort = milliseconds < 1;
  const amount = isShort ? milliseconds * 1000 : milliseconds;
  return `${amount.toFixed(amount < 100 ? 2 : 1)} ${isShort ? "µs" : "ms"}`;
}

function figuresOf(timing: GpuTiming): [name: string, value: string][] {
  const rate = timing.gigabytesPerSecond.toLocaleString("en", { maximumSignificantDigits: 3 });
  return [
    [`Median of ${formatCount(timing.repeats)}`, precise(timing.medianMs)],
    ["20% to 80%", `${precise(timing.lowMs)} to ${precise(timing.highMs)}`],
    ["Bandwidth", `${rate} GB/s`],
    ["Registers", formatCount(timing.registers)],
    ["Shared", `${formatCount(timing.sharedBytes)} B`],
    ["Spills", `${formatCount(timing.spillBytes)} B`],
  ];
}

/** Nothing for a launch in the browser. */
export function LaunchTiming({ launch: { gpu, clock, failed } }: { launch: Launch }) {
  if (!gpu) return clock === "interpreter" || failed ? null : <p class="gpu-detail">Not timed</p>;
  return (
    <div class="launch-timing">
      <dl>
        {figuresOf(gpu).map(([name, value]) => (
          <div key={name}>
            <dt class="gpu-detail">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {clock === "emulator" && <span class="badge warning">emulated</span>}
    </div>
  );
}

export function TimingMethod({ launches }: { launches: readonly Launch[] }) {
  if (!launches.some(({ gpu }) => gpu)) return null;
  return (
    <p class="gpu-detail timing-method">
      The first launch of each series is repeated between CUDA events, after a warm-up and with L2
      flushed. Bandwidth counts each tensor's whole storage, once if the kernel may read it and once
      if it may write it, over the median.
    </p>
  );
}
