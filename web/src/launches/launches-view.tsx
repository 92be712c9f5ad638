import type { Clock, Launch, LaunchArgument, RunReport } from "kernelpad";
import { useState } from "preact/hooks";
import { LaunchTiming, TimingMethod } from "../gpu/launch-timing.tsx";
import { WithReport } from "../shell/with-report.tsx";
import type { PageProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { counted, formatCount, formatDuration, formatIds } from "../ui/format.ts";
import "./launches-view.css";

interface Props extends PageProps {
  report: RunReport;
}

const LAUNCHES_AT_A_TIME = 50;

const CLOCKS: Record<Clock, string> = {
  interpreter: "on this CPU, which says nothing of a GPU's speed",
  gpu: "on the GPU",
  emulator: "in the emulator, which says nothing of a GPU's speed",
};

function describeGrid(grid: Launch["grid"]): string {
  const sizes = formatIds(grid, grid);
  return sizes.includes(",") ? `(${sizes})` : `(${sizes},)`;
}

function Argument({ page, report, argument }: Props & { argument: LaunchArgument }) {
  const { name, kind, text, layout } = argument;
  const tensor = report.tensors.find(({ id }) => id === argument.tensor);
  const content = (
    <>
      <span class="muted">{name}</span> {text}
    </>
  );
  const strides = layout && `Strides: ${layout.strides.join(", ")}`;
  if (!tensor)
    return (
      <li class={`argument ${kind}`} title={strides}>
        {content}
      </li>
    );
  const inspect = () => {
    page.tensorChoice.value = { tensor };
    page.view.value = "tensors";
  };
  return (
    <li>
      <Button class="argument" icon="grid" title={`Inspect it. ${strides}`} onClick={inspect}>
        {content}
      </Button>
    </li>
  );
}

function LaunchRow({ page, report, launch, share }: Props & { launch: Launch; share: number }) {
  const { kernel, grid, count, line, milliseconds, specialization } = launch;
  const warps = report.specializations[specialization]?.options.num_warps;
  const showTtir = () => {
    page.specialization.value = specialization;
    page.view.value = "ttir";
  };
  return (
    <li class="launch">
      <div class="launch-head">
        <h2>{kernel}</h2>
        {count > 1 && <span class="badge">{formatCount(count)} times</span>}
        {launch.failed && <span class="badge error">Failed</span>}
        <span class="spacer" />
        <span class="launch-share" style={{ "--share": `${100 * share}%` }} />
        <span class="launch-time">{formatDuration(milliseconds)}</span>
      </div>
      <div class="launch-facts">
        <span>
          Grid <code>{describeGrid(grid)}</code>
        </span>
        <span>{counted(grid[0] * grid[1] * grid[2], "program")}</span>
        {warps && <span>{counted(warps, "warp")}</span>}
        {count > 1 && <span>{formatDuration(milliseconds / count)} each</span>}
        <span class="spacer" />
        {line > 0 && (
          <Button look="quiet" onClick={() => page.source.revealLine(line)}>
            Line {line}
          </Button>
        )}
        <Button look="quiet" onClick={showTtir}>
          TTIR
        </Button>
      </div>
      <LaunchTiming launch={launch} />
      <ul class="arguments" aria-label="Arguments">
        {launch.arguments.map((argument) => (
          <Argument key={argument.name} page={page} report={report} argument={argument} />
        ))}
      </ul>
    </li>
  );
}

function Launches({ page, report }: Props) {
  const [shown, setShown] = useState(LAUNCHES_AT_A_TIME);
  const { launches, launchCount } = report;
  const [first] = launches;
  if (!first) {
    return (
      <EmptyState icon="list" title="No kernel was launched">
        A launch looks like <code>kernel[grid](x, y)</code>.
      </EmptyState>
    );
  }
  const total = launches.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const listed = launches.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <p class="notice">
        {listed < launchCount && `Of ${formatCount(launchCount)}, these `}
        {counted(listed, "launch", "launches")} took {formatDuration(total)} {CLOCKS[first.clock]}.
      </p>
      <div class="view-body">
        <ol class="launches" aria-label="Launches">
          {launches.slice(0, shown).map((launch, index) => (
            <LaunchRow
              key={index}
              page={page}
              report={report}
              launch={launch}
              share={launch.milliseconds / (total || 1)}
            />
          ))}
        </ol>
        {shown < launches.length && (
          <Button class="more-launches" onClick={() => setShown(shown + LAUNCHES_AT_A_TIME)}>
            Show more of the other {formatCount(launches.length - shown)}
          </Button>
        )}
        <TimingMethod launches={launches} />
      </div>
    </>
  );
}

export function LaunchesView({ page }: PageProps) {
  return (
    <WithReport page={page} icon="list" promise="each launch's grid, arguments and time">
      {(report) => <Launches page={page} report={report} />}
    </WithReport>
  );
}
