// Scripts as files on the user's disk.

import type { Page } from "../state/page.ts";
import { messageOf } from "../ui/message-of.ts";
import { toast } from "../ui/toast.tsx";
import type { Script } from "./script.ts";

/** As for the command. The script itself may be only 4 MB, but a notebook has its outputs too. */
const MOST_MEGABYTES = 64;
const ENDINGS = [".py", ".ipynb", ".md", ".txt"];

async function textOf({ runner }: Page, file: File): Promise<string> {
  if (!ENDINGS.some((ending) => file.name.toLowerCase().endsWith(ending))) {
    throw new Error(
      `it is not a ${new Intl.ListFormat("en", { type: "disjunction" }).format(ENDINGS)} file`,
    );
  }
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { text, problem } = await (await runner.kernelpad).analyser.read(bytes, file.name);
  if (!problem) return text;
  const { line = 1, column = 1 } = problem.path[0]?.start ?? {};
  const place = line + column > 2 ? ` (line ${line}, column ${column})` : "";
  throw new Error(`${problem.message}${place}${problem.help && `; ${problem.help}`}`);
}

/** Each becomes a draft. */
async function openFiles(page: Page, files: FileList | null): Promise<void> {
  for (const file of [...(files ?? [])]) {
    try {
      page.workspace.create({ name: file.name, text: await textOf(page, file) });
    } catch (error) {
      toast(`Could not open ${file.name}: ${messageOf(error)}.`, { tone: "error" });
    }
  }
}

export function chooseFiles(page: Page): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ENDINGS.join(),
    multiple: true,
    onchange: () => openFiles(page, input.files),
  });
  input.click();
}

/** Opens the files that are dropped anywhere on the page. */
export function acceptDrops(page: Page): void {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor would insert the file's name.
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") void openFiles(page, event.dataTransfer.files);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, onDrag, { capture: true });
  }
}

export function download({ name, text }: Script): void {
  const words = name.replace(/\.(py|ipynb|md|txt)\b/i, "").match(/[\p{L}\p{N}_-]+/gu) ?? ["script"];
  const href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
  Object.assign(document.createElement("a"), { href, download: `${words.join("_")}.py` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}
