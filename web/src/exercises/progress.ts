// Which exercises are solved. Each has a key of its own, so that tabs do not undo each other's.

import { signal } from "@preact/signals";
import { readEntry, writeEntry } from "../state/storage.ts";
import type { Exercise } from "./exercises.ts";

const PREFIX = "kernelpad.exercise.";

/** Tells views of a change, and serves where there is no storage. */
const solvedHere = signal<readonly string[]>([]);

export function isSolved({ id }: Exercise): boolean {
  return solvedHere.value.includes(id) || readEntry(PREFIX + id).solved === true;
}

export function markSolved({ id }: Exercise): void {
  writeEntry(PREFIX + id, { solved: true });
  solvedHere.value = [...solvedHere.value, id];
}
