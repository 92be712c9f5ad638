import { colorOf } from "../ui/color-scheme.ts";
import { monaco } from "./monaco.ts";

const TOKEN_KINDS = ["comment", "keyword", "string", "number", "name", "type"];

/** Monaco's colours, by the token of theme.css that each takes. */
const COLORS: Record<`--${string}`, readonly string[]> = {
  "--surface": ["editor.background", "input.background"],
  "--text": [
    "editor.foreground",
    "editorLineNumber.activeForeground",
    "editorSuggestWidget.selectedForeground",
    "editorSuggestWidget.selectedIconForeground",
    "menu.selectionForeground",
    "editorActionList.focusForeground",
  ],
  "--muted": [
    "editorLineNumber.foreground",
    "editorInlayHint.foreground",
    "editorInlayHint.typeForeground",
  ],
  "--current-line": [
    "editor.lineHighlightBackground",
    "editor.lineHighlightBorder",
    "editorInlayHint.background",
    "editorInlayHint.typeBackground",
  ],
  "--raised": [
    "editorWidget.background",
    "editorHoverWidget.statusBarBackground",
    "menu.background",
  ],
  "--border": [
    "editorIndentGuide.background1",
    "editorWidget.border",
    "editorHoverWidget.border",
    "editorSuggestWidget.border",
    "widget.border",
    "menu.border",
    "menu.separatorBackground",
  ],
  "--strong-border": ["editorIndentGuide.activeBackground1"],
  "--selected": [
    "editorSuggestWidget.selectedBackground",
    "menu.selectionBackground",
    "editorActionList.focusBackground",
  ],
  "--accent": [
    "focusBorder",
    "editorCursor.foreground",
    "list.highlightForeground",
    "editorSuggestWidget.focusHighlightForeground",
    "textLink.foreground",
  ],
  "--error": ["editorError.foreground"],
  "--warning": ["editorWarning.foreground"],
};

export function applyEditorTheme(isDark: boolean): void {
  const colors = Object.entries(COLORS).flatMap(([token, names]) => {
    const color = colorOf(token as `--${string}`);
    return names.map((name) => [name, color]);
  });
  const rules = TOKEN_KINDS.map((token) => ({ token, foreground: colorOf(`--code-${token}`) }));
  const text = colorOf("--text");
  monaco.editor.defineTheme("kernelpad", {
    base: isDark ? "vs-dark" : "vs",
    inherit: false,
    rules: [{ token: "", foreground: text }, ...rules],
    colors: { ...Object.fromEntries(colors), "scrollbarSlider.background": `${text}22` },
  });
  monaco.editor.setTheme("kernelpad");
}
