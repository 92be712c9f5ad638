import { expect, type Locator, type Page } from "@playwright/test";

/** An init script that does what a browser does where site data is forbidden. */
export function blockStorage(): void {
  const get = () => {
    throw new DOMException("Access is denied", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get });
}

/** The page, as a person uses it. */
export class Playground {
  readonly page: Page;
  readonly code: Locator;
  readonly log: Locator;
  readonly status: Locator;
  /** The open side view. */
  readonly view: Locator;
  /** Shows the open script's name, and opens the menu of scripts. */
  readonly script: Locator;

  constructor(page: Page) {
    this.page = page;
    this.code = page.locator(".monaco-editor .view-lines");
    this.log = page.getByRole("log");
    this.status = page.getByRole("status");
    this.view = page.getByRole("tabpanel");
    this.script = page.getByRole("button", { name: /^Script:/ });
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await expect(this.code).toBeVisible();
  }

  async selectAll(): Promise<void> {
    await this.code.click();
    await this.page.keyboard.press("ControlOrMeta+A");
  }

  /** Replaces the script as pasting does, so that the editor adds no indentation. */
  async paste(text: string): Promise<void> {
    await this.selectAll();
    await this.page.context().grantPermissions(["clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async run(text?: string): Promise<void> {
    if (text !== undefined) await this.paste(text);
    await this.button("Run").click();
    await expect(this.status).toHaveAttribute("aria-busy", "false");
  }

  /** Puts the cursor at the start of the first place that holds this text. */
  async find(text: string): Promise<void> {
    await this.selectAll();
    for (const key of ["ArrowLeft", "ControlOrMeta+F"]) await this.page.keyboard.press(key);
    await this.page.getByRole("textbox", { name: "Find" }).fill(text);
    for (const key of ["Escape", "ArrowLeft"]) await this.page.keyboard.press(key);
  }

  async show(view: string): Promise<void> {
    await this.page.getByRole("tab", { name: view }).click();
  }

  /** Takes an action or a draft from the menu of scripts. */
  async choose(name: string): Promise<void> {
    await this.script.click();
    await this.page.getByRole("menu").getByText(name, { exact: true }).click();
  }

  async draftNames(): Promise<string[]> {
    await this.script.click();
    await expect(this.page.getByRole("menuitem").first()).toBeVisible();
    const names = await this.page.getByRole("menuitemradio").allTextContents();
    await this.page.keyboard.press("Escape");
    return names;
  }

  async openFile(name: string, text: string | Buffer): Promise<void> {
    const choosing = this.page.waitForEvent("filechooser");
    await this.choose("Open a file…");
    await (await choosing).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await expect(this.script).toContainText(name);
  }

  async dropFile(name: string, bytes: Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, characters }) => {
        const transfer = new DataTransfer();
        transfer.items.add(
          new File([Uint8Array.from(characters, (one) => one.charCodeAt(0))], name),
        );
        return transfer;
      },
      { name, characters: bytes.toString("latin1") },
    );
    await this.code.dispatchEvent("drop", { dataTransfer });
  }

  /** Opens the list of fixes at the cursor, which must hold this text. */
  async openQuickFixes(text: string): Promise<void> {
    // Monaco looks for fixes by itself after the cursor moves, which cancels an earlier request.
    await expect(async () => {
      await this.page.keyboard.press("ControlOrMeta+.");
      await expect(this.page.locator(".action-widget").first()).toContainText(text, {
        timeout: 3000,
      });
    }).toPass();
  }

  storage(): Promise<object> {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  async openExample(name: string): Promise<void> {
    await this.choose("Examples…");
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }
}
