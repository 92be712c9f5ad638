import { batch, signal } from "@preact/signals";
import { counted } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";
import { DraftStore, newDraftId } from "./draft-store.ts";
import { type Draft, isDraft, type Script, tidyName } from "./script.ts";

const BLANK: Script = { kind: "blank", name: "Untitled", text: "" };

/** Which script is open. Every edit goes into a draft, so opening another never loses one. */
export class Workspace {
  readonly drafts = new DraftStore();
  /** The open script, with every edit. */
  readonly current = signal(BLANK);
  /** The script as it was opened. It changes when the editor must show another, not on an edit. */
  readonly opened = signal(BLANK);
  readonly keepsEdits: boolean;

  constructor({ keepsEdits }: { keepsEdits: boolean }) {
    this.keepsEdits = keepsEdits;
    addEventListener("storage", () => this.#copyOvertaken());
    const newer = keepsEdits ? this.drafts.countNewer() : 0;
    if (newer === 0) return;
    const news = `A newer version of Kernelpad saved ${counted(newer, "draft")} that this one cannot open.`;
    toast(`${news} Nothing is lost: reload the page to update it.`, { tone: "warning" });
  }

  open(script: Script): void {
    batch(() => {
      this.current.value = script;
      this.opened.value = { ...script };
    });
  }

  /** With the text that it has now, which another tab may have changed. */
  openDraft(draft: Draft): void {
    this.open(this.drafts.load(draft.id) ?? draft);
  }

  edit(text: string): void {
    // A tab that was asleep has missed the storage's events.
    this.#copyOvertaken();
    const edited = this.keepsEdits ? this.#saveEdit(text) : { ...this.current.peek(), text };
    this.current.value = edited;
  }

  /** Saves and opens a new draft. An empty name gives it a numbered one. */
  create(contents: Pick<Script, "name" | "text" | "exercise">): void {
    this.open(this.#saveNew(contents));
  }

  rename(draft: Draft, wanted: string): void {
    if (this.drafts.isNewer(draft.id)) {
      this.create({ ...draft, name: wanted });
      return;
    }
    const name = this.#freeName(wanted, draft.id);
    this.drafts.save({ ...(this.drafts.load(draft.id) ?? draft), name });
    if (this.current.peek().id === draft.id) this.current.value = { ...this.current.peek(), name };
  }

  /** Gives a function that brings it back. */
  delete(draft: Draft): () => void {
    const deleted = this.drafts.load(draft.id) ?? draft;
    this.drafts.delete(draft.id);
    if (this.current.peek().id === draft.id) this.open(this.drafts.list()[0] ?? BLANK);
    return () => {
      if (this.drafts.isNewer(draft.id)) return this.create(deleted);
      // Another tab that had it open may have brought it back already.
      const restored = { ...deleted, name: this.#freeName(deleted.name, deleted.id) };
      if (!this.drafts.load(draft.id)) this.drafts.save(restored);
      this.openDraft(restored);
    };
  }

  #saveEdit(text: string): Draft {
    const script = this.current.peek();
    if (!isDraft(script)) {
      // What replaces an example is seldom that example any more.
      const keepsName = script.kind === "link" || script.kind === "exercise";
      return this.#saveNew({ ...script, name: keepsName ? script.name : "", text });
    }
    const stored = this.drafts.load(script.id) ?? script;
    if (stored.text !== script.text || this.drafts.isNewer(script.id)) {
      return this.#saveCopy({ ...script, text }, stored.name);
    }
    const draft = { ...stored, text };
    this.drafts.save(draft);
    return draft;
  }

  #copyOvertaken(): void {
    for (const draft of this.drafts.takeOvertaken()) {
      const copy = this.#saveCopy(draft, draft.name);
      if (this.current.peek().id === draft.id) this.current.value = copy;
    }
  }

  #saveCopy(draft: Draft, changedName: string): Draft {
    const copy = this.#saveNew(draft);
    const news = `Another tab changed “${changedName}”, so your edit is in “${copy.name}”.`;
    toast(news, { tone: "warning" });
    return copy;
  }

  #saveNew({ name, text, exercise }: Pick<Script, "name" | "text" | "exercise">): Draft {
    const id = newDraftId();
    const draft: Draft = { kind: "draft", id, name: this.#freeName(name, id), text, exercise };
    this.drafts.save(draft);
    return draft;
  }

  #freeName(wanted: string, id: string): string {
    const others = this.drafts.list().filter((draft) => draft.id !== id);
    const taken = new Set(others.map(({ name }) => name));
    const name = tidyName(wanted);
    if (name && !taken.has(name)) return name;
    const stem = name.replace(/ \(\d+\)$/, "");
    for (let number = name ? 2 : 1; ; number++) {
      const numbered = name ? `${stem} (${number})` : `Draft ${number}`;
      if (!taken.has(numbered)) return numbered;
    }
  }
}
