import type { Diagnostic, Pipeline, PipelineResource } from "../../../package/index.ts";
import { notice } from "../attempt.ts";
import { Compiler } from "../compiler.ts";
import { byId, count, div, download, duration, element, fill, placeholder, span } from "../dom.ts";
import { Latest, NEVER, pause } from "../latest.ts";
import { oversized, parseChanges, withBinding, withChanges, withPatterns } from "../pipeline.ts";
import { GROUP_LABELS } from "../pipeline-text.ts";
import { problem } from "./problems.ts";
import { bindingForm, choiceField, numberField } from "./run-form.ts";
import { resultOf, type Speller } from "./run-result.ts";

const TYPING_PAUSE = 150;

/** A shader may declare thousands of resources. The rest keep their starting contents. */
const FORM_LIMIT = 64;

/** Far below the compiler's own limit, since every keystroke starts a run, and one click lifts it. */
const STEP_LIMIT = 1_000_000;

const WAVE_SIZES = ["4", "8", "16", "32", "64", "128"];

/** Runs the container again whenever it or a field changes. */
export class RunView {
  readonly #root = byId("run");
  // A worker of its own, so that a long run does not hold up compiling.
  readonly #compiler = new Compiler();
  readonly #running = new Latest(this.#root);
  readonly #status = element("output", { className: "quiet" });
  readonly #problems = div("run-problems");
  #container: Uint8Array | undefined;
  /** The starting pipeline that the form was drawn for. */
  #start: Pipeline | undefined;
  #changes: Pipeline = { resources: [] };
  #results: HTMLElement[] = [];
  #maxSteps = STEP_LIMIT;

  constructor(private readonly onChange: (pipeline: string | undefined) => void) {}

  cancel(): void {
    this.#running.cancel();
  }

  clear(): void {
    this.cancel();
    this.#start = undefined;
    fill(this.#root);
  }

  show(container: Uint8Array | undefined, changes: string | undefined): void {
    this.#container = container;
    this.#changes = parseChanges(changes);
    this.#running.start((signal) => this.#update(signal));
  }

  /** Runs the container, after drawing the form anew if the shader's resources have changed. */
  async #update(signal: AbortSignal): Promise<void> {
    const container = this.#container;
    const { pipeline, diagnostics } = container ? await this.#compiler.ask(signal, "startingPipeline", container) : {};
    const isSameForm = JSON.stringify(pipeline) === JSON.stringify(this.#start);
    this.#start = pipeline;
    if (!container || !pipeline) {
      const refusal = "There is nothing to run until the problem below is fixed.";
      fill(this.#root, placeholder(diagnostics?.[0] ? `Nothing to run: ${diagnostics[0].message}.` : refusal));
      return;
    }
    if (!isSameForm) this.#drawForm();
    await this.#run(signal, container);
  }

  #pipeline = () => withChanges(this.#start ?? { resources: [] }, this.#changes);

  #spell: Speller = (bytes, format) => this.#compiler.ask(NEVER, "spell", bytes, format);

  #rerun(): void {
    this.#running.start((signal) => pause(signal, TYPING_PAUSE).then(() => this.#update(signal)));
  }

  #change(changes: Pipeline): void {
    this.#changes = changes;
    this.onChange(JSON.stringify(changes));
    this.#rerun();
  }

  #drawForm(): void {
    const { groups = [1, 1, 1], waveSize = 32, resources } = this.#pipeline();
    const groupFields = GROUP_LABELS.map((label, axis) =>
      numberField(label, groups[axis] ?? 1, (value) => {
        const changed = [0, 1, 2].map((each) => (each === axis ? value : (this.#pipeline().groups?.[each] ?? 1)));
        this.#change({ ...this.#changes, groups: changed });
      }),
    );
    const waveField = choiceField("Wave size", WAVE_SIZES, String(waveSize), (size) =>
      this.#change({ ...this.#changes, waveSize: Number(size) }),
    );
    const reset = () => {
      this.#change({ resources: [] });
      this.#drawForm();
    };
    const save = () => download("pipeline.json", `${JSON.stringify(withPatterns(this.#pipeline()))}\n`);
    const buttons = div(
      "actions",
      element("button", { onclick: reset, title: "Back to the shader's starting pipeline" }, "Reset"),
      element("button", { onclick: save, title: "Download these values as a pipeline file" }, "pipeline.json"),
    );
    this.#results = [];
    const cards = resources.slice(0, FORM_LIMIT).map((binding) => this.#card(binding));
    const rest = resources.length - cards.length;
    fill(
      this.#root,
      div("fields dispatch", ...groupFields, waveField, buttons),
      this.#status,
      this.#problems,
      div("bindings", ...cards),
      rest > 0 && placeholder(`${count(rest, "more resource")} not shown.`),
      resources.length === 0 && placeholder("This shader has no resources, so a run leaves nothing to see."),
    );
  }

  #card(binding: PipelineResource): HTMLElement {
    const { name, register, space } = binding;
    const result = div("result");
    this.#results.push(result);
    const heading = element("h3", {}, name, " ", span("badge", space ? `${register}, space${space}` : register));
    const form = bindingForm(binding, (changed) => this.#change(withBinding(this.#changes, changed)));
    return element("section", { className: "card binding", ariaLabel: name }, heading, form, result);
  }

  #showProblems(diagnostics: Diagnostic[]): void {
    const unlimited = () => {
      this.#maxSteps = Number.MAX_SAFE_INTEGER;
      this.#rerun();
    };
    const ranOut = diagnostics.some(({ code }) => code === "step-limit");
    fill(
      this.#problems,
      ...diagnostics.map((each) => problem(each)),
      ranOut && element("button", { onclick: unlimited }, "Run without a limit"),
    );
  }

  /** What is wrong with the fields that the compiler does not judge. */
  #formFaults(): Diagnostic[] {
    const invalid = [...this.#root.querySelectorAll<HTMLInputElement>("input:invalid")];
    const messages = [...invalid.map((input) => input.validationMessage), ...oversized(this.#pipeline())];
    return messages.map((message) => notice("error", "pipeline", message));
  }

  async #run(signal: AbortSignal, container: Uint8Array): Promise<void> {
    const stop = () => {
      this.cancel();
      fill(this.#status, "Stopped.");
      for (const holder of this.#results) holder.classList.add("stale");
    };
    fill(this.#status, "Running… ", element("button", { className: "link", onclick: stop }, "Stop"));
    const maxSteps = this.#maxSteps;
    this.#maxSteps = STEP_LIMIT;
    const faults = this.#formFaults();
    const { result, milliseconds, diagnostics } = faults.length
      ? { result: undefined, milliseconds: 0, diagnostics: faults }
      : await this.#compiler.ask(signal, "run", container, this.#pipeline(), maxSteps);
    const shown = result?.resources.slice(0, FORM_LIMIT) ?? [];
    const results = await Promise.all(shown.map((contents) => resultOf(contents, this.#spell)));
    signal.throwIfAborted();

    fill(this.#status, result ? `Ran ${count(result.steps, "step")} in ${duration(milliseconds)}.` : "The run failed.");
    this.#showProblems(diagnostics);
    for (const [index, holder] of this.#results.entries()) {
      const children = results[index];
      holder.classList.toggle("stale", !children);
      if (children) fill(holder, ...children);
    }
  }
}
