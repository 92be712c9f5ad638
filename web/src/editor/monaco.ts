// The parts of Monaco that the page uses, and its colours.

import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordOperations/register";
import "monaco-editor/languages/definitions/python/register";
import { isDark } from "../ui/color-scheme.ts";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Monaco cannot read CSS variables, so each background repeats --surface of theme.css.
const PALETTES = {
  vs: {
    tokens: {
      comment: "66737f",
      keyword: "8a3ab9",
      string: "0b7a4b",
      number: "b04a00",
      tag: "0b6bcb",
    },
    background: "#ffffff",
    currentLine: "#f4f6f8",
    lineNumber: "#6e7a86",
  },
  "vs-dark": {
    tokens: {
      comment: "8593a1",
      keyword: "cf9bf5",
      string: "86d7a5",
      number: "f5b273",
      tag: "7cb9f8",
    },
    background: "#14181d",
    currentLine: "#1b2128",
    lineNumber: "#788592",
  },
} as const;

function applyTheme(isDark: boolean): void {
  const base = isDark ? "vs-dark" : "vs";
  const { tokens, background, currentLine, lineNumber } = PALETTES[base];
  monaco.editor.defineTheme("kernelpad", {
    base,
    inherit: true,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      "editor.background": background,
      "editor.lineHighlightBackground": currentLine,
      "editor.lineHighlightBorder": currentLine,
      "editorLineNumber.foreground": lineNumber,
    },
  });
  monaco.editor.setTheme("kernelpad");
}

isDark.subscribe(applyTheme);

export { monaco };
