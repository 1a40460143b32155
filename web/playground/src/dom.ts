export type Child = Node | string | false | undefined;

/** The children that are there: `condition && node` may stand in a list. */
const present = (children: Child[]) => children.filter((child) => child !== false && child !== undefined);

/** Makes an element. Strings become text nodes, so nothing that a user wrote is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties?: Omit<Partial<HTMLElementTagNameMap[Tag]>, "innerHTML" | "outerHTML">,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

export const span = (className: string, ...children: Child[]) => element("span", { className }, ...children);

export const div = (className: string, ...children: Child[]) => element("div", { className }, ...children);

/** A button that looks like a link. */
export const link = (text: string, onclick: () => void): HTMLButtonElement =>
  element("button", { type: "button", className: "link", onclick }, text);

/** An element of index.html. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Type;
}

export function table(headings: string[], rows: Child[][]): HTMLElement {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell))));
  return div("table", element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)));
}

/** Names and their values, side by side. */
export function facts(pairs: [name: string, value: Child][]): HTMLElement {
  const items = pairs.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", { className: "facts" }, ...items);
}

export const placeholder = (text: string) => element("p", { className: "placeholder" }, text);

export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/** Browsers round their clocks to a tenth of a millisecond. */
export function duration(milliseconds: number): string {
  return `${milliseconds < 0.05 ? "<0.1" : milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

export function download(name: string, contents: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer: ReturnType<typeof setTimeout> | undefined;

/** Shows a message for a few seconds. */
export function toast(message: string): void {
  const box = byId("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), 2000 + 60 * message.length);
}
