import { signal } from "@preact/signals";
import type { Range } from "kernelpad";

/** How the editor and the side views point at each other's lines. Lines count from 1. */
export class SourceLink {
  /** The line of the editor's cursor. */
  readonly cursorLine = signal<number | undefined>(undefined);
  /** The line that a view points at, which the editor lights up. */
  readonly pointedLine = signal<number | undefined>(undefined);
  /** What the editor was last asked to select. */
  readonly revealed = signal<Range | undefined>(undefined);

  /** Selects this code and gives the editor the focus. */
  reveal({ start, end }: Range): void {
    this.revealed.value = { start, end };
  }

  revealLine(line: number): void {
    const start = { line, column: 1 };
    this.reveal({ start, end: start });
  }
}
