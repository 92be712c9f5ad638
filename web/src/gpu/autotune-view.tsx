import type { RefusedConfig, TimedConfig, Tuning } from "kernelpad";
import { WithReport } from "../shell/with-report.tsx";
import type { PageProps } from "../state/page.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount } from "../ui/format.ts";
import { withCode } from "../ui/with-code.tsx";
import { EmulatedBadge, exactBytes, TimeCell } from "./figures.tsx";

const FIGURES = ["Median", "Registers", "Spills", "Shared", "Results"];

function resultsOf({ reference }: Tuning, config: TimedConfig, index: number) {
  if (reference === undefined) return { label: "Not compared", tone: "" };
  if (reference === index) return { label: "Reference", tone: "" };
  return config.difference
    ? { label: "Differ", tone: "error" }
    : { label: "Agree", tone: "success" };
}

function RefusedRow({ config, refusal }: RefusedConfig) {
  return (
    <tr>
      <th scope="row">
        <code>{config}</code>
      </th>
      <td colSpan={FIGURES.length} class="gpu-note warning">
        Refused: {withCode(refusal)}
      </td>
    </tr>
  );
}

interface TimedProps {
  config: TimedConfig;
  results: { label: string; tone: string };
  longestMs: number;
}

function TimedRow({ config, results, longestMs }: TimedProps) {
  return (
    <tr class={config.chosen ? "chosen-config" : undefined}>
      <th scope="row">
        <code>{config.config}</code> {config.chosen && <span class="badge busy">Chosen</span>}
        {config.difference && <p class="gpu-detail">{withCode(config.difference)}</p>}
      </th>
      <TimeCell time={config} longestMs={longestMs} />
      <td class="number">{formatCount(config.registers)}</td>
      <td class="number">{exactBytes(config.spillBytes)}</td>
      <td class="number">{exactBytes(config.sharedBytes)}</td>
      <td class="number">
        <span class={`badge ${results.tone}`}>{results.label}</span>
      </td>
    </tr>
  );
}

function TuningTable({ tuning }: { tuning: Tuning }) {
  const { kernel, key, clock, configs } = tuning;
  const timed = configs.filter((config) => "medianMs" in config);
  const longestMs = Math.max(...timed.map(({ highMs }) => highMs));
  return (
    <section class="gpu-section">
      <header class="gpu-heading">
        <h2>{kernel}</h2>
        {key && <span class="muted">for {key}</span>}
        {clock === "emulator" && <EmulatedBadge />}
      </header>
      {timed.some(({ chosen, difference }) => chosen && difference) && (
        <p class="notice error">The chosen config's results differ from the reference's.</p>
      )}
      <table class="data-table autotune-table" aria-label={`Configs of ${kernel}`}>
        <thead>
          <tr>
            <th scope="col">Config</th>
            {FIGURES.map((title) => (
              <th key={title} scope="col" class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {configs.map((config, index) =>
            "refusal" in config ? (
              <RefusedRow key={index} {...config} />
            ) : (
              <TimedRow
                key={index}
                config={config}
                results={resultsOf(tuning, config, index)}
                longestMs={longestMs}
              />
            ),
          )}
        </tbody>
      </table>
    </section>
  );
}

function Tunings({ tunings }: { tunings: readonly Tuning[] }) {
  if (tunings.length === 0) {
    return (
      <EmptyState icon="sliders" title="Nothing was autotuned on the GPU">
        Run a kernel that has <code>@triton.autotune</code> and several configs, with the GPU as the
        target.
      </EmptyState>
    );
  }
  return (
    <div class="view-body" tabIndex={0}>
      {tunings.map((tuning, index) => (
        <TuningTable key={index} tuning={tuning} />
      ))}
      <p class="gpu-detail timing-method">
        The lowest median is chosen, whatever its results. Each config also runs from the launch's
        inputs, and agrees if it differs from the reference by no more than rounding. The reference
        is the first config, unless most others disagree with that.
      </p>
    </div>
  );
}

export function AutotuneView({ page }: PageProps) {
  return (
    <WithReport page={page} icon="sliders" promise="each autotune config's time and results">
      {(report) => <Tunings tunings={report.tunings} />}
    </WithReport>
  );
}
