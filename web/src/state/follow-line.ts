export const LINE_END = /\r\n?|\n/;

/** Where a line of one text is in another version of it, unless it is gone. Lines count from 1. */
export function followLine(line: number, from: string, to: string): number | undefined {
  if (from === to) return line;
  const before = from.split(LINE_END);
  const after = to.split(LINE_END);
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (line <= head) return line;
  if (line > before.length - tail) return line + after.length - before.length;

  // Between the first edit and the last, a line is known by its text, or else by its place.
  const [nearest] = after
    .flatMap((text, index) => (text === before[line - 1] ? [index + 1] : []))
    .filter((found) => found > head && found <= after.length - tail)
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  return nearest ?? (before.length === after.length ? line : undefined);
}
