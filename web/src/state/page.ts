import { signal } from "@preact/signals";
import { Workspace } from "../scripts/workspace.ts";
import type { Run } from "./run.ts";
import { Runner } from "./runner.ts";
import { SourceLink } from "./source-link.ts";

/** All that the parts of the page share. */
export class Page {
  readonly workspace = new Workspace();
  readonly runner = new Runner();
  readonly source = new SourceLink();
  /** The id of the open side view. One that is not in the list shows the first. */
  readonly view = signal("output");
  /** Which of the report's specialisations the views of compiled code show. */
  readonly specialization = signal(0);

  constructor() {
    // A run's results belong to the script that made them.
    this.workspace.opened.subscribe(() => this.runner.clear());
  }

  /** Runs the open script on the chosen target. Only the user's own request may call this. */
  run(): Promise<Run> {
    return this.runner.run(this.#text, this.runner.target.peek());
  }

  /** For a run that nobody asked for by name, which must never reach a GPU. */
  runInBrowser(): Promise<Run> {
    return this.runner.run(this.#text);
  }

  get #text(): string {
    return this.workspace.current.peek().text;
  }
}

export interface PageProps {
  readonly page: Page;
}
