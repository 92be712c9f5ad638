import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Analyser, Analysis } from "kernelpad";
import type { Runner } from "./runner.ts";

export interface CheckedText extends Analysis {
  readonly text: string;
}

/** The analyser's latest word on the open script. It asks one question at a time. */
export class LiveAnalysis {
  readonly latest = signal<CheckedText | undefined>(undefined);
  readonly #runner: Runner;
  readonly #text: ReadonlySignal<string>;
  #checking: Promise<void> | undefined;
  #isStale = false;

  constructor(runner: Runner, text: ReadonlySignal<string>) {
    this.#runner = runner;
    this.#text = text;
  }

  /** Checks now, after each edit, and after each run, which teaches the analyser the types. */
  start(): void {
    effect(() => {
      this.#text.value;
      this.#runner.report.value;
      this.#isStale = true;
      this.#checking ??= this.#catchUp();
    });
  }

  /** Resolves once the latest edit has been checked. */
  async settled(): Promise<CheckedText | undefined> {
    await this.#checking;
    return this.latest.peek();
  }

  /** Gives nothing if the analyser is unavailable, which a run will report. */
  async ask<Answer>(
    question: (analyser: Analyser) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    return this.#runner.loaded?.then(({ analyser }) => question(analyser)).catch(() => undefined);
  }

  async #catchUp(): Promise<void> {
    while (this.#isStale) {
      this.#isStale = false;
      const text = this.#text.peek();
      const analysis = await this.ask((analyser) => analyser.check(text));
      if (text === this.#text.peek()) this.latest.value = analysis && { ...analysis, text };
    }
    this.#checking = undefined;
  }
}
