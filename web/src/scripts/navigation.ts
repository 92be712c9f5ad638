import type { RunSettings } from "kernelpad";
import { openDebugger } from "../debugger/place.ts";
import { FIRST_EXAMPLE } from "../gallery/example.ts";
import { isLink, type LinkState, readLink } from "../links/format.ts";
import type { ViewId } from "../shell/view-id.ts";
import type { Page } from "../state/page.ts";
import { readEntry, writeEntry } from "../state/storage.ts";
import { messageOf } from "../ui/message-of.ts";
import { toast, withdrawToast } from "../ui/toast.tsx";
import { type Script, tidyName } from "./script.ts";

const LAST_OPEN_KEY = "kernelpad.open";
/** A link may come from anyone, so only its reader opens the views that put an agent to work. */
const AGENT_VIEWS: readonly ViewId[] = ["ptx", "compare"];

async function findBuiltIn(id: string): Promise<Script | undefined> {
  if (id.startsWith("example/") && id !== FIRST_EXAMPLE.id) {
    return (await import("../gallery/examples.ts")).EXAMPLES.find((example) => example.id === id);
  }
  if (!id.startsWith("exercise/")) return undefined;
  const { EXERCISES } = await import("../exercises/exercises.ts");
  return EXERCISES.find(({ starter }) => starter.id === id)?.starter;
}

/**
 * Keeps the open script and the address in step. An address with a link shows that link; any other
 * shows the user's own script. Moving on from a link is a step that Back undoes.
 */
export class Navigation {
  readonly #page: Page;
  /** Counts changes of script and of address, so that a slow load can tell that it is too late. */
  #turn = 0;
  /** The text that the link in the address holds, while there is one. */
  #linkedText: string | undefined;
  /** The reader's own settings, while a link's stand in for them. */
  #ownSettings: RunSettings | undefined;
  /** What was said of the last faulty link, which must not be taken to mean the next. */
  #refusal: string | undefined;

  constructor(page: Page) {
    this.#page = page;
  }

  start(): void {
    const { workspace } = this.#page;
    addEventListener("hashchange", ({ oldURL }) => {
      if (isLink(location.hash) || isLink(new URL(oldURL).hash)) void this.#follow();
    });
    workspace.current.subscribe((script) => {
      if (script.kind !== "blank") this.#record(script);
    });
    workspace.opened.subscribe(({ kind }) => {
      if (kind !== "link") this.#restoreSettings();
    });
    void this.#follow();
  }

  /** Puts a link to the open script into the address, where it stays until the script changes. */
  showLink(fragment: string, text: string): void {
    if (text !== this.#page.workspace.current.peek().text) return;
    this.#linkedText = text;
    history.replaceState(history.state, "", fragment);
  }

  async #follow(): Promise<void> {
    const turn = ++this.#turn;
    if (this.#refusal) withdrawToast(this.#refusal);
    try {
      if (isLink(location.hash)) {
        const state = await readLink(location.hash);
        if (turn === this.#turn) this.#openLink(state);
      } else {
        const script = await this.#ownScript();
        if (turn === this.#turn) this.#page.open(script);
      }
    } catch (error) {
      if (turn === this.#turn) this.#refuse(messageOf(error));
    }
  }

  async #ownScript(): Promise<Script> {
    if (!this.#page.workspace.keepsEdits) return FIRST_EXAMPLE;
    const id = this.#ownId();
    return this.#page.workspace.drafts.load(id) ?? (await findBuiltIn(id)) ?? FIRST_EXAMPLE;
  }

  /** What this tab showed here before, or else what any tab showed last. */
  #ownId(): string {
    return String(history.state?.script ?? readEntry(LAST_OPEN_KEY).id);
  }

  #openLink({ code, name, options, view, debug, breakpoints = [] }: LinkState): void {
    const { runner, workspace, gpu } = this.#page;
    const settings = { strayLoads: "error", tf32: false, check: false, ...options } as const;
    this.#linkedText = code;
    this.#page.view.value = "output";
    // Share leaves its link in the address, and a reload must not part the user from their draft.
    const shared = workspace.drafts.load(String(history.state?.script));
    if (shared?.text === code) {
      this.#page.open(shared, view);
      runner.change(settings);
    } else {
      this.#ownSettings ??= runner.settings.peek();
      runner.change(settings);
      const asksAgent =
        view && AGENT_VIEWS.includes(view) && gpu.connection.peek().status !== "none";
      const script: Script = {
        kind: "link",
        name: tidyName(name ?? "") || "Shared script",
        text: code,
      };
      this.#page.open(script, asksAgent ? undefined : view);
    }
    this.#page.debugging.breakpoints.replace(breakpoints);
    if (debug) openDebugger(this.#page, debug);
  }

  /** Nothing runs, so that no output can be taken for the link's. */
  #refuse(reason: string): void {
    const { workspace } = this.#page;
    this.#refusal = reason;
    toast(reason, { tone: "error" });
    if (!workspace.keepsEdits || workspace.current.peek().id) return;
    const script = workspace.drafts.load(this.#ownId()) ?? FIRST_EXAMPLE;
    // The address stays, since a reload may bring the version that can read it.
    this.#linkedText = script.text;
    workspace.open(script);
  }

  #restoreSettings(): void {
    if (this.#ownSettings) this.#page.runner.settings.value = this.#ownSettings;
    this.#ownSettings = undefined;
  }

  #record({ id, text }: Script): void {
    this.#turn++;
    // A frame shares its history with the page around it.
    if (!this.#page.workspace.keepsEdits) return;
    if (isLink(location.hash) && text !== this.#linkedText) {
      history.pushState(null, "", location.pathname + location.search);
    }
    if (!id || history.state?.script === id) return;
    history.replaceState({ script: id }, "");
    writeEntry(LAST_OPEN_KEY, { id });
  }
}
