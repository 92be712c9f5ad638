import type { CallSite, Diagnostic, RunSettings } from "kernelpad";
import type { Lead } from "../debugger/leads.ts";
import { LINE_END } from "../state/follow-line.ts";
import { isInScript } from "../state/run.ts";
import { Button } from "../ui/button.tsx";
import { withCode } from "../ui/with-code.tsx";
import "./diagnostic-card.css";

export interface DiagnosticActions {
  reveal(site: CallSite): void;
  retry?: (settings: RunSettings) => void;
  leadsOf(diagnostic: Diagnostic): Lead[];
}

interface Props {
  diagnostic: Diagnostic;
  /** The text that was run, which the editor may no longer hold. */
  source: string;
  actions: DiagnosticActions;
}

/** Deep recursion gives hundreds of steps, of which the two ends matter. */
const STEPS_AT_EACH_END = 6;

function Excerpt({ site: { start, end }, source }: { site: CallSite; source: string }) {
  const line = source.split(LINE_END, start.line).at(-1) ?? "";
  const stop = end.line === start.line ? end.column - 1 : line.length;
  return (
    <code>
      {line.slice(0, start.column - 1).trimStart()}
      <mark>{line.slice(start.column - 1, stop)}</mark>
      {line.slice(stop)}
    </code>
  );
}

function CallPath({ diagnostic: { path }, source, actions }: Props) {
  const step = (site: CallSite) => (
    <li>
      <button type="button" disabled={!isInScript(site)} onClick={() => actions.reveal(site)}>
        <span class="place">{`${site.file}:${site.start.line}:${site.start.column}`}</span>
        {site.function && ` in ${site.function}`}
        {isInScript(site) && <Excerpt site={site} source={source} />}
      </button>
    </li>
  );
  const inner = path.slice(0, STEPS_AT_EACH_END);
  const outer = path.slice(STEPS_AT_EACH_END).slice(-STEPS_AT_EACH_END);
  const skipped = path.length - inner.length - outer.length;
  return (
    <ol class="call-path" aria-label="Call path, innermost first">
      {inner.map(step)}
      {skipped > 0 && <li class="skipped">{skipped} more</li>}
      {outer.map(step)}
    </ol>
  );
}

function Actions({ diagnostic, actions }: Props) {
  const retryWith = actions.retry && diagnostic.retryWith;
  const leads = actions.leadsOf(diagnostic);
  if (leads.length === 0 && !retryWith) return null;
  return (
    <div class="diagnostic-actions">
      {leads.map(({ label, icon, follow }) => (
        <Button key={label} icon={icon} onClick={follow}>
          {label}
        </Button>
      ))}
      {retryWith && (
        <Button onClick={() => actions.retry?.(retryWith)}>
          Retry with stray loads as warnings
        </Button>
      )}
    </div>
  );
}

export function DiagnosticCard(props: Props) {
  const { severity, kind, message, notes, help, path } = props.diagnostic;
  return (
    <article class={`diagnostic ${severity}`}>
      <p class="headline">
        <strong>{kind}</strong>
        {message && withCode(`: ${message}`)}
      </p>
      {notes.length > 0 && <p class="detail">{withCode(notes.join("\n"))}</p>}
      {path.length > 0 && <CallPath {...props} />}
      {help && (
        <p class="help">
          <strong>Help:</strong> {withCode(help)}
        </p>
      )}
      <Actions {...props} />
      {/* Read as plain text, the log goes on with a new line. */}
      <span hidden>{"\n"}</span>
    </article>
  );
}
