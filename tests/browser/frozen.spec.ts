// What releases have stored and been sent, from tests/frozen. See docs/compatibility.md.

import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { createInterface } from "node:readline";
import type { Page } from "@playwright/test";
import ADDRESSES from "../frozen/addresses.json" with { type: "json" };
import LINKS from "../frozen/links.json" with { type: "json" };
import STORED from "../frozen/storage.json" with { type: "json" };
import { AgentProcess, BUILD } from "./agent.ts";
import { test as base, expect, inRepository } from "./fixtures.ts";

const frozen = (path: string) => inRepository(`tests/frozen/${path}`);

const test = base.extend<object, { agent: AgentProcess }>({
  agent: [
    async ({ apiSite }, use) => {
      const agent = await AgentProcess.withTriton([apiSite]);
      await use(agent);
      await agent.stop();
    },
    { scope: "worker" },
  ],
});

/** Leaves the page at a file of the site that runs no script. */
async function store(page: Page, site: string, local: object, session = {}): Promise<void> {
  await page.goto(new URL("logo.svg", site).href);
  await page.evaluate(
    ([local, session]) => {
      Object.assign(localStorage, local);
      Object.assign(sessionStorage, session);
    },
    [local, session],
  );
}

test("the first release's client of the API gets its results", async ({ page, apiSite, agent }) => {
  const entry = `${apiSite}api/index.js`;
  const client = stripTypeScriptTypes(readFileSync(frozen("client.ts"), "utf8"));
  const scripts = readdirSync(frozen("scripts")).map((file) => [
    file.replace(".py", ""),
    readFileSync(frozen(`scripts/${file}`), "utf8"),
  ]);
  await page.goto(entry);
  const results = await page.evaluate(
    async ({ code, scripts, url }) => {
      const blob = new Blob([code], { type: "text/javascript" });
      const { useTheApi } = await import(URL.createObjectURL(blob));
      return JSON.stringify(await useTheApi(Object.fromEntries(scripts), url));
    },
    { code: client.replaceAll('"kernelpad"', `"${entry}"`), scripts, url: agent.url },
  );
  for (const [name, result] of Object.entries(JSON.parse(results))) {
    const options = { input: JSON.stringify(result), encoding: "utf8" } as const;
    const { status, stderr } = spawnSync("python3", [frozen("samples.py"), `api-${name}`], options);
    expect.soft({ status, stderr }, name).toEqual({ status: 0, stderr: "" });
  }
});

test("each field of a link keeps its meaning", async ({ playground, page, agent }) => {
  await playground.open(new URL(agent.url).origin);
  const { view } = playground;
  for (const { link, name, strayLoads, tf32, checks, line, total, conditions } of LINKS.whole) {
    await page.goto(new URL(link, page.url()).href);
    await expect(playground.script).toContainText(name);
    await expect(page.getByLabel("Stray loads as warnings")).toBeChecked({ checked: strayLoads });
    await expect(page.getByLabel("TF32")).toBeChecked({ checked: tf32 });
    await expect(page.getByLabel("Checks")).toHaveValue(checks);
    const row = view.locator(".value-row", { has: page.getByText("total", { exact: true }) });
    await expect(row.locator(".value-text")).toHaveText(total);
    await expect(view.getByRole("list", { name: "Call stack" })).toContainText(`line ${line}`);
    for (const [line, condition] of Object.entries(conditions)) {
      await expect(page.getByLabel(`Condition for line ${line}`)).toHaveValue(condition ?? "");
    }
  }
  for (const [name, link] of Object.entries(LINKS.views)) {
    await page.goto(new URL(link, page.url()).href);
    // This view, and those after it, are offered only with an agent.
    if (name === "Compare") {
      await playground.button(/^GPU agent/).click();
      await page.getByLabel("The agent's URL").first().fill(agent.url);
      await page.keyboard.press("Enter");
    }
    await expect(page.getByRole("tabpanel", { name, exact: true })).toBeVisible();
  }
});

test("all that was stored opens whole", async ({ playground, page, agent }) => {
  const session = JSON.stringify(STORED.sessionStorage).replace("AGENT_URL", agent.url);
  await store(page, agent.url, STORED.localStorage, JSON.parse(session));
  await playground.open(new URL(agent.url).origin);
  await expect(playground.code).toHaveText("print('漢 😀')");
  expect(await playground.draftNames()).toEqual(["My answer", "Attention é"]);
  expect(await playground.storage()).toMatchObject(STORED.localStorage);

  await test.step("preferences, and the agent", async () => {
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await expect(page.getByLabel("Size of the editor")).toHaveAttribute("aria-valuenow", "40");
    await expect(page.getByLabel("Run on edit")).toBeChecked();
    await playground.button("Appearance").click();
    for (const name of ["Show shapes and types", "Wrap long lines"]) {
      await expect(page.getByRole("menuitemcheckbox", { name })).not.toBeChecked();
    }
    await page.keyboard.press("Escape");
    await playground.button(/^GPU agent/).click();
    await expect(page.getByRole("checkbox", { name: "Time with Triton" })).not.toBeChecked();
    await page.keyboard.press("Escape");
  });

  await test.step("timings", async () => {
    await playground.show("History");
    for (const text of [
      /softmaxon A made-up GPU.*emulated.*float32\[64\] strides \(1\), 64/,
      /Run failed.*B=64, num_warps=4.*24 registers, 512 B shared, 16 B spilled1\.50? ms/,
    ]) {
      await expect(playground.view).toContainText(text);
    }
    await playground.button(/^Open the code of/).click();
    await expect(playground.code).toHaveText("print('timed')");
    await expect(playground.script).toContainText("Softmax at");
  });

  await test.step("exercises", async () => {
    await playground.button("Exercises").click();
    await expect(page.getByRole("dialog")).toContainText(/\D10 of \d+ solved/);
    await playground.button(/Reverse/).click();
    await expect(playground.code).toHaveText("# half done");
  });
});

test("the example or exercise that was open is found again", async ({
  playground,
  page,
  plainSite,
}) => {
  expect(STORED.examples.filter((file) => !existsSync(inRepository(`examples/${file}`)))).toEqual(
    [],
  );
  for (const [id, name] of [
    ["example/03_transpose.py", /transpose/i],
    ["exercise/03_reverse", /reverse/i],
  ] as const) {
    await store(page, plainSite, { "kernelpad.open": `{"version":1,"id":"${id}"}` });
    await page.goto(plainSite);
    await expect(playground.script).toContainText(name);
  }
});

test("what a later release has stored is kept", async ({ playground, page, plainSite }) => {
  const key = "kernelpad.draft.1";
  const newer = {
    "kernelpad.draft.2": '{"version":2,"cells":["print(2)"]}',
    "kernelpad.preference.run-on-edit": '{"version":2,"when":"idle"}',
  };
  const draft = { version: 1, name: "Mine", text: "print(1)", tags: ["later"] };
  const open = '{"version":1,"id":"1"}';
  await store(page, plainSite, { ...newer, [key]: JSON.stringify(draft), "kernelpad.open": open });
  await playground.open(plainSite);
  await expect(page.getByText("A newer version of Kernelpad saved 1 draft")).toBeVisible();
  await page.getByLabel("Run on edit").check();
  await playground.paste("print(3)");
  const edited = JSON.stringify({ ...draft, text: "print(3)" });
  expect(await playground.storage()).toMatchObject({ ...newer, [key]: edited });

  const takenOver = { [key]: '{"version":2,"cells":["print(3)"]}' };
  await page.evaluate((entries) => void Object.assign(localStorage, entries), takenOver);
  await playground.paste("print(4)");
  await page.reload();
  await expect(playground.code).toHaveText("print(4)");
  expect(await playground.storage()).toMatchObject(takenOver);
});

test("each server answers at the released addresses", async ({ request, agent, plainSite }) => {
  const command = spawn(`${BUILD}/bin/kernelpad-wasm`, ["serve", "--port", "0"]);
  try {
    const { value: served } = await createInterface(command.stdout)[Symbol.asyncIterator]().next();
    const manual = ADDRESSES.manual.map((name) => `docs/${name}.html`);
    for (const site of [served, new URL("/", agent.url).href, plainSite]) {
      for (const path of [...ADDRESSES.page, ...manual]) {
        const text = await (await request.get(site + path, { failOnStatusCode: true })).text();
        expect(text, site + path).toMatch(/<title>[^<]*Kernelpad/);
      }
    }
  } finally {
    command.kill();
  }
});

test("a frame's address gives the small page", async ({ playground, page, plainSite }) => {
  const [{ link, prints } = { link: "", prints: "?" }] = LINKS.opens;
  await page.goto(`${plainSite}?embed${link}`);
  await expect(playground.log).toHaveText(prints);
  await expect(page.getByRole("link", { name: "Open in Kernelpad" })).toBeVisible();
});
