import type { Step } from "../../../package/index.ts";
import { type Chapter, chaptersOf, isSameRange } from "../chapters.ts";
import { div, duration, element, fill, span } from "../dom.ts";
import type { Range } from "../jobs.ts";
import type { Changes } from "../line-diff.ts";

export function changeCounts({ added, removed }: Changes): HTMLElement {
  const [plus, minus] = [`+${added.toLocaleString("en")}`, `−${removed.toLocaleString("en")}`];
  return span("counts", added > 0 && span("plus", plus), " ", removed > 0 && span("minus", minus));
}

export interface PassListEvents {
  /** No range means the whole pipeline. */
  choose(range: Range | undefined): void;
  toggle(pass: string, isOn: boolean): void;
}

/** A step, the heading of a chapter, or the whole pipeline. */
interface Row {
  /** The steps that it stands for. The whole pipeline has none. */
  range?: Range;
  /** The chapter that it heads or lies in. */
  chapter?: Chapter;
  root: HTMLElement;
  button: HTMLButtonElement;
  /** A pass's checkbox. */
  toggle?: HTMLInputElement;
  /** A heading's arrow. */
  fold?: HTMLButtonElement;
  counts: HTMLElement;
  time: HTMLElement;
}

const KEYS_HELP = "Up and down step through the list, right and left unfold and fold. Shift picks a range.";

export class PassList {
  #rows: Row[] = [];
  #steps: Step[] = [];
  /** The titles of the chapters that are unfolded. They stay so while the source is edited. */
  readonly #unfolded = new Set<string>();
  /** A range grows from its anchor to the cursor. */
  #anchor: Row | undefined;
  #cursor: Row | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly events: PassListEvents,
  ) {
    root.onkeydown = (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
      const unfolds = { ArrowLeft: false, ArrowRight: true }[event.key];
      if (event.altKey || (by === undefined && unfolds === undefined)) return;
      event.preventDefault();
      if (by) this.#move(by, event.shiftKey, ({ root }) => root.offsetHeight > 0);
      else this.#setUnfolded(this.#cursor?.chapter, unfolds === true);
      this.#cursor?.button.focus();
    };
  }

  /** Goes to the next or the previous step, also into a folded chapter. */
  step(by: number, extend: boolean, skipsIdle: boolean): void {
    this.#move(by, extend, ({ root, fold }) => !fold && !(skipsIdle && root.classList.contains("idle")));
  }

  #move(by: number, extend: boolean, isStop: (row: Row) => boolean): void {
    const stops = this.#rows.filter((row) => row === this.#cursor || isStop(row));
    const at = this.#cursor ? stops.indexOf(this.#cursor) : -1;
    const next = stops[Math.max(0, Math.min(at + by, stops.length - 1))];
    if (next) this.#pick(next, extend);
  }

  #pick(row: Row, extend: boolean): void {
    this.#cursor = row;
    if (!extend || !row.range) this.#anchor = row;
    const ends = [...(this.#anchor?.range ?? [1]), ...(row.range ?? [])];
    this.events.choose(row.range && [Math.min(...ends), Math.max(...ends)]);
  }

  #setUnfolded(chapter: Chapter | undefined, isUnfolded: boolean): void {
    if (!chapter) return;
    if (isUnfolded) this.#unfolded.add(chapter.title);
    else this.#unfolded.delete(chapter.title);
    // The focus must not vanish with its row.
    if (!isUnfolded && this.#cursor?.chapter === chapter) {
      this.#cursor = this.#rows.find((row) => row.chapter === chapter);
    }
    this.#showFolds();
  }

  #showFolds(): void {
    for (const row of this.#rows) {
      const { root, button, toggle, fold, chapter } = row;
      const isUnfolded = !chapter || this.#unfolded.has(chapter.title);
      if (fold) fold.ariaExpanded = String(isUnfolded);
      else root.hidden = !isUnfolded;
      for (const control of [button, toggle]) control?.setAttribute("tabindex", row === this.#cursor ? "0" : "-1");
    }
  }

  #makeRow(name: string, title: string, fields: Pick<Row, "range" | "chapter" | "toggle" | "fold">): Row {
    const [counts, time] = [span("counts"), span("time")];
    const button = element("button", { title }, span("name", name), counts, time);
    const root = div(fields.fold ? "pass chapter" : "pass", fields.fold, fields.toggle, button);
    const row = { ...fields, root, button, counts, time };
    button.onclick = ({ shiftKey }) => {
      if (row.fold && !shiftKey) this.#setUnfolded(row.chapter, true);
      this.#pick(row, shiftKey);
    };
    return row;
  }

  #heading(chapter: Chapter): Row {
    const { title, range } = chapter;
    const onclick = () => this.#setUnfolded(chapter, !this.#unfolded.has(title));
    const fold = element("button", { className: "arrow", ariaLabel: `Passes of ${title}`, tabIndex: -1, onclick });
    return this.#makeRow(title, KEYS_HELP, { range, chapter, fold });
  }

  #makeRows(steps: Step[]): Row[] {
    const chapters = chaptersOf(steps);
    return steps.flatMap(({ pass, summary }, index): Row[] => {
      if (index === 0) return [this.#makeRow("Whole pipeline", KEYS_HELP, {})];
      const chapter = chapters.find(({ range: [first, last] }) => first <= index && index <= last);
      const toggle =
        chapter && element("input", { type: "checkbox", ariaLabel: `Run ${pass}`, title: "Run this pass" });
      toggle?.addEventListener("change", () => this.events.toggle(pass, toggle.checked));
      const row = this.#makeRow(pass, summary, { range: [index, index], chapter, toggle });
      return chapter?.range[0] === index ? [this.#heading(chapter), row] : [row];
    });
  }

  /** Rows are kept where they can be, and with them the focus. Their counts are marked until new ones come. */
  showSteps(steps: Step[], skipped: string[]): void {
    if (steps.length === 0) this.#unfolded.clear();
    if (steps.length !== this.#steps.length || steps.some(({ pass }, index) => pass !== this.#steps[index]?.pass)) {
      this.#rows = this.#makeRows(steps);
      this.#anchor = this.#cursor = undefined;
      fill(this.root, ...this.#rows.map((row) => row.root));
    }
    this.#steps = steps;
    for (const row of this.#rows) {
      const own = row.range ? steps.slice(row.range[0], row.range[1] + 1) : steps;
      const having = (status: Step["status"]) => own.find((step) => step.status === status);
      const status = ((row.range && having("failed")) ?? having("done") ?? own[0])?.status ?? "unreached";
      const milliseconds = own.reduce((sum, step) => sum + step.milliseconds, 0);
      row.root.dataset.status = status;
      if (row.toggle) row.toggle.checked = !skipped.includes(own[0]?.pass ?? "");
      row.time.textContent = { done: duration(milliseconds), skipped: "off", failed: "failed", unreached: "" }[status];
      row.counts.classList.add("outdated");
      if (status !== "done") this.#showCounts(row, undefined);
      if (status === "failed") this.#setUnfolded(row.chapter, true);
    }
  }

  /** The ranges whose changes the list shows. Those in sight come first. */
  rangesToCount(): Range[] {
    const rows = this.#rows.filter(({ root }) => root.dataset.status === "done");
    return rows
      .toSorted((a, b) => Number(a.root.hidden) - Number(b.root.hidden))
      .flatMap(({ range }) => (range ? [range] : []));
  }

  showChanges(range: Range, changes: Changes): void {
    for (const row of this.#rows) if (isSameRange(row.range, range)) this.#showCounts(row, changes);
  }

  #showCounts({ root, counts }: Row, changes: Changes | undefined): void {
    root.classList.toggle("idle", changes?.added === 0 && changes.removed === 0);
    counts.classList.remove("outdated");
    counts.replaceChildren(...(changes ? changeCounts(changes).childNodes : []));
  }

  showRange(range: Range | undefined): void {
    const isAtEnd = range ? range.some((end) => this.#cursor?.range?.includes(end)) : this.#cursor === this.#rows[0];
    if (!isAtEnd) {
      const rowOf = (wanted: Range | undefined) => this.#rows.find((row) => isSameRange(row.range, wanted));
      const [first = 0, last = 0] = range ?? [];
      this.#anchor = rowOf(range) ?? rowOf([first, first]);
      this.#cursor = rowOf(range) ?? rowOf([last, last]);
    }
    for (const row of this.#rows) {
      const isChosen = range && row.range ? range[0] <= row.range[0] && row.range[1] <= range[1] : range === row.range;
      row.root.classList.toggle("chosen", isChosen);
      row.button.ariaPressed = String(isChosen);
    }
    if (!this.#cursor?.fold) this.#setUnfolded(this.#cursor?.chapter, true);
    this.#showFolds();
  }

  revealCursor(): void {
    // The first row is always in sight, which leaves room to show a failure.
    const failed = this.#rows.findLast(({ root }) => root.dataset.status === "failed");
    (this.#cursor?.range ? this.#cursor : failed)?.root.scrollIntoView({ block: "nearest" });
  }
}
