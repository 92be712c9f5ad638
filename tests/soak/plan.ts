// What a soak does is decided by its seed alone.

import { parseArgs } from "node:util";

/** Memory is measured this many times, evenly spread. */
export const STAGES = 25;

function wholeNumber(name: string, text: string, least: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  console.error(`soak: --${name} takes a whole number of at least ${least}, not '${text}'`);
  process.exit(2);
}

const { values } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});

export const RUNS = wholeNumber("runs", values.runs, STAGES);
export const SEED = wholeNumber("seed", values.seed, 0);

let state = SEED;

/** From 0 up to `bound`. */
export function below(bound: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

export function oneOf<Item>(items: readonly Item[]): Item {
  return items[below(items.length)] as Item;
}

/** Picks a key, each in proportion to its weight. */
export function weighted<Key extends string>(weights: Record<Key, number>): Key {
  const entries = Object.entries(weights) as [Key, number][];
  return oneOf(entries.flatMap(([key, weight]) => Array<Key>(weight).fill(key)));
}

/** The numbers of the runs that come before that stage's measurement. */
export function runsOfStage(stage: number): number[] {
  const [first, end] = [stage, stage + 1].map((at) => Math.floor((at * RUNS) / STAGES)) as [
    number,
    number,
  ];
  return Array.from({ length: end - first }, (_, index) => first + index + 1);
}
