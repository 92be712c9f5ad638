import type { ComponentProps } from "preact";
import { Icon, type IconShape } from "./icon.tsx";

type NativeProps = Omit<ComponentProps<"button">, "icon" | "type">;

export interface ButtonProps extends NativeProps {
  look?: "primary" | "quiet";
  icon?: IconShape;
}

export function Button({ look, icon, children, ...rest }: ButtonProps) {
  return (
    <button type="button" {...rest} class={[look, rest.class].join(" ").trim()}>
      {icon && <Icon shape={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only its icon. The label is its name and its tooltip. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: IconShape; label: string }) {
  return <Button look="quiet" class="square" aria-label={label} title={label} {...rest} />;
}
