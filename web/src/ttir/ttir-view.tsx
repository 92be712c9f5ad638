import type { RunReport } from "kernelpad";
import { CodeView } from "../code/code-view.tsx";
import { grammar } from "../code/highlight.ts";
import { chosenSpecialization, SpecializationPicker } from "../code/specialization-picker.tsx";
import { WithKernels } from "../code/with-kernels.tsx";
import type { PageProps } from "../state/page.ts";
import { IconButton } from "../ui/button.tsx";
import { copyText } from "../ui/toast.tsx";
import { useAsync } from "../ui/use-async.ts";

const TTIR = grammar({
  comment: /\/\/.*|\bloc\(.*|^#loc.*/,
  string: /"(?:[^"\\]|\\.)*"/,
  name: /[%@^][\w.$#]+/,
  type: /\btensor<(?:[^<>]|<[^<>]*>)*>|!tt\.\w+<(?:[^<>]|<[^<>]*>)*>|\b(?:[su]?i\d+|b?f\d+\w*)\b/,
  keyword: /\b(?:(?:tt|arith|math|scf|cf|ub|gpu)\.[\w.]+|module|public|private|else|do)\b/,
  number: /-?\b(?:0x[\dA-F]+|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false)\b/,
});

function Ttir({ page, report }: PageProps & { report: RunReport }) {
  const index = chosenSpecialization(page, report);
  const { value: listing, error } = useAsync(() => report.ttir(index), [report, index]);
  return (
    <>
      <div class="view-toolbar">
        <SpecializationPicker page={page} report={report} />
        <IconButton
          icon="copy"
          label="Copy the TTIR"
          onClick={() => listing && copyText(listing.text, "The TTIR is on the clipboard.")}
        />
      </div>
      {error && <p class="notice error">{error}</p>}
      {listing && <CodeView label="TTIR" listing={listing} grammar={TTIR} source={page.source} />}
    </>
  );
}

export function TtirView({ page }: PageProps) {
  return (
    <WithKernels page={page} icon="code" promise="its kernels in Triton's intermediate form">
      {(report) => <Ttir page={page} report={report} />}
    </WithKernels>
  );
}
