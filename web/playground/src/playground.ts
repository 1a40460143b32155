import type { Emit } from "../../package/index.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { Compiler } from "./compiler.ts";
import { byId, download, toast } from "./dom.ts";
import type { Compiled, Input, Opened } from "./jobs.ts";
import { Latest, NEVER, pause } from "./latest.ts";
import { languageOf, type Session, type View } from "./session.ts";
import { ContainerView } from "./views/container.ts";
import { Editor } from "./views/editor.ts";
import { Tabs } from "./views/frame.ts";
import { learnOperations } from "./views/operation-card.ts";
import { OptionsForm } from "./views/options.ts";
import { PassesView } from "./views/passes.ts";
import { RunView } from "./views/run.ts";
import { StatusView } from "./views/status.ts";

const TYPING_PAUSE = 120;

/** What the user changed: only what is in sight, or the text, the options or the pipeline. */
export type Change = "view" | "work";

/** How undo and redo in the editor cross from one session to another. */
export interface Crossing {
  /** Called first, while `session` is still the one that is left. */
  leave(): void;
  undo(): Session;
  redo(): Session;
}

const inputOf = ({ name, source, options }: Session): Input => ({
  source,
  options: { ...options, language: languageOf(options), filename: name },
});

const sourceOf = ({ name, text }: Opened): string => text ?? `; ${name} holds no DXIL that could be disassembled.\n`;

function fileName({ name }: Session, emit: Emit): string {
  const extension = { container: "dxil", bc: "bc", ll: "dxil.ll" }[emit];
  return `${name.replace(/(\.(dxil|bc|cso|bin))?\.\w+$/, "")}.${extension}`;
}

/** Holds the session, compiles it when it changes, and keeps the view that is in sight up to date. */
export class Playground {
  readonly #compiler = new Compiler();
  readonly #building = new Latest(byId("workspace"));
  readonly #editor = new Editor(byId("editor"), (source) => this.#edit({ source }));
  readonly #options = new OptionsForm(() => this.#setOptions(this.#session.options.skipPasses));
  readonly #tabs = new Tabs((view) => this.#chooseView(view));
  readonly #container = new ContainerView();
  readonly #run = new RunView((pipeline) => this.#change("work", { pipeline }));
  readonly #passes = new PassesView(this.#compiler, {
    choose: (passes) => this.#change("view", { passes }),
    chooseLine: (line) => this.#editor.markLine(line),
    toggle: (pass, isOn) => this.#switchPasses([pass], isOn),
  });
  readonly #status = new StatusView({
    visit: (line, column) => {
      this.#tabs.show("source");
      this.#editor.moveCursor(line, column);
    },
    switchOn: (passes) => this.#switchPasses(passes, true),
    download: (emit) => this.#download(emit).catch((error) => toast(`There is nothing to download: ${error.message}`)),
  });

  /** It is replaced and never changed, so that work in progress keeps the session that it started with. */
  #session: Session = { name: "shader.ll", source: "", options: {}, view: "passes" };
  /** What the session's `binary` holds. */
  #binary: Promise<Opened> | undefined;
  /** Absent from an edit until it has been compiled. */
  #built: { compiled: Compiled; opened: Opened | undefined } | undefined;
  /** The views that show the latest build. */
  readonly #current = new Set<View>();

  /** `onChange` hears of everything that the user does to the session. */
  constructor(private readonly onChange: (change: Change) => void) {
    // If the compiler does not load, the first build says so.
    this.#compiler.ask(NEVER, "operations").then(learnOperations, () => {});
  }

  get session(): Session {
    return this.#session;
  }

  load(session: Session, crossing: Crossing): void {
    const cross = (to: () => Session) => () => {
      crossing.leave();
      this.#enter(to());
    };
    this.#editor.load(session.source, { undo: cross(crossing.undo), redo: cross(crossing.redo) });
    this.#enter(session);
  }

  /** A session for a container or bitcode. Throws if nothing in the file can be read. */
  async sessionOfBinary(bytes: Uint8Array, name: string): Promise<Session> {
    const opened = await this.#compiler.ask(NEVER, "open", bytes, name);
    if (opened.text === undefined && !opened.inspection) throw new Error(opened.diagnostics[0]?.message);
    const view = opened.isContainer ? "container" : "passes";
    return {
      name: `${name}.ll`,
      source: sourceOf(opened),
      options: {},
      view,
      binary: { name, base64: toBase64(bytes) },
    };
  }

  /** Shows a session whose text is in the editor already. Nothing of the session before stays in sight. */
  #enter(session: Session): void {
    const { name, options, view, binary } = session;
    this.#session = session;
    this.#binary = binary && this.#compiler.ask(NEVER, "open", fromBase64(binary.base64), binary.name);
    this.#options.values = options;
    byId("name").textContent = name;
    this.#tabs.show(view);
    this.#status.showMessage("Compiling…");
    this.#clearViews();
    this.#build(0);
  }

  #clearViews(): void {
    this.#passes.clear();
    this.#container.clear();
    this.#run.clear();
  }

  #change(change: Change, fields: Partial<Session>): void {
    this.#session = { ...this.#session, ...fields };
    this.onChange(change);
  }

  #edit(fields: Partial<Session>): void {
    this.#change("work", fields);
    this.#build(TYPING_PAUSE);
  }

  #setOptions(skipPasses: string[] | undefined): void {
    const options = { ...this.#options.values, ...(skipPasses?.length ? { skipPasses } : {}) };
    if (options.language !== this.#session.options.language) this.#clearViews();
    this.#edit({ options });
  }

  #switchPasses(passes: string[], isOn: boolean): void {
    const others = (this.#session.options.skipPasses ?? []).filter((name) => !passes.includes(name));
    this.#setOptions(isOn ? others : [...others, ...passes]);
  }

  #chooseView(view: View): void {
    this.#change("view", { view });
    this.#showView();
  }

  /** An opened container stands for the session while the text is its disassembly and no option is set. */
  async #openedContainer(): Promise<Opened | undefined> {
    const { source, options } = this.#session;
    const opened = await this.#binary;
    const isUntouched = opened?.isContainer && source === sourceOf(opened) && Object.keys(options).length === 0;
    return isUntouched ? opened : undefined;
  }

  #build(delay: number): void {
    this.#built = undefined;
    this.#passes.cancel();
    this.#run.cancel();
    this.#building.start(async (signal) => {
      try {
        await pause(signal, delay);
        this.#editor.setLanguage(languageOf(this.#session.options));
        const opened = await this.#openedContainer();
        const compiled = await this.#compiler.ask(signal, "build", inputOf(this.#session));
        this.#show(compiled, opened);
      } catch (error) {
        if (signal.aborted) return;
        this.#status.showMessage(`The compiler did not run: ${(error as Error).message}`, "error");
        this.#clearViews();
      }
    });
  }

  #show(compiled: Compiled, opened: Opened | undefined): void {
    this.#built = { compiled, opened };
    this.#current.clear();
    const isAboutSource = !opened && compiled.missed.length === 0;
    this.#editor.showDiagnostics(isAboutSource ? compiled.diagnostics : []);
    if (opened) this.#status.showOpened(opened);
    else this.#status.showCompiled(compiled, this.#session);
    this.#showView();
  }

  /** A view that is out of sight does no work. */
  #showView(): void {
    const { view, passes, pipeline } = this.#session;
    if (!this.#built || this.#current.has(view)) return;
    this.#current.add(view);
    const { compiled, opened } = this.#built;
    const container = opened?.bytes ?? compiled.container;
    if (view === "container") {
      const name = opened?.name ?? fileName(this.#session, "container");
      this.#container.show(container, (opened ?? compiled).inspection, name);
    } else if (view === "run") {
      this.#run.show(container, pipeline);
    } else if (opened && opened.text === undefined) {
      this.#passes.clear(`${opened.name} holds no DXIL for passes to work on.`);
    } else {
      const input = inputOf(this.#session);
      const skipPasses = input.options.skipPasses?.filter((pass) => !compiled.unknown.includes(pass));
      this.#passes.show({ ...input, options: { ...input.options, skipPasses } }, compiled.steps, passes);
    }
  }

  /** Compiles the session as it is at the click, since the last build may be of an older text. */
  async #download(emit: Emit): Promise<void> {
    const session = this.#session;
    const opened = await this.#openedContainer();
    const contents = opened
      ? { container: opened.bytes, bc: opened.bitcode, ll: opened.text }[emit]
      : await this.#compiler.ask(NEVER, "emit", inputOf(session), emit);
    if (contents === undefined) throw new Error("the shader does not compile.");
    download(fileName(session, emit), contents);
  }
}
