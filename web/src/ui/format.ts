// How figures are written, so that every view writes them alike.

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 0.1) return `${(milliseconds * 1000).toFixed(milliseconds < 0.01 ? 1 : 0)} µs`;
  if (milliseconds < 1) return `${milliseconds.toFixed(2)} ms`;
  if (milliseconds < 10) return `${milliseconds.toFixed(1)} ms`;
  if (milliseconds < 1000) return `${milliseconds.toFixed(0)} ms`;
  return `${(milliseconds / 1000).toFixed(2)} s`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** "1 launch", "2,048 launches". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Rounded to four digits, for summaries and axes. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-3)) return Number(value.toPrecision(3)).toExponential();
  return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}
