import type { HeatMap as Cells } from "kernelpad";
import type { TargetedMouseEvent, TargetedPointerEvent, TargetedWheelEvent } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/button.tsx";
import { ColorLegend, type ColorScale } from "../ui/color-scale.tsx";
import { isDark } from "../ui/color-scheme.ts";
import { formatNumber } from "../ui/format.ts";
import { useAsync } from "../ui/use-async.ts";
import { type Size, useSize } from "../ui/use-size.ts";
import { MARKS, MarkIcon, markOf } from "./cell-marks.tsx";
import { paintHeatMap, scaleFor } from "./heat-map-painter.ts";
import { type Inspection, navigate } from "./inspection.ts";
import type { Cell, Viewpoint } from "./viewpoint.ts";

const LARGEST_CELL = 64;
const MOST_CELLS = 2048;
/** A press that moves less than this many pixels is a click. */
const DRAG_PIXELS = 4;
/** How far the wheel turns to double the zoom. */
const WHEEL_PIXELS = 160;

/** Cells are square, unless that would make the map a sliver. */
function sizeIn(room: Size, { row, column }: Cell): Size {
  const cell = Math.min(room.width / column, room.height / row, LARGEST_CELL);
  const along = (count: number, pixels: number) =>
    Math.floor(Math.max(cell * count, Math.min(pixels * 0.6, LARGEST_CELL * count)));
  return { width: along(column, room.width), height: along(row, room.height) };
}

function cellUnder(event: TargetedMouseEvent<HTMLElement>, { corner, extent }: Viewpoint): Cell {
  const box = event.currentTarget.getBoundingClientRect();
  const along = (side: keyof Cell, share: number) =>
    corner[side] + Math.max(0, Math.min(extent[side] - 1, Math.floor(share * extent[side])));
  return {
    row: along("row", (event.clientY - box.top) / box.height),
    column: along("column", (event.clientX - box.left) / box.width),
  };
}

/** A click selects, a drag pans and the wheel zooms. */
function usePointer({ view, setView }: Inspection, size: Size, setHovered: (cell?: Cell) => void) {
  const press = useRef<{ x: number; y: number; corner: Cell; isDrag: boolean }>(undefined);
  const wheelTurn = useRef(0);
  return {
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      event.currentTarget.setPointerCapture(event.pointerId);
      press.current = { x: event.clientX, y: event.clientY, corner: view.corner, isDrag: false };
    },
    onPointerMove(event: TargetedPointerEvent<HTMLElement>) {
      setHovered(cellUnder(event, view));
      const start = press.current;
      if (!start || !event.buttons) return;
      const [right, down] = [event.clientX - start.x, event.clientY - start.y];
      start.isDrag ||= Math.hypot(right, down) > DRAG_PIXELS;
      if (!start.isDrag) return;
      const row = start.corner.row - (down / size.height) * view.extent.row;
      setView(
        view.panTo({
          row,
          column: start.corner.column - (right / size.width) * view.extent.column,
        }),
      );
    },
    onPointerUp(event: TargetedPointerEvent<HTMLElement>) {
      if (press.current?.isDrag === false)
        setView(view.select(view.indexOf(cellUnder(event, view))));
      press.current = undefined;
    },
    onPointerLeave: () => setHovered(undefined),
    onWheel(event: TargetedWheelEvent<HTMLElement>) {
      event.preventDefault();
      wheelTurn.current -= event.deltaY;
      if (Math.abs(wheelTurn.current) < WHEEL_PIXELS / 4) return;
      setView(view.zoom(2 ** (wheelTurn.current / WHEEL_PIXELS), cellUnder(event, view)));
      wheelTurn.current = 0;
    },
  };
}

function Cursor({ view: { cursor, corner, extent } }: { view: Viewpoint }) {
  const middle = (side: keyof Cell) => (100 * (cursor[side] - corner[side] + 0.5)) / extent[side];
  const [top, left] = [middle("row"), middle("column")];
  if (Math.min(top, left) < 0 || Math.max(top, left) > 100) return null;
  const [height, width] = [`${100 / extent.row}%`, `${100 / extent.column}%`];
  return <span class="heat-cursor" style={{ top: `${top}%`, left: `${left}%`, height, width }} />;
}

function Ruler({ view, side }: { view: Viewpoint; side: keyof Cell }) {
  if ((side === "row" ? view.rowAxis : view.columnAxis) === null) return null;
  const [first, count] = [view.corner[side], view.extent[side]];
  return (
    <span class={`heat-ruler along-${side}s`}>
      <span>{first}</span>
      {count > 1 && <span>{first + count - 1}</span>}
    </span>
  );
}

function describeCell(cells: Cells, view: Viewpoint, cell: Cell): string {
  const row = Math.floor((cell.row - view.corner.row) / cells.rowStep);
  const place =
    row * cells.width + Math.floor((cell.column - view.corner.column) / cells.columnStep);
  const value = cells.values[place] ?? Number.NaN;
  const text = Number.isNaN(value) ? markOf(cells.flags[place] ?? 0)?.name : formatNumber(value);
  return `[${view.indexOf(cell).join(", ")}] ≈ ${text ?? ""}`;
}

function Legend({
  cells,
  scale,
  isDifference,
}: {
  cells: Cells;
  scale: ColorScale;
  isDifference: boolean;
}) {
  const flags = useMemo(() => cells.flags.reduce((all, one) => all | one, 0), [cells]);
  const { rowStep, columnStep } = cells;
  return (
    <>
      <ColorLegend scale={scale} />
      {MARKS.filter(({ flag }) => flags & flag).map((mark) => (
        <span key={mark.name} class="labelled">
          <MarkIcon mark={mark} />
          {mark.name}
        </span>
      ))}
      {rowStep * columnStep > 1 && (
        <span>
          {isDifference ? "largest" : "mean"} of {rowStep > 1 && `${rowStep} × `}
          {columnStep}
        </span>
      )}
    </>
  );
}

function ZoomButtons({ view, setView }: Inspection) {
  return (
    <span class="zoom-buttons">
      <IconButton
        icon="minus"
        label="Zoom out"
        disabled={!view.canZoomOut}
        onClick={() => setView(view.zoom(1 / 2))}
      />
      <IconButton
        icon="plus"
        label="Zoom in"
        disabled={!view.canZoomIn}
        onClick={() => setView(view.zoom(2))}
      />
      <IconButton
        icon="fit"
        label="Show all"
        disabled={!view.canZoomOut}
        onClick={() => setView(view.fit())}
      />
    </span>
  );
}

export function HeatMap(inspection: Inspection) {
  const { report, subject, view } = inspection;
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = sizeIn(useSize(room), view.extent);
  const [hovered, setHovered] = useState<Cell | undefined>(undefined);
  const pointer = usePointer(inspection, size, setHovered);

  const slice = view.slice(view.corner, view.extent);
  const most = (pixels: number) => Math.min(MOST_CELLS, pixels);
  const { value: cells, error } = useAsync(
    async () =>
      size.width > 0 && size.height > 0
        ? report.heatMap(subject, slice, most(size.width), most(size.height))
        : undefined,
    [report, JSON.stringify([subject, slice, size])],
  );
  const isDifference = typeof subject !== "number";
  const scale = useMemo(() => cells && scaleFor(cells, isDifference), [cells, isDark.value]);
  useLayoutEffect(() => {
    if (canvas.current && cells && scale) paintHeatMap(canvas.current, cells, scale, size);
  }, [scale]);

  return (
    <figure class="heat-map">
      <div class="heat-room" ref={room}>
        <div
          class={view.canZoomOut ? "heat-plane zoomed" : "heat-plane"}
          role="application"
          aria-label="Heat map. The arrows select an element; plus and minus zoom."
          tabIndex={0}
          style={{ width: `${size.width}px`, height: `${size.height}px` }}
          onKeyDown={(event) => navigate(event, inspection)}
          {...pointer}
        >
          <canvas ref={canvas} />
          <Cursor view={view} />
          <Ruler view={view} side="row" />
          <Ruler view={view} side="column" />
          {cells && hovered && <span class="heat-tip">{describeCell(cells, view, hovered)}</span>}
        </div>
      </div>
      <figcaption>
        {error}
        {cells && scale && <Legend cells={cells} scale={scale} isDifference={isDifference} />}
        <ZoomButtons {...inspection} />
      </figcaption>
    </figure>
  );
}
