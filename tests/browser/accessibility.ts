import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

async function seriousIssues(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
}

/** Has axe look at the page as it stands, in dark and in light. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The page hears of the change before it draws its next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await seriousIssues(page), `in ${colorScheme}`).toEqual([]);
  }
}
