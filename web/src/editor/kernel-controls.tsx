import type { Control } from "kernelpad";
import { useState } from "preact/hooks";
import type { Page, PageProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { toast } from "../ui/toast.tsx";
import { useAsync } from "../ui/use-async.ts";
import type { CodeEditor } from "./code-editor.ts";

interface Props extends PageProps {
  editor: CodeEditor;
}

/** The analyser is left to find problems until the typing pauses for this long. */
const PAUSE_MS = 200;

async function controlsOf(page: Page, text: string): Promise<readonly Control[]> {
  return (await page.analysis.ask((analyser) => analyser.controls(text))) ?? [];
}

/** Asks afresh, because edits fit only the very text that they were made for. */
async function change(props: Props, control: Control, place: number, value: string): Promise<void> {
  const { page, editor } = props;
  const text = page.text.peek();
  const fresh = (await controlsOf(page, text))[place];
  if (text !== page.text.peek()) return change(props, control, place, value);
  const isSame = fresh?.kernel === control.kernel && fresh.name === control.name;
  const choice = isSame ? fresh.choices.find((choice) => choice.value === value) : undefined;
  if (!choice)
    return toast(`${control.name} cannot be set until the script has run again.`, {
      tone: "warning",
    });
  editor.apply(choice.edits);
  void page.run();
}

function Setting({ control, place, ...props }: Props & { control: Control; place: number }) {
  const { name, value, choices, note, origin } = control;
  if (choices.length === 0) {
    return (
      <Button look="quiet" title={note} onClick={() => props.page.source.reveal(origin)}>
        {name} <b>{value}</b>
      </Button>
    );
  }
  return (
    <label class="labelled" title={note}>
      {name}
      <select
        value={value}
        onChange={(event) => change(props, control, place, event.currentTarget.value)}
      >
        {choices.map(({ value }) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    </label>
  );
}

/** The constants and `num_warps` of the launched kernels. A change edits the script and runs it. */
export function KernelControls({ page, editor }: Props) {
  const text = page.text.value;
  const report = page.runner.report.value;
  const [wanted, setWanted] = useState("");
  const { value: controls = [] } = useAsync(async () => {
    await new Promise((resolve) =>
      setTimeout(resolve, text === page.runner.latest.peek()?.source ? 0 : PAUSE_MS),
    );
    return text === page.text.peek() ? controlsOf(page, text) : [];
  }, [text, report]);

  const kernels = [...new Set(controls.map(({ kernel }) => kernel))];
  const kernel = kernels.includes(wanted) ? wanted : kernels[0];
  if (!kernel) return null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: A fieldset cannot shrink and scroll.
    <div class="kernel-controls" role="group" aria-label="Kernel constants">
      <Icon shape="sliders" />
      {kernels.length === 1 ? (
        <b>{kernel}</b>
      ) : (
        <select
          aria-label="Kernel to adjust"
          value={kernel}
          onChange={(event) => setWanted(event.currentTarget.value)}
        >
          {kernels.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {controls.map(
        (control, place) =>
          control.kernel === kernel && (
            <Setting key={place} page={page} editor={editor} control={control} place={place} />
          ),
      )}
    </div>
  );
}
