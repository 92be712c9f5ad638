import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import type { IconShape } from "../ui/icon.tsx";
import { useAsync } from "../ui/use-async.ts";
import type { LaunchProps } from "./launch-picker.tsx";

interface Props<T> extends LaunchProps {
  icon: IconShape;
  load: (signal: AbortSignal) => Promise<T>;
  children: (value: T) => ComponentChildren;
}

/** A replay that nobody waits for may go on this long. Without isolation, stopping costs the report. */
const UNWANTED_MS = 1000;

/** Shows what a replay of the launch gives, and until then a way to stop it. */
export function Replaying<T>({ report, number, icon, load, children }: Props<T>) {
  const stopper = useMemo(() => new AbortController(), [report, number]);
  useEffect(() => () => void setTimeout(() => stopper.abort(), UNWANTED_MS), [stopper]);
  const { value } = useAsync(
    () =>
      load(stopper.signal).then(
        (result) => ({ stopper, result, error: undefined }),
        (error: Error) => ({ stopper, result: undefined, error }),
      ),
    [stopper],
  );
  if (value?.stopper !== stopper) {
    return (
      <div class="replaying">
        <EmptyState icon={icon} title="Replaying the launch…">
          <Button icon="stop" onClick={() => stopper.abort()}>
            Stop the replay
          </Button>
        </EmptyState>
      </div>
    );
  }
  if (value.result !== undefined) return <>{children(value.result)}</>;
  return stopper.signal.aborted ? (
    <EmptyState icon={icon} title="The replay was stopped" />
  ) : (
    <EmptyState icon="warning" title="The launch could not be replayed">
      {value.error?.message}
    </EmptyState>
  );
}
