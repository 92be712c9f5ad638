import { AccessFlag, indexAt, type PictureTensor, type Touch } from "kernelpad";
import { useEffect } from "preact/hooks";
import { LINE_END } from "../state/follow-line.ts";
import { Button } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import { useLatest } from "../ui/use-latest.ts";
import { Swatch } from "./legend.tsx";
import { lineOf, type SceneProps } from "./scene.ts";

const DEEDS = {
  load: { verb: "read", flags: AccessFlag.read },
  store: { verb: "wrote", flags: AccessFlag.stored },
  atomic: { verb: "updated", flags: AccessFlag.atomic },
};

function deedOf({ lane, isRepeated }: Touch, kind: keyof typeof DEEDS) {
  if (lane === "masked") return { verb: `masked its ${kind}`, flags: AccessFlag.masked };
  const { verb, flags } = DEEDS[kind];
  if (lane === "outOfBounds") return { verb: `${kind} out of bounds`, flags: AccessFlag[lane] };
  return isRepeated ? { verb: `${verb} repeatedly`, flags: AccessFlag.rewritten } : { verb, flags };
}

function TouchRow({ scene, touch }: SceneProps & { touch: Touch }) {
  const site = scene.picture.sites[touch.site];
  const { verb, flags } = deedOf(touch, site?.kind ?? "load");
  const line = lineOf(site);
  const source = line && scene.page.runText.value.split(LINE_END, line).at(-1);
  return (
    <li>
      <Button
        look="quiet"
        onClick={() => scene.debug(touch)}
        onPointerEnter={() => scene.point(touch)}
        onPointerLeave={() => scene.point(undefined)}
        onFocus={() => scene.point(touch)}
        onBlur={() => scene.point(undefined)}
      >
        <span class="debug-hint">Debug</span>
        <Swatch scene={scene} flags={flags} program={touch.program} />
        <strong>program {scene.nameOf(touch.program)}</strong>
        <span>
          {verb}
          {line && `, line ${line}`}
        </span>
        <code>{source}</code>
      </Button>
    </li>
  );
}

function Touches({ scene, id, tensor }: SceneProps & { id: number; tensor: PictureTensor }) {
  const cell = scene.viewOf(id).cursor;
  const found = useLatest(
    async () => ({ tensor, cell, ...(await scene.picture.touches(id, cell)) }),
    [id, cell.row, cell.column],
  );
  // A row that goes away is never left by the pointer.
  useEffect(() => () => scene.point(undefined), [found]);
  if (!found) return null;
  const { touches, count } = found;
  const index = indexAt(found.tensor, found.cell);
  const isOutside = index.some((at, axis) => at < 0 || at >= (found.tensor.shape[axis] ?? 0));
  return (
    <>
      <header aria-live="polite">
        <h2>
          {found.tensor.name}[{index.join(", ")}]
        </h2>
        {isOutside && <span>outside the tensor</span>}
        {count === 0 && <span>No program touched it.</span>}
        {count > touches.length && (
          <span>
            the first {touches.length} of {formatCount(count)} accesses
          </span>
        )}
      </header>
      <ul>
        {touches.map((touch) => (
          <TouchRow
            key={`${touch.program} ${touch.site} ${touch.lane}`}
            scene={scene}
            touch={touch}
          />
        ))}
      </ul>
    </>
  );
}

export function SelectedCell({ scene }: SceneProps) {
  const id = scene.selected.value ?? -1;
  const tensor = scene.picture.tensors[id];
  return (
    <section class="selected-cell" aria-label="Selected cell">
      {tensor ? (
        <Touches scene={scene} id={id} tensor={tensor} />
      ) : (
        <p>
          Click a cell to list its writers and readers. Point at a line of the kernel to light up
          its cells. Scroll to zoom, and drag to pan.
        </p>
      )}
    </section>
  );
}
