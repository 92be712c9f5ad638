import { EditorPane } from "../editor/editor-pane.tsx";
import type { PageProps } from "../state/page.ts";
import { Toasts } from "../ui/toast.tsx";
import { Header } from "./header.tsx";
import { SidePane } from "./side-pane.tsx";
import { Split } from "./split.tsx";
import { StatusBar } from "./status-bar.tsx";
import "./app.css";

export function App({ page }: PageProps) {
  return (
    <div class="app">
      <Header page={page} />
      <Split first={<EditorPane page={page} />} second={<SidePane page={page} />} />
      <StatusBar page={page} />
      <Toasts />
    </div>
  );
}
