import type { Plot, Series } from "kernelpad";
import type { TargetedPointerEvent } from "preact";
import { useId, useMemo, useRef, useState } from "preact/hooks";
import { formatNumber } from "../ui/format.ts";
import { useSize } from "../ui/use-size.ts";
import { type AxisScale, axisScale } from "./axis-scale.ts";

interface Point {
  readonly x: number;
  readonly y: number;
  readonly series: Series;
}

interface Frame {
  readonly x: AxisScale;
  readonly y: AxisScale;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

const SERIES_COLORS = 6;
const DASHES = { dashed: "7 5", dotted: "0.1 5", dashdot: "8 5 0.1 5" };
const TICK_CHARACTER_PIXELS = 7;
/** A line of at most this many points has them marked. */
const FEW_POINTS = 24;

function colorOfSeries({ color }: Series, index: number): string {
  // Black is how a script asks for the colour of text.
  if (color && /^(black|#0{3,6})$/.test(color)) return "var(--text)";
  return color && CSS.supports("color", color) ? color : `var(--series-${index % SERIES_COLORS})`;
}

/** A missing value becomes NaN. */
function pointsOf(series: Series): Point[] {
  return series.x.map((x, index) => ({
    x: x ?? Number.NaN,
    y: series.y[index] ?? Number.NaN,
    series,
  }));
}

function halfWidth({ kind, barWidth = 0.8 }: Series): number {
  return kind === "bar" ? barWidth / 2 : 0;
}

function frameOf(plot: Plot, points: readonly Point[], width: number, height: number): Frame {
  const hasBars = plot.series.some(({ kind }) => kind === "bar");
  const xs = points.flatMap(({ x, series }) => [x - halfWidth(series), x + halfWidth(series)]);
  const ys = [...points.map(({ y }) => y), ...(hasBars ? [0] : [])];
  const [top, bottom] = [8, height - (plot.x.label ? 42 : 24)];
  const y = axisScale(plot.y, ys, [bottom, top], 44);
  const longest = Math.max(1, ...y.ticks.map(({ label }) => label.length));
  const [left, right] = [longest * TICK_CHARACTER_PIXELS + (plot.y.label ? 30 : 10), width - 14];
  return { x: axisScale(plot.x, xs, [left, right], 80), y, left, right, top, bottom };
}

function Axes({ plot, frame: { x, y, left, right, top, bottom } }: { plot: Plot; frame: Frame }) {
  const lines = [
    ...x.ticks.map(({ at }) => `M${x.place(at)} ${top}V${bottom}`),
    ...y.ticks.map(({ at }) => `M${left} ${y.place(at)}H${right}`),
  ];
  return (
    <g class="axes">
      <path class="grid-lines" d={lines.join("")} />
      <path class="axis-lines" d={`M${left} ${top}V${bottom}H${right}`} />
      {x.ticks.map(({ at, label }) => (
        <text key={`x${at}`} x={x.place(at)} y={bottom + 16} text-anchor="middle">
          {label}
        </text>
      ))}
      {y.ticks.map(({ at, label }) => (
        <text key={`y${at}`} x={left - 7} y={y.place(at) + 4} text-anchor="end">
          {label}
        </text>
      ))}
      <text class="axis-label" x={(left + right) / 2} y={bottom + 36} text-anchor="middle">
        {plot.x.label}
      </text>
      <text
        class="axis-label"
        transform={`translate(11 ${(top + bottom) / 2}) rotate(-90)`}
        text-anchor="middle"
      >
        {plot.y.label}
      </text>
    </g>
  );
}

function Marks({ series, color, frame }: { series: Series; color: string; frame: Frame }) {
  const points = pointsOf(series);
  const spots = points.map(({ x, y }) => {
    const spot = [frame.x.place(x), frame.y.place(y)];
    return spot.every(Number.isFinite) ? spot.map((pixel) => pixel.toFixed(1)).join(" ") : "";
  });
  if (series.kind === "bar") {
    const half = halfWidth(series);
    const base = Number.isFinite(frame.y.place(0)) ? frame.y.place(0) : frame.bottom;
    const bar = ({ x, y }: Point) =>
      `M${frame.x.place(x - half)} ${base}V${frame.y.place(y)}H${frame.x.place(x + half)}V${base}z`;
    return (
      <path
        class="bars"
        style={{ fill: color }}
        d={points
          .filter((_, index) => spots[index])
          .map(bar)
          .join("")}
      />
    );
  }
  const line = spots
    .map((spot, index) => spot && `${spots[index - 1] ? "L" : "M"}${spot}`)
    .join("");
  const hasDots =
    series.kind === "scatter" || series.markers || (series.clock && points.length <= FEW_POINTS);
  return (
    <g style={{ stroke: color }}>
      {series.kind === "line" && (
        <path class="line" d={line} stroke-dasharray={series.dash && DASHES[series.dash]} />
      )}
      {hasDots && <path class="dots" d={spots.map((spot) => spot && `M${spot}h0`).join("")} />}
    </g>
  );
}

function nearest(points: readonly Point[], frame: Frame, x: number, y: number): Point | undefined {
  let [best, least] = [undefined as Point | undefined, Infinity];
  for (const point of points) {
    const distance = Math.hypot(frame.x.place(point.x) - x, frame.y.place(point.y) - y);
    if (distance < least) [best, least] = [point, distance];
  }
  return best;
}

function Legend({ plot }: { plot: Plot }) {
  const entry = (series: Series, index: number) =>
    ((plot.legend && series.label) || series.clock) && (
      <li key={index}>
        <svg width="20" height="8" aria-hidden="true">
          <path
            class="line"
            d="M1 4h18"
            style={{ stroke: colorOfSeries(series, index) }}
            stroke-dasharray={series.dash && DASHES[series.dash]}
          />
        </svg>
        {series.label}
        {series.clock && <span class="badge">timed on {series.clock}</span>}
      </li>
    );
  return <ul class="plot-legend">{plot.series.map(entry)}</ul>;
}

/** Lines, points and bars. The pointer or the arrows pick a point, whose values are then shown. */
export function SeriesPlot({ plot }: { plot: Plot }) {
  const clipId = useId();
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const points = useMemo(
    () => plot.series.flatMap(pointsOf).filter(({ x, y }) => Number.isFinite(x + y)),
    [plot],
  );
  const frame = useMemo(() => frameOf(plot, points, width, height), [plot, width, height]);
  const marks = useMemo(
    () =>
      plot.series.map((series, index) => (
        <Marks key={index} series={series} color={colorOfSeries(series, index)} frame={frame} />
      )),
    [frame],
  );
  const [pickedPlace, setPickedPlace] = useState(-1);
  const picked = points[pickedPlace];

  const onPointerMove = (event: TargetedPointerEvent<HTMLElement>) => {
    const box = event.currentTarget.getBoundingClientRect();
    const point = nearest(points, frame, event.clientX - box.left, event.clientY - box.top);
    setPickedPlace(point ? points.indexOf(point) : -1);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) setPickedPlace((Math.max(pickedPlace + step, -1) + points.length) % points.length);
  };
  const { left, right, top, bottom } = frame;
  return (
    <>
      <div
        class="plot-area"
        ref={area}
        role="application"
        aria-label={`Plot of ${plot.y.label || "y"} against ${plot.x.label || "x"}. The arrows read its points.`}
        tabIndex={0}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setPickedPlace(-1)}
        onBlur={() => setPickedPlace(-1)}
        onKeyDown={onKeyDown}
      >
        {right > left && (
          <svg width={width} height={height} aria-hidden="true">
            <clipPath id={clipId}>
              <path d={`M${left} ${top}H${right}V${bottom}H${left}z`} />
            </clipPath>
            <Axes plot={plot} frame={frame} />
            <g clip-path={`url(#${clipId})`}>{marks}</g>
            {picked && (
              <circle
                class="picked"
                cx={frame.x.place(picked.x) || 0}
                cy={frame.y.place(picked.y) || 0}
                r="5"
              />
            )}
          </svg>
        )}
        <p class="plot-reading" aria-live="polite">
          {picked &&
            `${picked.series.label} (${formatNumber(picked.x)}, ${formatNumber(picked.y)})`}
        </p>
      </div>
      <Legend plot={plot} />
    </>
  );
}
