import type { Agent, RunReport } from "kernelpad";
import { CodeView } from "../code/code-view.tsx";
import { grammar } from "../code/highlight.ts";
import { chosenSpecialization, SpecializationPicker } from "../code/specialization-picker.tsx";
import { WithKernels } from "../code/with-kernels.tsx";
import type { PageProps } from "../state/page.ts";
import { IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { copyText } from "../ui/toast.tsx";
import { useAsync } from "../ui/use-async.ts";
import { ConnectForm } from "./connect-form.tsx";

const ARCHITECTURES = new Map([
  [80, "A100"],
  [86, "RTX 30"],
  [89, "RTX 40, L4"],
  [90, "H100"],
  [100, "B200"],
  [120, "RTX 50"],
]);
const DEFAULT_ARCHITECTURE = 90;

const PTX = grammar({
  comment: /\/\/.*|\.loc\b.*/,
  string: /"(?:[^"\\]|\\.)*"/,
  name: /[%$][\w.$]+/,
  type: /\.(?:[busf]\d+(?:x2)?|bf16(?:x2)?|tf32|pred)\b/,
  keyword: /(?<=^\s*(?:@!?%\w+\s+)?)\.?[a-z]\w*/,
  number: /-?\b(?:0[xfd][\dA-Fa-f]+|\d+(?:\.\d+)?)\b/,
});

function Ptx({ page, report, agent }: PageProps & { report: RunReport; agent: Agent }) {
  const index = chosenSpecialization(page, report);
  const own = agent.gpu?.architecture;
  const architecture = page.gpu.architecture.value ?? own ?? DEFAULT_ARCHITECTURE;
  const choices = new Map([...ARCHITECTURES, ...(own ? [[own, "this GPU"] as const] : [])]);
  const { value: listing, error } = useAsync(
    async () => agent.compile((await report.ttir(index)).text, architecture),
    [agent, report, index, architecture],
  );
  return (
    <>
      <div class="view-toolbar">
        <SpecializationPicker page={page} report={report} />
        <select
          aria-label="Architecture"
          value={architecture}
          onChange={(event) => {
            page.gpu.architecture.value = Number(event.currentTarget.value);
          }}
        >
          {[...choices].map(([number, example]) => (
            <option key={number} value={number}>
              sm_{number} ({example})
            </option>
          ))}
        </select>
        <IconButton
          icon="copy"
          label="Copy the PTX"
          onClick={() => listing && copyText(listing.text, "The PTX is on the clipboard.")}
        />
      </div>
      {error && <p class="notice error">{error}</p>}
      {listing && <CodeView label="PTX" listing={listing} grammar={PTX} source={page.source} />}
      {!listing && !error && <EmptyState icon="chip" title="Compiling…" />}
    </>
  );
}

export function PtxView({ page }: PageProps) {
  const agent = page.gpu.agent.value;
  if (!agent) {
    return (
      <EmptyState icon="chip" title="PTX needs an agent, but no GPU">
        <ConnectForm gpu={page.gpu} />
      </EmptyState>
    );
  }
  return (
    <WithKernels page={page} icon="chip" promise="its kernels as PTX">
      {(report) => <Ptx page={page} report={report} agent={agent} />}
    </WithKernels>
  );
}
