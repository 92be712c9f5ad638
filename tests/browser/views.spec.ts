import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import { DOUBLING, IMPORTS, MISMATCH } from "./scripts.ts";

test.beforeEach(({ playground, isolatedSite }) => playground.open(isolatedSite));

test("a launch leads to its tensors and its TTIR", async ({ playground, page }) => {
  const { view } = playground;
  await playground.run(DOUBLING);
  await playground.show("Launches");
  await expect(view).toContainText(/1 launch took .* on this CPU/);
  await expect(view).toContainText(/double.*Grid \(5,\).*n 600.*BLOCK 128/);
  await expectAccessible(page);

  await playground.button("out_ptr float32[20, 30]").click();
  await expect(view).toContainText("max1198");

  await playground.show("Launches");
  await playground.button("TTIR").click();
  const lit = view.locator(".code-line.lit");
  await playground.find("tl.load");
  await expect(lit.filter({ hasText: "tt.load" })).toBeVisible();
  await expectAccessible(page);

  const store = view.getByRole("option", { name: "tt.store" });
  await store.hover();
  await expect(page.locator(".marked-line.pointed")).toHaveCount(1);
  await store.click();
  await expect(page.locator(".line-numbers.active-line-number")).toHaveText("10");

  await view.getByRole("listbox").focus();
  await page.keyboard.press("Home");
  for (let line = 0; line < 2; line++) await page.keyboard.press("ArrowDown");
  const source = await view
    .getByRole("listbox")
    .getByRole("option", { selected: true })
    .getAttribute("data-source-line");
  await page.keyboard.press("Enter");
  await expect(page.locator(".line-numbers.active-line-number")).toHaveText(source ?? "none");
});

test("the inspector slices, zooms and marks a tensor", async ({ playground, page }) => {
  const { view } = playground;
  const selected = view.getByRole("gridcell", { selected: true });
  const index = (axis: number) =>
    view.getByRole("spinbutton", { name: `Index along axis ${axis}` });
  await playground.run(`${IMPORTS}
scalar, empty, vector = torch.tensor(0.1), torch.ones(0, 3), torch.arange(1000) + 2**60
cube = torch.arange(3 * 40 * 50.0).reshape(3, 40, 50)
cube[1, 0, 1], cube[1, 1, 1] = float("nan"), float("-inf")
`);
  await playground.show("Tensors");
  const choose = (label: string) =>
    view.getByRole("combobox", { name: "Tensor", exact: true }).selectOption({ label });

  await test.step("keys, sliders and axes move the selection", async () => {
    await view.getByRole("slider", { name: "Axis 0" }).fill("1");
    await expect(selected).toHaveText(/^2000\.?0?$/);
    await view.getByRole("grid").press("ArrowRight");
    await expect(selected).toHaveText("nan");
    await page.keyboard.press("ArrowDown");
    await expect(selected).toHaveText("-inf");
    await expect(selected.locator("svg")).toBeVisible();
    await expect(view.getByRole("figure")).toContainText(/NaN.*−inf/);
    await expectAccessible(page);

    await view.getByRole("combobox", { name: "Rows" }).selectOption("0");
    await view.getByRole("application").press("ArrowDown");
    await expect(selected).toHaveText(/^4051/);
    await view.getByRole("combobox", { name: "Rows" }).selectOption("1");
  });

  await test.step("zoom follows the selection, and a click selects", async () => {
    await index(2).fill("49");
    await playground.button("Zoom in").click();
    await expect(view.locator(".along-columns span")).toHaveText(["25", "49"]);
    await view.getByRole("application").click({ position: { x: 2, y: 2 } });
    await expect(selected).toHaveText(/^4025/);
  });

  await test.step("every rank shows exact values", async () => {
    await choose("vector int64[1000]");
    await index(0).fill("999");
    await expect(selected).toHaveText(String(2n ** 60n + 999n));
    await choose("scalar float32[]");
    await expect(selected).toHaveText("0.1");
    await choose("empty float32[0, 3]");
    await expect(view).toContainText("no elements");
  });
});

test("a failed assert_close opens the difference at its worst", async ({ playground, page }) => {
  const { view } = playground;
  await playground.run(MISMATCH);
  await expect(view).toContainText("2 of 600 elements are outside");
  await expect(view).toContainText(/actual794.*expected844.*difference-50/);
  await expect(playground.log).toContainText("AssertionError");
  await expectAccessible(page);

  await view.getByRole("grid").press("ControlOrMeta+Home");
  await expect(view).toContainText(/difference0/);
  await playground.button("Go to the worst").click();
  await expect(view.getByRole("gridcell", { selected: true })).toHaveText(/^-50.*out of tolerance/);
});

test("plots, images and benchmarks are drawn", async ({ playground, page }) => {
  const { view } = playground;
  await playground.run(`${IMPORTS}import matplotlib.pyplot as plt
plt.plot([1, 2, 3], [1, 4, 9], label="<b>squares</b>")
plt.legend()
plt.show()
plt.imshow(torch.eye(2), cmap="gray")
plt.show()

@triton.testing.perf_report(triton.testing.Benchmark(
    x_names=["n"], x_vals=[256, 1024], x_log=True, line_arg="way", line_vals=[0], line_names=["Ones"],
    ylabel="ms", plot_name="Filling", args={}))
def fill(n, way):
    return triton.testing.do_bench(lambda: torch.ones(n), warmup=1, rep=1)
fill.run(show_plots=True)
`);
  await expect(view).toContainText(/Filling.*256.*1024.*Ones.*timed on .*CPU/);
  await view.getByRole("application").first().press("ArrowLeft");
  await expect(view).toContainText("<b>squares</b> (3, 9)");
  const topRow = await view
    .getByRole("img", { name: "An image of 2 × 2 values" })
    .evaluate((canvas: HTMLCanvasElement) => [
      ...(canvas.getContext("2d")?.getImageData(0, 0, 2, 1).data ?? []),
    ]);
  expect(topRow).toEqual([255, 255, 255, 255, 0, 0, 0, 255]);
  await expectAccessible(page);
});

test("after an edit, the views still lead to the lines that ran", async ({ playground, page }) => {
  const { view } = playground;
  const cursorLine = page.locator(".line-numbers.active-line-number");
  await playground.run(`${DOUBLING}missing\n`);
  await expect(playground.status).toHaveText(/^Failed/);
  await playground.paste(`# One\n# Two\n${DOUBLING}missing\n# Three\n`);
  await expect(page.getByText("Edited since the run")).toBeVisible();
  await playground.button(/script.py:16:/).click();
  await expect(cursorLine).toHaveText("18");

  await playground.show("TTIR");
  await playground.find("tl.load");
  await expect(view.locator(".code-line.lit", { hasText: "tt.load" })).toBeVisible();
  await view.getByRole("option", { name: "tt.store" }).click();
  await expect(cursorLine).toHaveText("12");
});
