// Versioned entries in the browser's storage. See docs/compatibility.md.

const VERSION = 1;

/** Storage may be forbidden, full or corrupt, and none of that may stop the page. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function parseEntry(key: string) {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
}

/** An entry of another version reads as empty. */
export function readEntry(key: string): Record<string, unknown> {
  const entry = parseEntry(key);
  return entry?.version === VERSION ? entry : {};
}

/** Whether a later release wrote it, as one in another tab may. */
export function isNewerEntry(key: string): boolean {
  return parseEntry(key)?.version > VERSION;
}

/** Keeps the entry's other fields. False if it is newer, or the browser would not store it. */
export function writeEntry(key: string, fields: object): boolean {
  if (isNewerEntry(key)) return false;
  const entry = JSON.stringify({ version: VERSION, ...readEntry(key), ...fields });
  const store = () => {
    localStorage.setItem(key, entry);
    return true;
  };
  return attempt(store) ?? false;
}
