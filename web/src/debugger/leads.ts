// Where a diagnostic leads: to its fix, its step in the debugger, and its cell in the memory picture.

import type { Diagnostic, Finding, FindingPlace, RunReport } from "kernelpad";
import { fixLeadsOf } from "../editor/fix-leads.ts";
import { showInPicture } from "../picture/place.ts";
import type { Page } from "../state/page.ts";
import type { IconShape } from "../ui/icon.tsx";
import { openDebugger } from "./place.ts";

export interface Lead {
  readonly label: string;
  readonly icon: IconShape;
  follow(): void;
}

const DEBUG_STEP = "Debug this step";

function toMemory(page: Page, launch: number, element?: FindingPlace["element"]): Lead {
  const follow = () => showInPicture(page, { launch, ...element });
  return { label: "Show in memory", icon: "grid", follow };
}

function leadsOfFinding(page: Page, { launch, place, related }: Finding): Lead[] {
  if (launch === undefined) return [];
  const toStep = (label: string, { program, line, accesses, rounds, element }: FindingPlace) => {
    const step = { launch, program, line, accesses, rounds, byte: element?.byte };
    return program
      ? [{ label, icon: "bug" as const, follow: () => openDebugger(page, step, element) }]
      : [];
  };
  const element = place.element ?? related?.element;
  return [
    ...toStep(DEBUG_STEP, place),
    ...(related ? toStep(`Debug ${related.role}`, related) : []),
    ...(element ? [toMemory(page, launch, element)] : []),
  ];
}

/** An error belongs to the failed launch whose kernel and line are both on its path. */
function leadsOfError(page: Page, { launches }: RunReport, { kind, path }: Diagnostic): Lead[] {
  const launch = launches.findLast(
    ({ failed, kernel, line }) =>
      failed &&
      path.some((site) => site.function === kernel) &&
      path.some(({ start, end }) => start.line <= line && line <= end.line),
  )?.numbers[0];
  if (launch === undefined) return [];
  if (kind === "KeyboardInterrupt") {
    return [
      { label: "Debug this launch", icon: "bug", follow: () => openDebugger(page, { launch }) },
    ];
  }
  const follow = () => openDebugger(page, { launch, step: "failure" });
  const isStray = kind === "OutOfBoundsError" || kind === "StrayLoadError";
  return [{ label: DEBUG_STEP, icon: "bug", follow }, ...(isStray ? [toMemory(page, launch)] : [])];
}

/** Only fixes, until the run has ended and left a report. */
export function leadsOf(page: Page, diagnostic: Diagnostic): Lead[] {
  const fixes = fixLeadsOf(page, diagnostic);
  const report = page.runner.latest.value?.report;
  if (fixes.length > 0 || !report) return fixes;
  if (diagnostic.finding) return leadsOfFinding(page, diagnostic.finding);
  return diagnostic.severity === "error" ? leadsOfError(page, report, diagnostic) : [];
}
