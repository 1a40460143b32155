import type { Diagnostic, Pipeline, PipelineResource } from "../../../../package/index.ts";
import { notice } from "../../attempt.ts";
import { Compiler } from "../../compiler.ts";
import { byId, count, div, download, duration, element, fill, link, placeholder } from "../../dom.ts";
import { Latest, NEVER } from "../../latest.ts";
import { Drawing, STEP_LIMIT } from "../../run/drawing.ts";
import { frameOf } from "../../run/frame.ts";
import type { Ran, Result } from "../../run/jobs.ts";
import { oversized } from "../../run/pipeline.ts";
import { pipelineFile } from "../../run/pipeline-file.ts";
import { isCompute, type Program, slotOf } from "../../run/program.ts";
import type { Runnable } from "../../run/runnable.ts";
import { Setup } from "../../run/setup.ts";
import type { Pose, Scene, Session } from "../../session.ts";
import { problem } from "../problems.ts";
import { bindingCard, dispatchFields, drawFields, inputsCard } from "./cards.ts";
import { choiceField } from "./fields.ts";
import { PictureView } from "./picture.ts";
import { PoseControls } from "./pose.ts";
import { ProbeView } from "./probe.ts";
import { resultOf, type Speller } from "./results.ts";

/** A shader may declare thousands of resources. The rest keep their starting contents. */
const FORM_LIMIT = 64;

const DEGREES_PER_PIXEL = 0.5;

const NO_PARTNER = "None";

export interface RunEvents {
  /** The session as it is now. */
  session(): Session;
  edit(fields: Partial<Session>): void;
  pose(pose: Pose): void;
  /** Changes the scene in a way that needs another build. */
  choosePartner(name: string): void;
}

/** All that the form is made from. */
const shapeOf = ({ start, inspections }: Program, { partners }: Runnable): string =>
  JSON.stringify([start, partners, inspections.map(({ stage, bindings }) => [stage, bindings])]);

/** The picture or the results of a run, beside the fields that it follows. */
export class RunView {
  readonly #root = byId("run");
  /** For short jobs, which must not wait for a frame. */
  readonly #compiler = new Compiler();
  readonly #spell: Speller = (bytes, format) => this.#compiler.ask(NEVER, "spell", bytes, format);
  readonly #preparing = new Latest(this.#root);
  readonly #status = element("output", { className: "quiet", ariaLive: "off" });
  readonly #problems = div("run-problems");
  readonly #probe = new ProbeView(this.#compiler, this.#spell);
  readonly #pose = new PoseControls((pose) => {
    this.events.pose(pose);
    this.#refresh();
  });
  readonly #picture = new PictureView({
    point: (pointerX, pointerY) => this.#follows("pointer") && this.#pose.move({ pointerX, pointerY }),
    drag: (across, down) =>
      this.#follows("camera") && this.#pose.orbit(across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL),
    choose: () => {
      this.#pose.pause();
      this.#showPixel();
    },
  });
  readonly #drawing: Drawing;
  #runnable: Runnable = {};
  /** Absent while there is nothing to run. */
  #setup: Setup | undefined;
  /** What the form was drawn for. */
  #shape = "";
  /** The resources after the last run, and where each shows. */
  #resources: Result[] = [];
  #results: HTMLElement[] = [];
  /** A compute shader's picture, once it is whole. */
  #texture: Result | undefined;

  constructor(private readonly events: RunEvents) {
    const view = this;
    this.#drawing = new Drawing(this.#status, {
      get setup() {
        return view.setup;
      },
      get isPlaying() {
        return view.#pose.isPlaying;
      },
      tick: () => this.#pose.tick(),
      show: (...frame) => this.#showFrame(...frame),
    });
  }

  get setup(): Setup {
    if (!this.#setup) throw new Error("there is nothing to run");
    return this.#setup;
  }

  #follows = (influence: "pointer" | "camera"): boolean => this.#setup?.influences.has(influence) === true;

  /** For a view that goes out of sight. */
  stop(): void {
    this.#preparing.cancel();
    this.#drawing.stop();
  }

  /** Forgets the document on show. */
  clear(): void {
    this.stop();
    this.#setup = undefined;
    this.#shape = "";
    this.#picture.clear();
    this.#probe.clear();
    this.#pose.start(this.events.session().pose);
    this.#root.classList.remove("stale");
    fill(this.#root);
  }

  show(runnable: Runnable): void {
    const { containers } = runnable;
    this.stop();
    // Text does not compile for a moment while it is typed. The last picture stays, in grey.
    this.#root.classList.toggle("stale", !containers && this.#setup !== undefined);
    if (!containers) {
      if (this.#setup) fill(this.#status, "This is from before the problem below.");
      else fill(this.#root, placeholder("There is nothing to run until the problem below is fixed."));
      return;
    }
    this.#preparing.start(async (signal) => {
      const { program, diagnostics } = await this.#compiler.ask(signal, "prepare", containers);
      this.#runnable = runnable;
      if (!program) return this.#refuse(diagnostics);
      this.#setup = new Setup(program, this.events.session());
      this.#showSetup();
      if (this.#shape !== shapeOf(program, runnable)) this.#drawForm();
      this.#start();
    });
  }

  #refuse(diagnostics: Diagnostic[]): void {
    this.clear();
    const heading = element("p", { className: "quiet" }, "There is nothing to run.");
    fill(this.#root, heading, div("fields", this.#partnerField()), ...diagnostics.map((each) => problem(each)));
  }

  setChanges = (changes: Pipeline): void => this.#edit({ pipeline: JSON.stringify(changes) });

  setScene = (fields: Partial<Scene>): void => this.#edit({ scene: { ...this.events.session().scene, ...fields } });

  redraw(binding: PipelineResource): void {
    this.#drawForm();
    const index = this.setup.pipeline.resources.map(slotOf).indexOf(slotOf(binding));
    this.#results[index]?.parentElement?.querySelector<HTMLElement>("button, select, input")?.focus();
  }

  #edit(fields: Partial<Session>): void {
    this.events.edit(fields);
    this.#setup = new Setup(this.setup.program, this.events.session());
    this.#showSetup();
    this.#refresh();
  }

  /** Brings up to date the controls whose values follow from other fields. */
  #showSetup(): void {
    const { influences, size, mesh, changes } = this.setup;
    this.#pose.offer(influences);
    this.#picture.root.classList.toggle("movable", influences.has("camera") || influences.has("pointer"));
    if (size?.every((side) => side >= 1)) this.#picture.resize(size);
    const meshField = this.#root.querySelector<HTMLSelectElement>('[aria-label="Mesh"]');
    if (meshField) meshField.value = mesh;
    const groups = changes.groups ? [] : (this.setup.groupsFor(size) ?? []);
    const groupFields = this.#root.querySelectorAll<HTMLInputElement>(".dispatch input");
    for (const [axis, field] of groupFields.entries()) field.value = String(groups[axis] ?? field.value);
  }

  #partnerField(): HTMLElement | undefined {
    const { label = "", names = [], chosen = NO_PARTNER, mayBeNone } = this.#runnable.partners ?? {};
    const choices = mayBeNone ? [...names, NO_PARTNER] : names;
    const choose = (name: string) => this.events.choosePartner(name === NO_PARTNER ? "" : name);
    return choices.length > 1 ? choiceField(label, choices, chosen, choose) : undefined;
  }

  #drawForm(): void {
    const { program, pipeline, size } = this.setup;
    this.#shape = shapeOf(program, this.#runnable);
    const reset = () => {
      if (!confirm("Go back to the starting values? Yours cannot be brought back.")) return;
      this.#edit({ pipeline: undefined, scene: { partner: this.setup.scene.partner } });
      this.#drawForm();
      this.#refresh();
    };
    const save = async () => {
      download("pipeline.json", pipelineFile(await frameOf(this.setup, this.#pose.now, 1), this.#resources));
    };
    const buttons = div(
      "actions",
      element("button", { onclick: reset, title: "Back to the shader's starting values" }, "Reset"),
      element("button", { onclick: save, title: "Download these values as a pipeline file" }, "pipeline.json"),
    );
    const fields = isCompute(program)
      ? div("fields dispatch", ...dispatchFields(this), buttons)
      : div("fields", this.#partnerField(), ...drawFields(this), buttons);
    const shown = pipeline.resources.slice(0, FORM_LIMIT);
    this.#results = shown.map(() => div("result"));
    const rest = pipeline.resources.length - shown.length;
    const cards = div(
      "bindings",
      ...shown.map((binding, index) => bindingCard(this, binding, this.#results[index] as HTMLElement)),
      inputsCard(this),
      rest > 0 && placeholder(`${count(rest, "more resource")} not shown.`),
      !size && shown.length === 0 && placeholder("This shader has no resources, so a run leaves nothing to see."),
    );
    const outcome = size
      ? div("stage", this.#picture.root, this.#status, this.#problems, this.#pose.root, this.#probe.root)
      : div("stage", this.#status, this.#problems, this.#pose.root);
    fill(this.#root, fields, div(size ? "run-body pictured" : "run-body", outcome, cards));
  }

  /** Whether a run may start. The compiler judges all other fields. */
  #admit(): boolean {
    const invalid = [...this.#root.querySelectorAll<HTMLInputElement>(".bindings input:invalid")];
    const messages = [...invalid.map((input) => input.validationMessage), ...oversized(this.setup.pipeline)];
    this.#texture = undefined;
    if (messages.length === 0) return true;
    this.#drawing.stop();
    this.#showFailure(messages.map((message) => notice("error", "pipeline", message)));
    return false;
  }

  #start(maxSteps?: number): void {
    if (!this.#admit()) return;
    this.#showProgress(this.setup.size ? "Drawing…" : "Running…");
    this.#drawing.start(maxSteps);
    this.#showPixel();
  }

  #refresh(): void {
    if (!this.#setup || this.#root.classList.contains("stale") || !this.#admit()) return;
    if (!this.#pose.isPlaying) this.#showProgress(this.setup.size ? "Drawing…" : "Running…");
    this.#drawing.refresh();
    this.#showPixel();
  }

  /** The button stays the same element for as long as the text does, so that a click can end on it. */
  #showProgress(text: string): void {
    const stop = () => {
      this.#drawing.stop();
      fill(this.#status, "Stopped.");
    };
    if (this.#status.firstChild?.textContent !== text) fill(this.#status, text, " ", link("Stop", stop));
  }

  #showFailure(diagnostics: Diagnostic[]): void {
    const ranOut = diagnostics.some(({ code }) => code === "step-limit");
    const unlimited = element("button", { onclick: () => this.#start(Number.MAX_SAFE_INTEGER) }, "Run without a limit");
    fill(this.#problems, ...diagnostics.map((each) => problem(each)), ranOut && unlimited);
    fill(this.#status, "The run failed.");
    for (const holder of [...this.#results, this.#picture.root]) holder.classList.add("stale");
  }

  #showPixel(): void {
    const pixel = this.#picture.chosen;
    const setup = this.#setup;
    if (!pixel || !setup || this.#pose.isPlaying) {
      this.#probe.clear();
    } else if (!isCompute(setup.program)) {
      this.#probe.showInvocation(pixel, setup.program.containers, frameOf(setup, this.#pose.now, 1), STEP_LIMIT);
    } else if (this.#texture) {
      this.#probe.showTexel(pixel, this.#texture);
    }
  }

  async #showFrame(ran: Ran, coarseness: number, isChanged: boolean, signal: AbortSignal): Promise<void> {
    const { result, milliseconds, diagnostics } = ran;
    if (!result) return this.#showFailure(diagnostics);
    this.#resources = result.resources;
    const { pipeline, outputTexture } = this.setup;
    const picture = outputTexture ? result.resources[pipeline.resources.indexOf(outputTexture)] : result.outputs[0];
    if (picture) this.#picture.show(picture);
    this.#picture.root.classList.remove("stale");
    fill(this.#problems);
    if (isChanged || !picture) await this.#showResults(result.resources, picture, signal);

    const drawn = picture && `${picture.width} × ${picture.height}`;
    const time = duration(milliseconds);
    if (this.#pose.isPlaying) {
      fill(this.#status, drawn ? `Playing at ${drawn}. Pause for the whole picture.` : "Playing.");
    } else if (coarseness > 1) {
      this.#showProgress("Drawing…");
    } else {
      fill(this.#status, drawn ? `Drew ${drawn} in ${time}.` : `Ran ${count(result.steps, "step")} in ${time}.`);
    }
    if (outputTexture && coarseness === 1) {
      this.#texture = picture;
      this.#showPixel();
    }
  }

  async #showResults(resources: Result[], picture: Result | undefined, signal: AbortSignal): Promise<void> {
    const shown = resources.slice(0, FORM_LIMIT);
    const results = await Promise.all(shown.map((each) => resultOf(each, each === picture, this.#spell)));
    signal.throwIfAborted();
    for (const [index, holder] of this.#results.entries()) {
      holder.classList.remove("stale");
      fill(holder, ...(results[index] ?? []));
    }
  }
}
