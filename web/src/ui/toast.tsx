import { signal } from "@preact/signals";
import { Button, IconButton } from "./button.tsx";
import { Icon } from "./icon.tsx";
import "./overlays.css";

interface ToastOptions {
  tone?: "success" | "warning" | "error";
  action?: { label: string; perform: () => void };
}

const SHOWN_MS = 4000;

const current = signal<(ToastOptions & { text: string }) | undefined>(undefined);
let expiry: ReturnType<typeof setTimeout> | undefined;

function dismiss(): void {
  current.value = undefined;
}

/** Shows a message in place of the last. Only plain good news goes away by itself. */
export function toast(text: string, { tone = "success", action }: ToastOptions = {}): void {
  clearTimeout(expiry);
  current.value = { text, tone, action };
  if (tone === "success" && !action) expiry = setTimeout(dismiss, SHOWN_MS);
}

/** Takes this message away, if it is still shown. */
export function withdrawToast(text: string): void {
  if (current.peek()?.text === text) dismiss();
}

export async function copyText(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast("The browser did not allow copying to the clipboard.", { tone: "error" });
  }
}

export function Toasts() {
  const shown = current.value;
  const act = () => {
    dismiss();
    shown?.action?.perform();
  };
  return (
    <div class="toasts" aria-live="polite">
      {shown && (
        <div class={`toast ${shown.tone}`} role={shown.tone === "error" ? "alert" : undefined}>
          <Icon shape={shown.tone === "success" ? "check" : "warning"} />
          <p>{shown.text}</p>
          {shown.action && <Button onClick={act}>{shown.action.label}</Button>}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
