import { signal } from "@preact/signals";
import type { Diagnostic, Stream } from "kernelpad";
import { withoutOverwritten } from "./terminal-text.ts";

type Content =
  { readonly text: string; readonly stream: Stream } | { readonly diagnostic: Diagnostic };

export type Entry = Content & {
  readonly key: number;
  /** How many line ends it holds. */
  readonly lines: number;
};

export interface LogContents {
  readonly entries: readonly Entry[];
  /** Undefined while nothing has been dropped. */
  readonly droppedLines?: number;
}

const MOST_LINES = 5000;
const MOST_CHARACTERS = 400_000;
const MOST_ENTRIES = 500;
/** Text joins the entry before it up to this size, which is thus what is dropped at a time. */
const ENTRY_CHARACTERS = 2000;
/** An endless line is cut into entries too, so that its start can be dropped. */
const LONGEST_ENTRY = 40_000;
const REDRAW_MS = 50;
/** In a flood every redraw lays out a whole new log. */
const FLOOD_REDRAW_MS = 400;

/** Keys differ between runs too, so that a screen reader hears output that repeats the last. */
let nextKey = 0;

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function textOf(content: Content): string {
  return "text" in content ? content.text : content.diagnostic.rendered;
}

/** The end of a run's output: bounded in size, and in how often it asks to be drawn. */
export class OutputLog {
  readonly contents = signal<LogContents>({ entries: [] });
  #entries: Entry[] = [];
  #lines = 0;
  #characters = 0;
  #droppedLines: number | undefined;
  #redraw: ReturnType<typeof setTimeout> | undefined;

  addText(printed: string, stream: Stream): void {
    let text = printed;
    const last = this.#entries.at(-1);
    const joins = last && "text" in last && last.stream === stream;
    if (joins && last.text.length < (last.text.endsWith("\n") ? ENTRY_CHARACTERS : LONGEST_ENTRY)) {
      this.#entries.pop();
      this.#count(last, -1);
      text = last.text + text;
    }
    text = withoutOverwritten(text);
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = text.indexOf("\n", start + ENTRY_CHARACTERS) + 1 || text.length;
      end = Math.min(end, start + LONGEST_ENTRY);
      this.#add({ text: text.slice(start, end), stream });
    }
  }

  addDiagnostic(diagnostic: Diagnostic): void {
    this.#add({ diagnostic });
  }

  /** Shows all that has been added, now. */
  flush(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    this.contents.value = { entries: [...this.#entries], droppedLines: this.#droppedLines };
  }

  #add(content: Content): void {
    const entry = { ...content, key: nextKey++, lines: countLines(textOf(content)) };
    this.#entries.push(entry);
    this.#count(entry, +1);
    while (this.#entries.length > 1 && this.#isTooLong()) this.#dropOldest();
    const delay = this.#droppedLines === undefined ? REDRAW_MS : FLOOD_REDRAW_MS;
    this.#redraw ??= setTimeout(() => this.flush(), delay);
  }

  #isTooLong(): boolean {
    return (
      this.#lines > MOST_LINES ||
      this.#characters > MOST_CHARACTERS ||
      this.#entries.length > MOST_ENTRIES
    );
  }

  #dropOldest(): void {
    for (const oldest of this.#entries.splice(0, 1)) {
      this.#count(oldest, -1);
      this.#droppedLines = (this.#droppedLines ?? 0) + oldest.lines;
    }
  }

  #count(entry: Entry, sign: 1 | -1): void {
    this.#lines += sign * entry.lines;
    this.#characters += sign * textOf(entry).length;
  }
}
