import { render } from "preact";
import { Runner } from "./state/runner.ts";
import { Workspace } from "./state/workspace.ts";
import { App } from "./views/app.tsx";
import "./theme.css";

render(<App workspace={new Workspace()} runner={new Runner()} />, document.body);
