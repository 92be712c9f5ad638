import type { Signal } from "@preact/signals";
import { showsHints, wrapsLines } from "../editor/preferences.ts";
import { isDark, THEMES, theme } from "../ui/color-scheme.ts";
import { Menu, MenuGroup, MenuItem } from "../ui/menu.tsx";

const THEME_LABELS = { system: "Follow the system", light: "Light", dark: "Dark" };

function Toggle({ setting, children }: { setting: Signal<boolean>; children: string }) {
  const flip = () => {
    setting.value = !setting.value;
  };
  return (
    <MenuItem isOn={setting.value} onSelect={flip}>
      {children}
    </MenuItem>
  );
}

export function AppearanceMenu() {
  return (
    <Menu label="Appearance" button={{ look: "quiet", icon: isDark.value ? "moon" : "sun" }}>
      <MenuGroup label="Theme">
        {THEMES.map((name) => (
          <MenuItem
            key={name}
            isChosen={theme.value === name}
            onSelect={() => {
              theme.value = name;
            }}
          >
            {THEME_LABELS[name]}
          </MenuItem>
        ))}
      </MenuGroup>
      <MenuGroup label="Editor">
        <Toggle setting={showsHints}>Show shapes and types</Toggle>
        <Toggle setting={wrapsLines}>Wrap long lines</Toggle>
      </MenuGroup>
    </Menu>
  );
}
