// Drafts in the browser's storage. Each has a key of its own, so that tabs do not overwrite each
// other's, and an entry of another version is left as it is.

import { signal } from "@preact/signals";
import { attempt, isNewerEntry, readEntry, writeEntry } from "../state/storage.ts";
import type { Draft } from "./script.ts";

const PREFIX = "kernelpad.draft.";

/** Ids sort by age. */
export function newDraftId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}

function storedIds(): string[] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
}

function readDraft(id: string): Draft | undefined {
  const { name, text, exercise } = readEntry(PREFIX + id);
  if (typeof name !== "string" || typeof text !== "string") return undefined;
  return { kind: "draft", id, name, text, ...(typeof exercise === "string" && { exercise }) };
}

function writeDraft({ id, name, text, exercise }: Draft): boolean {
  return writeEntry(PREFIX + id, { name, text, exercise });
}

/** A draft that the storage would not take. */
interface Refused {
  readonly draft: Draft;
  /** What the storage held for it at the first refusal. */
  readonly storedText: string | undefined;
}

/** Whether another tab has saved a text of its own there since. */
function isOvertaken({ draft, storedText }: Refused): boolean {
  const text = readDraft(draft.id)?.text ?? storedText;
  return isNewerEntry(PREFIX + draft.id) || (text !== storedText && text !== draft.text);
}

/** Every read goes to the storage, since another tab may have written there. */
export class DraftStore {
  /** Why some draft is held by this tab alone, if one is. */
  readonly trouble = signal<"full" | "blocked" | undefined>(undefined);
  readonly #refused = new Map<string, Refused>();

  load(id: string): Draft | undefined {
    return this.#refused.get(id)?.draft ?? readDraft(id);
  }

  /** Newest first. */
  list(): Draft[] {
    const ids = new Set([...storedIds(), ...this.#refused.keys()]);
    return [...ids]
      .sort()
      .reverse()
      .flatMap((id) => this.load(id) ?? []);
  }

  /** Whether a later release saved it. This one neither reads nor changes such a draft. */
  isNewer(id: string): boolean {
    return isNewerEntry(PREFIX + id);
  }

  countNewer(): number {
    return storedIds().filter((id) => this.isNewer(id)).length;
  }

  save(draft: Draft): void {
    const { id } = draft;
    const refused = this.#refused.get(id);
    if (refused) this.#refused.set(id, { ...refused, draft });
    else if (!writeDraft(draft)) this.#refused.set(id, { draft, storedText: readDraft(id)?.text });
    this.#flush();
  }

  /** Gives up the refused drafts that another tab has changed since. They need new ids. */
  takeOvertaken(): Draft[] {
    const drafts = [...this.#refused.values()].filter(isOvertaken).map(({ draft }) => draft);
    for (const { id } of drafts) this.#refused.delete(id);
    return drafts;
  }

  delete(id: string): void {
    this.#refused.delete(id);
    if (!this.isNewer(id)) attempt(() => localStorage.removeItem(PREFIX + id));
    this.#flush();
  }

  #flush(): void {
    for (const [id, refused] of this.#refused) {
      if (!isOvertaken(refused) && writeDraft(refused.draft)) this.#refused.delete(id);
    }
    const isReadable = attempt(() => localStorage.length) !== undefined;
    if (this.#refused.size === 0) this.trouble.value = undefined;
    else this.trouble.value = isReadable ? "full" : "blocked";
  }
}
