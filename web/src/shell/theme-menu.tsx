import { isDark, THEMES, theme } from "../ui/color-scheme.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";

const LABELS = { system: "Follow the system", light: "Light", dark: "Dark" };

export function ThemeMenu() {
  return (
    <Menu label="Theme" button={{ look: "quiet", icon: isDark.value ? "moon" : "sun" }}>
      {THEMES.map((name) => (
        <MenuItem
          key={name}
          isChosen={theme.value === name}
          onSelect={() => {
            theme.value = name;
          }}
        >
          {LABELS[name]}
        </MenuItem>
      ))}
    </Menu>
  );
}
