import type { RunState } from "../state/run.ts";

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

function formatDuration(milliseconds: number): string {
  if (milliseconds < 10) return `${milliseconds.toFixed(1)} ms`;
  if (milliseconds < 1000) return `${milliseconds.toFixed(0)} ms`;
  return `${(milliseconds / 1000).toFixed(2)} s`;
}

export function RunStatus({ state }: { state: RunState | undefined }) {
  const { label, tone } = state ? LOOKS[state.status] : { label: "Ready", tone: "note" };
  const duration = state && "milliseconds" in state && ` ${formatDuration(state.milliseconds)}`;
  return (
    <p class={`run-status ${tone}`} role="status">
      {label}
      {duration}
    </p>
  );
}
