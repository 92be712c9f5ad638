import { scaleLinear, scaleLog } from "d3-scale";
import type { ChartAxis } from "kernelpad";
import { formatNumber } from "../ui/format.ts";

export interface Tick {
  readonly at: number;
  readonly label: string;
}

export interface AxisScale {
  /** The pixel of a value; not finite for one that the axis cannot show. */
  readonly place: (value: number) => number;
  readonly ticks: readonly Tick[];
}

/** The free room at each end, as a share of the range. */
const PADDING = 0.04;

function rangeOf(values: readonly number[], isLog: boolean): [number, number] {
  const [to, from] = isLog ? [Math.log, Math.exp] : [Number, Number];
  const usable = values.map((value) => to(value)).filter(Number.isFinite);
  const low = usable.reduce((a, b) => Math.min(a, b), usable[0] ?? 0);
  const high = usable.reduce((a, b) => Math.max(a, b), usable[0] ?? 1);
  const padding = (high - low) * PADDING || Math.abs(low) * PADDING || 1;
  return [from(low - padding), from(high + padding)];
}

function thinned<T>(items: readonly T[], most: number): T[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, index) => index % step === 0);
}

/** Sizes that are all powers of two are marked as they are, and not at powers of ten. */
function logTicks(values: readonly number[], usual: readonly number[], most: number): number[] {
  const sizes = [...new Set(values)].sort((a, b) => a - b);
  if (sizes.length > 1 && sizes.every((size) => Number.isInteger(Math.log2(size))))
    return thinned(sizes, most);
  const decades = usual.filter((tick) => tick.toExponential(3).startsWith("1.000"));
  return thinned(decades.length > 1 ? decades : usual, most);
}

export function axisScale(
  axis: ChartAxis,
  values: readonly number[],
  pixels: readonly [number, number],
  tickPixels: number,
): AxisScale {
  const isLog = axis.scale === "log";
  const [low, high] = rangeOf(values, isLog);
  const limit = (given: number | undefined, usual: number) =>
    given === undefined || (isLog && given <= 0) ? usual : given;
  const domain = [limit(axis.min, low), limit(axis.max, high)];
  const place = (isLog ? scaleLog() : scaleLinear()).domain(domain).range(pixels);

  const most = Math.max(2, Math.floor(Math.abs(pixels[1] - pixels[0]) / tickPixels));
  const usual = place.ticks(most);
  const places = isLog ? logTicks(values, usual, most + 1) : usual;
  // Close ticks far from zero need more digits than a summary has.
  const areDistinct = new Set(places.map(formatNumber)).size === places.length;
  const labelled = places.map((at) => ({ at, label: areDistinct ? formatNumber(at) : String(at) }));
  const ticks = axis.ticks ? thinned(axis.ticks, 2 * most) : labelled;
  return {
    place,
    ticks: ticks.filter(({ at }) => at >= Math.min(...domain) && at <= Math.max(...domain)),
  };
}
