import type { Step } from "../../../package/index.ts";
import { div, duration, element, fill, span } from "../dom.ts";
import type { Changes } from "../line-diff.ts";

/** Indices of the first and last step chosen. */
export type Range = [first: number, last: number];

export function changeCounts({ added, removed }: Changes): HTMLElement {
  const [plus, minus] = [`+${added.toLocaleString("en")}`, `−${removed.toLocaleString("en")}`];
  return span("counts", added > 0 && span("plus", plus), " ", removed > 0 && span("minus", minus));
}

export interface PassListEvents {
  /** No range means the whole pipeline. */
  choose(range: Range | undefined): void;
  toggle(pass: string, isOn: boolean): void;
}

interface Row {
  root: HTMLElement;
  button: HTMLButtonElement;
  toggle: HTMLInputElement;
  counts: HTMLElement;
  time: HTMLElement;
}

/** Row 0 stands for the whole pipeline, in the place of the source. */
export class PassList {
  #rows: Row[] = [];
  #steps: Step[] = [];
  /** A range grows from its anchor to the cursor. */
  #anchor = 0;
  #cursor = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly events: PassListEvents,
  ) {
    root.onkeydown = (event) => {
      const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!by || event.altKey) return;
      event.preventDefault();
      this.step(by, event.shiftKey);
      this.#rows[this.#cursor]?.button.focus();
    };
  }

  step(by: number, extend: boolean): void {
    const shown = [...this.#rows.keys()].filter((index) => this.#rows[index]?.root.offsetHeight);
    const place = Math.max(0, Math.min(shown.indexOf(this.#cursor) + by, shown.length - 1));
    this.#pick(shown[place] ?? 0, extend);
  }

  #pick(index: number, extend: boolean): void {
    this.#cursor = index;
    if (!extend || index === 0) this.#anchor = index;
    const [first, last] = [Math.min(this.#anchor, index), Math.max(this.#anchor, index)];
    this.events.choose(index ? [Math.max(first, 1), last] : undefined);
  }

  #makeRow({ pass, summary }: Step, index: number, isPass: boolean): Row {
    const [counts, time] = [span("counts"), span("time")];
    const name = span("name", index ? pass : "Whole pipeline");
    const title = index ? summary : "Arrow keys step through the passes. Shift picks a range.";
    const button = element("button", { title }, name, counts, time);
    button.onclick = (event) => this.#pick(index, event.shiftKey);
    const toggle = element("input", { type: "checkbox", ariaLabel: `Run ${pass}`, title: "Run this pass" });
    toggle.onchange = () => this.events.toggle(pass, toggle.checked);
    return { root: div("pass", isPass && toggle, button), button, toggle, counts, time };
  }

  /**
   * Rows are kept where they can be, and with them the focus. Their counts are faded until new ones come. The steps
   * before `firstPass` cannot be switched off.
   */
  showSteps(steps: Step[], firstPass: number, skipped: string[]): void {
    if (steps.length !== this.#steps.length || steps.some(({ pass }, index) => pass !== this.#steps[index]?.pass)) {
      this.#rows = steps.map((step, index) => this.#makeRow(step, index, index >= firstPass));
      fill(this.root, ...this.#rows.map((row) => row.root));
    }
    this.#steps = steps;
    const total = steps.reduce((sum, step) => sum + step.milliseconds, 0);
    for (const [index, { pass, status, milliseconds }] of steps.entries()) {
      const row = this.#rows[index] as Row;
      row.root.dataset.status = status;
      row.toggle.checked = !skipped.includes(pass);
      const notes = { done: duration(index ? milliseconds : total), skipped: "off", failed: "failed", unreached: "" };
      row.time.textContent = notes[status];
      row.counts.classList.add("outdated");
      if (status !== "done") this.showChanges(index, undefined);
    }
  }

  showChanges(index: number, changes: Changes | undefined): void {
    const row = this.#rows[index];
    row?.root.classList.toggle("idle", changes?.added === 0 && changes.removed === 0);
    row?.counts.classList.remove("outdated");
    row?.counts.replaceChildren(...(changes ? changeCounts(changes).childNodes : []));
  }

  showRange(range: Range | undefined): void {
    const [first, last] = range ?? [0, 0];
    if (this.#cursor !== first && this.#cursor !== last) [this.#anchor, this.#cursor] = [first, last];
    for (const [index, { root, button, toggle }] of this.#rows.entries()) {
      const isChosen = index >= first && index <= last;
      root.classList.toggle("chosen", isChosen);
      button.ariaPressed = String(isChosen);
      button.tabIndex = toggle.tabIndex = index === this.#cursor ? 0 : -1;
    }
  }

  revealCursor(): void {
    // The first row is always in sight, which leaves room to show a failure.
    const failed = this.#rows.find(({ root }) => root.dataset.status === "failed");
    (this.#cursor ? this.#rows[this.#cursor] : failed)?.root.scrollIntoView({ block: "nearest" });
  }
}
