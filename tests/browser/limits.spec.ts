// A browser's worker has far less stack than the commands do, so the deepest scripts run here too.

import { execFileSync } from "node:child_process";
import { expect, inRepository, test } from "./fixtures.ts";

type Scripts = Record<string, string>;

const { accepted, refused }: { accepted: Scripts; refused: Scripts } = JSON.parse(
  execFileSync("python", [inRepository("tests/limits/depths.py")], { encoding: "utf8" }),
);

/** Runs in the page. Gives how each script ended, after the analyser has read it too. */
async function statusesOf(scripts: Scripts): Promise<Scripts> {
  const api: typeof import("kernelpad") = await import(location.href);
  const kernelpad = await api.Kernelpad.load();
  const statuses: Scripts = {};
  for (const [name, source] of Object.entries(scripts)) {
    const { status } = await kernelpad.run(source, { inspect: true, check: true });
    // An analyser that crashes finds no problems, so it is given one to find.
    const { problems } = await kernelpad.analyser.check(`${source}no_such_name\n`);
    statuses[name] = problems.length > 0 ? status : "not analysed";
  }
  return statuses;
}

for (const [title, scripts, status] of [
  ["the deepest nesting that is accepted runs", accepted, "ok"],
  ["deeper nesting and endless recursion are errors, not crashes", refused, "failed"],
] as const) {
  test(title, async ({ page, apiSite }) => {
    await page.goto(`${apiSite}api/index.js`);
    const expected = Object.fromEntries(Object.keys(scripts).map((name) => [name, status]));
    expect(await page.evaluate(statusesOf, scripts)).toEqual(expected);
  });
}
