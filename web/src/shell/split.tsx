import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { preference } from "../state/preference.ts";
import { IconButton } from "../ui/button.tsx";
import { isNarrow } from "./narrow-screen.ts";

/** Where there is room, the side pane holds the 80 columns in which PyTorch prints. */
const USUAL_SIDE_PIXELS = 620;
const LEAST_PERCENT = 15;
const MOST_PERCENT = 85;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
  Home: -100,
  End: 100,
};

function usualPercent(): number {
  if (isNarrow.peek()) return 46;
  return Math.max(50, Math.min(58, Math.floor(100 * (1 - USUAL_SIDE_PIXELS / innerWidth))));
}

const firstPercent = preference("split", usualPercent());

function resize(percent: number): void {
  firstPercent.value = Math.min(MOST_PERCENT, Math.max(LEAST_PERCENT, percent));
}

function onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
  const box = event.currentTarget.parentElement?.getBoundingClientRect();
  if (!box || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
  const { clientX: x, clientY: y } = event;
  resize(100 * (isNarrow.value ? (y - box.top) / box.height : (x - box.left) / box.width));
}

function onKeyDown(event: KeyboardEvent): void {
  const step = KEY_STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  resize(firstPercent.value + step);
}

/** A thin divider is hard to drag with a finger. */
export function EnlargeButton() {
  const isEnlarged = firstPercent.value === LEAST_PERCENT;
  return (
    <IconButton
      icon="fit"
      label="Enlarge the view"
      aria-pressed={isEnlarged}
      onClick={() => resize(isEnlarged ? usualPercent() : LEAST_PERCENT)}
    />
  );
}

/** Two panes with a divider that moves: side by side, or stacked on a narrow screen. */
export function Split({ first, second }: Record<"first" | "second", ComponentChildren>) {
  return (
    <main
      class={isNarrow.value ? "split stacked" : "split"}
      style={{ "--first": `${firstPercent.value}%` }}
    >
      {first}
      {/* biome-ignore lint/a11y/useSemanticElements: An hr cannot be a control. */}
      <div
        class="divider"
        role="separator"
        tabIndex={0}
        aria-label="Size of the editor"
        aria-orientation={isNarrow.value ? "horizontal" : "vertical"}
        aria-valuemin={LEAST_PERCENT}
        aria-valuemax={MOST_PERCENT}
        aria-valuenow={Math.round(firstPercent.value)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onDblClick={() => resize(usualPercent())}
        onKeyDown={onKeyDown}
      />
      {second}
    </main>
  );
}
