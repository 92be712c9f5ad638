import type { PageProps } from "../state/page.ts";
import { counted } from "../ui/format.ts";
import { RunStatus } from "./run-status.tsx";

interface SwitchProps {
  label: string;
  hint: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

function Switch({ label, hint, isOn, onChange }: SwitchProps) {
  return (
    <label class="labelled" title={hint}>
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function StatusBar({ page: { runner } }: PageProps) {
  const { strayLoads, tf32 } = runner.settings.value;
  const threads = runner.threads.value;
  const hint = crossOriginIsolated ? undefined : "More need a page that is cross-origin isolated";
  return (
    <footer class="status-bar">
      <Switch
        label="Stray loads as warnings"
        hint="A load outside its tensor reads zero, and the run goes on"
        isOn={strayLoads === "warn"}
        onChange={(isOn) => runner.change({ strayLoads: isOn ? "warn" : "error" })}
      />
      <Switch
        label="TF32"
        hint="Cut the fp32 inputs of tl.dot as tensor cores do"
        isOn={tf32 === true}
        onChange={(isOn) => runner.change({ tf32: isOn })}
      />
      <span class="spacer" />
      <RunStatus state={runner.latest.value?.state.value} />
      {threads && (
        <span class="wide-only" title={hint}>
          {counted(threads, "thread")}
        </span>
      )}
    </footer>
  );
}
