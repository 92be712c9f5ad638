import { useComputed } from "@preact/signals";
import type { Run } from "../state/run.ts";
import type { Runner } from "../state/runner.ts";
import { counted, formatCount, formatDuration } from "../ui/format.ts";

const LOOKS = {
  loading: { label: "Loading…", tone: "busy" },
  running: { label: "Running…", tone: "busy" },
  stopping: { label: "Stopping…", tone: "busy" },
  unavailable: { label: "Could not start", tone: "error" },
  ok: { label: "Finished in", tone: "success" },
  failed: { label: "Failed after", tone: "error" },
  stopped: { label: "Stopped after", tone: "warning" },
  crashed: { label: "Crashed after", tone: "error" },
};

export function RunStatus({ runner }: { runner: Runner }) {
  const state = runner.latest.value?.state.value;
  // As a signal it sets the attribute alone, with no rendering.
  const isOutdated = useComputed(() => runner.unseen.value !== undefined);
  const { label, tone } = state ? LOOKS[state.status] : { label: "Ready", tone: "note" };
  const duration = state && "milliseconds" in state && ` ${formatDuration(state.milliseconds)}`;
  return (
    <p class={`run-status ${tone}`} role="status" aria-busy={isOutdated}>
      {label}
      {duration}
    </p>
  );
}

export function LaunchProgress({ run }: { run: Run | undefined }) {
  const progress = run?.progress.value;
  if (!progress) return null;
  const { kernel, done, total } = progress;
  return (
    <span class="labelled launch-progress">
      <span class="wide-only">
        <code>{kernel}</code> {formatCount(done)} of {counted(total, "program")}
      </span>
      <progress aria-label={`Programs of ${kernel}`} value={done} max={total} />
    </span>
  );
}
