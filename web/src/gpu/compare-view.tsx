import type { Difference } from "kernelpad";
import type { PageProps } from "../state/page.ts";
import type { Run } from "../state/run.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount } from "../ui/format.ts";

function Row({ kernel, tensor, dtype, elements, differing, largest }: Difference) {
  return (
    <tr>
      <th scope="row">
        <code>{tensor}</code>
        <p class="gpu-detail">
          {dtype}, in {kernel}
        </p>
      </th>
      <td class="number">
        {largest?.distance ?? "0"}
        {largest && <p class="gpu-detail">at element {formatCount(largest.index)}</p>}
      </td>
      <td class="number">{largest?.onGpu}</td>
      <td class="number">{largest?.onInterpreter}</td>
      <td class="number">
        {formatCount(differing)}
        <p class="gpu-detail">of {formatCount(elements)}</p>
      </td>
    </tr>
  );
}

function Differences({ differences }: { differences: readonly Difference[] }) {
  return (
    <div class="view-body" tabIndex={0}>
      <table class="data-table" aria-label="Differences">
        <thead>
          <tr>
            <th scope="col">Tensor</th>
            {["Largest difference", "GPU", "Browser", "Differing"].map((title) => (
              <th key={title} scope="col" class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {differences.map((difference, index) => (
            <Row key={index} {...difference} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Outcome({ run }: { run: Run | undefined }) {
  const state = run?.state.value;
  if (!state || !run.target?.options.compare) {
    return (
      <EmptyState icon="compare" title="Does the GPU agree with the browser?">
        Compare shows the largest difference in each tensor that a kernel writes.
      </EmptyState>
    );
  }
  if (run.isActive) return <EmptyState icon="compare" title="Comparing…" />;
  const differences = ("differences" in state && state.differences) || [];
  return (
    <>
      {state.status !== "ok" && (
        <p class="notice warning">The run did not reach its end. The output says why.</p>
      )}
      {differences.length > 0 ? (
        <Differences differences={differences} />
      ) : (
        <EmptyState icon="compare" title="No launch wrote a tensor" />
      )}
    </>
  );
}

export function CompareView({ page }: PageProps) {
  const target = page.gpu.target.value;
  const compare = () =>
    target && page.run({ ...target, options: { ...target.options, compare: true } });
  return (
    <>
      <div class="view-toolbar">
        <Button icon="compare" onClick={compare}>
          Compare
        </Button>
        <span class="muted">Runs each launch on both targets, from the same inputs.</span>
      </div>
      <Outcome run={page.runner.latest.value} />
    </>
  );
}
