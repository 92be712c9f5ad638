import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./button.tsx";
import "./overlays.css";

export interface PopoverProps {
  /** The name of what opens, and of the button if that has no children. */
  label: string;
  button: ButtonProps;
  role?: "dialog" | "menu";
  onKeyDown?: (event: KeyboardEvent) => void;
  /** Rendered only while it is open. */
  children: ComponentChildren;
}

const MARGIN = 6;

/** Below the button, or above if there is more room there, and always on the screen. */
function place(panel: HTMLElement, button: DOMRect): void {
  const isBelow = button.top < innerHeight / 2;
  const isFromLeft = button.left < innerWidth / 2;
  const spare = innerWidth - panel.offsetWidth - MARGIN;
  const side = Math.max(
    MARGIN,
    Math.min(spare, isFromLeft ? button.left : innerWidth - button.right),
  );
  const gap = (isBelow ? button.bottom : innerHeight - button.top) + MARGIN;
  panel.style.insetInline = isFromLeft ? `${side}px auto` : `auto ${side}px`;
  panel.style.insetBlock = isBelow ? `${gap}px auto` : `auto ${gap}px`;
  panel.style.maxHeight = `${innerHeight - gap - MARGIN}px`;
}

/** Closes the popover that holds this element. */
export function closePopover(inside: Element): void {
  inside.closest<HTMLElement>("[popover]")?.hidePopover();
}

/** A button with a panel that opens from it. Escape or a click elsewhere closes the panel. */
export function Popover({ label, button, role = "dialog", onKeyDown, children }: PopoverProps) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  // Closing and opening in quick succession gives one event, so each opening must be told apart.
  const opening = useSignal<Event | undefined>(undefined);
  const isOpen = opening.value !== undefined;
  useLayoutEffect(() => {
    const opener = panel.current?.previousElementSibling;
    if (!isOpen || !panel.current || !opener) return;
    place(panel.current, opener.getBoundingClientRect());
    panel.current.querySelector<HTMLElement>(":is(button, input, select):enabled")?.focus();
  }, [opening.value]);

  const unlabelled = { class: "square", "aria-label": label, title: label };
  return (
    <>
      <Button
        {...(button.children ? {} : unlabelled)}
        {...button}
        popovertarget={id}
        aria-haspopup={role}
        aria-expanded={isOpen}
      />
      {/* biome-ignore lint/a11y: The role is a dialog or a menu, which the rules cannot see. */}
      <div
        id={id}
        ref={panel}
        popover="auto"
        class={`popover ${role}-popover`}
        role={role}
        aria-label={label}
        hidden={!isOpen}
        onKeyDown={onKeyDown}
        onToggle={(event) => {
          opening.value = event.newState === "open" ? event : undefined;
        }}
      >
        {isOpen && children}
      </div>
    </>
  );
}
