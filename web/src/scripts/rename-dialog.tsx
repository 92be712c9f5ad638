import { useLayoutEffect, useRef } from "preact/hooks";
import type { DialogProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { isDraft, MOST_NAME_CHARACTERS } from "./script.ts";

export function RenameDialog({ page: { workspace }, onClose }: DialogProps) {
  const field = useRef<HTMLInputElement>(null);
  const script = workspace.current.value;
  useLayoutEffect(() => field.current?.select(), []);
  const rename = (event: Event) => {
    event.preventDefault();
    if (isDraft(script) && field.current?.value.trim())
      workspace.rename(script, field.current.value);
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button look="primary" onClick={rename}>
        Rename
      </Button>
    </>
  );
  return (
    <Dialog title="Rename this draft" onClose={onClose} actions={actions}>
      <form onSubmit={rename}>
        <input
          ref={field}
          class="field name-field"
          aria-label="Name"
          defaultValue={script.name}
          maxLength={MOST_NAME_CHARACTERS}
          autofocus
        />
      </form>
    </Dialog>
  );
}
