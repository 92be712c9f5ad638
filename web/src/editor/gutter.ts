// Breakpoints beside the line numbers, and the line that the debugger has come to.

import { effect } from "@preact/signals";
import type { Page } from "../state/page.ts";
import { monaco } from "./monaco.ts";

type Editor = monaco.editor.IStandaloneCodeEditor;

function onLine(line: number | undefined, options: monaco.editor.IModelDecorationOptions) {
  return line ? [{ range: new monaco.Range(line, 1, line, 1), options }] : [];
}

function gutterLine({ target }: monaco.editor.IEditorMouseEvent): number | undefined {
  const { GUTTER_LINE_NUMBERS, GUTTER_LINE_DECORATIONS } = monaco.editor.MouseTargetType;
  const isInGutter = target.type === GUTTER_LINE_NUMBERS || target.type === GUTTER_LINE_DECORATIONS;
  return isInGutter ? target.position?.lineNumber : undefined;
}

function takeCommands(editor: Editor, { debugging: { breakpoints }, view }: Page): void {
  const toggle = (line: number) => breakpoints.toggle(line);
  const editCondition = (line: number) => {
    breakpoints.editCondition(line);
    view.value = "debug";
  };
  editor.onMouseDown((press) => {
    const line = gutterLine(press);
    if (line && press.event.leftButton) (press.event.shiftKey ? editCondition : toggle)(line);
  });
  const addAction = (label: string, keys: number, act: (line: number) => void) =>
    editor.addAction({
      id: label,
      label,
      keybindings: [keys],
      contextMenuGroupId: "debug",
      run: () => act(editor.getPosition()?.lineNumber ?? 1),
    });
  addAction("Toggle Breakpoint", monaco.KeyCode.F9, toggle);
  addAction("Conditional Breakpoint…", monaco.KeyMod.Shift | monaco.KeyCode.F9, editCondition);
}

export function addGutter(editor: Editor, page: Page): void {
  const { debugging } = page;
  const dots = editor.createDecorationsCollection();
  const hint = editor.createDecorationsCollection();
  const current = editor.createDecorationsCollection();
  takeCommands(editor, page);

  editor.onMouseMove((move) => {
    hint.set(onLine(gutterLine(move), { firstLineDecorationClassName: "breakpoint-hint" }));
  });
  editor.onMouseLeave(() => hint.clear());
  effect(() => {
    const marks = debugging.breakpoints.all.value.flatMap(({ line, condition }) =>
      onLine(line, {
        firstLineDecorationClassName: condition ? "breakpoint conditional" : "breakpoint",
        linesDecorationsTooltip: condition ? `Stops if ${condition}` : "Breakpoint",
      }),
    );
    dots.set(marks);
  });
  effect(() => {
    const line = page.view.value === "debug" ? debugging.line.value : undefined;
    current.set(onLine(line, { isWholeLine: true, className: "marked-line debugged warning" }));
  });
  // Not when an edit moves the line, which would scroll away from someone who is typing.
  effect(() => {
    const isShown = page.view.value === "debug" && debugging.site.value;
    const line = debugging.line.peek();
    if (isShown && line) editor.revealLineInCenterIfOutsideViewport(line);
  });
}
