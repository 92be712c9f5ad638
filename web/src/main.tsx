import "./ui/theme.css";
import "./ui/controls.css";
import { render } from "preact";
import { takeOwnAgentUrl } from "./gpu/agent-address.ts";
import { installServiceWorker } from "./hosting/register.ts";
import { acceptDrops } from "./scripts/files.ts";
import { App } from "./shell/app.tsx";
import { followAttention } from "./shell/pane-sizes.ts";
import { Page } from "./state/page.ts";

const agentUrl = takeOwnAgentUrl();
const page = new Page();
if (agentUrl && !page.isEmbedded) void page.gpu.connect(agentUrl);
render(<App page={page} />, document.body);
followAttention(page);
page.workspace.current.subscribe(({ kind, name }) => {
  const title = kind === "blank" ? "Kernelpad" : `${name} · Kernelpad`;
  if (document.title !== title) document.title = title;
});
page.navigation.start();
if (!page.isEmbedded) acceptDrops(page);
void installServiceWorker(page, import.meta.url);
