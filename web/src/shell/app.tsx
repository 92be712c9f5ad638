import { EditorPane } from "../editor/editor-pane.tsx";
import { LessonSlot } from "../exercises/lesson-slot.tsx";
import { EmbedHeader } from "../links/embed-header.tsx";
import { UnsavedNotice } from "../scripts/unsaved-notice.tsx";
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
      {page.isEmbedded ? <EmbedHeader page={page} /> : <Header page={page} />}
      <UnsavedNotice page={page} />
      <Split
        first={
          <EditorPane page={page}>
            <LessonSlot page={page} />
          </EditorPane>
        }
        second={<SidePane page={page} />}
      />
      <StatusBar page={page} />
      <Toasts />
    </div>
  );
}
