import type { Place } from "../../package/index.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { Compiler } from "./compiler.ts";
import { byId, download } from "./dom.ts";
import { projectOf } from "./input.ts";
import type { Compiled, Download, Opened } from "./jobs.ts";
import { renamedFor } from "./languages.ts";
import { Latest, NEVER, pause } from "./latest.ts";
import { makesPicture, slotOf, takesImage } from "./run/program.ts";
import { runnableOf } from "./run/runnable.ts";
import { languageOf, type Session, type View } from "./session.ts";
import { ContainerView } from "./views/container.ts";
import { Tabs } from "./views/frame.ts";
import { learnVocabulary } from "./views/hlsl-help.ts";
import { complain } from "./views/notices.ts";
import { learnOperations } from "./views/operation-card.ts";
import { OptionsForm } from "./views/options.ts";
import { showOrigin } from "./views/origin.ts";
import { PassesView } from "./views/passes.ts";
import { RunView } from "./views/run/view.ts";
import { SourceView } from "./views/source.ts";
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

const sourceOf = ({ name, text }: Opened): string => text ?? `; ${name} holds no DXIL that could be disassembled.\n`;

function fileName({ name }: Session, emit: Download): string {
  const extension = { container: "dxil", bc: "bc", ll: "dxil.ll" }[emit];
  return `${name.replace(/(\.(dxil|bc|cso|bin))?\.\w+$/, "")}.${extension}`;
}

/** Holds the session, compiles it when it changes, and keeps the view that is in sight up to date. */
export class Playground {
  /** It is replaced and never changed, so that work in progress keeps the session that it started with. */
  #session: Session = { name: "shader.ll", source: "", options: {}, view: "passes" };
  /** What the session's container or bitcode holds. */
  #binary: Promise<Opened> | undefined;
  /** Absent from an edit until it has been compiled. */
  #built: { compiled: Compiled; opened: Opened | undefined } | undefined;
  /** The views that show the latest build. */
  readonly #current = new Set<View>();
  #hasTables = false;

  readonly #compiler = new Compiler();
  readonly #building = new Latest(byId("workspace"));
  readonly #source = new SourceView({
    edit: (fields) => this.#edit(fields),
    visitLine: (place) => this.#session.view === "passes" && this.#passes.trace(this.#inCompiledFile(place)),
    followLine: (place) => this.#followLine(place),
  });
  readonly #options = new OptionsForm(() => this.#setOptions(this.#session.options.skipPasses));
  readonly #tabs = new Tabs((view) => this.#chooseView(view));
  readonly #container = new ContainerView();
  readonly #run = new RunView({
    session: () => this.#session,
    edit: (fields) => this.#change("work", fields),
    pose: (pose) => this.#change("view", { pose }),
    choosePartner: (partner) => this.#edit({ scene: { ...this.#session.scene, partner } }),
  });
  readonly #passes = new PassesView(this.#compiler, {
    choose: (passes) => this.#change("view", { passes }),
    chooseLine: (origin) => this.#showOrigin({ ...origin, file: origin.file ?? this.#built?.compiled.chosen?.file }),
    toggle: (pass, isOn) => this.#switchPasses([pass], isOn),
  });
  readonly #status = new StatusView({
    visit: (place) => (this.#source.has(place) ? () => this.#visit(place) : undefined),
    retry: () => this.#enter(this.#session),
    switchOn: (passes) => this.#switchPasses(passes, true),
    download: (emit) => this.#download(emit).catch(complain("There is nothing to download")),
  });

  /** `onChange` hears of everything that the user does to the session. */
  constructor(private readonly onChange: (change: Change) => void) {}

  get session(): Session {
    return this.#session;
  }

  load(session: Session, crossing: Crossing): void {
    const cross = (to: () => Session) => () => {
      crossing.leave();
      this.#enter(to());
    };
    this.#source.load(session.source, { undo: cross(crossing.undo), redo: cross(crossing.redo) });
    this.#enter(session);
  }

  /** Goes on with a session that has more than the one on the page, and the same main text. */
  amend(session: Session): void {
    this.#enter(session);
    this.onChange("work");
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

  /** The slots of a session's textures that can take an image. */
  async imageSlots(session: Session): Promise<string[]> {
    const { containers } = runnableOf(await this.#compiler.ask(NEVER, "build", projectOf(session)));
    const program = containers && (await this.#compiler.ask(NEVER, "prepare", containers)).program;
    return program?.start.resources.filter((binding) => takesImage(program, binding)).map(slotOf) ?? [];
  }

  /** Shows a session whose text is in the editor already. Nothing of the session before stays in sight. */
  #enter(session: Session): void {
    const { options, view } = session;
    this.#session = session;
    this.#binary = undefined;
    this.#options.values = options;
    this.#source.enter(session);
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
    this.#source.show(this.#session);
    this.#build(TYPING_PAUSE);
  }

  #setOptions(skipPasses: string[] | undefined): void {
    const options = { ...this.#options.values, ...(skipPasses?.length ? { skipPasses } : {}) };
    if (options.language === this.#session.options.language) {
      this.#edit({ options });
    } else {
      this.#clearViews();
      this.#edit({ options, name: renamedFor(languageOf(options), this.#session.name), example: undefined });
    }
  }

  #switchPasses(passes: string[], isOn: boolean): void {
    const others = (this.#session.options.skipPasses ?? []).filter((name) => !passes.includes(name));
    this.#setOptions(isOn ? others : [...others, ...passes]);
  }

  #chooseView(view: View): void {
    // A picture that is out of sight must not go on drawing.
    if (view !== "run") {
      this.#run.stop();
      this.#current.delete("run");
    }
    this.#change("view", { view });
    this.#showView();
  }

  #visit(place: Place): void {
    this.#tabs.show("source");
    this.#source.moveCursor(place);
  }

  #showOrigin(place: Place): void {
    showOrigin(place.file ?? this.#session.name, place.line, this.#source.mark(place), () => this.#visit(place));
  }

  /** A listing gives no name to the file that was compiled, which for GLSL may be a further one. */
  #inCompiledFile({ file, line }: Place): Place {
    const compiled = this.#built?.compiled.chosen?.file;
    return { file: file === compiled ? undefined : (file ?? this.#session.name), line };
  }

  /** Shows the DXIL that a source line became. */
  #followLine(place: Place): void {
    this.#change("view", { passes: undefined });
    this.#passes.seek(this.#inCompiledFile(place));
    this.#current.delete("passes");
    this.#tabs.show("passes");
    this.#chooseView("passes");
  }

  /** An opened container stands for the session while the text is its disassembly and no option is set. */
  async #openedContainer(): Promise<Opened | undefined> {
    const { source, options, binary } = this.#session;
    if (!binary || Object.keys(options).length > 0) return undefined;
    this.#binary ??= this.#compiler.ask(NEVER, "open", fromBase64(binary.base64), binary.name);
    const opened = await this.#binary;
    return opened.isContainer && source === sourceOf(opened) ? opened : undefined;
  }

  #build(delay: number): void {
    this.#built = undefined;
    this.#passes.cancel();
    this.#run.stop();
    showOrigin();
    this.#building.start(async (signal) => {
      try {
        await pause(signal, delay);
        await this.#learnTables();
        const opened = await this.#openedContainer();
        const compiled = await this.#compiler.ask(signal, "build", projectOf(this.#session));
        this.#show(compiled, opened);
      } catch (error) {
        if (signal.aborted) return;
        this.#status.showFailure(error as Error);
        this.#clearViews();
      }
    });
  }

  /** What the editor says of operations and intrinsics. */
  async #learnTables(): Promise<void> {
    if (this.#hasTables) return;
    learnOperations(await this.#compiler.ask(NEVER, "operations"));
    learnVocabulary(await this.#compiler.ask(NEVER, "vocabulary"));
    this.#hasTables = true;
  }

  #show(compiled: Compiled, opened: Opened | undefined): void {
    this.#built = { compiled, opened };
    this.#current.clear();
    if (compiled.hlsl !== undefined) this.#source.showGenerated(compiled.hlsl);
    const isAboutSource = !opened && compiled.missed.length === 0;
    this.#source.showDiagnostics(isAboutSource ? compiled.diagnostics : []);
    this.#options.showChoices(compiled);
    const { inspection } = opened ?? compiled;
    if (inspection) byId("run-tab").textContent = makesPicture(inspection) ? "Picture" : "Run";
    if (opened) this.#status.showOpened(opened);
    else this.#status.showCompiled(compiled, this.#session);
    this.#showView();
  }

  /** A view that is out of sight does no work. */
  #showView(): void {
    const { view, passes } = this.#session;
    if (!this.#built || this.#current.has(view)) return;
    this.#current.add(view);
    const { compiled, opened } = this.#built;
    if (view === "container") {
      const name = opened?.name ?? fileName(this.#session, "container");
      this.#container.show(opened?.bytes ?? compiled.container, (opened ?? compiled).inspection, name);
    } else if (view === "run") {
      this.#run.show(opened ? { containers: [opened.bytes] } : runnableOf(compiled));
    } else if (opened && opened.text === undefined) {
      this.#passes.clear(`${opened.name} holds no DXIL for passes to work on.`);
    } else {
      this.#passes.show(compiled.input, compiled.steps, passes);
    }
  }

  /** Compiles the session as it is at the click, since the last build may be of an older text. */
  async #download(emit: Download): Promise<void> {
    const session = this.#session;
    const opened = await this.#openedContainer();
    const contents = opened
      ? { container: opened.bytes, bc: opened.bitcode, ll: opened.text }[emit]
      : await this.#compiler.ask(NEVER, "emit", projectOf(session), emit);
    if (contents === undefined) throw new Error("the shader does not compile.");
    download(fileName(session, emit), contents);
  }
}
