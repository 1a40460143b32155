import type { Diagnostic, Emit, Step } from "../../package/index.ts";
import { Compiler } from "./compiler.ts";
import { byId, count, download, duration, fill, span, toast } from "./dom.ts";
import type { Built, Input } from "./jobs.ts";
import { Latest, pause } from "./latest.ts";
import type { Session, View } from "./session.ts";
import { ContainerView } from "./views/container.ts";
import { Editor } from "./views/editor.ts";
import { Tabs } from "./views/frame.ts";
import { learnOperations } from "./views/operation-card.ts";
import { OptionsForm } from "./views/options.ts";
import { PassesView } from "./views/passes.ts";
import { problem } from "./views/problems.ts";
import { RunView } from "./views/run.ts";

const TYPING_PAUSE = 120;

const NEVER = new AbortController().signal;

/** A container or bitcode that the user opened. Its own bytes are on show until its disassembly is edited. */
type Opened = Built & { name: string };

/** Holds the session, compiles it when it changes, and keeps the view that is in sight up to date. */
export class Playground {
  readonly #compiler = new Compiler();
  readonly #building = new Latest(byId("workspace"));
  readonly #editor = new Editor(byId("editor"), () => this.#edit({}));
  readonly #options = new OptionsForm(() => this.#setOptions(this.#session.options.skipPasses));
  readonly #tabs = new Tabs((view) => this.#chooseView(view));
  readonly #container = new ContainerView();
  readonly #run = new RunView((pipeline) => this.#change({ pipeline }));
  readonly #passes = new PassesView(this.#compiler, {
    choose: (passes) => this.#change({ passes }),
    chooseLine: (line) => this.#editor.markLine(line),
    toggle: (pass, isOn) => {
      const others = (this.#session.options.skipPasses ?? []).filter((name) => name !== pass);
      this.#setOptions(isOn ? others : [...others, pass]);
    },
  });

  /** Its `source` is out of date: the editor has that. */
  #session: Session = { name: "", source: "", options: {}, view: "passes" };
  #opened: Opened | undefined;
  #built: (Built & { input: Input; steps: Step[] }) | undefined;
  /** The views that have shown this document, and those that show its latest build. */
  #seen = new Set<View>();
  #current = new Set<View>();

  /** `onChange` hears of everything that the user does to the session. */
  constructor(private readonly onChange: () => void) {
    this.#compiler.ask(NEVER, "operations").then(learnOperations, (error) => {
      byId("status").textContent = `The compiler did not load: ${error.message}`;
    });
    for (const button of byId("downloads").querySelectorAll("button")) {
      button.onclick = () => this.#download(button.value as Emit).catch((error) => toast(error.message));
    }
  }

  get session(): Session {
    return { ...this.#session, source: this.#editor.text };
  }

  load(session: Session, opened?: Opened): void {
    this.#options.values = session.options;
    this.#session = { ...session, options: { ...this.#options.values, skipPasses: session.options.skipPasses } };
    this.#opened = opened;
    this.#built = undefined;
    this.#seen.clear();
    byId("name").textContent = session.name;
    this.#editor.load(session.source);
    this.#tabs.show(session.view);
    this.#build(0);
  }

  async openBinary(bytes: Uint8Array, name: string): Promise<void> {
    const { text, ...built } = await this.#compiler.ask(NEVER, "open", bytes, name);
    if (text === undefined && !built.inspection) throw new Error(built.diagnostics[0]?.message);
    const source = text ?? `; ${name} holds no DXIL that could be disassembled.\n`;
    const opened = built.inspection && { ...built, name };
    this.load({ name: `${name}.ll`, source, options: {}, view: opened ? "container" : "passes" }, opened);
  }

  #change(fields: Partial<Session>): void {
    Object.assign(this.#session, fields);
    this.onChange();
  }

  #edit(fields: Partial<Session>): void {
    this.#opened = undefined;
    this.#change(fields);
    this.#build(TYPING_PAUSE);
  }

  #setOptions(skipPasses: string[] | undefined): void {
    this.#edit({ options: { ...this.#options.values, ...(skipPasses?.length ? { skipPasses } : {}) } });
  }

  #chooseView(view: View): void {
    this.#change({ view });
    this.#showView();
  }

  #build(delay: number): void {
    this.#passes.cancel();
    this.#run.cancel();
    this.#building.start(async (signal) => {
      await pause(signal, delay);
      const { name, source, options } = this.session;
      const input = { source, options: { ...options, filename: name } };
      const built = await this.#compiler.ask(signal, "build", input);
      if (options.skipPasses && built.steps.length === 0 && built.diagnostics[0]?.code === "unknown-pass") {
        // An old link names a pass that is gone, and has no checkbox to switch it on again.
        return this.#setOptions(undefined);
      }
      this.#built = { ...built, input };
      this.#current.clear();
      this.#showProblems(this.#opened?.diagnostics ?? built.diagnostics);
      this.#showStatus(built, built.milliseconds);
      this.#showView();
    });
  }

  #showProblems(diagnostics: Diagnostic[]): void {
    const visit = (line: number, column?: number) => {
      this.#tabs.show("source");
      this.#editor.moveCursor(line, column);
    };
    this.#editor.showDiagnostics(diagnostics);
    fill(byId("problems"), ...diagnostics.map((each) => problem(each, visit)));
  }

  #showStatus(built: Built, milliseconds: number): void {
    const { container, diagnostics } = this.#opened ?? built;
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    const warnings = diagnostics.length - errors;
    const isChecked = this.#session.options.validate !== false;
    const verdict = this.#opened ? "Valid" : isChecked ? "Valid and signed" : "Not validated, unsigned";
    const notes = [
      errors ? count(errors, "error") : verdict,
      warnings > 0 && count(warnings, "warning"),
      container && count(container.length, "byte"),
      container && !this.#opened && duration(milliseconds),
    ];
    const status = byId("status");
    fill(status, ...notes.filter(Boolean).map((note, index) => span("note", index ? ` · ${note}` : `${note}`)));
    status.className = errors ? "error" : warnings || !isChecked ? "warning" : "good";
    byId<HTMLFieldSetElement>("downloads").disabled = !container;
  }

  /** A view that is out of sight does no work. */
  #showView(): void {
    const { view, passes, pipeline } = this.#session;
    if (!this.#built || this.#current.has(view)) return;
    const isNew = !this.#seen.has(view);
    this.#seen.add(view);
    this.#current.add(view);
    const shown = this.#opened ?? this.#built;
    if (view === "passes") this.#passes.show(this.#built.input, this.#built.steps, passes, isNew);
    else if (view === "container") this.#container.show(shown, this.#opened?.name ?? this.#fileName("container"));
    else this.#run.show(shown.container, pipeline, isNew);
  }

  #fileName(emit: Emit): string {
    const extension = { container: "dxil", bc: "bc", ll: "dxil.ll" }[emit];
    return `${this.#session.name.replace(/(\.(dxil|bc|cso|bin))?\.\w+$/, "")}.${extension}`;
  }

  async #download(emit: Emit): Promise<void> {
    if (!this.#built) return;
    const { container } = this.#opened ?? this.#built;
    const contents =
      emit === "container" ? container : await this.#compiler.ask(NEVER, "emit", this.#built.input, emit);
    if (contents) download(this.#fileName(emit), contents);
  }
}
