import { runsOnEdit } from "../editor/preferences.ts";
import { ChecksChoice, ChecksStatus } from "../findings/checks-controls.tsx";
import { BoundsNotice } from "../gpu/gpu-control.tsx";
import type { PageProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { counted } from "../ui/format.ts";
import { Popover } from "../ui/popover.tsx";
import { isCompact, isNarrow } from "./narrow-screen.ts";
import { RunControls } from "./run-controls.tsx";
import { LaunchProgress, RunStatus } from "./run-status.tsx";

interface SwitchProps {
  label: string;
  hint: string;
  isOn: boolean;
  disabled?: boolean;
  onChange: (isOn: boolean) => void;
}

function Switch({ label, hint, isOn, disabled, onChange }: SwitchProps) {
  return (
    <label class="labelled" title={hint}>
      <input
        type="checkbox"
        checked={isOn}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

function Switches({ page }: PageProps) {
  const { runner } = page;
  const { strayLoads, tf32 } = runner.settings.value;
  const isOnGpu = runner.target.value !== undefined;
  return (
    <div class="switches">
      <Switch
        label="Run on edit"
        hint={
          isOnGpu ? "A GPU runs only when you ask" : "Run the script whenever the typing pauses"
        }
        isOn={runsOnEdit.value && !isOnGpu}
        disabled={isOnGpu}
        onChange={(isOn) => {
          runsOnEdit.value = isOn;
        }}
      />
      <ChecksChoice page={page} />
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
    </div>
  );
}

function Problems({ page }: PageProps) {
  const problems = page.analysis.latest.value?.problems ?? [];
  const place = problems[0]?.path[0];
  if (!place) return null;
  const label = counted(problems.length, "problem");
  const tone = problems.some(({ severity }) => severity === "error") ? "error" : "warning";
  return (
    <Button
      look="quiet"
      icon="warning"
      class={`problems ${tone}`}
      aria-label={label}
      title="Go to the first"
      onClick={() => page.source.reveal(place)}
    >
      {isNarrow.value ? problems.length : label}
    </Button>
  );
}

function EditedNote({ page }: PageProps) {
  if (page.runText.value === page.text.value) return null;
  return (
    <span class="edited-note wide-only" title="The results are those of the script as it was">
      Edited since the run
    </span>
  );
}

export function StatusBar({ page }: PageProps) {
  const run = page.runner.latest.value;
  const threads = page.runner.threads.value;
  const hint = crossOriginIsolated ? undefined : "More need a page that is cross-origin isolated";
  return (
    <footer class="page-footer">
      {isCompact.value ? (
        <Popover label="Options" button={{ look: "quiet", icon: "sliders" }}>
          <Switches page={page} />
        </Popover>
      ) : (
        <Switches page={page} />
      )}
      <BoundsNotice page={page} />
      <Problems page={page} />
      <ChecksStatus page={page} />
      <span class="spacer" />
      {!run?.isActive && <EditedNote page={page} />}
      <LaunchProgress run={run} />
      <RunStatus runner={page.runner} />
      {threads && (
        <span class="wide-only" title={hint}>
          {counted(threads, "thread")}
        </span>
      )}
      {/* On a phone they are here, in reach of a thumb. */}
      {isNarrow.value && (
        <span class="header-group">
          <RunControls page={page} />
        </span>
      )}
    </footer>
  );
}
