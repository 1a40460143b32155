import type { Listing, Place } from "../../../package/index.ts";
import { count, div, element, fill } from "../dom.ts";
import type { Comparison } from "../jobs.ts";
import { lazyList } from "../lazy-list.ts";
import { ABSENT, definedName, type Pair, splitLines } from "../line-diff.ts";
import { tokenizeHlsl } from "../syntax/shaders.ts";
import { highlight } from "./highlight.ts";
import { showOperation } from "./operation-card.ts";

export type Layout = "split" | "unified" | "result" | "graph";

/** Unchanged lines kept on each side of a change. */
const CONTEXT = 3;

const BEFORE = 0;
const AFTER = 1;

type Side = typeof BEFORE | typeof AFTER;

/** Unchanged pairs that are hidden behind a button. */
type Fold = { folded: Pair[] };

/** One row on the screen: both sides of a pair, one of them, or a fold. */
type Row = { pair: Pair; side?: Side } | Fold;

/** Where a line of a listing comes from. The main input has no name. */
function originOf({ sourceLines, sourceFiles, files }: Listing, index: number): Place {
  const file = sourceFiles[index];
  return { file: file ? files[file] : undefined, line: sourceLines[index] || undefined };
}

const isSameLine = (a: Place, b: Place | undefined): boolean => a.line === b?.line && a.file === b?.file;

/** Two listings and what changed between them. */
export class DiffView {
  #lines: [string[], string[]] = [[], []];
  #comparison: Comparison | undefined;
  #layout: Layout = "unified";
  #origins = new WeakMap<Element, Place>();
  /** The source line whose lines are marked. */
  #traced: Place | undefined;
  #chosen: Element | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly onChoose: (origin: Place) => void,
  ) {
    root.tabIndex = 0;
    root.onclick = ({ target }) => this.#choose((target as Element).closest(".line"));
    root.onmouseover = ({ target }) => this.#explain((target as Element).closest(".token-operation"));
    root.onmouseleave = root.onblur = root.onwheel = () => showOperation();
    // Dragging over one side of a split diff selects text on that side only.
    root.onmousedown = ({ target }) => {
      root.dataset.selecting = (target as Element).closest(".line")?.nextSibling ? "before" : "after";
    };
    root.onkeydown = (event) => {
      if (event.key === "Escape") showOperation();
      if ((event.key !== "ArrowUp" && event.key !== "ArrowDown") || event.target instanceof HTMLSelectElement) return;
      event.preventDefault();
      this.#moveChoice(event.key === "ArrowUp" ? -1 : 1);
    };
  }

  showMessage(...content: Node[]): void {
    this.#comparison = undefined;
    fill(this.root, ...content);
  }

  async show(comparison: Comparison, layout: Layout, signal: AbortSignal): Promise<void> {
    // The layout library is large, and few visits need it.
    const graphs = layout === "graph" && !comparison.isHlsl && (await import("./graph.ts"));
    signal.throwIfAborted();
    const [before, after] = comparison.listings;
    this.#comparison = comparison;
    this.#lines = [splitLines(before.text), splitLines(after.text)];
    this.#layout = layout === "graph" && !graphs ? "result" : layout;
    this.root.dataset.layout = this.#layout;
    showOperation();
    const makeLine = (index: number, text: string) => div("row", this.#line([ABSENT, index], AFTER, false, text));
    if (graphs) graphs.showGraphs(this.root, after.graphs, this.#lines[AFTER], makeLine);
    else this.#drawRows();
  }

  #drawRows(): void {
    const rows = this.#comparison?.rows ?? [];
    const pairs = Array.from({ length: rows.length / 2 }, (_, at) => [rows[2 * at], rows[2 * at + 1]] as Pair);
    const scrolled = this.root.scrollTop;
    const shown = this.#layout === "result" ? pairs.filter((pair) => pair[AFTER] !== ABSENT) : this.#fold(pairs);
    fill(this.root, this.#list(shown, this.#layout));
    this.root.scrollTop = scrolled;
  }

  /** Marks the lines that come from a source line, and scrolls to the first. Tells whether the result has any. */
  trace(place: Place | undefined): boolean {
    const isNew = !place || !isSameLine(place, this.#traced);
    this.#traced = place;
    if (place && isNew && this.#comparison && this.#layout !== "graph") this.#drawRows();
    for (const line of this.root.querySelectorAll(".line")) {
      line.classList.toggle("traced", place !== undefined && isSameLine(place, this.#origins.get(line)));
    }
    const first = this.root.querySelector(".traced:not(.removed)") ?? this.root.querySelector(".traced");
    first?.scrollIntoView({ block: "center", inline: "nearest" });
    return this.#comparison !== undefined && this.#lines[AFTER].some((_, index) => this.#isTraced(AFTER, index));
  }

  #origin = (side: Side, index: number): Place =>
    this.#comparison ? originOf(this.#comparison.listings[side], index) : {};

  #isTraced = (side: Side, index: number): boolean =>
    this.#traced !== undefined && isSameLine(this.#traced, this.#origin(side, index));

  #isSame = ([before, after]: Pair) => this.#lines[BEFORE][before] === this.#lines[AFTER][after];

  /** Gathers each long run of unchanged pairs into one list. */
  #fold(pairs: Pair[]): (Pair | Fold)[] {
    const items: (Pair | Fold)[] = [];
    const mayFold = (pair: Pair) => this.#isSame(pair) && !this.#isTraced(AFTER, pair[AFTER]);
    let start = 0;
    while (start < pairs.length) {
      // The run is from `start` up to `end`, where a pair stands that must show.
      let end = start;
      while (end < pairs.length && mayFold(pairs[end] as Pair)) end++;
      const from = start === 0 ? start : start + CONTEXT;
      const to = end === pairs.length ? end : end - CONTEXT;
      if (to - from < 2) items.push(...pairs.slice(start, end + 1));
      else items.push(...pairs.slice(start, from), { folded: pairs.slice(from, to) }, ...pairs.slice(to, end + 1));
      start = end + 1;
    }
    return items;
  }

  /** Within a run of changes the removed lines go first, but a redefinition stays next to what it replaces. */
  #unify(items: (Pair | Fold)[]): Row[] {
    const rows: Row[] = [];
    let added: Row[] = [];
    const flush = () => {
      for (const row of added) rows.push(row);
      added = [];
    };
    for (const pair of items) {
      if ("folded" in pair || this.#isSame(pair)) {
        flush();
        rows.push("folded" in pair ? pair : { pair, side: AFTER });
        continue;
      }
      const name = definedName(this.#lines[BEFORE][pair[BEFORE]] ?? "");
      if (name && name === definedName(this.#lines[AFTER][pair[AFTER]] ?? "")) flush();
      if (pair[BEFORE] !== ABSENT) rows.push({ pair, side: BEFORE });
      if (pair[AFTER] !== ABSENT) added.push({ pair, side: AFTER });
    }
    flush();
    return rows;
  }

  #list(items: (Pair | Fold)[], layout: Layout): HTMLElement {
    const side = layout === "result" ? AFTER : undefined;
    const rows =
      layout === "unified" ? this.#unify(items) : items.map((pair): Row => ("folded" in pair ? pair : { pair, side }));
    const makeRow = (index: number) => {
      const row = rows[index] as Row;
      if ("folded" in row) return this.#foldButton(row.folded, layout);
      const sides: Side[] = row.side === undefined ? [BEFORE, AFTER] : [row.side];
      return div("row", ...sides.map((each) => this.#line(row.pair, each, layout !== "result")));
    };
    const traced = rows.findIndex(
      (row) => "pair" in row && row.side !== BEFORE && this.#isTraced(AFTER, row.pair[AFTER]),
    );
    return lazyList(this.root, rows.length, makeRow, traced);
  }

  #foldButton(folded: Pair[], layout: Layout): HTMLElement {
    const button = element("button", { className: "fold" }, count(folded.length, "unchanged line"));
    button.onclick = () => {
      button.replaceWith(this.#list(folded, layout));
      this.root.focus({ preventScroll: true });
    };
    return button;
  }

  #line(pair: Pair, side: Side, showsChanges: boolean, text = this.#lines[side][pair[side]]): HTMLElement {
    const index = pair[side];
    if (text === undefined) return div("gap");
    const isChanged = showsChanges && !this.#isSame(pair);
    const other = side === BEFORE ? AFTER : BEFORE;
    const partner = isChanged ? this.#lines[other][pair[other]] : undefined;
    const code = highlight(text, partner, this.#comparison?.isHlsl ? tokenizeHlsl : undefined);
    const line = div(isChanged ? `line ${side === AFTER ? "added" : "removed"}` : "line", code);
    line.classList.toggle("traced", this.#isTraced(side, index));
    line.dataset.number = String(index + 1);
    this.#origins.set(line, this.#origin(side, index));
    return line;
  }

  #explain(callee: Element | null): void {
    showOperation(callee, callee?.closest("code")?.textContent ?? "");
  }

  #choose(line: Element | null | undefined): void {
    if (!line) return;
    this.#chosen?.classList.remove("chosen");
    this.#chosen = line;
    line.classList.add("chosen");
    this.onChoose(this.#origins.get(line) ?? {});
  }

  #moveChoice(by: number): void {
    const rows = [...this.root.querySelectorAll(".row")];
    const at = rows.indexOf(this.#chosen?.parentElement as Element);
    const { top } = this.root.getBoundingClientRect();
    const row = at < 0 ? rows.find((each) => each.getBoundingClientRect().top >= top) : rows[at + by];
    const line = row && [...row.querySelectorAll(".line")].at(-1);
    if (!line) return;
    this.#choose(line);
    line.scrollIntoView({ block: "nearest" });
    this.#explain(line.querySelector(".token-operation"));
  }
}
