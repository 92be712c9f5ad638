import { expect, test } from "./fixtures.ts";
import { ENDLESS_KERNEL, IMPORTS } from "./scripts.ts";

test("a typed script runs on Ctrl+Enter", async ({ playground, page, isolatedSite }) => {
  await playground.open(isolatedSite);
  await playground.selectAll();
  await page.keyboard.type(`${IMPORTS}@triton.jit\ndef squares(out):`);
  // The editor indents after a colon once it has coloured the line, and Shift+Tab leaves the block.
  await expect(playground.code.getByText("def", { exact: true })).toBeVisible();
  await page.keyboard.type("\ni = tl.arange(0, 4)\ntl.store(out + i, i * i)\n");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type('out = torch.zeros(4, dtype=torch.int32, device="cuda")\n');
  await page.keyboard.type("squares[(1,)](out)\nprint(out.tolist())");
  await page.keyboard.press("ControlOrMeta+Enter");

  await expect(playground.log).toHaveText("[0, 1, 4, 9]");
  await expect(playground.status).toHaveText(/^Finished in [\d.]+ m?s$/);
});

for (const isolated of [true, false]) {
  test.describe(isolated ? "with isolation" : "from a plain host's sub-path", () => {
    test.beforeEach(async ({ playground, page, isolatedSite, plainSite }) => {
      await playground.open(isolated ? isolatedSite : plainSite);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(isolated);
    });

    test("an endless kernel stops, and the next run works", async ({ playground }) => {
      await playground.run(ENDLESS_KERNEL);
      await expect(playground.log).toHaveText("launching");
      await expect(playground.status).toHaveText("Running…");
      await playground.button("Stop").click();
      await expect(playground.status).toHaveText(/^Stopped/);
      await expect(playground.code).toContainText("def spin(flag)");
      if (isolated) await expect(playground.log).toContainText(/KeyboardInterrupt.*script.py:/s);

      await playground.openExample("Matrix multiplication");
      await playground.run();
      await expect(playground.log).toContainText(/ok\n$/);
    });

    test("endless printing leaves the page working", async ({ playground, page }) => {
      await playground.run("i = 0\nwhile True:\n    print('line', i)\n    i += 1\n");
      await expect(page.getByText(/\d{3},\d{3} earlier lines are not shown/)).toBeVisible();
      await playground.button("Stop").click();
      await expect(playground.status).toHaveText(/^Stopped/);
      expect((await playground.log.textContent())?.length).toBeLessThan(500_000);
    });
  });
}

test("Stop ends a script that ignores it", async ({ playground, isolatedSite }) => {
  await playground.open(isolatedSite);
  await playground.run(`while True:
    try:
        print("looping")
        while True: pass
    except KeyboardInterrupt:
        pass
`);
  await expect(playground.log).toHaveText("looping");
  await playground.button("Stop").click();
  await expect(playground.status).toHaveText(/^Stopped/);
  await playground.run("print(6 * 7)");
  await expect(playground.log).toHaveText("42");
});

test("Run replaces a run in progress", async ({ playground, isolatedSite }) => {
  await playground.open(isolatedSite);
  await playground.run(ENDLESS_KERNEL);
  await expect(playground.log).toHaveText("launching");
  await playground.run("print(6 * 7)");
  await expect(playground.log).toHaveText("42");
});

test("printed text and messages stay text", async ({ playground, isolatedSite }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b> é😀";
  await playground.open(isolatedSite);
  await playground.run(`print("${markup}")\nraise ValueError("${markup}")`);
  await expect(playground.log).toContainText(`${markup}\nValueError: ${markup}`);
  await expect(playground.log.locator("img, b")).toHaveCount(0);
});

test("a failed download is reported, and Run tries again", async ({
  playground,
  page,
  isolatedSite,
}) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await playground.open(isolatedSite);
  await playground.run("print(6 * 7)");
  await expect(playground.status).toHaveText("Could not start");
  await expect(page.getByText("status 503")).toBeVisible();
  await page.unrouteAll();
  await playground.run();
  await expect(playground.log).toHaveText("42");
});

test("a phone's screen holds the editor and the output", async ({
  playground,
  page,
  isolatedSite,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await playground.open(isolatedSite);
  await playground.run();
  await expect(playground.log).toContainText(/ok\n$/);
  for (const part of [playground.log, playground.script, playground.button("Run")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("80 columns fit on a laptop, and colour codes are dropped", async ({
  playground,
  page,
  isolatedSite,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.open(isolatedSite);
  await playground.run('print("\\x1b[32m" + "x" * 80 + "\\x1b[0m", end="")');
  await expect(playground.log).toHaveText("x".repeat(80));
  const lines = await playground.log
    .locator(".stdout")
    .evaluate((text) => text.getClientRects().length);
  expect(lines).toBe(1);
});

test("a script that only exits with a failure says so", async ({
  playground,
  page,
  isolatedSite,
}) => {
  await playground.open(isolatedSite);
  await playground.run("import sys\nsys.exit(3)");
  await expect(page.getByText("sys.exit with a status other than 0")).toBeVisible();
});
