import { readdirSync } from "node:fs";
import { expect, inRepository, test } from "./fixtures.ts";

test("every example has a summary and a topic, and runs when it is opened", async ({
  playground,
  page,
  plainSite,
}) => {
  test.slow();
  await playground.open(plainSite);
  await playground.button("Examples").click();
  const cards = page.getByRole("dialog").getByRole("listitem");
  const files = readdirSync(inRepository("examples")).filter((name) => name.endsWith(".py"));
  await expect(cards).toHaveCount(files.length);
  await expect(cards.filter({ has: page.locator(".badge"), hasText: /\w\. ?\w/ })).toHaveCount(
    files.length,
  );
  const names = await cards.getByRole("button").allTextContents();
  await page.keyboard.press("Escape");

  for (const name of names) {
    await playground.button("Examples").press("Enter");
    await page.getByRole("searchbox").fill(name);
    await page.keyboard.press("Enter");
    await expect(playground.script).toContainText(name);
    await expect(playground.log, name).toHaveText(/ok\n$/);
  }
  await page.reload();
  await expect(playground.script).toContainText(names.at(-1) ?? "");
});

test("the gallery loads when asked for, and is searched by keyboard", async ({
  playground,
  page,
  plainSite,
}) => {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script")
      scripts.push(response.text().catch(() => ""));
  });
  await playground.open(plainSite);
  const loaded = (await Promise.all(scripts)).join();
  expect(["add_kernel", "softmax_kernel"].filter((name) => loaded.includes(name))).toEqual([
    "add_kernel",
  ]);

  await playground.button("Examples").press("Enter");
  const dialog = page.getByRole("dialog", { name: "Examples" });
  const names = dialog.getByRole("listitem").getByRole("button");
  const search = dialog.getByRole("searchbox");
  await expect(search).toBeFocused();
  await search.fill("tl.associative_scan");
  await expect(names).toHaveText(["A recurrence as a scan"]);
  await search.fill("no such (thing");
  await expect(dialog).toContainText("Nothing matches");
  await search.fill("SOFTMAX");
  await expect(names.first()).toHaveText("Fused softmax");
  await dialog.getByRole("button", { name: "Attention", exact: true }).press("Space");
  await expect(names).toHaveText(["Flash attention", "Paged attention"]);

  await search.focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(playground.code).toContainText("decode_kernel");
  await expect(playground.button("Examples")).toBeFocused();
});
