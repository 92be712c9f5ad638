import type { Runner } from "../state/runner.ts";

interface SwitchProps {
  label: string;
  hint: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

function Switch({ label, hint, isOn, onChange }: SwitchProps) {
  return (
    <label title={hint}>
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function SettingsBar({ runner }: { runner: Runner }) {
  const { strayLoads, tf32 } = runner.settings.value;
  const threads = runner.threads.value;
  const hint = crossOriginIsolated ? undefined : "More need a page that is cross-origin isolated";
  return (
    <footer class="settings-bar">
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
      {threads && (
        <span class="threads" title={hint}>
          {threads === 1 ? "1 thread" : `${threads} threads`}
        </span>
      )}
    </footer>
  );
}
