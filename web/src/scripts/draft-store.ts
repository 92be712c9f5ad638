// Drafts in the browser's storage. Each has a key of its own, so that tabs do not overwrite each
// other's, and an entry of another version is left as it is.

import { attempt, readEntry, writeEntry } from "../state/storage.ts";

export interface Draft {
  readonly id: string;
  readonly name: string;
  readonly text: string;
}

const DRAFT_PREFIX = "kernelpad.draft.";
const LAST_OPEN_KEY = "kernelpad.open";

/** Ids sort by age. */
export function newDraftId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}

export function loadDraft(id: string): Draft | undefined {
  const { name, text } = readEntry(DRAFT_PREFIX + id);
  return typeof name === "string" && typeof text === "string" ? { id, name, text } : undefined;
}

/** Oldest first. */
export function loadDrafts(): Draft[] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(DRAFT_PREFIX))
    .sort()
    .flatMap((key) => loadDraft(key.slice(DRAFT_PREFIX.length)) ?? []);
}

/** False if the browser would not store it. */
export function saveDraft({ id, name, text }: Draft): boolean {
  return writeEntry(DRAFT_PREFIX + id, { name, text });
}

export function deleteDraft(id: string): void {
  attempt(() => localStorage.removeItem(DRAFT_PREFIX + id));
}

export function loadLastOpenId(): unknown {
  return readEntry(LAST_OPEN_KEY).id;
}

export function saveLastOpenId(id: string): void {
  writeEntry(LAST_OPEN_KEY, { id });
}
