import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.ts";
import { blockStorage, Playground } from "./playground.ts";

function fillStorage(): void {
  for (let size = 1 << 23; size >= 1; size >>= 1) {
    try {
      localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
    } catch {}
  }
}

test("drafts are made by editing, named, copied, deleted and brought back", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await playground.paste("print('first')");
  await playground.openExample("Fused softmax");
  await playground.paste("print('second')");
  await playground.choose("Rename…");
  await page.keyboard.type("Attention");
  await page.keyboard.press("Enter");
  await expect(playground.script).toBeFocused();
  await playground.choose("Duplicate");
  await playground.paste("print('third')");
  await playground.choose("New draft");
  await expect(playground.code).toHaveText("");
  await playground.choose("Delete");

  await playground.choose("Draft 1");
  await playground.choose("Delete");
  expect(await playground.draftNames()).toEqual(["Attention (2)", "Attention"]);
  await playground.button("Undo").last().click();

  await page.reload();
  await expect(playground.code).toHaveText("print('first')");
  await expect(playground.log).toBeEmpty();
  expect(await playground.draftNames()).toEqual(["Attention (2)", "Attention", "Draft 1"]);
  await playground.choose("Attention");
  await expect(playground.code).toHaveText("print('second')");
});

test("two tabs never lose each other's text", async ({ playground: ours, context, plainSite }) => {
  await ours.open(plainSite);
  await ours.paste("print('shared')");
  const theirs = new Playground(await context.newPage());
  await theirs.open(plainSite);
  await theirs.paste("print('theirs')");

  await ours.page.bringToFront();
  await ours.choose("Rename…");
  await ours.page.keyboard.type("Both");
  await ours.page.keyboard.press("Enter");
  await ours.paste("print('ours')");
  await expect(ours.page.getByText("Another tab changed “Both”")).toBeVisible();

  await theirs.page.reload();
  await expect(theirs.code).toHaveText("print('theirs')");
  await ours.page.bringToFront();
  await ours.choose("Both");
  await expect(ours.code).toHaveText("print('theirs')");
  await ours.choose("Delete");
  await expect(ours.code).toHaveText("print('ours')");

  await theirs.page.bringToFront();
  await theirs.paste("print('still here')");
  expect(await theirs.draftNames()).toEqual(["Both (2)", "Both"]);
});

test("a draft that the storage refused spares what another tab has saved since", async ({
  playground: ours,
  context,
  plainSite,
}) => {
  await ours.open(plainSite);
  await ours.paste("print('shared')");
  const theirs = new Playground(await context.newPage());
  await theirs.open(plainSite);

  await ours.page.bringToFront();
  await ours.page.evaluate(fillStorage);
  await ours.paste("print('ours, which is longer')");
  await expect(ours.page.getByText("storage is full")).toBeVisible();
  await theirs.page.bringToFront();
  await theirs.page.evaluate(() => localStorage.removeItem("filler"));
  await theirs.paste("print('theirs')");

  await ours.page.bringToFront();
  await expect(ours.page.getByText("your edit is in “Draft 1 (2)”")).toBeVisible();
  await expect(ours.page.getByText("Not saved")).toBeHidden();
  await ours.page.reload();
  await expect(ours.code).toHaveText("print('ours, which is longer')");
  await ours.choose("Draft 1");
  await expect(ours.code).toHaveText("print('theirs')");
});

test("frozen drafts open; corrupt and newer ones are skipped and kept", async ({
  playground,
  page,
  plainSite,
}) => {
  const unreadable = {
    "kernelpad.draft.1": "{not json",
    "kernelpad.draft.2": '{"version":2,"name":"Newer","text":""}',
  };
  const entries = {
    ...unreadable,
    "kernelpad.draft.1766000000000-k3x9qa": '{"version":1,"name":"Draft 1","text":"print(1)"}',
    "kernelpad.open": '{"version":1,"id":"1766000000000-k3x9qa"}',
  };
  await page.addInitScript((entries) => void Object.assign(localStorage, entries), entries);
  await playground.open(plainSite);
  await expect(playground.code).toHaveText("print(1)");
  await playground.paste("print(2)");
  expect(await playground.draftNames()).toEqual(["Draft 1"]);
  expect(await playground.storage()).toMatchObject(unreadable);
});

test("a full storage is reported, and the text is saved once there is room", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await page.evaluate(fillStorage);
  await playground.paste("print('mine')");
  await expect(page.getByText("storage is full")).toBeVisible();
  await playground.openExample("Fused softmax");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await playground.paste("print('later')");
  await expect(page.getByText("Not saved")).toBeHidden();

  await page.reload();
  await playground.choose("Draft 1");
  await expect(playground.code).toHaveText("print('mine')");
});

test("with storage turned off the page says so, and asks before it closes", async ({
  playground,
  page,
  plainSite,
}) => {
  await page.addInitScript(blockStorage);
  await playground.open(plainSite);
  await playground.run("print('mine')");
  await expect(playground.log).toHaveText("mine");
  await expect(page.getByText("storage is turned off")).toBeVisible();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
});

test("files are opened, dropped and downloaded", async ({ playground, page, plainSite }) => {
  await playground.open(plainSite);
  const text = "# é 漢\r\nprint(1)\r\n";
  await playground.openFile("my kernel.py", `\ufeff${text}`);
  const downloading = page.waitForEvent("download");
  await playground.choose("Download");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("my_kernel.py");
  expect(readFileSync(await download.path(), "utf8")).toBe(text);

  await playground.dropFile("dropped.py", Buffer.from("print(2)"));
  await expect(playground.code).toHaveText("print(2)");
  await playground.dropFile("photo.png", Buffer.from([1]));
  await expect(page.getByText("not a .py, .ipynb, .md, or .txt file")).toBeVisible();
  await playground.dropFile("huge.py", Buffer.alloc(5e6, "#"));
  await expect(page.getByText("the limit is 4 MB")).toBeVisible();
  expect(await playground.draftNames()).toEqual(["dropped.py", "my kernel.py"]);
});

test("a new draft takes the typing, and a kernel alone is told to be launched", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  await playground.choose("New draft");
  await page.keyboard.insertText("import triton");
  await expect(playground.code).toHaveText("import triton");
  await playground.run("import triton\n@triton.jit\ndef idle(): pass\n");
  await expect(playground.view).toContainText("No kernel was launched");
});

test("a deleted draft can be brought back after other messages", async ({
  playground,
  page,
  plainSite,
}) => {
  await playground.open(plainSite);
  for (const name of ["one.py", "two.py"]) {
    await playground.openFile(name, `print("${name}")`);
    await playground.choose("Delete");
  }
  await page.locator(".toast", { hasText: "one.py" }).getByRole("button", { name: "Undo" }).click();
  await expect(playground.code).toHaveText('print("one.py")');
});
