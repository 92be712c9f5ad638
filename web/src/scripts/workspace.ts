import { batch, computed, signal } from "@preact/signals";
import * as store from "./draft-store.ts";
import { type Example, examples } from "./examples.ts";

export type Script = Example | store.Draft;

const FIRST_SCRIPT: Script = examples[0] ?? { id: "", name: "Untitled", text: "" };

/**
 * Which script is open, and the user's drafts. Examples never change: the first edit of one makes
 * it a new draft. So opening another script never loses what was typed.
 */
export class Workspace {
  readonly drafts = signal<readonly store.Draft[]>(store.loadDrafts());
  /** The open script, with every edit. */
  readonly current = signal(this.#find(store.loadLastOpenId()));
  /** The script as it was opened. It changes when the editor must show another, not on an edit. */
  readonly opened = signal(this.current.value);
  readonly isDraft = computed(() => !examples.includes(this.current.value));
  /** Whether the browser refused to store the last edit. */
  readonly isUnsaved = signal(false);
  /** The open draft's text as this tab last read or wrote it. */
  #storedText = this.#textInStore();

  open(id: string): void {
    // Another tab may have a newer text, unless this one holds a text that it could not store.
    const script = (!this.isUnsaved.value && store.loadDraft(id)) || this.#find(id);
    batch(() => {
      this.current.value = script;
      this.opened.value = { ...script };
    });
    this.#storedText = this.#textInStore();
    store.saveLastOpenId(script.id);
  }

  edit(text: string): void {
    const changedByAnotherTab = this.#textInStore() !== this.#storedText;
    const isNew = !this.isDraft.value || changedByAnotherTab;
    const { id, name } = isNew ? this.#newDraft() : this.current.value;
    const draft = { id, name, text };
    const drafts = this.drafts.value;
    batch(() => {
      this.current.value = draft;
      this.drafts.value = isNew ? [...drafts, draft] : drafts.map((d) => (d.id === id ? draft : d));
      this.isUnsaved.value = !store.saveDraft(draft);
    });
    this.#storedText = this.#textInStore();
    store.saveLastOpenId(id);
  }

  deleteCurrentDraft(): void {
    const { id } = this.current.value;
    store.deleteDraft(id);
    this.drafts.value = this.drafts.value.filter((draft) => draft.id !== id);
    this.open((this.drafts.value.at(-1) ?? FIRST_SCRIPT).id);
  }

  #find(id: unknown): Script {
    return [...this.drafts.value, ...examples].find((script) => script.id === id) ?? FIRST_SCRIPT;
  }

  #textInStore(): string | undefined {
    return store.loadDraft(this.current.value.id)?.text;
  }

  #newDraft(): { id: string; name: string } {
    const taken = new Set([...this.drafts.value, ...store.loadDrafts()].map(({ name }) => name));
    let number = 1;
    while (taken.has(`Draft ${number}`)) number++;
    return { id: store.newDraftId(), name: `Draft ${number}` };
  }
}
