import type { ComponentChildren } from "preact";
import { moveFocus } from "./arrow-keys.ts";
import { Icon, type IconShape } from "./icon.tsx";
import { closePopover, Popover, type PopoverProps } from "./popover.tsx";

function onKeyDown(event: KeyboardEvent): void {
  const menu = event.currentTarget as HTMLElement;
  if (event.key === "Tab") closePopover(menu);
  const items = menu.querySelectorAll<HTMLElement>("button:enabled");
  moveFocus(event, [...items], ["ArrowUp", "ArrowDown"]);
}

/** A button that opens a list of MenuItem and MenuGroup. */
export function Menu(props: Pick<PopoverProps, "label" | "button" | "children">) {
  return <Popover {...props} role="menu" onKeyDown={onKeyDown} />;
}

interface ItemProps {
  icon?: IconShape;
  /** Given for the items of a choice of one. */
  isChosen?: boolean;
  /** Shown at the item's end: a shortcut, or a date. */
  hint?: string;
  disabled?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

export function MenuItem({ icon, isChosen, hint, disabled, onSelect, children }: ItemProps) {
  const shape = isChosen ? "check" : icon;
  const role = isChosen === undefined ? "menuitem" : "menuitemradio";
  return (
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: It is set only on a menuitemradio.
    <button
      type="button"
      class="menu-item"
      role={role}
      aria-checked={isChosen}
      tabIndex={-1}
      disabled={disabled}
      onClick={(event) => {
        closePopover(event.currentTarget);
        onSelect();
      }}
    >
      {shape ? <Icon shape={shape} /> : <span />}
      <span class="menu-label">{children}</span>
      {hint && <span class="menu-hint">{hint}</span>}
    </button>
  );
}

export function MenuGroup({ label, children }: { label?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: A menu may not hold a fieldset.
    <div class="menu-group" role="group" aria-label={label}>
      {label && <p aria-hidden="true">{label}</p>}
      {children}
    </div>
  );
}
