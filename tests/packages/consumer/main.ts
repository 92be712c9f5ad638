import { Kernelpad, type RunResult } from "kernelpad";

const SCRIPT = "import torch\nassert torch.arange(4).sum() == 6\nprint('ok')";

const kernelpad = await Kernelpad.load();
let output = "";
const result: RunResult = await kernelpad.run(SCRIPT, { onOutput: (text) => (output += text) });
// @ts-expect-error If the package's types were lost, any status would do.
const isMisspelt = result.status === "okay";
document.querySelector("pre")?.append(isMisspelt ? "" : output);
