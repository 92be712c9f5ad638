// Gathers what a soak has seen, and judges it. docs/soak.md states the criteria.

import { RUNS, runsOfStage, SEED, STAGES } from "./plan.ts";

const FIFTH = STAGES / 5;

export interface Gauge {
  readonly name: string;
  /** How far its median over the last fifth may lie above that over an earlier one. */
  readonly mostGrowth: number;
  /** That earlier fifth. The default is the second, since the first warms up. */
  readonly fifth?: number;
}

function medianOfFifth(readings: readonly number[], fifth: number): number {
  const sorted = readings.slice((fifth - 1) * FIFTH, fifth * FIFTH).sort((a, b) => a - b);
  return sorted[Math.floor(FIFTH / 2)] ?? Number.NaN;
}

export class Verdict {
  readonly #counts = new Map<string, number>();
  readonly #readings = new Map<Gauge, number[]>();
  readonly #faults: string[] = [];
  readonly #start = performance.now();

  count(what: string): void {
    this.#counts.set(what, (this.#counts.get(what) ?? 0) + 1);
  }

  fault(text: string): void {
    this.#faults.push(text);
    console.error(`FAULT ${text}`);
  }

  read(gauge: Gauge, value: number): void {
    this.#readings.set(gauge, [...(this.#readings.get(gauge) ?? []), Math.round(value)]);
  }

  endStage(stage: number): void {
    const latest = [...this.#readings.values()].map((readings) => readings.at(-1));
    console.error(`After run ${runsOfStage(stage).at(-1)} of ${RUNS}: ${latest.join(" ")}`);
  }

  /** Prints the report, and sets the exit status. */
  conclude(): void {
    const rows = [...this.#readings].map(([{ name, mostGrowth, fifth = 2 }, readings]) => {
      const [earlier, last] = [medianOfFifth(readings, fifth), medianOfFifth(readings, 5)];
      console.log(`${name}: ${readings.join(" ")}`);
      if (!(last - earlier <= mostGrowth)) this.fault(`${name} grew from ${earlier} to ${last}`);
      return [name, { earlier, last, growth: last - earlier, allowed: mostGrowth }] as const;
    });
    console.table(Object.fromEntries(rows));
    console.table(Object.fromEntries([...this.#counts].sort()));
    const seconds = Math.round((performance.now() - this.#start) / 1000);
    console.log(`${RUNS} runs, seed ${SEED}, ${seconds} s: ${this.#faults.length} faults`);
    process.exitCode = this.#faults.length > 0 ? 1 : 0;
  }
}
