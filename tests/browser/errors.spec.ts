import { expect, test } from "./fixtures.ts";
import { STRAY_LOAD } from "./scripts.ts";

test.beforeEach(({ playground, isolatedSite }) => playground.open(isolatedSite));

test("an error is marked on its line until the next run", async ({ playground, page }) => {
  await playground.run("length = 1\nprint(lenght)\n");
  await expect(playground.status).toHaveText(/^Failed/);
  await expect(playground.log).toContainText(/NameError.*script.py:2:7.*Help:.*length/s);
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  const marked = await page.locator(".marked-line.error").boundingBox();
  const line = await playground.code.locator(".view-line", { hasText: "lenght" }).boundingBox();
  expect(marked?.y).toBe(line?.y);

  await playground.run("print(1)");
  await expect(playground.log).toHaveText("1");
  await expect(page.locator(".squiggly-error, .marked-line")).toHaveCount(0);
});

test("each step of the call path selects its code", async ({ playground, page }) => {
  await playground.run(STRAY_LOAD);
  await expect(playground.log.locator(".place")).toHaveText([/:7:/, /:11:/, /:14:/]);
  await playground.button(/script.py:11:/).click();
  await page.keyboard.type("replaced");
  await expect(playground.code).toContainText("tl.store(out, tl.sum(replaced))");
});

test("marks are exact after characters outside the basic plane", async ({ playground }) => {
  await playground.run('print("😀😀", missing)');
  await expect(playground.log.locator("mark")).toHaveText("missing");
});

test("one click turns a stray load into a warning", async ({ playground, page }) => {
  await playground.run(STRAY_LOAD);
  await playground.button("Retry with stray loads as warnings").click();
  await expect(playground.log).toContainText("total 5.0");
  await expect(playground.status).toHaveText(/^Finished/);
  await expect(page.locator(".squiggly-warning")).toHaveCount(1);
  await expect(page.getByRole("checkbox", { name: "Stray loads as warnings" })).toBeChecked();
});

test("endless recursion is an error, not a crash", async ({ playground }) => {
  await playground.run(
    "class A:\n    def __repr__(self):\n        return repr([self])[0] + repr(self)\nprint(A())",
  );
  await expect(playground.status).toHaveText(/^Failed/);
  await expect(playground.log).toContainText("RecursionError");
});
