import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { moveFocus } from "./arrow-keys.ts";
import { Menu, MenuItem } from "./menu.tsx";
import { useSize } from "./use-size.ts";
import "./tabs.css";

export interface Tab<Id extends string> {
  readonly id: Id;
  readonly label: string;
  readonly count?: number;
}

interface Props<Id extends string> {
  label: string;
  tabs: readonly Tab<Id>[];
  selected: Id;
  /** The id of the element whose content they choose. */
  panelId: string;
  onSelect: (id: Id) => void;
}

/** The ends of a list beyond which it has more, as words for its style. */
function cutEnds({ scrollLeft, scrollWidth, clientWidth }: HTMLElement): string {
  const ends = [scrollLeft > 1 && "start", scrollLeft + clientWidth < scrollWidth - 1 && "end"];
  return ends.filter(Boolean).join(" ");
}

function countText(count: number | undefined): string | undefined {
  if (!count) return undefined;
  return count > 999 ? "999+" : String(count);
}

function AllTabs<Id extends string>({ label, tabs, selected, onSelect }: Props<Id>) {
  return (
    <Menu label={`All ${label.toLowerCase()}`} button={{ look: "quiet", icon: "chevronDown" }}>
      {tabs.map(({ id, label, count }) => (
        <MenuItem
          key={id}
          isChosen={id === selected}
          hint={countText(count)}
          onSelect={() => onSelect(id)}
        >
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** Tabs that do not all fit can be scrolled, and a menu beside them lists them all. */
export function Tabs<Id extends string>(props: Props<Id>) {
  const { label, tabs, selected, panelId, onSelect } = props;
  const list = useRef<HTMLDivElement>(null);
  const { width } = useSize(list);
  const [cut, setCut] = useState("");
  const contents = tabs.map(({ id, count }) => id + countText(count)).join();
  useLayoutEffect(() => {
    // Not scrollIntoView, which would also scroll a page that embeds this one.
    const tab = list.current?.querySelector<HTMLElement>('[aria-selected="true"]');
    if (!list.current || !tab) return;
    list.current.scrollLeft = tab.offsetLeft - (list.current.clientWidth - tab.offsetWidth) / 2;
    setCut(cutEnds(list.current));
  }, [selected, width, contents]);

  const onKeyDown = (event: KeyboardEvent) => {
    const items = [...(list.current?.querySelectorAll("button") ?? [])];
    moveFocus(event, items, ["ArrowLeft", "ArrowRight"])?.click();
  };
  return (
    <>
      <div
        class="tabs"
        role="tablist"
        aria-label={label}
        data-cut={cut}
        ref={list}
        onKeyDown={onKeyDown}
        onScroll={(event) => setCut(cutEnds(event.currentTarget))}
      >
        {tabs.map(({ id, label, count }) => (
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
            {countText(count) && (
              <span class="badge" aria-hidden="true">
                {countText(count)}
              </span>
            )}
          </button>
        ))}
      </div>
      {cut && <AllTabs {...props} />}
    </>
  );
}
