// Scripts as people save and paste them. docs/files.md has the rules.

import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import { DOUBLING, IMPORTS, STRAY_LOAD } from "./scripts.ts";

const SUM = "sum 359400.0";

test("files open in their own encodings, and a notebook as its cells", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await playground.openFile("wide.py", Buffer.from("\ufeffprint('é 😀')\r\n", "utf16le"));
  await playground.run();
  await expect(playground.log).toHaveText("é 😀");

  await playground.dropFile("old.py", Buffer.from("# coding: latin-1\nprint('é')", "latin1"));
  await expect(playground.script).toContainText("old.py");
  await playground.run();
  await expect(playground.log).toHaveText("é");

  await playground.dropFile("bad.py", Buffer.from("x = 1\n# é", "latin1"));
  await expect(page.getByText("0xE9 is not valid UTF-8 (line 2, column 3)")).toBeVisible();

  const cells = [
    { cell_type: "markdown", source: ["# Doubling"] },
    { cell_type: "code", source: ["!pip install triton"], outputs: [{ png: "A".repeat(5e6) }] },
    { cell_type: "code", source: DOUBLING },
  ];
  await playground.dropFile("colab.ipynb", Buffer.from(JSON.stringify({ cells })));
  await expect(playground.code).toContainText("# %% cell 3");
  await playground.run();
  await expect(playground.log).toHaveText(SUM);
  expect(await playground.draftNames()).toEqual(["colab.ipynb", "old.py", "wide.py"]);
});

test("a chat's answer runs as it was pasted", async ({ playground, page, plainSite }) => {
  const inChat = (code: string) =>
    `Here's the kernel:\n\n   \`\`\`python\n${code.replace(/^(?=.)/gm, "   ")}   \`\`\`\nThat's all.`;
  await playground.open(plainSite);
  await playground.run(inChat(DOUBLING));
  await expect(playground.log).toHaveText(SUM);
  await expect(playground.code).toContainText("tile: float32[128]");
  await expect(page.locator(".not-python").first()).toContainText("Here");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
  await expectAccessible(page);

  await playground.run(inChat(STRAY_LOAD));
  await expect(playground.log).toContainText("script.py:10:15");
  await expect(playground.log.locator("mark").first()).toHaveText("tl.load(x + tl.arange(0, 8))");
  await playground.button("Debug this step").click();
  await expect(playground.view).toContainText("first_eight");
});

test("look-alike characters are named, and fixed by keyboard or from the error", async ({
  playground,
  page,
  plainSite,
}) => {
  const { keyboard } = page;
  const errors = page.locator(".squiggly-error");
  const fixBy = async (title: string, presses: number) => {
    await playground.button(/^\d+ problems?$/).click();
    await playground.openQuickFixes(title);
    for (let press = 0; press < presses; press++) await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
  };
  await playground.open(plainSite);
  await playground.paste(`${IMPORTS}name = “a – b”\nprint(name,\u00a03 − 1)\n`);

  await test.step("one place, undone, then all of them", async () => {
    await expect(errors).toHaveCount(2);
    await fixBy("Replace with straight quotes", 0);
    await expect(playground.code).toContainText('name = "a – b"');
    await expect(errors).toHaveCount(1);
    await keyboard.press("ControlOrMeta+Z");
    await expect(errors).toHaveCount(2);
    await fixBy("Fix all 4 look-alikes in the file", 1);
    await expect(errors).toHaveCount(0);
    await keyboard.press("ControlOrMeta+Z");
    await expect(errors).toHaveCount(2);
  });

  await test.step("the card of a failed run has the same fix", async () => {
    await playground.run();
    await expect(playground.log).toContainText("(U+201C), a curly quote");
    await playground.log.getByRole("button", { name: /^Fix all 4/ }).click();
    await expect(playground.log.getByRole("button", { name: /^Fix all/ })).toHaveCount(0);
    await keyboard.press("ControlOrMeta+Enter");
    await expect(playground.log).toHaveText("a – b 2");
  });

  await test.step("tabs among spaces", async () => {
    await playground.run("for i in (1, 2):\n    x = i\n\tprint(x)\n");
    await expect(playground.log).toContainText("indented with a tab");
    await playground.button("Use 4 spaces a tab in the file").click();
    await playground.run();
    await expect(playground.log).toHaveText("1\n2");
  });
});
