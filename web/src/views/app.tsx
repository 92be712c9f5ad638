import { useSignal, useSignalEffect } from "@preact/signals";
import type { RunSettings } from "kernelpad";
import type { CodeEditor } from "../editor/code-editor.ts";
import type { Runner } from "../state/runner.ts";
import type { Workspace } from "../state/workspace.ts";
import { EditorPane } from "./editor-pane.tsx";
import { OutputPane } from "./output-pane.tsx";
import { RunControls } from "./run-controls.tsx";
import { ScriptPicker } from "./script-picker.tsx";
import { SettingsBar } from "./settings-bar.tsx";
import "./app.css";

export function App({ workspace, runner }: { workspace: Workspace; runner: Runner }) {
  const editor = useSignal<CodeEditor | undefined>(undefined);
  const run = () => runner.run(workspace.current.value.text);
  const retry = (settings: RunSettings) => {
    runner.change(settings);
    run();
  };
  // A run's output belongs to the script that made it.
  useSignalEffect(() => workspace.opened.subscribe(() => runner.clear()));

  return (
    <div class="app">
      <header class="toolbar">
        <h1>
          <img src="logo.svg" alt="" width="20" height="20" />
          <span>Kernelpad</span>
        </h1>
        <ScriptPicker workspace={workspace} />
        <RunControls runner={runner} onRun={run} />
      </header>
      <main>
        <EditorPane workspace={workspace} runner={runner} editor={editor} />
        <OutputPane
          run={runner.latest.value}
          actions={{ reveal: (site) => editor.value?.select(site), retry }}
        />
      </main>
      <SettingsBar runner={runner} />
    </div>
  );
}
