import type { PageProps } from "../state/page.ts";
import { IconButton } from "../ui/button.tsx";
import { examples } from "./examples.ts";
import type { Script } from "./workspace.ts";
import "./script-picker.css";

function Group({ label, scripts }: { label: string; scripts: readonly Script[] }) {
  if (scripts.length === 0) return null;
  return (
    <optgroup label={label}>
      {scripts.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </optgroup>
  );
}

export function ScriptPicker({ page: { workspace } }: PageProps) {
  const { id, name } = workspace.current.value;
  const remove = () => {
    if (confirm(`Delete ${name}? This cannot be undone.`)) workspace.deleteCurrentDraft();
  };
  return (
    <div class="script-picker">
      <select
        aria-label="Examples and drafts"
        value={id}
        onChange={(event) => workspace.open(event.currentTarget.value)}
      >
        <Group label="Your drafts" scripts={workspace.drafts.value} />
        <Group label="Examples" scripts={examples} />
      </select>
      {workspace.isDraft.value && (
        <IconButton icon="bin" label="Delete this draft" onClick={remove} />
      )}
      {workspace.isUnsaved.value && (
        <span class="unsaved warning" role="alert">
          Not saved: this browser's storage is full or turned off
        </span>
      )}
    </div>
  );
}
