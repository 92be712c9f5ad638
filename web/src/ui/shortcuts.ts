import { useEffect } from "preact/hooks";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** How a key with Ctrl, or with Command, is written on this platform. */
export function shortcutName(key: string): string {
  return IS_APPLE ? `⌘ ${key}` : `Ctrl+${key}`;
}

/** A letter counts with Caps Lock too, and by its key's place where the alphabet is not Latin. */
function isPressOf(key: string, event: KeyboardEvent): boolean {
  if (key.length > 1) return event.key === key;
  // AltGr, which types other letters, counts as Ctrl and Alt.
  if (event.shiftKey || event.altKey) return false;
  const letter = key.toUpperCase();
  return /^[ -~]$/.test(event.key)
    ? event.key.toUpperCase() === letter
    : event.code === `Key${letter}`;
}

/** Acts on this key with Ctrl or Command, wherever the focus is. */
export function useShortcut(key: string, action: () => void): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || !isPressOf(key, event)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) action();
    };
    // Captured, because the editor has its own use for most keys.
    window.addEventListener("keydown", onKeyDown, { capture: true });
    return () => window.removeEventListener("keydown", onKeyDown, { capture: true });
  }, [key, action]);
}
