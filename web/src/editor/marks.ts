// What the editor draws on the script: problems, a run's diagnostics, and what the views point out.

import { effect } from "@preact/signals";
import type { Diagnostic, Range } from "kernelpad";
import type { Page } from "../state/page.ts";
import { isInScript } from "../state/run.ts";
import type { LineFigure } from "../state/source-link.ts";
import { toMarker, toRange } from "./conversions.ts";
import { monaco } from "./monaco.ts";
import { runsOnEdit } from "./preferences.ts";

type Editor = monaco.editor.IStandaloneCodeEditor;

/** Each diagnostic is marked at its innermost place in the script. */
function markersOf(diagnostics: readonly Diagnostic[]): monaco.editor.IMarkerData[] {
  return diagnostics.flatMap((diagnostic) => {
    const place = diagnostic.path.find(isInScript);
    return place ? [toMarker(diagnostic, place)] : [];
  });
}

function wholeLine(line: number, className: string): monaco.editor.IModelDeltaDecoration {
  return { range: new monaco.Range(line, 1, line, 1), options: { isWholeLine: true, className } };
}

function afterLine({ line, text, isNotable }: LineFigure): monaco.editor.IModelDeltaDecoration {
  const after = {
    // The gap is where a long line wraps, and the figures stay together.
    content: `    ${text.replaceAll(" ", "\u00a0")}`,
    inlineClassName: `line-figure ${isNotable ? "warning" : "busy"}`,
    inlineClassNameAffectsLetterSpacing: true,
    cursorStops: monaco.editor.InjectedTextCursorStops.None,
  };
  const end = Number.MAX_SAFE_INTEGER;
  return {
    range: new monaco.Range(line, end, line, end),
    options: { after, showIfCollapsed: true },
  };
}

/** A run's diagnostics are underlined until the first edit, and replace problems in their place. */
function underline(editor: Editor, { analysis, runner, text }: Page): void {
  const checked = analysis.latest.value;
  const run = runner.latest.value;
  const ran = markersOf(run?.source === text.value ? run.diagnostics.value : []);
  const model = editor.getModel();
  // Until the edit has been checked, Monaco moves the old marks along with the text.
  if (!model || (checked && checked.text !== text.value)) return;
  const found = (checked?.problems ?? [])
    .flatMap((problem) => (problem.path[0] ? [toMarker(problem, problem.path[0])] : []))
    .filter((marker) => !ran.some((other) => monaco.Range.areIntersecting(marker, other)));
  monaco.editor.setModelMarkers(model, "kernelpad", [...ran, ...found]);
  // Monaco takes them up in a microtask. Drawn then, they leave the next frame only its painting.
  queueMicrotask(() => editor.render());
}

function dimmed(range: Range): monaco.editor.IModelDeltaDecoration {
  return { range: toRange(range), options: { inlineClassName: "not-python" } };
}

export function keepMarked(editor: Editor, page: Page): void {
  const faultyLines = editor.createDecorationsCollection();
  const pointedLine = editor.createDecorationsCollection();
  const lineFigures = editor.createDecorationsCollection();
  const ignored = editor.createDecorationsCollection();

  effect(() => underline(editor, page));
  effect(() => void ignored.set(page.analysis.latest.value?.ignored.map(dimmed) ?? []));
  effect(() => void lineFigures.set(page.source.lineFiguresInEditor.value.map(afterLine)));
  effect(() => {
    const run = page.runner.latest.value;
    const diagnostics = run?.diagnostics.value ?? [];
    const faults = diagnostics.filter(({ severity }) => severity !== "note");
    const markers = markersOf(run?.source === page.text.peek() ? faults : []);
    const isError = ({ severity }: monaco.editor.IMarkerData) =>
      severity === monaco.MarkerSeverity.Error;
    faultyLines.set(
      markers.map((marker) =>
        wholeLine(marker.startLineNumber, `marked-line ${isError(marker) ? "error" : "warning"}`),
      ),
    );
    const error = markers.find(isError);
    // Scrolling away from someone who is typing would be worse than an unseen error.
    const isTyping = runsOnEdit.peek() && editor.hasTextFocus();
    if (error && !isTyping) editor.revealLineInCenterIfOutsideViewport(error.startLineNumber);
  });
  effect(() => {
    const line = page.source.pointedLineInEditor.value;
    pointedLine.set(line ? [wholeLine(line, "marked-line pointed busy")] : []);
  });
}
