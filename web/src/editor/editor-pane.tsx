import { useSignal, useSignalEffect } from "@preact/signals";
import type { RenderableProps } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PageProps } from "../state/page.ts";
import type { CodeEditor } from "./code-editor.ts";

export function EditorPane({
  page: { workspace, runner, source },
  children,
}: RenderableProps<PageProps>) {
  const editor = useSignal<CodeEditor | undefined>(undefined);
  const container = useRef<HTMLDivElement>(null);
  const placeholder = useSignal("Loading the editor…");

  useEffect(() => {
    import("./code-editor.ts").then(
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
  useSignalEffect(() => source.revealed.value && editor.value?.select(source.revealed.value));

  return (
    <section class="editor-pane" aria-label="Editor">
      {children}
      <div class="editor" ref={container} />
      {!editor.value && <p class="placeholder">{placeholder}</p>}
    </section>
  );
}
