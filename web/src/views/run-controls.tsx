import { useEffect } from "preact/hooks";
import type { Runner } from "../state/runner.ts";
import { Icon } from "./icon.tsx";

export const RUN_SHORTCUT = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl+Enter";

export function RunControls({ runner, onRun }: { runner: Runner; onRun: () => void }) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) onRun();
    };
    // Captured, because the editor has its own use for these keys.
    window.addEventListener("keydown", onKeyDown, { capture: true });
    return () => window.removeEventListener("keydown", onKeyDown, { capture: true });
  }, [onRun]);

  return (
    <div class="run-controls">
      <button type="button" disabled={!runner.latest.value?.isActive} onClick={() => runner.stop()}>
        <Icon shape="stop" />
        Stop
      </button>
      <button
        type="button"
        class="primary"
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={onRun}
      >
        <Icon shape="play" />
        Run
        <span class="shortcut" aria-hidden="true">
          {RUN_SHORTCUT}
        </span>
      </button>
    </div>
  );
}
