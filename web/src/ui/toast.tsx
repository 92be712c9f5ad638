import { signal } from "@preact/signals";
import { Button, IconButton } from "./button.tsx";
import { Icon } from "./icon.tsx";
import "./overlays.css";

interface ToastOptions {
  tone?: "success" | "warning" | "error";
  action?: { label: string; perform: () => void };
}

interface Toast extends ToastOptions {
  readonly text: string;
}

const SHOWN_MS = 4000;
const MOST_SHOWN = 4;

const shown = signal<readonly Toast[]>([]);

function dismiss(gone: Toast): void {
  shown.value = shown.peek().filter((other) => other !== gone);
}

/**
 * Shows a message in place of the last, unless that offers an action, which may be the only way to
 * undo something. Only plain good news goes away by itself.
 */
export function toast(text: string, { tone = "success", action }: ToastOptions = {}): void {
  const added = { text, tone, action };
  shown.value = [...shown.peek().filter((other) => other.action), added].slice(-MOST_SHOWN);
  if (tone === "success" && !action) setTimeout(dismiss, SHOWN_MS, added);
}

/** Takes this message away, if it is still shown. */
export function withdrawToast(text: string): void {
  shown.value = shown.peek().filter((other) => other.text !== text);
}

export async function copyText(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast("The browser did not allow copying to the clipboard.", { tone: "error" });
  }
}

function ToastCard({ message }: { message: Toast }) {
  const { text, tone, action } = message;
  const act = () => {
    dismiss(message);
    action?.perform();
  };
  return (
    <div class={`toast ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon shape={tone === "success" ? "check" : "warning"} />
      <p>{text}</p>
      {action && <Button onClick={act}>{action.label}</Button>}
      <IconButton icon="close" label="Dismiss" onClick={() => dismiss(message)} />
    </div>
  );
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {shown.value.map((message) => (
        <ToastCard key={message} message={message} />
      ))}
    </div>
  );
}
