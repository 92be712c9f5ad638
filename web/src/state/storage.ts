// Versioned entries in the browser's storage. An entry of another version reads as empty.

const VERSION = 1;

/** Storage may be forbidden, full or corrupt, and none of that may stop the page. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function readEntry(key: string): Record<string, unknown> {
  const entry = attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
  return entry?.version === VERSION ? entry : {};
}

/** False if the browser would not store it. */
export function writeEntry(key: string, fields: object): boolean {
  const entry = JSON.stringify({ version: VERSION, ...fields });
  const store = () => {
    localStorage.setItem(key, entry);
    return true;
  };
  return attempt(store) ?? false;
}
