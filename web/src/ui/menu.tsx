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
  /** Given for an item that is a switch. */
  isOn?: boolean;
  /** Shown at the item's end: a shortcut, or a date. */
  hint?: string;
  disabled?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

function roleOf({ isChosen, isOn }: ItemProps) {
  if (isChosen !== undefined) return "menuitemradio";
  return isOn === undefined ? "menuitem" : "menuitemcheckbox";
}

export function MenuItem(props: ItemProps) {
  const { icon, hint, disabled, onSelect, children } = props;
  const isChecked = props.isChosen ?? props.isOn;
  const shape = isChecked ? "check" : icon;
  return (
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: A plain item does not get it.
    <button
      type="button"
      class="menu-item"
      role={roleOf(props)}
      aria-checked={isChecked}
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
