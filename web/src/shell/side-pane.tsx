import { useEffect, useErrorBoundary } from "preact/hooks";
import { OutputView } from "../output/output-view.tsx";
import type { Page, PageProps } from "../state/page.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { messageOf } from "../ui/message-of.ts";
import { type Tab, Tabs } from "../ui/tabs.tsx";
import { useAsync } from "../ui/use-async.ts";
import { giveRoomTo } from "./pane-sizes.ts";
import { EnlargeButton } from "./split.tsx";
import type { ViewId } from "./view-id.ts";
import { SIDE_VIEWS, type SideView } from "./views.ts";

const OUTPUT: Tab<ViewId> = { id: "output", label: "Output" };
const PANEL_ID = "side-view";

function LoadedView({ view, page }: PageProps & { view: SideView }) {
  const { value: View, error } = useAsync(view.load, [view]);
  const [failure, retry] = useErrorBoundary();
  useEffect(retry, [page.runner.report.value]);
  if (failure) {
    return (
      <EmptyState icon="warning" title="This view could not show the run">
        {messageOf(failure)}
      </EmptyState>
    );
  }
  if (View) return <View page={page} />;
  if (!error) return null;
  return (
    <EmptyState icon="warning" title="This view could not be loaded">
      Check the connection and reload the page.
    </EmptyState>
  );
}

function tabOf({ id, label, count }: SideView, page: Page): Tab<ViewId> {
  return { id, label, count: count?.(page) };
}

export function SidePane({ page }: PageProps) {
  const views = SIDE_VIEWS.filter((view) => view.isOffered?.(page) ?? true);
  const open = views.find(({ id }) => id === page.view.value);
  const { id, label } = open ?? OUTPUT;
  return (
    <section class="side-pane" aria-label="Results">
      <div class="tab-row">
        <Tabs
          label="Views"
          tabs={[OUTPUT, ...views.map((view) => tabOf(view, page))]}
          selected={id}
          panelId={PANEL_ID}
          onSelect={(id) => {
            page.view.value = id;
            giveRoomTo("view");
          }}
        />
        <EnlargeButton />
      </div>
      <div class="side-view" id={PANEL_ID} role="tabpanel" aria-label={label}>
        {open && (
          <div class="open-view">
            <LoadedView key={id} view={open} page={page} />
          </div>
        )}
        <OutputView page={page} isDocked={open !== undefined} />
      </div>
    </section>
  );
}
