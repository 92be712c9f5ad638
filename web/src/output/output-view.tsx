import { useLayoutEffect, useRef } from "preact/hooks";
import type { PageProps } from "../state/page.ts";
import type { Run } from "../state/run.ts";
import { shortcutName } from "../ui/shortcuts.ts";
import { type DiagnosticActions, DiagnosticCard } from "./diagnostic-card.tsx";
import "./output-view.css";

interface Props {
  run: Run | undefined;
  actions: DiagnosticActions;
}

/** The log follows new output while it is scrolled to within this many pixels of its end. */
const FOLLOW_PIXELS = 24;

/** An error that ends the log is read from its first line, even where it does not all fit. */
function showEnd(log: HTMLElement): void {
  const error = log.querySelector<HTMLElement>(".error:last-child");
  log.scrollTop = error ? error.offsetTop - FOLLOW_PIXELS / 2 : log.scrollHeight;
}

function Log({ run, actions }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const { current: log } = element;
  const wasAtEnd = !log || log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOW_PIXELS;
  useLayoutEffect(() => {
    if (wasAtEnd && element.current) showEnd(element.current);
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <div class="log" role="log" aria-label="Output" tabIndex={0} ref={element}>
      {run?.log.contents.value.entries.map((entry) =>
        "text" in entry ? (
          <span key={entry.key} class={entry.stream}>
            {entry.text}
          </span>
        ) : (
          <DiagnosticCard
            key={entry.key}
            diagnostic={entry.diagnostic}
            source={run.source}
            actions={actions}
          />
        ),
      )}
    </div>
  );
}

function Placeholder({ run }: Pick<Props, "run">) {
  if (!run) {
    return (
      <div class="placeholder">
        <p>
          Press <kbd>{shortcutName("Enter")}</kbd> to run the script.
        </p>
        <p>
          Paste a Triton script, PyTorch code and all. It runs in this tab, with no GPU or server.
        </p>
      </div>
    );
  }
  const state = run.state.value;
  if (state.status === "unavailable") return <p class="placeholder">{state.reason}</p>;
  if (run.log.contents.value.entries.length > 0) return null;
  if (state.status === "ok") return <p class="placeholder">The script printed nothing.</p>;
  if (state.status !== "failed") return null;
  return <p class="placeholder">The script called sys.exit with a status other than 0.</p>;
}

export function OutputView({ page, isOpen }: PageProps & { isOpen: boolean }) {
  const run = page.runner.latest.value;
  const actions: DiagnosticActions = {
    reveal: (site) => page.source.reveal(site),
    retry: (settings) => {
      page.runner.change(settings);
      void page.run();
    },
  };
  const droppedLines = run?.log.contents.value.droppedLines;
  return (
    <div class="output-view" hidden={!isOpen}>
      {droppedLines !== undefined && (
        <p class="notice">
          Only the end of the output is kept
          {droppedLines > 0 && `: ${droppedLines.toLocaleString("en")} earlier lines are not shown`}
          .
        </p>
      )}
      <Log run={run} actions={actions} />
      <Placeholder run={run} />
    </div>
  );
}
