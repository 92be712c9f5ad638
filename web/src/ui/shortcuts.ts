import { useEffect } from "preact/hooks";

export const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** How a key with Ctrl, or with Command, is written on this platform. */
export function shortcutName(key: string): string {
  return IS_APPLE ? `⌘ ${key}` : `Ctrl+${key}`;
}

/** Acts on this key with Ctrl or Command, wherever the focus is. */
export function useShortcut(key: string, action: () => void): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== key || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) action();
    };
    // Captured, because the editor has its own use for most keys.
    window.addEventListener("keydown", onKeyDown, { capture: true });
    return () => window.removeEventListener("keydown", onKeyDown, { capture: true });
  }, [key, action]);
}
