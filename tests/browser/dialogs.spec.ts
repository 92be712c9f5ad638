// The dialogs for scripts and links, by keyboard alone and under axe, on a desktop and a phone.

import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import { fragmentOf } from "./links.ts";

const MOST_PRESSES = 30;

async function pressUntilAt(page: Page, key: string, target: Locator): Promise<void> {
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

async function chooseByKeys(page: Page, script: Locator, item: string): Promise<void> {
  await script.press("Enter");
  await pressUntilAt(page, "ArrowDown", page.getByRole("menuitem", { name: item }));
  await page.keyboard.press("Enter");
}

async function expectUsable(page: Page, part: Locator): Promise<void> {
  await expect(part).toBeInViewport({ ratio: 1 });
  const overflows = (root: Element) =>
    [root, ...root.children].some((element) => element.scrollWidth > element.clientWidth + 1);
  expect(await part.evaluate(overflows)).toBe(false);
  await expectAccessible(page);
}

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 360, height: 640 },
]) {
  test(`at a width of ${viewport.width}`, async ({ playground, page, plainSite }) => {
    await page.setViewportSize(viewport);
    await playground.open(plainSite);
    const dialog = page.getByRole("dialog");
    const inspectAndClose = async (opener: Locator) => {
      await expectUsable(page, dialog);
      await page.keyboard.press("Escape");
      await expect(opener).toBeFocused();
    };

    await chooseByKeys(page, playground.script, "Duplicate");
    await playground.script.press("Enter");
    await expectUsable(page, page.getByRole("menu"));
    await page.keyboard.press("Escape");
    for (const item of ["Rename", "Examples"]) {
      await chooseByKeys(page, playground.script, item);
      await inspectAndClose(playground.script);
    }
    await page.keyboard.press("ControlOrMeta+s");
    await expect(playground.button("Copy link")).toBeFocused();
    await pressUntilAt(page, "Tab", playground.button("Copy HTML"));
    await inspectAndClose(playground.script);

    await chooseByKeys(page, playground.script, "Exercises");
    await expectUsable(page, dialog);
    await pressUntilAt(page, "ArrowDown", playground.button(/^4\. /));
    await page.keyboard.press("Enter");
    await pressUntilAt(page, "Tab", playground.button(/^Hint/));
    await page.keyboard.press("Enter");
    await expectUsable(page, page.getByRole("region", { name: "Exercise" }));
    await playground.button("Solution").press("Enter");
    await inspectAndClose(playground.button("Solution"));

    await playground.open(`${plainSite}?embed${fragmentOf({ code: "print(1)" })}`);
    await expectUsable(page, page.getByRole("banner"));
    await expect(playground.button("Run")).toBeInViewport();
  });
}

test("a menu that is closed and at once opened again takes the focus", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await playground.script.press("Enter");
  const first = page.getByRole("menuitem").first();
  await expect(first).toBeFocused();
  await page.getByRole("menu").evaluate((menu: HTMLElement) => {
    menu.hidePopover();
    menu.showPopover();
  });
  await expect(first).toBeFocused();
});
