import type { Step } from "../../../package/index.ts";
import type { Compiler } from "../compiler.ts";
import { byId, element, fill, placeholder } from "../dom.ts";
import type { Comparison, Input } from "../jobs.ts";
import { Latest } from "../latest.ts";
import type { Session } from "../session.ts";
import { frontEndIndex } from "../steps.ts";
import { recall, remember } from "../storage.ts";
import { DiffView, type Layout } from "./diff.ts";
import { changeCounts, PassList, type Range } from "./pass-list.ts";

/** Characters of source whose listings one job compares: all passes of a small shader, few of a large one. */
const COUNT_BUDGET = 2_000_000;

/** A name for each step that still means it when the pipeline gains passes: `dce`, then `dce#2`. */
function stepNames(steps: Step[]): string[] {
  const runs = new Map<string, number>();
  return steps.map(({ pass }) => {
    const run = (runs.get(pass) ?? 0) + 1;
    runs.set(pass, run);
    return run > 1 ? `${pass}#${run}` : pass;
  });
}

export interface PassesEvents {
  choose(passes: Session["passes"]): void;
  toggle(pass: string, isOn: boolean): void;
  chooseLine(sourceLine: number): void;
}

/** The pass list, and the diff of the chosen passes. */
export class PassesView {
  readonly #list: PassList;
  readonly #diff: DiffView;
  readonly #comparing = new Latest(byId("diff"));
  readonly #counting = new Latest(byId("pass-list"));
  readonly #layout = byId<HTMLFieldSetElement>("layout");
  #input: Input = { source: "", options: {} };
  #steps: Step[] = [];
  #comparison: Comparison | undefined;
  #chosen: Session["passes"];
  /** What stands in the place of a diff when there is none. */
  #message = "";

  constructor(
    private readonly compiler: Compiler,
    events: PassesEvents,
  ) {
    this.#diff = new DiffView(byId("diff"), events.chooseLine);
    this.#list = new PassList(byId("pass-list"), {
      toggle: events.toggle,
      choose: (range) => {
        const names = stepNames(this.#steps);
        this.#chosen = range && [names[range[0]] ?? "", names[range[1]] ?? ""];
        events.choose(this.#chosen);
        this.#compare(true);
      },
    });
    byId("diff").addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && !event.altKey) this.#list.step(by, event.shiftKey);
    });

    const preferred = recall("layout") ?? (innerWidth >= 1700 ? "split" : "unified");
    for (const radio of this.#layout.querySelectorAll("input")) radio.checked = radio.value === preferred;
    this.#layout.onchange = () => {
      remember("layout", this.#chosenLayout());
      this.#draw();
    };
  }

  #chosenLayout = () => (this.#layout.querySelector<HTMLInputElement>(":checked")?.value ?? "unified") as Layout;

  cancel(): void {
    this.#comparing.cancel();
    this.#counting.cancel();
  }

  /** Forgets the document on show. */
  clear(message = ""): void {
    this.cancel();
    this.#steps = [];
    this.#comparison = undefined;
    this.#list.showSteps([], 0, []);
    byId("passes").classList.remove("stale");
    fill(byId("diff-title"));
    this.#message = message;
    this.#draw();
  }

  show(input: Input, steps: Step[], chosen: Session["passes"]): void {
    const isNew = this.#steps.length === 0;
    // Text does not parse for a moment while it is typed. The last result stays, faded.
    const isStale = steps[0]?.status !== "done" && this.#comparison !== undefined;
    byId("passes").classList.toggle("stale", isStale);
    if (isStale) return;
    [this.#input, this.#steps, this.#chosen] = [input, steps, chosen];
    this.#list.showSteps(steps, this.#firstPass(), input.options.skipPasses ?? []);
    this.#compare(isNew);
    this.#counting.start((signal) => this.#count(signal));
  }

  #firstPass = () => frontEndIndex(this.#input.options) + 1;

  /** The last step that left a module, or -1. */
  #reached = () => this.#steps.findLastIndex(({ status }) => status === "done" || status === "skipped");

  #range(): Range | undefined {
    const names = stepNames(this.#steps);
    const [first = 0, last = 0] = this.#chosen?.map((name) => names.indexOf(name)) ?? [];
    return first > 0 && last >= first ? [first, last] : undefined;
  }

  #title(range: Range | undefined, comparison?: Comparison): void {
    const [first, last] = range?.map((index) => this.#steps[index]) ?? [];
    const failed = this.#steps.find(({ status }) => status === "failed");
    const start = this.#firstPass() > 1 ? "the front end's IR" : "the source";
    let [title, note] = [
      "Whole pipeline",
      failed ? `As far as it got: ${failed.pass} failed` : `From ${start} to DXIL`,
    ];
    if (range && first && last) {
      title = first === last ? first.pass : `${first.pass} → ${last.pass}`;
      note = first === last ? first.summary : `${range[1] - range[0] + 1} passes`;
    }
    const heading = element("h2", {}, title, " ", comparison && changeCounts(comparison.changes));
    fill(byId("diff-title"), heading, element("p", { className: "quiet" }, note));
  }

  #compare(fromTop: boolean): void {
    const range = this.#range();
    const reached = this.#reached();
    const [first, last] = range ?? [this.#firstPass(), reached];
    this.#list.showRange(range);
    if (fromTop) this.#list.revealCursor();
    this.#comparing.start(async (signal) => {
      const hasResult = reached >= (range ? first : 0);
      const [before, after] = [first - 1, Math.min(last, reached)];
      this.#comparison = hasResult ? await this.compiler.ask(signal, "compare", this.#input, before, after) : undefined;
      this.#message =
        reached < 0
          ? "No pass has run, because of the problem below."
          : `${this.#steps[reached + 1]?.pass} failed. The passes before it show what they did.`;
      this.#title(range, this.#comparison);
      if (fromTop) byId("diff").scrollTop = 0;
      this.#draw();
    });
  }

  #draw(): void {
    if (this.#comparison) this.#diff.show(this.#comparison, this.#chosenLayout());
    else this.#diff.showMessage(placeholder(this.#message));
  }

  /** In several jobs, so that a diff that the user asks for need not wait for them all. */
  async #count(signal: AbortSignal): Promise<void> {
    const [input, end] = [this.#input, this.#reached() + 1];
    const batch = Math.max(2, Math.floor(COUNT_BUDGET / (input.source.length + 1)));
    for (let first = 1; first < end; first += batch) {
      const counts = await this.compiler.ask(signal, "count", input, first, Math.min(first + batch, end));
      for (const [offset, changes] of counts.entries()) this.#list.showChanges(first + offset, changes);
    }
  }
}
