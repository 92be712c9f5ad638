import type { ComponentProps } from "preact";
import { WithReport } from "../shell/with-report.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

/** The frame of a view that shows what a run compiled. */
export function WithKernels({ children, ...frame }: ComponentProps<typeof WithReport>) {
  return (
    <WithReport {...frame}>
      {(report) =>
        report.specializations.length > 0 ? (
          children(report)
        ) : (
          <EmptyState icon={frame.icon} title="No kernel was compiled">
            A kernel is compiled when the script launches it.
          </EmptyState>
        )
      }
    </WithReport>
  );
}
