import type { Diagnostic, Range } from "kernelpad";
import { isInScript } from "../state/run.ts";
import { monaco } from "./monaco.ts";
import "./code-editor.css";

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

function toRange({ start, end }: Range): monaco.IRange {
  return {
    startLineNumber: start.line,
    startColumn: start.column,
    endLineNumber: end.line,
    endColumn: end.column,
  };
}

function describe({ kind, message, notes, help }: Diagnostic): string {
  return [`${kind}: ${message}`, ...notes, ...(help ? [`Help: ${help}`] : [])].join("\n");
}

/** All that the page asks of Monaco. This module is loaded on its own, after the rest. */
export class CodeEditor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #markedLines: monaco.editor.IEditorDecorationsCollection;

  constructor(container: HTMLElement, onEdit: (text: string) => void) {
    this.#editor = monaco.editor.create(container, {
      model: null,
      ariaLabel: "Script",
      automaticLayout: true,
      editContext: false,
      fontFamily: getComputedStyle(container).getPropertyValue("--monospace"),
      fontSize: 13,
      lineHeight: 20,
      lineNumbersMinChars: 4,
      lineDecorationsWidth: 16,
      folding: false,
      hideCursorInOverviewRuler: true,
      padding: { top: 12, bottom: 12 },
      minimap: { enabled: false },
      overviewRulerBorder: false,
      scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
      scrollBeyondLastLine: false,
      fixedOverflowWidgets: true,
    });
    this.#markedLines = this.#editor.createDecorationsCollection();
    this.#editor.onDidChangeModelContent(() => onEdit(this.#editor.getValue()));
  }

  /** Shows another script, with an undo history of its own. */
  open(text: string): void {
    const previous = this.#editor.getModel();
    const model = monaco.editor.createModel(text, "python");
    model.updateOptions({
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    this.#editor.setModel(model);
    previous?.dispose();
  }

  /** Marks each diagnostic on its innermost line, in place of earlier marks. */
  mark(diagnostics: readonly Diagnostic[]): void {
    const model = this.#editor.getModel();
    if (!model) return;
    const marks = diagnostics.flatMap((diagnostic) => {
      const site = diagnostic.path.find(isInScript);
      return site ? [{ diagnostic, range: toRange(site) }] : [];
    });
    const markers = marks.map(({ diagnostic, range }) => ({
      ...range,
      severity: SEVERITIES[diagnostic.severity],
      message: describe(diagnostic),
    }));
    monaco.editor.setModelMarkers(model, "run", markers);
    this.#markedLines.set(
      marks.map(({ diagnostic, range }) => ({
        range,
        options: { isWholeLine: true, className: `marked-line ${diagnostic.severity}` },
      })),
    );
    const error = marks.find(({ diagnostic }) => diagnostic.severity === "error");
    if (error) this.#editor.revealLineInCenterIfOutsideViewport(error.range.startLineNumber);
  }

  select(site: Range): void {
    const range = toRange(site);
    this.#editor.setSelection(range);
    this.#editor.revealRangeInCenterIfOutsideViewport(range);
    this.#editor.focus();
  }
}
