import type { Page } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { AgentProcess, Tunnel } from "./agent.ts";
import { test as base, expect } from "./fixtures.ts";
import { fragmentOf } from "./links.ts";
import type { Playground } from "./playground.ts";
import { ENDLESS_KERNEL, IMPORTS } from "./scripts.ts";

const test = base.extend<{ tunnel: Tunnel }, { agent: AgentProcess }>({
  agent: [
    async ({ plainSite, apiSite }, use) => {
      const agent = await AgentProcess.start([plainSite, apiSite]);
      await use(agent);
      await agent.stop();
    },
    { scope: "worker" },
  ],
  tunnel: async ({ agent }, use) => {
    const tunnel = await Tunnel.open(agent);
    await use(tunnel);
    tunnel.close();
  },
});

/** The store is on line 8. */
const DOUBLE = `${IMPORTS}
@triton.jit
def double(x, out):
    i = tl.arange(0, 128)
    tl.store(out + i, 2 * tl.load(x + i))

x = torch.arange(128.0, device="cuda")
out = torch.empty_like(x)
kernel = double[(1,)](x, out)
print("sum", out.sum().item(), "on the GPU" if "ptx" in kernel.asm else "in the browser")
`;

/** Tensor cores drop the low bits of `x`, and the interpreter keeps them. */
const ROUNDED_DOT = `${IMPORTS}
@triton.jit
def product(x, y, out, copy):
    i = tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :]
    tl.store(out + i, tl.dot(tl.load(x + i), tl.load(y + i)))
    tl.store(copy + i, tl.load(x + i))

x = torch.zeros(16, 16, device="cuda")
x[1, 2] = 1 + 2**-13
product[(1,)](x, torch.eye(16, device="cuda"), torch.empty_like(x), torch.empty_like(x))
`;

/** It has launched once already, so the endless launch follows the print at once. */
const LOADED_ENDLESS_KERNEL = ENDLESS_KERNEL.replace(
  "print(",
  'spin[(4,)](torch.ones(1, dtype=torch.int32, device="cuda"))\nprint(',
);

const target = (page: Page) => page.getByRole("combobox", { name: "Target" });
const openView = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function openOnGpu(playground: Playground, url: string): Promise<void> {
  await playground.open(url);
  await target(playground.page).selectOption("gpu");
}

/** Leaves the link in the address. */
async function share(playground: Playground): Promise<void> {
  await playground.button("Share").click();
  await playground.page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
}

async function connectFromPtxView(playground: Playground, url: string): Promise<void> {
  await openView(playground.page, "PTX");
  await playground.page.getByLabel("The agent's URL").fill(url);
  await playground.button("Connect").click();
}

test("a script runs on the GPU, with its PTX and a timing", async ({ playground, page, agent }) => {
  await openOnGpu(playground, agent.url);
  await expect(page.getByText("No bounds checks on the GPU")).toBeVisible();
  await playground.run(DOUBLE);
  await expect(playground.log).toContainText("sum 16256.0 on the GPU");

  await openView(page, "Launches");
  const launch = page.locator(".launch");
  await expect(launch).toContainText(/Median of \d+[\d.]+ [µm]s/);
  await expect(launch).toContainText(/GB\/sRegisters\d+Shared0 BSpills0 B/);
  await expect(launch.getByText("emulated")).toBeVisible();
  await expectAccessible(page);

  await openView(page, "PTX");
  const ptx = page.getByRole("listbox", { name: "PTX" });
  await page.getByRole("combobox", { name: "Architecture" }).selectOption("86");
  await expect(ptx).toContainText(".target sm_86");
  const store = ptx.getByRole("option").filter({ hasText: "st.global" }).first();
  await expect(store).toHaveAttribute("data-source-line", "8");
  await playground.code.getByText("store").click();
  await expect(store).toHaveClass(/lit/);
});

test("Compare shows the largest difference in each tensor", async ({ playground, page, agent }) => {
  await playground.open(agent.url);
  await playground.paste(ROUNDED_DOT);
  await openView(page, "Compare");
  await playground.button("Compare").click();
  const rows = page.getByRole("table", { name: "Differences" }).locator("tbody tr");
  await expect(rows).toHaveText([
    /^out.*0\.000122at element 18.*1\.000122071of 256$/,
    /^copy.*00of 256$/,
  ]);
  await expectAccessible(page);
});

test("Stop and a dropped connection leave the next run working", async ({ playground, tunnel }) => {
  await openOnGpu(playground, tunnel.url);
  for (const [end, report] of [
    [() => playground.button("Stop").click(), "KeyboardInterrupt"],
    [async () => tunnel.cut(), "the connection to the agent was lost"],
  ] as const) {
    await playground.run(LOADED_ENDLESS_KERNEL);
    await expect(playground.log).toContainText("launching");
    await end();
    await expect(playground.log).toContainText(report);
    await playground.run(DOUBLE);
    await expect(playground.log).toContainText("sum 16256.0 on the GPU");
  }
});

test("the token stays with the tab, and out of links", async ({ playground, page, agent }) => {
  await openOnGpu(playground, agent.url);
  expect(page.url()).not.toContain("token");
  await playground.paste(DOUBLE);
  await share(playground);
  await expect(page).toHaveURL(/^[^?]*#v1\./);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(agent.token);

  await page.reload();
  await expect(target(page)).toHaveValue("browser");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByRole("log")).toContainText("in the browser");
  await expect(other.getByRole("button", { name: "GPU agent: not connected" })).toBeVisible();
});

test("opening a link never starts a GPU run", async ({ playground, page, tunnel }) => {
  await openOnGpu(playground, tunnel.url);
  await playground.paste(DOUBLE);
  await share(playground);
  await expect(page).toHaveURL(/#v1\./);
  const link = page.url();
  await playground.paste("print('another script')");
  await expect(page).not.toHaveURL(link);
  await expect(page.getByRole("checkbox", { name: "Run on edit" })).toBeDisabled();

  await page.goto(link);
  await expect(playground.log).toContainText("sum 16256.0 in the browser");
  await expect(target(page)).toHaveValue("browser");

  for (const view of ["ptx", "compare"]) {
    await page.goto(new URL(fragmentOf({ code: `${DOUBLE}print("${view}")`, view }), link).href);
    await expect(playground.log).toContainText(view);
    await expect(page.getByRole("tab", { selected: true })).toHaveText("Output");
  }
  expect(tunnel.socketCount, "only the greeting").toBe(1);
});

test("a hosted page connects when asked, and compiles without isolation", async ({
  playground,
  page,
  plainSite,
  agent,
}) => {
  await playground.open(plainSite);
  await playground.run(DOUBLE);
  await connectFromPtxView(playground, `${agent.url}0`);
  await expect(page.getByRole("tabpanel").getByRole("alert")).toContainText("token");
  await expectAccessible(page);
  await connectFromPtxView(playground, agent.url);
  await expect(page.getByRole("listbox", { name: "PTX" })).toContainText(".entry double");
  await playground.button(/^GPU agent/).click();
  await expect(page.getByRole("dialog")).toContainText("cross-origin isolated");
  await expect(target(page)).toHaveCount(0);

  await page.reload();
  await expect(playground.button("GPU agent: not connected")).toBeVisible();
});

test("an agent without a driver says so, and still compiles", async ({ playground, page }) => {
  const agent = await AgentProcess.start([], "/no/such/libcuda.so.1");
  try {
    await playground.open(agent.url);
    await openView(page, "PTX");
    await expect(page.getByRole("listbox", { name: "PTX" })).toContainText(".target sm_90");
    await playground.button("GPU agent: No GPU").click();
    await expect(page.getByRole("dialog")).toContainText("libcuda.so.1");
  } finally {
    await agent.stop();
  }
});

test("the API moves tensors larger than a message", async ({ page, apiSite, agent }) => {
  await page.goto(`${apiSite}api/index.js`);
  const source = `${DOUBLE}
big = torch.arange(5_000_000, device="cuda").float()
double[(1,)](x, big[-128:])
assert big[-1] == 254 and big[4_000_000] == 4_000_000
`;
  const status = await page.evaluate(
    async ([source, url]) => {
      const { Agent, Kernelpad }: typeof import("kernelpad") = await import(location.href);
      const kernelpad = await Kernelpad.load();
      return (await kernelpad.run(source, { agent: await Agent.connect(url) })).status;
    },
    [source, agent.url] as const,
  );
  expect(status).toBe("ok");
});
