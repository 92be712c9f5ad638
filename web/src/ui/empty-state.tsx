import type { ComponentChildren } from "preact";
import { Icon, type IconShape } from "./icon.tsx";

interface Props {
  icon?: IconShape;
  title: string;
  children?: ComponentChildren;
}

/** Fills a view that has nothing to show, and says how to get something. */
export function EmptyState({ icon, title, children }: Props) {
  return (
    <div class="empty-state">
      {icon && <Icon shape={icon} />}
      <h2>{title}</h2>
      {children && <div>{children}</div>}
    </div>
  );
}
