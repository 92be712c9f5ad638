import type { Inspection } from "./inspection.ts";
import type { Cell } from "./viewpoint.ts";

function AxisChoice({ view, setView, side }: Inspection & { side: keyof Cell }) {
  return (
    <label class="labelled">
      {side === "row" ? "Rows" : "Columns"}
      <select
        value={(side === "row" ? view.rowAxis : view.columnAxis) ?? 0}
        onChange={(event) => setView(view.withAxis(side, event.currentTarget.selectedIndex))}
      >
        {view.shape.map((size, axis) => (
          <option key={axis} value={axis}>
            axis {axis} ({size})
          </option>
        ))}
      </select>
    </label>
  );
}

/** For three axes or more: which two are shown, and where the others are cut. */
export function Slicer(inspection: Inspection) {
  const { view, setView } = inspection;
  if (view.shape.length < 3) return null;
  const slider = (size: number, axis: number) =>
    size > 1 &&
    axis !== view.rowAxis &&
    axis !== view.columnAxis && (
      <label key={axis} class="labelled">
        Axis {axis}
        <input
          type="range"
          max={size - 1}
          value={view.index[axis]}
          onInput={(event) =>
            setView(view.select(view.index.with(axis, event.currentTarget.valueAsNumber)))
          }
        />
        <code aria-hidden="true">{view.index[axis]}</code>
      </label>
    );
  return (
    <div class="view-toolbar slicer">
      <AxisChoice {...inspection} side="row" />
      <AxisChoice {...inspection} side="column" />
      {view.shape.map(slider)}
    </div>
  );
}
