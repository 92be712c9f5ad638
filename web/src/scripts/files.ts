// Scripts as files on the user's disk.

import { toast } from "../ui/toast.tsx";
import { messageOf } from "../ui/use-async.ts";
import type { Script } from "./script.ts";
import type { Workspace } from "./workspace.ts";

const MOST_MEGABYTES = 4;

async function textOf(file: File): Promise<string> {
  if (!/\.py$/i.test(file.name)) throw new Error("it is not a .py file");
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

/** Each becomes a draft. */
async function openFiles(workspace: Workspace, files: FileList | null): Promise<void> {
  for (const file of [...(files ?? [])]) {
    try {
      workspace.create({ name: file.name, text: await textOf(file) });
    } catch (error) {
      toast(`Could not open ${file.name}: ${messageOf(error)}.`, { tone: "error" });
    }
  }
}

export function chooseFiles(workspace: Workspace): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ".py",
    multiple: true,
    onchange: () => openFiles(workspace, input.files),
  });
  input.click();
}

/** Opens the files that are dropped anywhere on the page. */
export function acceptDrops(workspace: Workspace): void {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor would insert the file's name.
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") void openFiles(workspace, event.dataTransfer.files);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, onDrag, { capture: true });
  }
}

export function download({ name, text }: Script): void {
  const words = name.replace(/\.py\b/i, "").match(/[\p{L}\p{N}_-]+/gu) ?? ["script"];
  const href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
  Object.assign(document.createElement("a"), { href, download: `${words.join("_")}.py` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}
