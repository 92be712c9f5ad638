import { effect, signal } from "@preact/signals";
import { preference } from "../state/preference.ts";

export const THEMES = ["system", "light", "dark"] as const;

/** What the user chose. */
export const theme = preference<(typeof THEMES)[number]>("theme", "system", (stored) =>
  THEMES.some((name) => name === stored),
);

/** What is shown. Whatever draws with `colorOf` must read this, to be drawn again. */
export const isDark = signal(false);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply(): void {
  document.documentElement.dataset.theme = theme.value;
  isDark.value = theme.value === "system" ? systemIsDark.matches : theme.value === "dark";
}

systemIsDark.addEventListener("change", apply);
effect(apply);

/** A token of theme.css as "#rrggbb", for canvases and Monaco, which cannot read CSS variables. */
export function colorOf(token: `--${string}`): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g)?.slice(0, 3) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("")}`;
}
