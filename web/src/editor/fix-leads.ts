// From the card of a run's error to the editor's fixes for it. It must not load Monaco.

import type { Diagnostic, TextEdit } from "kernelpad";
import type { Lead } from "../debugger/leads.ts";
import type { Page } from "../state/page.ts";
import { isInScript } from "../state/run.ts";

let apply: ((edits: readonly TextEdit[]) => void) | undefined;

/** For the editor, which is there before anything has been analysed. */
export function onFixRequested(listener: typeof apply): void {
  apply = listener;
}

/** None once the script has been edited. A fix for the whole file hides those for one place. */
export function fixLeadsOf(page: Page, { kind, path: [place] }: Diagnostic): Lead[] {
  const checked = page.analysis.latest.value;
  const source = page.runText.value;
  if (!place || !isInScript(place) || checked?.text !== source || page.text.value !== source) {
    return [];
  }
  const { fixes = [] } =
    checked.problems.find(
      ({ kind: other, path: [mark] }) =>
        other === kind && mark?.end.line === place.end.line && mark.end.column === place.end.column,
    ) ?? {};
  const forFile = fixes.filter(({ isForWholeFile }) => isForWholeFile);
  return (forFile.length > 0 ? forFile : fixes).map(({ title, edits }) => ({
    label: title.replaceAll("`", ""),
    icon: "pencil",
    follow: () => apply?.(edits),
  }));
}
