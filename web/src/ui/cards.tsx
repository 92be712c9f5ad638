import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { moveFocus } from "./arrow-keys.ts";
import "./cards.css";

/** A grid of Card, through which the arrow keys move. */
export function Cards({ label, children }: { label: string; children: ComponentChildren }) {
  const onKeyDown = (event: KeyboardEvent) => {
    const cards = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
    moveFocus(event, cards, ["ArrowUp", "ArrowDown"]) ??
      moveFocus(event, cards, ["ArrowLeft", "ArrowRight"]);
  };
  return (
    <ul class="cards" aria-label={label} onKeyDown={onKeyDown}>
      {children}
    </ul>
  );
}

interface CardProps {
  title: string;
  badges?: ComponentChildren;
  isCurrent: boolean;
  autofocus?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

export function Card({ title, badges, isCurrent, autofocus, onSelect, children }: CardProps) {
  const id = useId();
  return (
    <li class="card">
      <button
        type="button"
        aria-describedby={`${id}-text ${id}-badges`}
        aria-current={isCurrent}
        autofocus={autofocus}
        onClick={onSelect}
      >
        {title}
      </button>
      <p id={`${id}-text`} class="muted">
        {children}
      </p>
      <p id={`${id}-badges`} class="card-badges">
        {badges}
      </p>
    </li>
  );
}
