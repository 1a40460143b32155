import type { Place, Step } from "../../../package/index.ts";
import { chaptersOf, isSameRange, stepNames } from "../chapters.ts";
import type { Compiler } from "../compiler.ts";
import { byId, count, element, fill, placeholder, toast } from "../dom.ts";
import type { Input } from "../input.ts";
import type { Comparison, Range } from "../jobs.ts";
import { Latest } from "../latest.ts";
import type { Session } from "../session.ts";
import { frontEndIndex } from "../steps.ts";
import { recall, remember } from "../storage.ts";
import { DiffView, type Layout } from "./diff.ts";
import { changeCounts, PassList } from "./pass-list.ts";

/** Characters of source whose listings one job compares: all passes of a small shader, few of a large one. */
const COUNT_BUDGET = 2_000_000;

export interface PassesEvents {
  choose(passes: Session["passes"]): void;
  toggle(pass: string, isOn: boolean): void;
  /** The place has no line if the chosen line comes from none. */
  chooseLine(origin: Place): void;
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
  /** A source line that the user wants to find in the next diff. */
  #sought: Place | undefined;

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
      const isOurs = by && !event.altKey && !(event.target instanceof HTMLSelectElement);
      if (isOurs) this.#list.step(by, event.shiftKey, byId<HTMLInputElement>("hide-idle").checked);
    });

    const preferred = recall("layout") ?? (innerWidth >= 1700 ? "split" : "unified");
    for (const radio of this.#layout.querySelectorAll("input")) radio.checked = radio.value === preferred;
    this.#layout.onchange = () => {
      remember("layout", this.#chosenLayout());
      // A comparison that is under way draws itself.
      if (byId("diff").ariaBusy !== "true") this.#comparing.start((signal) => this.#draw(signal));
    };
  }

  #chosenLayout = () => (this.#layout.querySelector<HTMLInputElement>(":checked")?.value ?? "unified") as Layout;

  cancel(): void {
    this.#comparing.cancel();
    this.#counting.cancel();
    this.#diff.trace(undefined);
  }

  /** Forgets the document on show. */
  clear(message = ""): void {
    this.cancel();
    this.#steps = [];
    this.#comparison = this.#sought = undefined;
    this.#list.showSteps([], []);
    byId("passes").classList.remove("stale");
    fill(byId("diff-title"));
    this.#message = message;
    this.#diff.showMessage(placeholder(message));
  }

  show(input: Input, steps: Step[], chosen: Session["passes"]): void {
    const isNew = this.#steps.length === 0;
    // Text does not parse for a moment while it is typed. The last result stays, in grey.
    const isStale = steps[0]?.status !== "done" && this.#comparison !== undefined;
    byId("passes").classList.toggle("stale", isStale);
    if (isStale) return;
    [this.#input, this.#steps, this.#chosen] = [input, steps, chosen];
    this.#list.showSteps(steps, input.options.skipPasses ?? []);
    this.#compare(isNew);
    this.#counting.start((signal) => this.#count(signal));
  }

  /** Marks the lines of the diff on show that come from a source line. */
  trace(place: Place): void {
    this.#diff.trace(place);
  }

  /** Does so in the next diff, and says if there are none. */
  seek(place: Place): void {
    this.#sought = place;
  }

  #firstPass = () => frontEndIndex(this.#input.options) + 1;

  /** The last step that left a module or a text, or -1. */
  #reached = () => this.#steps.findLastIndex(({ status }) => status === "done" || status === "skipped");

  #range(): Range | undefined {
    const names = stepNames(this.#steps);
    const [first = 0, last = 0] = this.#chosen?.map((name) => names.indexOf(name)) ?? [];
    return first > 0 && last >= first ? [first, last] : undefined;
  }

  #describe(range: Range | undefined): [title: string, note: string] {
    const [first, last] = range?.map((index) => this.#steps[index]) ?? [];
    if (!range || !first || !last) {
      const failed = this.#steps.find(({ status }) => status === "failed");
      const start = this.#firstPass() > 1 ? "the front end's IR" : "the source";
      return ["Whole pipeline", failed ? `As far as it got: ${failed.pass} failed` : `From ${start} to DXIL`];
    }
    if (first === last) return [first.pass, first.summary];
    const ends = `${first.pass} → ${last.pass}`;
    const length = count(range[1] - range[0] + 1, "step");
    const chapter = chaptersOf(this.#steps).find((each) => isSameRange(each.range, range));
    return chapter ? [chapter.title, `${length}: ${ends}`] : [ends, length];
  }

  #compare(fromTop: boolean): void {
    const range = this.#range();
    const reached = this.#reached();
    const [first, last] = range ?? [this.#firstPass(), reached];
    this.#list.showRange(range);
    if (fromTop) this.#list.revealCursor();
    this.#comparing.start(async (signal) => {
      const hasResult = reached >= (range ? first : 0);
      const compared: Range = [first, Math.min(last, reached)];
      this.#comparison = hasResult ? await this.compiler.ask(signal, "compare", this.#input, compared) : undefined;
      this.#message =
        reached < 0
          ? "No pass has run, because of the problem below."
          : `${this.#steps[reached + 1]?.pass} failed. The passes before it show what they did.`;
      const [title, note] = this.#describe(range);
      const heading = element("h2", {}, title, " ", this.#comparison && changeCounts(this.#comparison.changes));
      fill(byId("diff-title"), heading, element("p", { className: "quiet" }, note));
      if (fromTop) byId("diff").scrollTo(0, 0);
      await this.#draw(signal);
    });
  }

  async #draw(signal: AbortSignal): Promise<void> {
    if (this.#comparison) await this.#diff.show(this.#comparison, this.#chosenLayout(), signal);
    else this.#diff.showMessage(placeholder(this.#message));
    const sought = this.#sought;
    this.#sought = undefined;
    if (sought && !this.#diff.trace(sought)) toast(`No DXIL comes from line ${sought.line}.`);
  }

  /** In several jobs, so that a diff that the user asks for need not wait for them all. */
  async #count(signal: AbortSignal): Promise<void> {
    const [input, ranges] = [this.#input, this.#list.rangesToCount()];
    const size = Math.max(2, Math.floor(COUNT_BUDGET / (input.source.length + 1)));
    for (let start = 0; start < ranges.length; start += size) {
      const batch = ranges.slice(start, start + size);
      const counts = await this.compiler.ask(signal, "count", input, batch);
      for (const [index, changes] of counts.entries()) this.#list.showChanges(batch[index] as Range, changes);
    }
  }
}
