import { examples } from "../state/examples.ts";
import type { Script, Workspace } from "../state/workspace.ts";
import { Icon } from "./icon.tsx";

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

export function ScriptPicker({ workspace }: { workspace: Workspace }) {
  const { id, name } = workspace.current.value;
  const remove = () => {
    if (confirm(`Delete ${name}? This cannot be undone.`)) workspace.deleteCurrentDraft();
  };
  return (
    <div class="script-picker">
      <span class="caption" aria-hidden="true">
        Examples
      </span>
      <select
        aria-label="Examples and drafts"
        value={id}
        onChange={(event) => workspace.open(event.currentTarget.value)}
      >
        <Group label="Your drafts" scripts={workspace.drafts.value} />
        <Group label="Examples" scripts={examples} />
      </select>
      {workspace.isDraft.value && (
        <button
          type="button"
          class="quiet"
          aria-label="Delete this draft"
          title="Delete this draft"
          onClick={remove}
        >
          <Icon shape="bin" />
        </button>
      )}
      {workspace.isUnsaved.value && (
        <span class="unsaved warning" role="alert">
          Not saved: this browser's storage is full or turned off
        </span>
      )}
    </div>
  );
}
