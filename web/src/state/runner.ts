import { batch, signal } from "@preact/signals";
import { Kernelpad, type RunReport, type RunSettings } from "kernelpad";
import { type Harness, Run, type Target } from "./run.ts";

/** A first script that runs for longer is not waited for. */
const PATIENCE_MS = 5000;
/**
 * A run that ends sooner replaces the last result in one step. Nothing flickers, and no drawing
 * competes with the run for a core.
 */
const UNSEEN_MS = 60;

/** The page's Kernelpad, its settings and its latest run. */
export class Runner {
  readonly settings = signal<RunSettings>({ check: "auto" });
  /** Where the Run button sends kernels; undefined for the browser. */
  readonly target = signal<Target | undefined>(undefined);
  /** The run that the page shows. */
  readonly latest = signal<Run | undefined>(undefined);
  /** A newer one, in its first moments. */
  readonly unseen = signal<Run | undefined>(undefined);
  /** That of the last run that ended. It stays during the next, so that no view flickers. */
  readonly report = signal<RunReport | undefined>(undefined);
  /** Unknown until Kernelpad has loaded. */
  readonly threads = signal<number | undefined>(undefined);
  #loading: Promise<Kernelpad> | undefined = this.#load();
  #performing: Promise<void> | undefined;

  /** Undefined if the last try failed. */
  get loaded(): Promise<Kernelpad> | undefined {
    return this.#loading;
  }

  /** Loads it again if the last try failed. */
  get kernelpad(): Promise<Kernelpad> {
    this.#loading ??= this.#load();
    return this.#loading;
  }

  /** Resolves when the network and the CPU are free for what the first result does not need. */
  async firstResult(): Promise<void> {
    await this.#loading?.catch(() => {});
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const shown = Promise.resolve(this.#performing).then(
      () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    );
    await Promise.race([shown, patience]);
  }

  /**
   * Stops any run in progress and starts another. Resolves when that has ended. `once` holds
   * settings for this run alone.
   */
  async run(source: string, target?: Target, harness?: Harness, once?: RunSettings): Promise<Run> {
    const hasResult = this.latest.peek()?.isActive === false;
    this.stop();
    const run = new Run(source, target);
    this.unseen.value = run;
    if (hasResult) setTimeout(() => this.#show(run), UNSEEN_MS);
    else this.#show(run);
    // A harness judges the script, so no setting may soften it.
    const settings = harness ? {} : { ...this.settings.peek(), ...once };
    this.#performing = run.perform(this.kernelpad, settings, harness);
    await this.#performing;
    batch(() => {
      this.#show(run);
      if (this.latest.peek() === run && !this.unseen.peek()) this.report.value = run.report;
    });
    return run;
  }

  stop(): void {
    (this.unseen.peek() ?? this.latest.peek())?.stop();
  }

  clear(): void {
    this.stop();
    this.unseen.value = undefined;
    this.latest.value = undefined;
    this.report.value = undefined;
    this.#loading?.then(
      ({ analyser }) => analyser.forget(),
      () => {},
    );
  }

  change(settings: RunSettings): void {
    this.settings.value = { ...this.settings.peek(), ...settings };
  }

  #show(run: Run): void {
    if (this.unseen.peek() !== run) return;
    batch(() => {
      this.unseen.value = undefined;
      this.latest.value = run;
    });
  }

  #load(): Promise<Kernelpad> {
    const loading = Kernelpad.load();
    loading.then(
      (kernelpad) => {
        this.threads.value = kernelpad.threads;
      },
      // The next run tries again, and reports the failure if it lasts.
      () => {
        this.#loading = undefined;
      },
    );
    return loading;
  }
}
