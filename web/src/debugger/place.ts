import type { DebugPlace } from "kernelpad";
import type { Page } from "../state/page.ts";

/** A tensor by its name, and elements from its pointer. */
export interface Element {
  readonly argument?: string;
  readonly offset: number;
}

/** With an element, the step's access to it opens at the lane that reaches it. */
export function openDebugger(page: Page, place: DebugPlace, element?: Element): void {
  page.debugging.element = element;
  page.launch.value = place.launch;
  page.debugging.wanted.value = place;
  page.view.value = "debug";
}
