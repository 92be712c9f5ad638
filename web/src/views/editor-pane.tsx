import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { CodeEditor } from "../editor/code-editor.ts";
import type { Runner } from "../state/runner.ts";
import type { Workspace } from "../state/workspace.ts";

interface Props {
  workspace: Workspace;
  runner: Runner;
  /** Receives the editor once it has loaded. */
  editor: Signal<CodeEditor | undefined>;
}

export function EditorPane({ workspace, runner, editor }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const placeholder = useSignal("Loading the editor…");

  useEffect(() => {
    import("../editor/code-editor.ts").then(
      ({ CodeEditor }) => {
        if (!container.current) return;
        editor.value = new CodeEditor(container.current, (text) => workspace.edit(text));
      },
      () => {
        placeholder.value = "The editor could not be loaded. Check the connection and reload.";
      },
    );
  }, [editor, placeholder, workspace]);
  useSignalEffect(() => editor.value?.open(workspace.opened.value.text));
  useSignalEffect(() => editor.value?.mark(runner.latest.value?.diagnostics.value ?? []));

  return (
    <section class="editor-pane" aria-label="Editor">
      <div class="editor" ref={container} />
      {!editor.value && <p class="placeholder">{placeholder}</p>}
    </section>
  );
}
