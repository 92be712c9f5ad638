import { effect } from "@preact/signals";
import type { Range, TextEdit } from "kernelpad";
import { isNarrow } from "../shell/narrow-screen.ts";
import type { Page } from "../state/page.ts";
import { isDark } from "../ui/color-scheme.ts";
import { boundHistory } from "./bounded-history.ts";
import { toEdit, toRange } from "./conversions.ts";
import { applyEditorTheme } from "./editor-theme.ts";
import { onFixRequested } from "./fix-leads.ts";
import { addGutter } from "./gutter.ts";
import { registerLanguageFeatures } from "./language-features.ts";
import { keepMarked } from "./marks.ts";
import { monaco } from "./monaco.ts";
import { showsHints, wrapsLines } from "./preferences.ts";
import { PYTHON, registerPython } from "./python-language.ts";
import { tokenizeBeforeKeys } from "./tokenize-before-keys.ts";
import "./code-editor.css";

/** They are those of .stand-in, so that the text stays put when Monaco takes over. */
const MEASURES = {
  wide: { fontSize: 13, lineHeight: 20, lineNumbersMinChars: 4, lineDecorationsWidth: 16 },
  narrow: { fontSize: 12, lineHeight: 18, lineNumbersMinChars: 3, lineDecorationsWidth: 8 },
};

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: "Script. To leave it, press Escape and then Tab.",
  automaticLayout: true,
  editContext: false,
  padding: { top: 12, bottom: 12 },
  folding: false,
  // Models read this setting only under its full name, which Monaco's types leave out.
  ...{ "bracketPairColorization.enabled": false },
  selectOnLineNumbers: false,
  hideCursorInOverviewRuler: true,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  scrollbar: {
    useShadows: false,
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
    alwaysConsumeMouseWheel: false,
  },
  renderFinalNewline: "on",
  scrollBeyondLastLine: false,
  renderLineHighlightOnlyWhenFocus: true,
  wrappingIndent: "indent",
  wordWrapBreakAfterCharacters: " ,",
  wordWrapBreakBeforeCharacters: "",
  fixedOverflowWidgets: true,
  wordBasedSuggestions: "off",
  acceptSuggestionOnEnter: "smart",
};

/** All that the page asks of Monaco. This module is loaded on its own, after the first result. */
export class CodeEditor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;

  constructor(container: HTMLElement, page: Page, onEdit: (text: string) => void) {
    registerPython();
    registerLanguageFeatures(page.analysis);
    const fontFamily = getComputedStyle(container).getPropertyValue("--monospace");
    isDark.subscribe(applyEditorTheme);
    const editor = monaco.editor.create(container, { ...OPTIONS, fontFamily });
    this.#editor = editor;

    editor.onDidChangeModelContent(() => onEdit(editor.getValue()));
    editor.onDidChangeCursorPosition(({ position }) => {
      page.source.cursorLine.value = position.lineNumber;
    });
    editor.onMouseMove(({ target }) => {
      page.source.hoveredLine.value = target.position?.lineNumber;
    });
    editor.onMouseLeave(() => {
      page.source.hoveredLine.value = undefined;
    });
    this.#letTabLeaveAfterEscape();
    page.workspace.opened.subscribe(() => this.#open(page.text.peek()));
    page.source.revealed.subscribe((range) => range && this.#select(range));
    onFixRequested((edits) => {
      this.apply(edits);
      editor.focus();
    });
    effect(() => {
      editor.updateOptions({
        ...MEASURES[isNarrow.value ? "narrow" : "wide"],
        wordWrap: wrapsLines.value ? "on" : "off",
        inlayHints: { enabled: showsHints.value ? "on" : "off", fontSize: 11, maximumLength: 0 },
      });
    });
    tokenizeBeforeKeys(editor);
    keepMarked(editor, page);
    addGutter(editor, page);
  }

  /** Goes on from where the user was in the plain text area. */
  takeOver(standIn: HTMLTextAreaElement): void {
    if (document.activeElement === standIn) {
      const placeOf = (offset: number) => {
        const lines = standIn.value.slice(0, offset).split("\n");
        return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
      };
      this.#select({ start: placeOf(standIn.selectionStart), end: placeOf(standIn.selectionEnd) });
    }
    this.#editor.setScrollPosition({
      scrollTop: standIn.scrollTop,
      scrollLeft: standIn.scrollLeft,
    });
  }

  /** Makes the edits as one step that can be undone. */
  apply(edits: readonly TextEdit[]): void {
    this.#editor.pushUndoStop();
    this.#editor.executeEdits("kernelpad", edits.map(toEdit));
    this.#editor.pushUndoStop();
  }

  /** Shows another script, with an undo history of its own. */
  #open(text: string): void {
    const previous = this.#editor.getModel();
    const model = monaco.editor.createModel(text, PYTHON);
    boundHistory(model);
    this.#editor.setModel(model);
    previous?.dispose();
  }

  #select(place: Range): void {
    const range = toRange(place);
    this.#editor.setSelection(range);
    this.#editor.revealRangeInCenterIfOutsideViewport(range);
    this.#editor.focus();
  }

  #letTabLeaveAfterEscape(): void {
    const { Escape, Tab, Shift } = monaco.KeyCode;
    let isLeaving = false;
    const setLeaving = (tabFocusMode: boolean) => {
      if (isLeaving !== tabFocusMode) this.#editor.updateOptions({ tabFocusMode });
      isLeaving = tabFocusMode;
    };
    this.#editor.onKeyDown(({ keyCode }) => {
      if (keyCode !== Tab && keyCode !== Shift) setLeaving(keyCode === Escape);
    });
    this.#editor.onMouseDown(() => setLeaving(false));
    this.#editor.onDidBlurEditorText(() => setLeaving(false));
  }
}
