import type { Page } from "../state/page.ts";
import { runsOnEdit } from "./preferences.ts";

const PAUSE_MS = 350;
const UNREADABLE = ["SyntaxError", "IndentationError", "TabError"];

let pause: ReturnType<typeof setTimeout> | undefined;

function isWanted(page: Page): boolean {
  return runsOnEdit.peek() && !page.runner.target.peek();
}

async function runIfChanged(page: Page, text: string): Promise<void> {
  const checked = await page.analysis.settled();
  const isNew = text === page.text.peek() && text !== page.runner.latest.peek()?.source;
  // Half a line is not worth the loss of the last output.
  const isHalfTyped = checked?.problems.some(({ kind }) => UNREADABLE.includes(kind));
  if (isWanted(page) && isNew && !isHalfTyped) void page.runInBrowser();
}

/** Runs the script once the typing pauses, if the user wants that. */
export function runAfterEdit(page: Page): void {
  clearTimeout(pause);
  if (isWanted(page)) pause = setTimeout(runIfChanged, PAUSE_MS, page, page.text.peek());
}
