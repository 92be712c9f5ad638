import { isDraft } from "../scripts/script.ts";
import type { Page, PageProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { counted } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";
import { EmulatedBadge, exactBytes, TimeCell } from "./figures.tsx";
import type { PastRun } from "./timing-history.ts";
import { type Change, changeAt, type Entry, seriesOf } from "./timing-series.ts";

const VERDICTS: Record<Change["verdict"], [label: string, tone: string]> = {
  faster: ["Faster", "success"],
  slower: ["Slower", "error"],
  noise: ["Within noise", ""],
  "same code": ["Same code", ""],
  "too few repeats": ["Too few repeats", ""],
};

const PERCENT = new Intl.NumberFormat("en", {
  style: "percent",
  signDisplay: "exceptZero",
  maximumFractionDigits: 1,
});

function timeOf({ at }: PastRun): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { dateStyle: isToday ? undefined : "short", timeStyle: "medium" });
}

/** The open script stays as it is, among the drafts or wherever it came from. */
function openCode({ workspace }: Page, run: PastRun): void {
  const present = workspace.current.peek();
  workspace.create({ name: `${run.scriptName} at ${timeOf(run)}`, text: run.source });
  const perform = () => (isDraft(present) ? workspace.openDraft(present) : workspace.open(present));
  toast(`That code is open as a new draft. “${present.name}” is unchanged.`, {
    action: { label: "Go back", perform },
  });
}

function ChangeCell({ change, run }: { change: Change | undefined; run: PastRun }) {
  if (!change) return <td class="number gpu-detail">First</td>;
  const [label, tone] = VERDICTS[change.verdict];
  return (
    <td class="number">
      <span class={`badge ${run.isEmulated ? "" : tone}`}>{label}</span>
      {Number.isFinite(change.share) && (
        <p class="gpu-detail">{PERCENT.format(change.share)} time</p>
      )}
    </td>
  );
}

function RunCell({ page, entry: { run, settings, timing } }: PageProps & { entry: Entry }) {
  return (
    <th scope="row">
      <div class="gpu-heading">
        {timeOf(run)}
        {!run.passed && <span class="badge error">Run failed</span>}
        {run.source === page.text.value ? (
          <span class="badge busy">In the editor</span>
        ) : (
          <Button
            look="quiet"
            icon="code"
            aria-label={`Open the code of ${timeOf(run)}`}
            onClick={() => openCode(page, run)}
          >
            Open
          </Button>
        )}
      </div>
      <p class="gpu-detail">{settings}</p>
      <p class="gpu-detail">
        {counted(timing.registers, "register")}, {exactBytes(timing.sharedBytes)} shared,{" "}
        {exactBytes(timing.spillBytes)} spilled
      </p>
    </th>
  );
}

function Series({ page, series }: PageProps & { series: readonly Entry[] }) {
  const [latest] = series;
  if (!latest) return null;
  const longestMs = Math.max(...series.map(({ timing }) => timing.highMs));
  return (
    <section class="gpu-section">
      <header class="gpu-heading">
        <h2>{latest.kernel}</h2>
        <span class="muted">on {latest.run.device}</span>
        {latest.run.isEmulated && <EmulatedBadge />}
        <p class="gpu-detail">{latest.workload}</p>
      </header>
      <table class="data-table history-table" aria-label={`History of ${latest.kernel}`}>
        <thead>
          <tr>
            <th scope="col">Run</th>
            <th scope="col" class="number">
              Median
            </th>
            <th scope="col" class="number">
              Change
            </th>
          </tr>
        </thead>
        <tbody>
          {series.map((entry, index) => (
            <tr key={entry.run.at}>
              <RunCell page={page} entry={entry} />
              <TimeCell time={entry.timing} longestMs={longestMs} />
              <ChangeCell change={changeAt(series, index)} run={entry.run} />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function HistoryView({ page }: PageProps) {
  const { history } = page.gpu;
  const runs = history.runs.value;
  if (runs.length === 0) {
    return (
      <EmptyState icon="chart" title="Did that edit make it faster?">
        Each run on the GPU adds its kernels' times here, with the code that made them.
      </EmptyState>
    );
  }
  const clear = () => {
    history.replace([]);
    const perform = () => history.replace([...runs, ...history.runs.peek()]);
    toast("The timing history is cleared.", { action: { label: "Undo", perform } });
  };
  return (
    <>
      <div class="view-toolbar">
        <Button icon="bin" onClick={clear}>
          Clear
        </Button>
        <span class="muted">{counted(runs.length, "GPU run")}, kept in this browser.</span>
      </div>
      <div class="view-body" tabIndex={0}>
        {seriesOf(runs).map((series, index) => (
          <Series key={index} page={page} series={series} />
        ))}
        <p class="gpu-detail timing-method">
          A launch is compared with the one before it that had the same GPU, tensor layouts and
          scalars. It is faster or slower only if their 20% to 80% ranges do not overlap, and their
          medians differ by more than 2% and by more than any two runs of the same code have.
        </p>
      </div>
    </>
  );
}
