import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";
import { VIEW_IDS } from "../../web/src/shell/view-id.ts";
import { expect, inRepository, servePlainly, test } from "./fixtures.ts";
import { fragmentOf, kernelpad, stateOf } from "./links.ts";
import { blockStorage, type Playground } from "./playground.ts";
import { DOUBLING, MISMATCH, STRAY_LOAD } from "./scripts.ts";

const SAMPLES: {
  opens: { about: string; link: string; prints: string }[];
  refused: { about: string; link: string; says: string }[];
  views: Record<string, string>;
} = JSON.parse(readFileSync(inRepository("tests/frozen/links.json"), "utf8"));

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** Gives what Share leaves in the clipboard, after this button of its dialog if one is named. */
async function share({ page }: Playground, button?: string): Promise<string> {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const dialog = page.getByRole("dialog", { name: "Share" });
  await expect(dialog).toContainText("Link copied");
  if (button) {
    await dialog.getByRole("button", { name: button }).click();
    await expect(dialog).not.toContainText("Link copied");
  }
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  return copied;
}

test("the command line's link to each core script opens and runs", async ({
  playground,
  page,
  plainSite,
}) => {
  const folder = inRepository("tests/programs/core");
  const names = readdirSync(folder).filter((name) => name.endsWith(".py"));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    await page.goto(kernelpad("link", `${folder}/${name}`, "--base", plainSite));
    await expect(playground.script).toContainText(name);
    await expect(playground.log).toHaveText(/(^|\n)ok\n$/);
  }
});

test("Share carries the code, options and view, and nothing of the query", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(`${plainSite}?secret=1`);
  await playground.paste(STRAY_LOAD);
  await page.getByLabel("Stray loads as warnings").check();
  await page.getByRole("tab", { name: "TTIR" }).click();
  const link = await share(playground);
  expect(link).toBe(plainSite + new URL(page.url()).hash);
  expect(stateOf(link)).toEqual({
    code: STRAY_LOAD,
    name: "Draft 1",
    options: { strayLoads: "warn", check: "auto" },
    view: "ttir",
  });
  expect(kernelpad("run", link)).toBe("total 5.0");

  await page.goto(link);
  await expect(playground.log).toContainText("total 5.0");
  await expect(page.getByRole("tab", { name: "TTIR" })).toHaveAttribute("aria-selected", "true");
  await playground.choose("Draft 1");
  await expect(page.getByLabel("Stray loads as warnings")).not.toBeChecked();
});

test("a link carries the choice of checks", async ({ playground, page, plainSite }) => {
  const state = { code: "print(1)", name: "racy", options: { check: true } };
  await playground.open(plainSite + fragmentOf(state));
  await expect(page.getByLabel("Checks")).toHaveValue("On");
  expect(stateOf(await share(playground))).toEqual(state);
  await page.goto(plainSite + fragmentOf({ code: "print(2)" }));
  await expect(page.getByLabel("Checks")).toHaveValue("Off");
});

test("a reload after Share goes on with the draft", async ({ playground, page, plainSite }) => {
  await playground.open(plainSite);
  await playground.paste(DOUBLING);
  await playground.find("tile * 2");
  await page.keyboard.press("F9");
  await page.getByLabel("TF32").check();
  await playground.show("TTIR");
  const state = stateOf(await share(playground));
  expect(state).toMatchObject({
    options: { tf32: true },
    view: "ttir",
    breakpoints: [{ line: 10 }],
  });
  await page.reload();
  await expect(playground.code).toBeVisible();
  expect(stateOf(await share(playground))).toEqual(state);
  await playground.paste("print('later')");
  expect(await playground.draftNames()).toEqual(["Draft 1"]);
});

test("the page, the command line and the frozen links have the same views", () => {
  const script = inRepository("examples/03_transpose.py");
  expect(() => kernelpad("link", script, "--view", "none")).toThrow(`{${VIEW_IDS.join(",")}}`);
  const frozen = Object.values(SAMPLES.views).map((link) => stateOf(link) as { view?: string });
  expect(frozen.map(({ view = "output" }) => view).sort()).toEqual([...VIEW_IDS].sort());
});

test("a failed comparison leaves a link's view open, until the next run", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite + fragmentOf({ code: MISMATCH, view: "ttir" }));
  await expect(page.getByRole("tabpanel", { name: "TTIR" })).toContainText("tt.func");
  await playground.run();
  await expect(page.getByRole("tabpanel", { name: "Tensors" })).toBeVisible();
});

test("a frame's address keeps edits in a tab of its own", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(`${plainSite}?embed${fragmentOf({ code: "print(1)", name: "Framed" })}`);
  await playground.paste("print('edited')");
  await page.reload();
  await expect(playground.code).toHaveText("print('edited')");
  await playground.open(plainSite);
  expect(await playground.draftNames()).toEqual(["Framed"]);
});

test("a whole link takes away what was said of a cut one", async ({
  playground,
  page,
  plainSite,
}) => {
  const link = plainSite + fragmentOf({ code: "print('whole')" });
  await playground.open(link.slice(0, -8));
  await expect(page.getByText("cut off")).toBeVisible();
  await page.goto(link);
  await expect(playground.log).toHaveText("whole");
  await expect(page.getByText("cut off")).toBeHidden();
});

test("a link leaves the draft alone, and Back and Forward move between them", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await playground.paste("print('mine')");
  const before = await playground.storage();

  for (const word of ["first", "second"]) {
    await page.goto(plainSite + fragmentOf({ code: `print('${word}')`, name: "Draft 1" }));
    await expect(playground.log).toHaveText(word);
  }
  await page.goBack();
  await expect(playground.log).toHaveText("first");
  await page.goBack();
  await expect(playground.code).toHaveText("print('mine')");
  await page.goForward();
  await expect(playground.log).toHaveText("first");
  expect(await playground.storage()).toEqual(before);

  await playground.paste("print('edited')");
  await expect(page).toHaveURL(plainSite);
  await expect(playground.script).toContainText("Draft 1 (2)");
  await page.goBack();
  await expect(playground.code).toHaveText("print('first')");
  await page.goForward();
  await expect(playground.code).toHaveText("print('edited')");
  await playground.choose("Draft 1");
  await expect(playground.code).toHaveText("print('mine')");
});

test("frozen links open, and odd text comes back as it went in", async ({
  playground,
  page,
  plainSite,
}) => {
  const code = "\ufeff# é 漢 😀 \ud800 \udc00\r\n#\0\r\t\u2028\n";
  await playground.open(plainSite + fragmentOf({ code, name: "odd" }));
  expect(stateOf(await share(playground))).toEqual({ code, name: "odd" });

  for (const { about, link, prints } of SAMPLES.opens) {
    await page.goto(plainSite + link);
    await expect(playground.log, about).toHaveText(prints);
  }
});

test("a faulty link says what is wrong, and leaves the draft alone", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await playground.paste("print('mine')");
  const before = await playground.storage();
  const oversized = [
    { about: "too long", link: `#v1.${"A".repeat(1_000_000)}.end`, says: "too large" },
    { about: "a bomb", link: fragmentOf({ code: " ".repeat(100e6) }), says: "too large" },
  ];
  const alert = page.getByRole("alert").filter({ hasText: "This link" });
  for (const { about, link, says } of [...oversized, ...SAMPLES.refused]) {
    await page.goto(plainSite + link);
    await expect(alert, about).toContainText(says);
    await playground.button("Dismiss").click();
  }
  await page.reload();
  await expect(alert).toContainText("newer version");
  await expect(playground.code).toHaveText("print('mine')");
  await expect(playground.log).toBeEmpty();
  expect(await playground.storage()).toEqual(before);
});

test("markup stays text in the page, in Markdown and in the embed snippet", async ({
  playground,
  page,
  plainSite,
}) => {
  const markup = '"><img id=injected src=x>';
  const code = `print('''${markup}\n\`\`\`\n\`\`\`\`''')`;
  await playground.open(plainSite + fragmentOf({ code, name: markup, view: markup }));
  await expect(playground.log).toContainText(markup);
  await expect(playground.script).toContainText(markup);

  const [block, , paragraph] = marked.lexer(await share(playground, "Copy as Markdown"));
  expect(block).toMatchObject({ type: "code", lang: "python", text: code });
  expect(stateOf(paragraph?.raw ?? "")).toMatchObject({ code });

  const elements = await page.evaluate(
    (html) => {
      const { children } = new DOMParser().parseFromString(html, "text/html").body;
      return [...children].map((child) => [child.tagName, child.getAttribute("title")]);
    },
    await share(playground, "Copy HTML"),
  );
  expect(elements).toEqual([["IFRAME", `${markup} in Kernelpad`]]);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a script too large for a link is told so", async ({ playground, page, plainSite }) => {
  await playground.open(plainSite);
  const noise = Buffer.from(Array.from({ length: 800_000 }, (_, i) => (Math.sin(i) * 1e9) & 255));
  await playground.openFile("large.py", `# ${noise.toString("base64")}`);
  await playground.button("Share").click();
  await expect(page.getByRole("alert").filter({ hasText: "too large" })).toBeVisible();
  await expect(page).toHaveURL(plainSite);
});

test("the snippet runs in another site's page, with no storage", async ({
  playground,
  browser,
  plainSite,
}) => {
  await playground.open(plainSite + fragmentOf({ code: "print('embedded')" }));
  const snippet = await share(playground, "Copy HTML");

  const blog = await browser.newPage();
  const errors: Error[] = [];
  blog.on("pageerror", (error) => errors.push(error));
  await blog.addInitScript(blockStorage);
  // Any document of another site will do to write the blog into.
  const blogHost = await servePlainly(inRepository("tests/frozen"));
  await blog.goto(`${blogHost.url.replace("127.0.0.1", "localhost")}links.json`);
  await blog.setContent(`<input autofocus>${snippet}`);
  const frame = blog.frameLocator("iframe");
  await expect(frame.getByRole("log")).toHaveText("embedded");
  await expect(frame.locator(".view-lines")).toBeVisible();
  await expect(blog.locator("input")).toBeFocused();

  await frame.locator(".view-lines").click();
  await blog.keyboard.insertText("; print('edited')");
  await frame.getByRole("button", { name: "Run", exact: true }).click();
  await expect(frame.getByRole("log")).toContainText("edited");
  const link = await frame.getByRole("link", { name: "Open in Kernelpad" }).getAttribute("href");
  expect(link).toContain(`${plainSite}#v1.`);
  expect(stateOf(link ?? "")).toMatchObject({ code: "print('embedded'); print('edited')" });
  await expect(frame.getByText("Not saved")).toHaveCount(0);
  expect(errors).toEqual([]);
  await blog.close();
  await blogHost.stop();
});
