import { computed, signal } from "@preact/signals";
import { Debugging } from "../debugger/debugging.ts";
import { Gpu } from "../gpu/gpu.ts";
import { EMBED_PARAMETER } from "../links/snippets.ts";
import type { PicturePlace } from "../picture/place.ts";
import { Navigation } from "../scripts/navigation.ts";
import type { Script } from "../scripts/script.ts";
import { Workspace } from "../scripts/workspace.ts";
import type { ViewId } from "../shell/view-id.ts";
import type { TensorChoice } from "../tensors/tensor-choice.ts";
import { LiveAnalysis } from "./live-analysis.ts";
import { isFault, type Run } from "./run.ts";
import { Runner } from "./runner.ts";
import { SourceLink } from "./source-link.ts";

/** Whoever is in one of these is already looking into a failure, and stays there. */
const VIEWS_OF_A_LAUNCH: readonly ViewId[] = ["debug", "memory", "profile"];

/** All that the parts of the page share. */
export class Page {
  /** Whether this is the small page for a frame in another site. */
  readonly isEmbedded = new URLSearchParams(location.search).has(EMBED_PARAMETER);
  /** A frame keeps no drafts, but its address does when it is opened in a tab of its own. */
  readonly workspace = new Workspace({ keepsEdits: !this.isEmbedded || window.top === window });
  readonly navigation = new Navigation(this);
  readonly runner = new Runner();
  readonly gpu = new Gpu(this.runner.target);
  readonly text = computed(() => this.workspace.current.value.text);
  readonly analysis = new LiveAnalysis(this.runner, this.text);
  /** The text of the latest run, or the editor's before any. */
  readonly runText = computed(() => this.runner.latest.value?.source ?? this.text.value);
  readonly source = new SourceLink(this.text, this.runText);
  readonly debugging = new Debugging(this.text, this.runText);
  /** The open side view. One that is not offered just now shows the output. */
  readonly view = signal<ViewId>("output");
  /** Which of the report's specialisations the views of compiled code show. */
  readonly specialization = signal(0);
  /** The number of the launch that the views of one launch show; undefined leaves it to them. */
  readonly launch = signal<number | undefined>(undefined);
  /** Where the memory picture has been asked to go, until it is there. */
  readonly picturePlace = signal<PicturePlace | undefined>(undefined);
  /** What the inspector shows; undefined leaves the choice to it. */
  readonly tensorChoice = signal<TensorChoice | undefined>(undefined);
  /** Whether the next report leaves the view alone, because a link has named it. */
  #holdsView = false;

  constructor() {
    // A run's results belong to the script that made them.
    this.workspace.opened.subscribe(() => {
      this.runner.clear();
      this.debugging.clear();
      this.launch.value = undefined;
      this.specialization.value = 0;
      this.picturePlace.value = undefined;
      this.tensorChoice.value = undefined;
      this.#holdsView = false;
    });
    this.#openViewsAfterRuns();
  }

  /** A draft waits for Run, since it may be the script that made the user close the tab. */
  open(script: Script, view?: ViewId): void {
    if (view) this.view.value = view;
    this.workspace.open(script);
    this.#holdsView = view !== undefined;
    // A link may come from anyone, so its reader must choose the GPU anew.
    if (script.kind === "link") this.gpu.useBrowser();
    if (script.kind === "example" || script.kind === "link") void this.runInBrowser();
  }

  /** Runs the open script on the chosen target. Only the user's own request may call this. */
  async run(target = this.runner.target.peek()): Promise<Run> {
    const { name } = this.workspace.current.peek();
    const run = await this.runner.run(this.text.peek(), target);
    void this.gpu.history.record(run, name);
    return run;
  }

  /** For a run that nobody asked for by name, which must never reach a GPU. */
  runInBrowser(): Promise<Run> {
    return this.runner.run(this.text.peek());
  }

  /**
   * A failed comparison opens the faults that may explain it, or else its difference. A script's
   * first chart opens the charts.
   */
  #openViewsAfterRuns(): void {
    let hadCharts = false;
    this.runner.report.subscribe((report) => {
      const hasCharts = Boolean(this.runner.latest.value?.charts.value.length);
      if (report && this.#holdsView) {
        this.#holdsView = false;
      } else if (report?.mismatch) {
        this.tensorChoice.value = undefined;
        const hasFaults = this.runner.latest.value?.findings.value.some(isFault);
        if (!VIEWS_OF_A_LAUNCH.includes(this.view.peek())) {
          this.view.value = hasFaults ? "findings" : "tensors";
        }
      } else if (
        hasCharts &&
        !hadCharts &&
        this.view.value === "output" &&
        this.runner.latest.value?.state.value.status === "ok"
      ) {
        this.view.value = "charts";
      }
      hadCharts = hasCharts;
    });
  }
}

export interface PageProps {
  readonly page: Page;
}

export interface DialogProps extends PageProps {
  readonly onClose: () => void;
}
