import type { RunReport } from "kernelpad";
import type { ComponentChildren } from "preact";
import type { PageProps } from "../state/page.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import type { IconShape } from "../ui/icon.tsx";

interface Props extends PageProps {
  icon: IconShape;
  /** What the view will show, to end the sentence "Run the script to see". */
  promise: string;
  children: (report: RunReport) => ComponentChildren;
}

/** The frame of a view that shows what a run left behind. */
export function WithReport({ page, icon, promise, children }: Props) {
  const run = page.runner.latest.value;
  const report = page.runner.report.value;
  if (report) return <>{children(report)}</>;
  if (run?.isActive) return <EmptyState icon={icon} title="Running…" />;
  return (
    <EmptyState icon={icon} title={run ? "The run left nothing to show" : "Nothing has run yet"}>
      Run the script {run && "to its end "}to see {promise}.
    </EmptyState>
  );
}
