import type { Interval, Slice } from "kernelpad";

/** A place or a size in the plane that is shown. */
export interface Cell {
  readonly row: number;
  readonly column: number;
}

interface Fields {
  readonly shape: readonly number[];
  /** The selected element, which also chooses the slice along the axes that are not shown. */
  readonly index: readonly number[];
  readonly rowAxis: number | null;
  readonly columnAxis: number | null;
  /** The most elements that the heat map shows along an axis. */
  readonly reach: number;
  /** Where the heat map starts. */
  readonly corner: Cell;
}

const LEAST_REACH = 8;

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(most, Math.round(value)));
}

/** Where the inspector looks in a tensor of any rank. Every change gives a new, valid one. */
export class Viewpoint {
  readonly shape: readonly number[];
  readonly index: readonly number[];
  readonly rowAxis: number | null;
  readonly columnAxis: number | null;
  readonly reach: number;
  readonly corner: Cell;

  private constructor({ shape, index, rowAxis, columnAxis, reach, corner }: Fields) {
    this.shape = shape;
    this.index = shape.map((size, axis) => clamp(index[axis] ?? 0, size - 1));
    this.rowAxis = rowAxis;
    this.columnAxis = columnAxis;
    const { size } = this;
    this.reach = Math.min(Math.max(reach, LEAST_REACH), Math.max(size.row, size.column));
    this.corner = {
      row: clamp(corner.row, size.row - this.reach),
      column: clamp(corner.column, size.column - this.reach),
    };
  }

  /** All of the last two axes that are longer than 1, or else of the last two. */
  static whole(shape: readonly number[]): Viewpoint {
    const axes = [...shape.keys()];
    const long = axes.filter((axis) => shape[axis] !== 1);
    const shown = long.length >= 2 ? long : axes;
    const [rowAxis, columnAxis] = [shown.at(-2) ?? null, shown.at(-1) ?? null];
    const corner = { row: 0, column: 0 };
    return new Viewpoint({ shape, index: [], rowAxis, columnAxis, reach: Infinity, corner });
  }

  get size(): Cell {
    return this.#inPlane(this.shape, 1);
  }

  get cursor(): Cell {
    return this.#inPlane(this.index, 0);
  }

  /** The size of the part that the heat map shows. */
  get extent(): Cell {
    const { row, column } = this.size;
    return { row: Math.min(row, this.reach), column: Math.min(column, this.reach) };
  }

  get canZoomIn(): boolean {
    return this.reach > LEAST_REACH;
  }

  get canZoomOut(): boolean {
    return this.reach < Math.max(this.size.row, this.size.column);
  }

  /** Equal rectangles give equal slices, wherever the cursor is in them. */
  slice(corner: Cell, extent: Cell): Slice {
    const along = (side: keyof Cell): Interval => [corner[side], corner[side] + extent[side]];
    const { rowAxis, columnAxis } = this;
    const index = this.indexOf({ row: 0, column: 0 });
    return { rowAxis, columnAxis, index, rows: along("row"), columns: along("column") };
  }

  indexOf({ row, column }: Cell): number[] {
    return this.index.map((at, axis) => {
      if (axis === this.rowAxis) return row;
      return axis === this.columnAxis ? column : at;
    });
  }

  /** Selects an element, and moves the heat map no further than is needed to show it. */
  select(index: readonly number[]): Viewpoint {
    const moved = this.#with({ index });
    const follow = (side: keyof Cell) =>
      Math.max(
        moved.cursor[side] - this.reach + 1,
        Math.min(moved.cursor[side], this.corner[side]),
      );
    return moved.panTo({ row: follow("row"), column: follow("column") });
  }

  moveBy(row: number, column: number): Viewpoint {
    return this.select(
      this.indexOf({ row: this.cursor.row + row, column: this.cursor.column + column }),
    );
  }

  panTo(corner: Cell): Viewpoint {
    return this.#with({ corner });
  }

  /** Keeps `anchor` at its place on the screen; without one, centres the selected element. */
  zoom(factor: number, anchor?: Cell): Viewpoint {
    const zoomed = this.#with({ reach: Math.ceil(this.reach / factor) });
    const start = (side: keyof Cell) => {
      if (!anchor) return this.cursor[side] - Math.floor(zoomed.extent[side] / 2);
      return (
        anchor[side] -
        ((anchor[side] - this.corner[side]) / this.extent[side]) * zoomed.extent[side]
      );
    };
    return zoomed.panTo({ row: start("row"), column: start("column") });
  }

  fit(): Viewpoint {
    return this.#with({ reach: Infinity });
  }

  /** Giving one side the other's axis swaps the two. */
  withAxis(side: keyof Cell, axis: number): Viewpoint {
    const { rowAxis, columnAxis } = this;
    const axes =
      side === "row"
        ? { rowAxis: axis, columnAxis: axis === columnAxis ? rowAxis : columnAxis }
        : { columnAxis: axis, rowAxis: axis === rowAxis ? columnAxis : rowAxis };
    return this.#with({ ...axes, reach: Infinity });
  }

  #inPlane(values: readonly number[], absent: number): Cell {
    const along = (axis: number | null) => (axis === null ? absent : (values[axis] ?? absent));
    return { row: along(this.rowAxis), column: along(this.columnAxis) };
  }

  #with(changes: Partial<Fields>): Viewpoint {
    return new Viewpoint({ ...this, ...changes });
  }
}
