import type { CallSite, Diagnostic, Position } from "./types.ts";

interface CorePosition {
  line: number;
  utf16Column: number;
}

/** The schema of core/session/diagnostic_json.h. */
export interface CoreDiagnostic extends Omit<Diagnostic, "path" | "retryWith"> {
  path: { file: string; function: string; start: CorePosition; end: CorePosition }[];
}

function toPosition({ line, utf16Column }: CorePosition): Position {
  return { line, column: utf16Column };
}

export function toDiagnostic(core: CoreDiagnostic): Diagnostic {
  const { severity, kind, message, help, notes, rendered, path } = core;
  const sites = path.map(
    (site): CallSite => ({ ...site, start: toPosition(site.start), end: toPosition(site.end) }),
  );
  const diagnostic = { severity, kind, message, help, notes, rendered, path: sites };
  const isStrayLoad = kind === "StrayLoadError";
  return isStrayLoad ? { ...diagnostic, retryWith: { strayLoads: "warn" } } : diagnostic;
}

export function crashDiagnostic(reason: string): Diagnostic {
  const kind = "InternalError";
  const message = `Kernelpad itself failed: ${reason}`;
  const help = "if the script does not run out of memory or nest very deeply, please report this";
  const rendered = `${kind}: ${message}\nhelp: ${help}\n`;
  return { severity: "error", kind, message, help, notes: [], path: [], rendered };
}
