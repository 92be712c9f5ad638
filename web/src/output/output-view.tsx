import { useLayoutEffect, useRef } from "preact/hooks";
import { leadsOf } from "../debugger/leads.ts";
import { isNarrow } from "../shell/narrow-screen.ts";
import type { Page, PageProps } from "../state/page.ts";
import type { Run } from "../state/run.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount } from "../ui/format.ts";
import { shortcutName } from "../ui/shortcuts.ts";
import { useSize } from "../ui/use-size.ts";
import { withCode } from "../ui/with-code.tsx";
import { type DiagnosticActions, DiagnosticCard } from "./diagnostic-card.tsx";
import { shownText } from "./terminal-text.ts";
import "./output-view.css";

interface Props extends PageProps {
  /** Whether it is a strip of a few lines below another view. */
  isDocked: boolean;
}

/** The log follows new output while it is scrolled to within this many pixels of its end. */
const FOLLOW_PIXELS = 24;

/** An error that ends the log is read from its first line, even where it does not all fit. */
function showEnd(log: HTMLElement): void {
  const error = log.querySelector<HTMLElement>(".error:last-child");
  const margin = Number.parseFloat(getComputedStyle(log).paddingTop);
  log.scrollTop = error ? error.offsetTop - margin : log.scrollHeight;
}

export function actionsOn(page: Page): DiagnosticActions {
  return {
    reveal: (site) => page.source.revealFromRun(site),
    leadsOf: (diagnostic) => leadsOf(page, diagnostic),
    // A check judges the script, so nothing may soften it. A GPU has no such settings.
    retry: page.runner.latest.peek()?.isJudged
      ? undefined
      : (settings) => {
          page.runner.change(settings);
          void page.runInBrowser();
        },
  };
}

function Log({ page }: PageProps) {
  const run = page.runner.latest.value;
  const element = useRef<HTMLDivElement>(null);
  const { height } = useSize(element);
  const { current: log } = element;
  const wasAtEnd = !log || log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOW_PIXELS;
  useLayoutEffect(() => {
    if (wasAtEnd && element.current) showEnd(element.current);
  });
  useLayoutEffect(() => {
    if (element.current) showEnd(element.current);
  }, [height]);

  return (
    <div class="log" role="log" aria-label="Output" tabIndex={0} ref={element}>
      {run?.log.contents.value.entries.map((entry) =>
        "text" in entry ? (
          <span key={entry.key} class={entry.stream}>
            {shownText(entry.text)}
          </span>
        ) : (
          <DiagnosticCard
            key={entry.key}
            diagnostic={entry.diagnostic}
            source={run.source}
            actions={actionsOn(page)}
          />
        ),
      )}
    </div>
  );
}

/** Says why the log is empty, if it is. */
function Silence({ run }: { run: Run | undefined }) {
  if (!run) {
    return (
      <EmptyState icon="terminal" title="Nothing has run yet">
        Press {isNarrow.value ? "Run" : <kbd>{shortcutName("Enter")}</kbd>}. The script runs in this
        tab, PyTorch code and all, with no GPU or server.
      </EmptyState>
    );
  }
  const state = run.state.value;
  if (state.status === "unavailable") {
    return (
      <EmptyState icon="warning" title="The script did not run">
        {state.reason}
      </EmptyState>
    );
  }
  if (run.log.contents.value.entries.length > 0) return null;
  if (state.status === "ok") {
    return (
      <EmptyState icon="check" title="The script printed nothing">
        {run.report?.launchCount === 0 &&
          withCode("No kernel was launched. Make some tensors, and call `kernel[grid](…)`.")}
      </EmptyState>
    );
  }
  if (state.status !== "failed") return null;
  return (
    <EmptyState icon="warning" title="The script called sys.exit with a status other than 0" />
  );
}

export function OutputView({ page, isDocked }: Props) {
  const run = page.runner.latest.value;
  const droppedLines = run?.log.contents.value.droppedLines;
  return (
    <div class={isDocked ? "output-view docked" : "output-view"}>
      {droppedLines !== undefined && !isDocked && (
        <p class="notice">
          Only the end of the output is kept
          {droppedLines > 0 && `: ${formatCount(droppedLines)} earlier lines are not shown`}.
        </p>
      )}
      <Log page={page} />
      <Silence run={run} />
    </div>
  );
}
