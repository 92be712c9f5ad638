import type { Launch, Timing, TritonProblem, TritonTiming } from "kernelpad";
import { formatCount } from "../ui/format.ts";
import { withCode } from "../ui/with-code.tsx";
import { EmulatedBadge, exactBytes, formatSpread, precise } from "./figures.tsx";

const AGREEMENTS = {
  identical: ["success", "Identical results"],
  rounding: ["success", "Results agree within rounding"],
  different: ["error", "Results differ"],
} as const;

function Figures({ timing }: { timing: Timing }) {
  const rate = timing.gigabytesPerSecond.toLocaleString("en", { maximumSignificantDigits: 3 });
  const figures = [
    [`Median of ${formatCount(timing.repeats)}`, precise(timing.medianMs)],
    ["20% to 80%", formatSpread(timing)],
    ["Bandwidth", `${rate} GB/s`],
    ["Registers", formatCount(timing.registers)],
    ["Shared", exactBytes(timing.sharedBytes)],
    ["Spills", exactBytes(timing.spillBytes)],
  ];
  return (
    <dl>
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt class="gpu-detail">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface TritonProps {
  triton: TritonTiming | TritonProblem;
  /** Undefined where a ratio would mean nothing. */
  ourMs: number | undefined;
}

function WithTriton({ triton, ourMs }: TritonProps) {
  if ("problem" in triton) {
    return <p class="with-triton gpu-note warning">Not timed with Triton: {triton.problem}</p>;
  }
  const [tone, verdict] = AGREEMENTS[triton.agreement];
  return (
    <div class="with-triton launch-timing">
      <p class="triton-verdict">
        <strong>Triton {triton.release}</strong>
        {ourMs ? <span>Ours runs at {(triton.medianMs / ourMs).toFixed(2)}× its speed</span> : null}
        <span class={`badge ${tone}`}>{verdict}</span>
      </p>
      <Figures timing={triton} />
      {triton.difference && <p class="gpu-detail">{withCode(triton.difference)}</p>}
    </div>
  );
}

/** Nothing for a launch in the browser. */
export function LaunchTiming({ launch: { gpu, clock, failed } }: { launch: Launch }) {
  if (!gpu) return clock === "interpreter" || failed ? null : <p class="gpu-detail">Not timed</p>;
  return (
    <>
      <div class="launch-timing">
        <Figures timing={gpu} />
        {clock === "emulator" && <EmulatedBadge />}
      </div>
      {gpu.triton && (
        <WithTriton triton={gpu.triton} ourMs={clock === "gpu" ? gpu.medianMs : undefined} />
      )}
    </>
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
