import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import { DOUBLING, ENDLESS_KERNEL } from "./scripts.ts";

test("the editor knows the script", async ({ playground, page, isolatedSite }) => {
  const { code } = playground;
  const { keyboard } = page;
  await playground.open(isolatedSite);

  await test.step("a problem shows before any run, and a quick fix mends it", async () => {
    await playground.paste(DOUBLING.replace("tl.load", "tl.laod"));
    await expect(page.locator(".squiggly-error")).toHaveCount(1);
    await playground.button("1 problem").click();
    await playground.openQuickFixes("load");
    await keyboard.press("Enter");
    await expect(code).toContainText("tl.load(");
    await expect(page.locator(".squiggly-error")).toHaveCount(0);
  });

  await test.step("a run gives hints and hovers", async () => {
    await playground.run();
    await expect(code).toContainText("tile: float32[128]");
    await playground.find("offsets < n");
    await keyboard.press("ControlOrMeta+K");
    await keyboard.press("ControlOrMeta+I");
    await expect(page.locator(".monaco-hover:visible")).toContainText("int32[128]");
    await expectAccessible(page);
  });

  await test.step("F12 goes to the definition", async () => {
    await playground.find("tile * 2");
    await keyboard.press("F12");
    await expect(page.locator(".line-numbers.active-line-number")).toHaveText("9");
  });

  await test.step("names complete, and calls show their signature", async () => {
    await keyboard.press("End");
    await keyboard.type("\ntl.maxim");
    await expect(page.getByRole("option", { name: /^maximum/ })).toBeVisible();
    await keyboard.press("Control+Space");
    await expect(page.locator(".suggest-details .docs p")).toBeInViewport({ ratio: 0.99 });
    await keyboard.press("Tab");
    await keyboard.type("(tile, ");
    await expect(page.locator(".parameter-hints-widget .parameter.active")).toHaveText("y");
    await expect(code).toContainText("tl.maximum(tile, )");
  });

  await test.step("an edit is compiled against the last run's types", async () => {
    await keyboard.type("tl.zeros((64,), tl.float32)");
    await expect(playground.button("1 problem")).toBeVisible();
    await keyboard.press("F8");
    await expect(page.locator(".marker-widget")).toContainText(/128.*64/);
  });
});

test("brackets close and blocks indent in a browser that is never idle", async ({
  playground,
  page,
  plainSite,
}) => {
  await page.addInitScript(() => {
    window.requestIdleCallback = () => 0;
  });
  await playground.open(plainSite);
  await playground.paste("x = 1\n");
  await page.keyboard.type("\nif x:\nprint(6 * 7");
  await playground.run();
  await expect(playground.log).toHaveText("42");
});

test("undo keeps 200 steps, however large they are", async ({ playground, page, plainSite }) => {
  const hold = async (key: string, times: number) => {
    await page.keyboard.down("ControlOrMeta");
    for (let count = 0; count < times; count++) await page.keyboard.down(key);
    for (const held of [key, "ControlOrMeta"]) await page.keyboard.up(held);
  };
  const large = `${"#".repeat(99)}\n`.repeat(3000);
  await playground.open(plainSite);
  await playground.choose("New draft");
  await playground.paste("x");
  await hold("v", 199);
  // Only with the last of these does the history pass a mebibyte, and lose its first four steps.
  for (const text of [large, "y", "z", large]) await playground.paste(text);
  await hold("z", 204);
  await expect(playground.code).toHaveText("xxxx");
  await hold("y", 1);
  await expect(playground.code).toHaveText("xxxxx");
});

test("a control edits the script and runs it", async ({ playground, page, isolatedSite }) => {
  await playground.open(isolatedSite);
  await playground.run(DOUBLING);
  await playground.show("Launches");
  await expect(playground.view).toContainText("Grid (5,)");

  await page.getByRole("combobox", { name: "BLOCK" }).selectOption("256");
  await expect(playground.view).toContainText("Grid (3,)");
  await expect(playground.code).toContainText("tile: float32[256]");
  await page.getByRole("combobox", { name: "num_warps" }).selectOption("8");
  await expect(playground.view).toContainText("8 warps");

  await playground.code.click();
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(playground.code).toContainText("BLOCK=256)");
});

test("run on edit replaces a run in progress", async ({ playground, page, isolatedSite }) => {
  await playground.open(isolatedSite);
  await page.getByRole("checkbox", { name: "Run on edit" }).check();
  await playground.paste(ENDLESS_KERNEL);
  await expect(playground.log).toHaveText("launching");
  await playground.paste("print(6 * 7)");
  await expect(playground.log).toHaveText("42");
});

test("the first result needs no Monaco, and typing goes on as it arrives", async ({
  playground,
  page,
  isolatedSite,
}) => {
  const arrival = Promise.withResolvers<void>();
  await page.route("**/code-editor-*.js", (route) => arrival.promise.then(() => route.continue()));
  await page.goto(isolatedSite);
  await expect(playground.log).toContainText(/ok\n$/);

  await page.getByRole("textbox", { name: "Script" }).fill("print(6 * )");
  await page.keyboard.press("ArrowLeft");
  arrival.resolve();
  await expect(playground.code).toBeVisible();
  await page.keyboard.type("7");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(playground.log).toHaveText("42");
});

test("a docstring puts no image or link into a hover", async ({ playground, page, plainSite }) => {
  await playground.open(plainSite);
  await playground.paste('def f(): "`a\\r\\r![x](logo.svg) [y](logo.svg)\\r\\rb`"\nf()\n');
  await playground.find("f()");
  for (const key of ["ControlOrMeta+K", "ControlOrMeta+I"]) await page.keyboard.press(key);
  const hover = page.locator(".monaco-hover", { hasText: "![x](logo.svg)" });
  await expect(hover).toBeVisible();
  await expect(hover.locator("img, a")).toHaveCount(0);
});
