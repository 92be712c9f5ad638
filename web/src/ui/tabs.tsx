import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { moveFocus } from "./arrow-keys.ts";
import "./tabs.css";

export interface Tab {
  readonly id: string;
  readonly label: ComponentChildren;
}

interface Props {
  label: string;
  tabs: readonly Tab[];
  selected: string;
  /** The id of the element whose content they choose. */
  panelId: string;
  onSelect: (id: string) => void;
}

export function Tabs({ label, tabs, selected, panelId, onSelect }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Not scrollIntoView, which would also scroll a page that embeds this one.
    const tab = list.current?.querySelector<HTMLElement>('[aria-selected="true"]');
    if (!list.current || !tab) return;
    list.current.scrollLeft = tab.offsetLeft - (list.current.clientWidth - tab.offsetWidth) / 2;
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent) => {
    const items = [...(list.current?.querySelectorAll("button") ?? [])];
    moveFocus(event, items, ["ArrowLeft", "ArrowRight"])?.click();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={onKeyDown}>
      {tabs.map(({ id, label }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          aria-controls={panelId}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
