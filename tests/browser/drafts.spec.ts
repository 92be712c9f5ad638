import { expect, test } from "./fixtures.ts";
import { Playground } from "./playground.ts";

test.beforeEach(({ playground, isolatedSite }) => playground.open(isolatedSite));

test("the text survives a reload", async ({ playground, page }) => {
  await playground.paste("print('mine')");
  await page.reload();
  await expect(playground.code).toHaveText("print('mine')");
});

test("opening and editing an example keeps the earlier draft", async ({ playground, page }) => {
  await playground.paste("print('first')");
  await playground.picker.selectOption({ label: "Fused softmax" });
  await expect(playground.code).toContainText("softmax_kernel");
  await playground.paste("print('second')");
  await page.reload();

  for (const [label, text] of [
    ["Draft 1", "first"],
    ["Draft 2", "second"],
    ["Fused softmax", "softmax_kernel"],
  ] as const) {
    await playground.picker.selectOption({ label });
    await expect(playground.code).toContainText(text);
  }
});

test("two tabs that edit one draft keep both texts", async ({
  playground,
  context,
  isolatedSite,
}) => {
  await playground.paste("print('shared')");
  const other = new Playground(await context.newPage());
  await other.open(isolatedSite);
  await other.paste("print('theirs')");
  await playground.page.bringToFront();
  await playground.paste("print('ours')");

  await playground.page.reload();
  await expect(playground.code).toHaveText("print('ours')");
  await playground.picker.selectOption({ label: "Draft 1" });
  await expect(playground.code).toHaveText("print('theirs')");
});

test("a draft is deleted only when that is confirmed", async ({ playground, page }) => {
  await playground.paste("print('mine')");
  page.once("dialog", (dialog) => dialog.dismiss());
  await playground.button("Delete this draft").click();
  await expect(playground.code).toHaveText("print('mine')");

  page.once("dialog", (dialog) => dialog.accept());
  await playground.button("Delete this draft").click();
  await page.reload();
  await expect(playground.code).toContainText("add_kernel");
  await expect(playground.picker).not.toContainText("Draft");
});

test("corrupt and newer entries are skipped and kept", async ({ playground, page }) => {
  const entries = {
    "kernelpad.draft.1": "{not json",
    "kernelpad.draft.2": '{"version": 2, "name": "Newer", "text": ""}',
  };
  await page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
  await page.reload();
  await playground.paste("print('mine')");
  await expect(playground.picker).not.toContainText("Newer");
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(entries);
});

test("a full storage is reported, and the text stays in the tab", async ({ playground, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playground.paste("print('mine')");
  await expect(page.getByText("Not saved")).toBeVisible();
  await playground.picker.selectOption({ label: "Fused softmax" });
  await playground.picker.selectOption({ label: "Draft 1" });
  await expect(playground.code).toHaveText("print('mine')");
});
