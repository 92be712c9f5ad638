import type { DebugState, StackFrame } from "kernelpad";
import { followLine, LINE_END } from "../state/follow-line.ts";
import type { PageProps } from "../state/page.ts";
import { isInScript } from "../state/run.ts";

function noteOn({ kind, isAtBreakpoint }: DebugState): string {
  if (kind === "statement") return isAtBreakpoint ? "breakpoint" : "";
  return kind === "return" ? "back from a helper" : "ended";
}

export function CallStack({ page, state }: PageProps & { state: DebugState }) {
  const { frame } = page.debugging;
  const lines = page.runText.value.split(LINE_END);
  const item = ({ site }: StackFrame, index: number) => {
    const note = index === 0 && noteOn(state);
    const moved =
      isInScript(site) && followLine(site.start.line, page.runText.value, page.text.value);
    const choose = () => {
      frame.value = index;
    };
    return (
      <li key={index}>
        <button type="button" aria-current={index === frame.value} onClick={choose}>
          <span class="muted">{`${site.function}, line ${moved || site.start.line}`}</span>
          <code>{isInScript(site) ? lines[site.start.line - 1]?.trim() : site.file}</code>
          {note && <span class="badge busy">{note}</span>}
        </button>
      </li>
    );
  };
  return (
    <ol class="call-stack" aria-label="Call stack, innermost first" aria-live="polite">
      {state.frames.map(item)}
    </ol>
  );
}
