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

test("a long launch shows its progress, and Run replaces it", async ({
  playground,
  page,
  isolatedSite,
}) => {
  await playground.open(isolatedSite);
  await playground.run(`${IMPORTS}
@triton.jit
def count(total):
    for _ in range(1000):
        tl.atomic_add(total, 1)

count[(10**9,)](torch.zeros(1, device="cuda"))
`);
  await expect(page.getByRole("progressbar", { name: "Programs of count" })).toBeVisible();
  await expect(page.getByText(/[1-9][\d,]* of 1,000,000,000 programs/)).toBeVisible();
  await playground.run("print(6 * 7)");
  await expect(playground.log).toHaveText("42");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("the output is what a terminal would show", async ({ playground, page, isolatedSite }) => {
  const { log } = playground;
  await playground.open(isolatedSite);

  await test.step("markup stays text", async () => {
    const markup = "<img src=x onerror=alert(1)><b>bold</b> é😀";
    await playground.run(`print("${markup}")\nraise ValueError("${markup}")`);
    await expect(log).toContainText(`${markup}\nValueError: ${markup}`);
    await expect(log.locator("img, b")).toHaveCount(0);
  });

  await test.step("80 columns fit on a laptop, and colour codes are dropped", async () => {
    await playground.run('print("\\x1b[32m" + "x" * 80 + "\\x1b[0m", end="")');
    await expect(log).toHaveText("x".repeat(80));
    expect(await log.locator(".stdout").evaluate((text) => text.getClientRects().length)).toBe(1);
  });

  await test.step("a carriage return overwrites its line", async () => {
    await playground.run(String.raw`for i in range(20001):
    print(f"\r{i} done", end="", flush=True)
print("\r\nabcdef\r", end="", flush=True)
print("X", end="", flush=True)
print("Y\nlonger\r\x1b[Kend")`);
    await expect(log).toHaveText(/^20000 done\nXYcdef\nend\n$/);
  });

  await test.step("a million lines leave their end", async () => {
    await playground.run("for i in range(1_000_000):\n    print(i)");
    await expect(log).toContainText(/\n999999\n$/);
    await expect(page.getByText(/99\d,\d{3} earlier lines are not shown/)).toBeVisible();
  });

  await test.step("a tensor too large for memory is an error", async () => {
    await playground.run("import torch\ntorch.zeros(100_000, 100_000)");
    await expect(log).toContainText(/memory/i);
  });

  await test.step("a file of tests is run as such", async () => {
    await playground.run(
      "def test_one():\n    assert 1 + 1 == 2\n\ndef test_two():\n    assert 1 == 2",
    );
    await expect(log).toContainText(/1 failed, 1 passed|1 passed, 1 failed/);
  });

  await test.step("a script that only exits with a failure says so", async () => {
    await playground.run("import sys\nsys.exit(3)");
    await expect(page.getByText("sys.exit with a status other than 0")).toBeVisible();
  });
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
