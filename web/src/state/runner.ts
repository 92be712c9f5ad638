import { signal } from "@preact/signals";
import { Kernelpad, type RunSettings } from "kernelpad";
import { Run } from "./run.ts";

/** The page's Kernelpad, its settings and its latest run. */
export class Runner {
  readonly settings = signal<RunSettings>({});
  readonly latest = signal<Run | undefined>(undefined);
  /** Unknown until Kernelpad has loaded. */
  readonly threads = signal<number | undefined>(undefined);
  #loading: Promise<Kernelpad> | undefined = this.#load();

  /** Stops any run in progress and starts another. */
  run(source: string): void {
    this.stop();
    this.#loading ??= this.#load();
    const run = new Run(source);
    this.latest.value = run;
    void run.perform(this.#loading, this.settings.value);
  }

  stop(): void {
    this.latest.value?.stop();
  }

  clear(): void {
    this.stop();
    this.latest.value = undefined;
  }

  change(settings: RunSettings): void {
    this.settings.value = { ...this.settings.value, ...settings };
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
