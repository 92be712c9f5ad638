import { useEffect, useState } from "preact/hooks";

export interface Pending<T> {
  /** The last result, which stays while the next is on its way, so that nothing flickers. */
  readonly value?: T;
  readonly error?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Calls `load` whenever an input changes, and ignores an answer that comes too late. */
export function useAsync<T>(load: () => Promise<T>, inputs: readonly unknown[]): Pending<T> {
  const [pending, setPending] = useState<Pending<T>>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setPending({ value }),
      (error) => {
        // A report expires when the next run begins, whose own report then takes its place.
        if (isWanted && error?.name !== "ExpiredError") setPending({ error: messageOf(error) });
      },
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return pending;
}
