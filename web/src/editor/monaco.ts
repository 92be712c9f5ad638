// The parts of Monaco that the page uses.

import { inputLatency } from "monaco-editor/base/browser/performance";
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codeAction/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/contextmenu/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/gotoError/register";
import "monaco-editor/features/gotoSymbol/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/inlayHints/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/parameterHints/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordOperations/register";

// Monaco times keys for VS Code's telemetry. Its marks pile up until a character is typed, and each
// keeps some of the browser's heap from being freed.
for (const event of [
  "KeyDown",
  "KeyUp",
  "BeforeInput",
  "Input",
  "SelectionChange",
  "RenderStart",
]) {
  inputLatency[`on${event}`] = () => {};
}

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

export { monaco };
