import "./ui/theme.css";
import "./ui/controls.css";
import { render } from "preact";
import { App } from "./shell/app.tsx";
import { Page } from "./state/page.ts";

const page = new Page();
render(<App page={page} />, document.body);
// A draft waits for Run, since it may be the script that made the user close the tab.
if (!page.workspace.isDraft.value) void page.runInBrowser();
