import type { Page } from "../state/page.ts";
import { makeLink } from "./format.ts";

/** A link to what the page shows now. It leaves out the query, where the agent puts its token. */
export async function linkTo({ workspace, runner, view, debugging }: Page): Promise<URL> {
  const { text, name } = workspace.current.peek();
  const fragment = await makeLink({
    code: text,
    name,
    options: runner.settings.peek(),
    view: view.peek() === "output" ? undefined : view.peek(),
    debug: view.peek() === "debug" ? debugging.state.peek() : undefined,
    breakpoints: debugging.breakpoints.all.peek(),
  });
  return new URL(location.origin + location.pathname + fragment);
}
