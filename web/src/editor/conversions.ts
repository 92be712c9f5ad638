// From the API's terms to Monaco's.

import type { Diagnostic, Position, Range, TextEdit } from "kernelpad";
import { monaco } from "./monaco.ts";

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

export function fromPosition({ lineNumber, column }: monaco.IPosition): Position {
  return { line: lineNumber, column };
}

export function toRange({ start, end }: Range): monaco.Range {
  return new monaco.Range(start.line, start.column, end.line, end.column);
}

export function toEdit({ range, text }: TextEdit): monaco.languages.TextEdit {
  return { range: toRange(range), text };
}

export function toMarker(diagnostic: Diagnostic, place: Range): monaco.editor.IMarkerData {
  const { severity, kind, message, notes, help } = diagnostic;
  const lines = [`${kind}: ${message}`, ...notes, ...(help ? [`Help: ${help}`] : [])];
  return { ...toRange(place), severity: SEVERITIES[severity], message: lines.join("\n") };
}

/** It may hold text of the script, so nothing but `code` in backticks keeps a meaning. */
export function toMarkdown(documentation: string): monaco.IMarkdownString {
  const value = documentation.replace(
    /(`[^`\r\n]+`(?!`))|[!-/:-@[-`{-~]/g,
    (mark, code) => code ?? `\\${mark}`,
  );
  return { value };
}

export function toCodeBlock(code: string): monaco.IMarkdownString {
  const fence = "`".repeat(3 + (code.match(/`/g)?.length ?? 0));
  return { value: `${fence}python\n${code}\n${fence}` };
}
