import type { Diagnostic, Pipeline, PipelineResource } from "../../../package/index.ts";
import { Compiler } from "../compiler.ts";
import { byId, count, div, download, duration, element, fill, placeholder, span } from "../dom.ts";
import { Latest, pause } from "../latest.ts";
import { parseChanges, withBinding, withChanges, withPatterns } from "../pipeline.ts";
import { problem } from "./problems.ts";
import { bindingForm, choiceField, numberField } from "./run-form.ts";
import { resultOf } from "./run-result.ts";

const TYPING_PAUSE = 150;

/** A shader may declare thousands of resources. The rest keep their starting contents. */
const FORM_LIMIT = 64;

const WAVE_SIZES = ["4", "8", "16", "32", "64", "128"];

/** Runs the container again whenever it or a field changes. */
export class RunView {
  readonly #root = byId("run");
  // A worker of its own, so that a long run does not hold up compiling.
  readonly #compiler = new Compiler();
  readonly #running = new Latest(this.#root);
  readonly #status = element("output", { className: "quiet" });
  readonly #problems = div("run-problems");
  #container: Uint8Array = new Uint8Array();
  #start: Pipeline | undefined;
  #changes: Pipeline = { resources: [] };
  #results: HTMLElement[] = [];
  #maxSteps: number | undefined;

  constructor(private readonly onChange: (pipeline: string | undefined) => void) {}

  cancel(): void {
    this.#running.cancel();
  }

  show(container: Uint8Array | undefined, changes: string | undefined, isNew: boolean): void {
    this.#running.start(async (signal) => {
      const refusal = placeholder("There is nothing to run until the problem below is fixed.");
      const { pipeline, diagnostics } = container
        ? await this.#compiler.ask(signal, "startingPipeline", container)
        : {};
      const isSameForm = !isNew && JSON.stringify(pipeline) === JSON.stringify(this.#start);
      this.#start = pipeline;
      if (!container || !pipeline) {
        fill(this.#root, diagnostics?.[0] ? placeholder(`Nothing to run: ${diagnostics[0].message}.`) : refusal);
        return;
      }
      this.#container = container;
      this.#changes = parseChanges(changes);
      if (!isSameForm) this.#drawForm();
      await this.#run(signal);
    });
  }

  #pipeline = () => withChanges(this.#start ?? { resources: [] }, this.#changes);

  #rerun(): void {
    this.#running.start((signal) => pause(signal, TYPING_PAUSE).then(() => this.#run(signal)));
  }

  #change(changes: Pipeline): void {
    this.#changes = changes;
    this.onChange(JSON.stringify(changes));
    this.#rerun();
  }

  #drawForm(): void {
    const { groups = [1, 1, 1], waveSize = 32, resources } = this.#pipeline();
    const groupFields = ["Groups x", "y", "z"].map((label, axis) =>
      numberField(label, groups[axis] ?? 1, 65_535, (value) => {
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
      element("button", { onclick: save, title: "Download for dxil-prep run --pipeline" }, "pipeline.json"),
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
      ...diagnostics.map((each) => problem({ ...each, help: ranOut ? undefined : each.help })),
      ranOut && element("button", { onclick: unlimited }, "Run without a limit"),
    );
  }

  async #run(signal: AbortSignal): Promise<void> {
    const stop = () => {
      this.cancel();
      fill(this.#status, "Stopped.");
    };
    fill(this.#status, "Running… ", element("button", { className: "link", onclick: stop }, "Stop"));
    const maxSteps = this.#maxSteps;
    this.#maxSteps = undefined;
    const {
      result,
      milliseconds = 0,
      diagnostics,
    } = await this.#compiler.ask(signal, "run", this.#container, this.#pipeline(), maxSteps);
    fill(this.#status, result ? `Ran ${count(result.steps, "step")} in ${duration(milliseconds)}.` : "The run failed.");
    this.#showProblems(diagnostics);
    for (const [index, holder] of this.#results.entries()) {
      const contents = result?.resources[index];
      holder.classList.toggle("stale", !contents);
      if (contents) fill(holder, ...resultOf(contents));
    }
  }
}
