// Every test gets the built site, served below a base path, and fails on a console error or a request elsewhere.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { preview } from "vite";
import { root } from "../support.ts";

export const linkTo = (session: object) => `#v1=${deflateRawSync(JSON.stringify(session)).toString("base64url")}`;

/** What a user does in the playground. */
export class App {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  get = (selector: string, filter?: { hasText: string }) => this.page.locator(selector, filter);

  /** Waits until nothing is compiling, comparing or running. */
  settled = () => expect(this.get('[aria-busy="true"]')).toHaveCount(0);

  async goto(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.url + fragment);
    await this.settled();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settled();
  }

  async newTab(fragment = ""): Promise<App> {
    const other = new App(await this.page.context().newPage(), this.url);
    await other.goto(fragment);
    return other;
  }

  /** The editor draws only the lines in sight, so this goes to the end first. */
  async endOfSource() {
    await this.get(".cm-content").press("Control+End");
    return this.get(".cm-content");
  }

  /** The rows of the list under Saved. */
  async saved() {
    if (await this.get("#saved").isHidden()) await this.get("#saved-toggle").click();
    return this.get("#saved li:has(button)");
  }

  async example(label: string): Promise<void> {
    await this.page.getByLabel("Example").selectOption({ label });
    await this.settled();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  async open(name: string, contents: string | Uint8Array): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: "Open…" }).click();
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
    await expect(this.get("#name")).toContainText(name);
    await this.settled();
  }

  async drop(name: string, contents: string | Uint8Array): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(contents)] },
    );
    await this.get(".cm-content").dispatchEvent("drop", { dataTransfer });
  }

  /** Types at the end of the source. */
  async append(text: string): Promise<void> {
    await this.get(".cm-content").press("Control+End");
    await this.page.keyboard.type(text);
  }

  /** The row of a pass's first run. */
  pass = (name: string) =>
    this.get(".pass")
      .filter({ has: this.page.getByText(name, { exact: true }) })
      .first();

  async choose(name: string, modifiers: "Shift"[] = []): Promise<void> {
    await this.pass(name).getByRole("button").click({ modifiers });
    await this.settled();
  }

  layout = (name: string) => this.page.getByRole("radio", { name }).check();

  async download(button: string): Promise<{ name: string; bytes: Uint8Array }> {
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: button, exact: true }).click();
    const file = await started;
    return { name: file.suggestedFilename(), bytes: new Uint8Array(readFileSync(await file.path())) };
  }
}

export const test = base.extend<{ app: App }, { site: string }>({
  site: [
    async ({ browserName: _ }, use) => {
      const server = await preview({
        root: join(root, "web/playground"),
        base: "/some/base/path/",
        preview: { host: "127.0.0.1", port: 0 },
      });
      await use(server.resolvedUrls?.local[0] ?? "");
      await server.close();
    },
    { scope: "worker" },
  ],
  async app({ page, site }, use) {
    const faults: string[] = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(site) && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    const app = new App(page, site);
    await app.goto();
    await use(app);
    expect(faults).toEqual([]);
  },
});

export { expect };
