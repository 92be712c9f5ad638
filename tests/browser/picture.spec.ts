import type { Locator } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { expect, test } from "./fixtures.ts";
import { DOUBLING, ENDLESS_KERNEL, IMPORTS } from "./scripts.ts";

/** The load is on line 7, and is called from line 14. The second launch lacks a column mask. */
const TILES = `${IMPORTS}
@triton.jit
def fetch(x, at, mask):
    return tl.load(x + at, mask=mask)

@triton.jit
def copy(x, out, columns_end):
    rows = tl.program_id(1) * 8 + tl.arange(0, 8)[:, None]
    columns = tl.program_id(0) * 8 + tl.arange(0, 8)[None, :]
    at = rows * 14 + columns
    tile = fetch(x, at, columns < 14)
    tl.store(out + at, tile, mask=columns < columns_end)

x = torch.ones(16, 14, device="cuda")
copy[(2, 2)](x, torch.empty_like(x), 14)
copy[(2, 2)](x, torch.empty_like(x), 16)
`;

const LONE_GAP = `${IMPORTS}
@triton.jit
def cover(out):
    at = tl.program_id(0) * 65536 + tl.arange(0, 65536)
    tl.store(out + at, 1, mask=at != 4096 * 3072 + 1024)

cover[(256,)](torch.zeros(4096, 4096, dtype=torch.int8, device="cuda"))
`;

/** How colourful a sheet is at these shares of its width and height: about 0 for grey. */
function chromaAt(sheet: Locator, x: number, y: number): Promise<number> {
  return sheet.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, { x, y }) => {
      const pixel = canvas
        .getContext("2d")
        ?.getImageData(x * canvas.width, y * canvas.height, 1, 1);
      const channels = [...(pixel?.data ?? [])].slice(0, 3);
      return Math.max(...channels) - Math.min(...channels);
    },
    { x, y },
  );
}

async function clickAt(sheet: Locator, x: number, y: number): Promise<void> {
  const { width = 0, height = 0 } = (await sheet.boundingBox()) ?? {};
  await sheet.click({ position: { x: x * width, y: y * height } });
}

test.beforeEach(({ playground, isolatedSite }) => playground.open(isolatedSite));

test("the picture shows a failed launch, a line's cells and the grid's order", async ({
  playground,
  page,
}) => {
  const { view } = playground;
  const card = view.getByRole("group", { name: "out", exact: true });
  const out = view.getByRole("application", { name: "Picture of out" });
  const x = view.getByRole("application", { name: "Picture of x" });
  const selected = view.getByRole("region", { name: "Selected cell" });
  await playground.run(TILES);
  await playground.show("Memory");

  await test.step("the failed launch opens, and leads to its faulty cells", async () => {
    await expect(view).toContainText("Line 15: 2 lanes out of bounds, first in program 1, 1");
    await card.getByRole("button", { name: "2 out of bounds" }).click();
    await expect(selected).toContainText(/out\[16, 0\].*program 1, 1.*store out of bounds/);
    await card.getByRole("button", { name: "30 written twice" }).click();
    await expect(selected.getByRole("button")).toHaveText([/program 0, 0.*15/, /program 1, 0.*15/]);
    await expectAccessible(page);
    await playground.show("Output");
    await playground.show("Memory");
    await expect(selected).toContainText("out[1, 0]");
  });

  await test.step("a click and the keys choose a cell", async () => {
    await view.getByRole("combobox", { name: "Launch" }).selectOption("0");
    await expect(card).toContainText(/224 written.*32 masked/);
    await clickAt(x, 9.5 / 16, 2.5 / 16);
    await expect(selected).toContainText(/x\[2, 9\].*program 1, 0.*read, line 7.*tl\.load/);
    for (const key of ["End", "PageDown"]) await page.keyboard.press(key);
    await expect(selected).toContainText(/x\[15, 15\].*outside.*program 1, 1.*masked its load/);
  });

  const [first, last] = [1.5 / 16, 13.5 / 16];
  await test.step("a line lights its cells, also through a helper", async () => {
    await expect.poll(() => chromaAt(out, first, first)).toBeGreaterThan(60);
    await playground.code.getByText("fetch(x, at, columns").hover();
    await expect.poll(() => chromaAt(x, first, first)).toBeGreaterThan(60);
    await expect.poll(() => chromaAt(out, first, first)).toBeLessThan(40);
    await playground.find("tl.store");
    await view.getByRole("list", { name: "Legend" }).hover();
    await expect.poll(() => chromaAt(x, first, first)).toBeLessThan(40);
    await playground.button("Line 15 is lit").click();
  });

  await test.step("the grid is scrubbed and played", async () => {
    const slider = view.getByRole("slider", { name: "Programs shown" });
    await slider.fill("1");
    await expect(slider).toHaveAttribute("aria-valuetext", "up to program 1, 0");
    await expect.poll(() => chromaAt(out, first, last)).toBeLessThan(15);
    await expect.poll(() => chromaAt(out, last, first)).toBeGreaterThan(60);
    await playground.button("Play the grid in order").click();
    await expect(slider).toHaveAttribute("aria-valuetext", "all 4 programs");
    await expect.poll(() => chromaAt(out, first, last)).toBeGreaterThan(60);
  });
});

test("one gap in 16 million cells is seen, and an endless launch has a picture", async ({
  playground,
}) => {
  const { view } = playground;
  const out = view.getByRole("application");
  await playground.run(LONE_GAP);
  await playground.show("Memory");
  await expect.poll(() => chromaAt(out, 0.6, 0.3)).toBeGreaterThan(40);
  expect(await chromaAt(out, 0.25, 0.75)).toBeLessThan(15);
  await playground.button("1 untouched").click();
  await expect(view).toContainText(/out\[3072, 1024\].*program 192.*masked its store/);
  await expect(out.locator(".along-rows")).toHaveText("30483095");

  await playground.run(ENDLESS_KERNEL);
  await expect(playground.log).toContainText("launching");
  await playground.button("Stop").click();
  await playground.button("Stop the replay").click();
  await expect(view).toContainText(/the run was stopped.*1 read/);

  await playground.show("Profile");
  await expect(playground.button("Stop the replay")).toBeVisible();
  await playground.show("TTIR");
  await expect(view, "a replay that was left holds nothing up").toContainText("tt.func");
});

test("the profile stands beside the script while it is open", async ({ playground, page }) => {
  const { view, code } = playground;
  await playground.run(DOUBLING);
  await playground.show("Profile");
  const load = view.getByRole("row", { name: "tl.load" });
  await expect(load.getByRole("cell")).toHaveText(["2.34 KiB", "", "", "6.3%", "75", "100%"]);
  await expect(view).toContainText(/not GPU times.*0\.133 FLOPs per byte.*published peak/);
  await expect(view.getByRole("img", { name: /^Roofline.*memory/ })).toBeVisible();
  await expect(code).toContainText(/2\.34\sKiB\sstored\s·\s640\sFLOPs\s·\s6\.3%\smasked/);
  await expectAccessible(page);

  await load.getByRole("button").click();
  await expect(page.locator(".line-numbers.active-line-number")).toHaveText("9");
  await playground.show("Output");
  await expect(code).not.toContainText("FLOPs");
});
