import { scaleLinear } from "d3-scale";
import { interpolateViridis } from "d3-scale-chromatic";
import type { HeatMap } from "kernelpad";
import { ColorScale } from "../ui/color-scale.tsx";
import { colorOf } from "../ui/color-scheme.ts";
import type { Size } from "../ui/use-size.ts";
import { MARK_SIZE, markOf } from "./cell-marks.tsx";

/** Cells at least this large have a line between them. */
const RULED_PIXELS = 14;
const LARGEST_MARK = 22;

/** Values of both signs, and differences, get colours that fade out towards zero. */
export function scaleFor({ min, max }: HeatMap, isDifference: boolean): ColorScale {
  if (!isDifference && (min >= 0 || max <= 0)) return new ColorScale(interpolateViridis, min, max);
  const colors = [colorOf("--negative"), colorOf("--hover"), colorOf("--positive")];
  const furthest = Math.max(-min, max);
  return new ColorScale(scaleLinear([0, 0.5, 1], colors), -furthest, furthest);
}

function paintCells(
  context: CanvasRenderingContext2D,
  map: HeatMap,
  scale: ColorScale,
  size: Size,
): void {
  const cells = new OffscreenCanvas(map.width, map.height);
  cells.getContext("2d")?.putImageData(scale.paint(map.values, map.width, map.height), 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(cells, 0, 0, size.width, size.height);

  const [across, down] = [size.width / map.width, size.height / map.height];
  if (Math.min(across, down) < RULED_PIXELS) return;
  context.fillStyle = `${colorOf("--surface")}80`;
  for (let x = 1; x < map.width; x++) context.fillRect(Math.round(x * across), 0, 1, size.height);
  for (let y = 1; y < map.height; y++) context.fillRect(0, Math.round(y * down), size.width, 1);
}

/** Small cells share a mark, so that one NaN among millions of elements is still seen. */
function paintMarks(context: CanvasRenderingContext2D, map: HeatMap, size: Size): void {
  const columns = Math.max(1, Math.min(map.width, Math.floor(size.width / MARK_SIZE)));
  const rows = Math.max(1, Math.min(map.height, Math.floor(size.height / MARK_SIZE)));
  const shared = new Uint8Array(rows * columns);
  map.flags.forEach((flags, cell) => {
    if (!flags) return;
    const row = Math.floor(((Math.floor(cell / map.width) + 0.5) * rows) / map.height);
    const place = row * columns + Math.floor((((cell % map.width) + 0.5) * columns) / map.width);
    shared[place] = flags | (shared[place] ?? 0);
  });

  const [across, down] = [size.width / columns, size.height / rows];
  const side = Math.min(across, down, LARGEST_MARK);
  const outlines = new Path2D();
  shared.forEach((flags, place) => {
    const mark = markOf(flags);
    if (!mark) return;
    const x = ((place % columns) + 0.5) * across - side / 2;
    const y = (Math.floor(place / columns) + 0.5) * down - side / 2;
    outlines.addPath(
      new Path2D(mark.path),
      new DOMMatrix().translate(x, y).scale(side / MARK_SIZE),
    );
  });
  context.lineJoin = "round";
  context.lineWidth = 2;
  context.strokeStyle = colorOf("--surface");
  context.stroke(outlines);
  context.fillStyle = colorOf("--text");
  context.fill(outlines);
}

export function paintHeatMap(
  canvas: HTMLCanvasElement,
  map: HeatMap,
  scale: ColorScale,
  size: Size,
): void {
  canvas.width = Math.round(size.width * devicePixelRatio);
  canvas.height = Math.round(size.height * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!context || map.values.length === 0) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  paintCells(context, map, scale, size);
  paintMarks(context, map, size);
}
