// Every test gets the built site, served below a base path, and fails on a console error or a request elsewhere.
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import { example } from "../support.ts";
import { serveSite } from "./site.ts";

export const linkTo = (session: object) => `#v2=${deflateRawSync(JSON.stringify(session)).toString("base64url")}`;

/** A small compute shader in LLVM IR, for the tests that need some session and no picture. */
const PLAIN = {
  name: "root-signature.ll",
  source: example("root-signature.ll"),
  passes: ["dxil-root-signature-analysis", "dxil-root-signature-analysis"],
};

export interface Upload {
  name: string;
  contents: string | Uint8Array;
}

const uploaded = ({ name, contents }: Upload) => ({ name, mimeType: "", buffer: Buffer.from(contents) });

/** What a user does in the playground. */
export class App {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  get = (selector: string, filter?: { hasText: string }) => this.page.locator(selector, filter);

  /** The tab of the file in the editor. */
  get name() {
    return this.get('#files [aria-pressed="true"]');
  }

  /** Waits until nothing is compiling, comparing or running. */
  settled = () => this.page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'), null, { polling: 20 });

  /** Loads the page as a tab that showed this session before, and has stored nothing. */
  async start(session: object = PLAIN): Promise<void> {
    await this.page.addInitScript(
      (shown) => {
        if (location.protocol === "http:") sessionStorage["dxil-prep.shown"] ??= shown;
      },
      `v2=${JSON.stringify(session)}`,
    );
    await this.goto();
  }

  /** Goes to a link without loading the page anew. */
  async follow(fragment: string): Promise<void> {
    const entered = await this.get("#workspace").evaluateHandle((workspace) => ({
      soon: new Promise((done) => new MutationObserver(done).observe(workspace, { attributeFilter: ["aria-busy"] })),
    }));
    await this.page.evaluate((hash) => location.assign(hash), fragment);
    await entered.evaluate(({ soon }) => soon.then(() => {}));
    await this.settled();
  }

  /** The link to what is on the page. */
  async share(): Promise<string> {
    await this.page.getByRole("button", { name: "Share" }).click();
    await this.page.waitForURL(/#v2=/);
    return new URL(this.page.url()).hash;
  }

  async goto(fragment = ""): Promise<void> {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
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
    await this.page.getByLabel("Example", { exact: true }).selectOption({ label });
    await this.settled();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  /** Picks files in the dialog that a button brings up. */
  async pick(button: string, ...files: Upload[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: button }).click();
    await (await chooser).setFiles(files.map(uploaded));
  }

  /** Opens a file that is a document of its own. */
  async open(name: string, contents: string | Uint8Array): Promise<void> {
    await this.get("#file").setInputFiles(uploaded({ name, contents }));
    await expect(this.name).toContainText(name);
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
    await this.page.keyboard.insertText(text);
  }

  /** The row of a pass's first run. */
  pass = (name: string) =>
    this.get(".pass")
      .filter({ has: this.page.getByText(name, { exact: true }) })
      .first();

  unfold = () =>
    this.get('.arrow[aria-expanded="false"]').evaluateAll((arrows) => {
      for (const arrow of arrows) (arrow as HTMLElement).click();
    });

  async choose(name: string, modifiers: "Shift"[] = []): Promise<void> {
    await this.unfold();
    await this.pass(name).getByRole("button").last().click({ modifiers });
    await this.settled();
  }

  async layout(name: string): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
    await this.settled();
  }

  /** The red, green and blue of a pixel of the picture, once that is whole. */
  async pixel(x: number, y: number): Promise<number[]> {
    await this.settled();
    return this.get("#picture").evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0]) => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy?.drawImage(canvas, -x, -y);
        return [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
      },
      [x, y],
    );
  }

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
      const { url, close } = await serveSite();
      await use(url);
      await close();
    },
    { scope: "worker" },
  ],
  async app({ page, site }, use, { testId }) {
    // The page outlives each test, and with it what its tab remembers.
    await page.context().setOffline(false);
    await page.addInitScript((test) => {
      if (location.protocol !== "http:" || sessionStorage.test === test) return;
      sessionStorage.clear();
      sessionStorage.test = test;
    }, testId);
    const faults: string[] = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(site) && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    await use(new App(page, site));
    expect(faults).toEqual([]);
  },
});

export { expect };
