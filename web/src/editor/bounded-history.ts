// Monaco keeps every step of undo, and its buffer every character that was ever inserted, for as
// long as a script is open. It has no setting for either, so this reaches into the model.

import type { monaco } from "./monaco.ts";

/** A step is forgotten only once it lies beyond both. A typed word takes about 300 bytes. */
const KEPT_STEPS = 200;
const KEPT_BYTES = 1 << 20;
/** Tidying takes time in proportion to the script, so it waits for this many changed characters. */
const UNTIDY_CHARACTERS = 32_000;
/** What any edit counts for beside its characters. */
const EDIT_CHARACTERS = 50;

interface Step {
  /** It also ends the step, so that typing adds no more to it. */
  heapSize(): number;
}

interface Model extends monaco.editor.ITextModel {
  readonly _buffer: { setEOL(eol: string): void };
  readonly _undoRedoService: {
    getElements(uri: monaco.Uri): { past: Step[]; future: Step[] };
    removeElements(uri: monaco.Uri): void;
    pushElement(step: Step): void;
  };
}

function forgetOldSteps({ uri, _undoRedoService: history }: Model): void {
  const { past, future } = history.getElements(uri);
  let bytes = 0;
  const lastForgotten = past.slice(0, -1).findLastIndex((step, index) => {
    bytes += step.heapSize();
    return bytes > KEPT_BYTES && past.length - index > KEPT_STEPS;
  });
  // Steps that can be redone could not be put back.
  if (lastForgotten < 0 || future.length > 0) return;
  history.removeElements(uri);
  for (const step of past.slice(lastForgotten + 1)) history.pushElement(step);
}

function tidy(model: Model): void {
  if (model.isDisposed()) return;
  forgetOldSteps(model);
  // This builds the buffer anew from its present text.
  model._buffer.setEOL(model.getEOL());
}

export function boundHistory(model: monaco.editor.ITextModel): void {
  let changed = 0;
  model.onDidChangeContent(({ changes }) => {
    for (const { text, rangeLength } of changes) {
      changed += EDIT_CHARACTERS + text.length + rangeLength;
    }
    if (changed < UNTIDY_CHARACTERS) return;
    changed = 0;
    // Monaco is still in the middle of the edit.
    queueMicrotask(() => tidy(model as Model));
  });
}
