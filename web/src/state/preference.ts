import { type Signal, signal } from "@preact/signals";
import { readEntry, writeEntry } from "./storage.ts";

/** A signal whose value is kept between visits. */
export function preference<T>(
  name: string,
  initial: T,
  isValid = (stored: unknown) => typeof stored === typeof initial,
): Signal<T> {
  const key = `kernelpad.preference.${name}`;
  const { value: stored } = readEntry(key);
  let saved = isValid(stored) ? (stored as T) : initial;
  const setting = signal(saved);
  setting.subscribe((value) => {
    if (value !== saved) writeEntry(key, { value });
    saved = value;
  });
  return setting;
}
