import { useSignal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { DialogProps, PageProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Menu, MenuGroup, MenuItem } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import { chooseFiles, download } from "./files.ts";
import { RenameDialog } from "./rename-dialog.tsx";
import { isDraft } from "./script.ts";
import "./script-controls.css";

interface MenuProps extends PageProps {
  onRename: () => void;
  onExamples: () => void;
  onExercises: () => void;
}

function MenuItems({ page, onRename, onExamples, onExercises }: MenuProps) {
  const { workspace, source } = page;
  const script = workspace.current.value;
  const drafts = workspace.drafts.list();
  const startDraft = () => {
    workspace.create({ name: "", text: "" });
    source.revealLine(1);
  };
  const remove = () => {
    if (!isDraft(script)) return;
    const perform = workspace.delete(script);
    toast(`Deleted “${script.name}”.`, { action: { label: "Undo", perform } });
  };
  return (
    <>
      <MenuGroup>
        <MenuItem icon="plus" onSelect={startDraft}>
          New draft
        </MenuItem>
        <MenuItem icon="folder" onSelect={() => chooseFiles(page)}>
          Open a file…
        </MenuItem>
        <MenuItem icon="grid" onSelect={onExamples}>
          Examples…
        </MenuItem>
        <MenuItem icon="book" onSelect={onExercises}>
          Exercises…
        </MenuItem>
      </MenuGroup>
      <MenuGroup label="This script">
        <MenuItem icon="pencil" disabled={!isDraft(script)} onSelect={onRename}>
          Rename…
        </MenuItem>
        <MenuItem icon="copy" onSelect={() => workspace.create(script)}>
          Duplicate
        </MenuItem>
        <MenuItem icon="download" onSelect={() => download(script)}>
          Download
        </MenuItem>
        <MenuItem icon="bin" disabled={!isDraft(script)} onSelect={remove}>
          Delete
        </MenuItem>
      </MenuGroup>
      {drafts.length > 0 && (
        <MenuGroup label="Your drafts">
          {drafts.map((draft) => (
            <MenuItem
              key={draft.id}
              isChosen={draft.id === script.id}
              onSelect={() => workspace.openDraft(draft)}
            >
              {draft.name}
            </MenuItem>
          ))}
        </MenuGroup>
      )}
    </>
  );
}

/** The open script's name, and the ways to open another. */
export function ScriptControls({ page }: PageProps) {
  const Shown = useSignal<ComponentType<DialogProps> | undefined>(undefined);
  const show = (dialog?: ComponentType<DialogProps>) => {
    Shown.value = dialog;
  };
  const showLoaded = (loading: Promise<ComponentType<DialogProps>>) =>
    loading.then(show, () => toast("Check the connection and reload the page.", { tone: "error" }));
  const onExamples = () =>
    showLoaded(import("../gallery/gallery-dialog.tsx").then((loaded) => loaded.GalleryDialog));
  const onExercises = () =>
    showLoaded(import("../exercises/exercise-list.tsx").then((loaded) => loaded.ExerciseList));

  const { name, kind } = page.workspace.current.value;
  const title = (
    <>
      <span class="visually-hidden">Script: </span>
      <span class="script-name">{name}</span>
      {kind === "link" && <span class="badge wide-only">from a link</span>}
      <Icon shape="chevronDown" />
    </>
  );
  return (
    <>
      <Menu label="Scripts" button={{ class: "script-button", children: title }}>
        <MenuItems {...{ page, onExamples, onExercises }} onRename={() => show(RenameDialog)} />
      </Menu>
      <Button look="quiet" class="library-button" icon="grid" onClick={onExamples}>
        <span class="wide-only">Examples</span>
      </Button>
      <Button look="quiet" class="library-button" icon="book" onClick={onExercises}>
        <span class="wide-only">Exercises</span>
      </Button>
      {Shown.value && <Shown.value page={page} onClose={() => show()} />}
    </>
  );
}
