import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./message-of.ts";

export interface Pending<T> {
  /** The last result, which stays while the next is on its way, so that nothing flickers. */
  readonly value?: T;
  readonly error?: string;
}

const EXPIRED = "The last run's results are gone. The next run brings new ones.";

/** Calls `load` whenever an input changes, and ignores an answer that comes too late. */
export function useAsync<T>(load: () => Promise<T>, inputs: readonly unknown[]): Pending<T> {
  const [pending, setPending] = useState<Pending<T>>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setPending({ value }),
      (error) => {
        if (!isWanted) return;
        if (error?.name !== "ExpiredError") setPending({ error: messageOf(error) });
        // Usually the next run has begun, whose own report will take the place of this one.
        else setPending((last) => (last.value === undefined ? { error: EXPIRED } : last));
      },
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return pending;
}
