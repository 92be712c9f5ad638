import type { Listing } from "kernelpad";
import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import type { SourceLink } from "../state/source-link.ts";
import { useSize } from "../ui/use-size.ts";
import { type Grammar, tokenize } from "./highlight.ts";
import "./code-view.css";

interface CodeLine {
  readonly text: string;
  /** The line of the script that it came from. */
  readonly sourceLine?: number;
}

interface Props {
  label: string;
  listing: Listing;
  grammar: Grammar;
  source: SourceLink;
}

/** As --code-font has it. */
const LINE_HEIGHT = 20;
/** Only the lines in sight are in the document, and this many on each side. */
const SPARE_LINES = 150;

function linesOf({ text, sourceLines }: Listing): CodeLine[] {
  const texts = text.trimEnd().replaceAll("\t", "  ").split("\n");
  return texts.map((text, index) => ({ text, sourceLine: sourceLines[index] || undefined }));
}

function Highlighted({ text, grammar }: { text: string; grammar: Grammar }) {
  const tokens = tokenize(text, grammar);
  return (
    <code>
      {tokens.map((t) => (t.kind ? <span class={`code-${t.kind}`}>{t.text}</span> : t.text))}
    </code>
  );
}

function scrollToLine(view: HTMLElement | null, index: number, margin: number): void {
  if (!view || index < 0) return;
  const top = index * LINE_HEIGHT;
  const lowest = top + 2 * LINE_HEIGHT - view.clientHeight;
  if (view.scrollTop > top) view.scrollTop = top - margin;
  else if (view.scrollTop < lowest) view.scrollTop = lowest + margin;
}

/**
 * Read-only code that was made from the script. The lines that came from the line of the editor's
 * cursor are lit; pointing at one lights up its source, and a click or Enter goes there.
 */
export function CodeView({ label, listing, grammar, source }: Props) {
  const lines = useMemo(() => linesOf(listing), [listing]);
  const id = useId();
  const view = useRef<HTMLDivElement>(null);
  const { height } = useSize(view);
  const [topLine, setTopLine] = useState(0);
  const [active, setActive] = useState(0);
  const columns = useMemo(() => lines.reduce((n, l) => Math.max(n, l.text.length), 0), [lines]);
  const cursorLine = source.cursorLineInRun.value;
  const litLine = source.pointedLine.value ?? cursorLine;
  const linesInSight = Math.ceil(height / LINE_HEIGHT);

  const point = (index: number) => {
    source.pointedLine.value = lines[index]?.sourceLine;
  };
  const reveal = (index: number) => {
    setActive(index);
    const line = lines[index]?.sourceLine;
    if (line) source.revealLine(line);
  };
  useEffect(() => () => point(-1), []);
  useEffect(() => {
    if (!cursorLine || lines[active]?.sourceLine === cursorLine) return;
    const index = lines.findIndex((line) => line.sourceLine === cursorLine);
    if (index >= 0) setActive(index);
    scrollToLine(view.current, index, height / 3);
  }, [cursorLine, lines]);

  const onKeyDown = (event: KeyboardEvent) => {
    const page = linesInSight - 1;
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Enter: 0 };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(lines.length - 1, active + step));
    setActive(index);
    point(index);
    scrollToLine(view.current, index, 0);
    if (event.key === "Enter") reveal(index);
  };

  const first = Math.max(0, topLine - SPARE_LINES);
  const shown = lines.slice(first, topLine + linesInSight + SPARE_LINES);
  const isActiveShown = active >= first && active < first + shown.length;
  const row = ({ text, sourceLine }: CodeLine, index: number) => (
    // biome-ignore lint/a11y: The list has the focus and takes the keys.
    <div
      key={index}
      id={`${id}-${index}`}
      role="option"
      aria-selected={index === active}
      class={sourceLine && sourceLine === litLine ? "code-line lit" : "code-line"}
      data-source-line={sourceLine}
      onPointerEnter={() => point(index)}
      onClick={() => getSelection()?.isCollapsed !== false && reveal(index)}
    >
      <Highlighted text={text} grammar={grammar} />
    </div>
  );
  return (
    <div
      ref={view}
      class="view-body code-view"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={isActiveShown ? `${id}-${active}` : undefined}
      onScroll={(event) => setTopLine(Math.floor(event.currentTarget.scrollTop / LINE_HEIGHT))}
      onKeyDown={onKeyDown}
      onPointerLeave={() => point(-1)}
      onBlur={() => point(-1)}
    >
      <div
        class="code-lines"
        style={{
          height: `${lines.length * LINE_HEIGHT}px`,
          paddingTop: `${first * LINE_HEIGHT}px`,
          width: `${columns + 9}ch`,
        }}
      >
        {shown.map((line, offset) => row(line, first + offset))}
      </div>
    </div>
  );
}
