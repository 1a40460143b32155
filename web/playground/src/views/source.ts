// The editor, and the row of files that it shows one at a time.
import type { EditorState } from "@codemirror/state";
import type { Diagnostic, Place } from "../../../package/index.ts";
import { byId, element, fill } from "../dom.ts";
import { extensionOf, hasFiles } from "../languages.ts";
import { languageOf, type Session, type SourceFile } from "../session.ts";
import { Editor, type LoadHistory } from "./editor.ts";

export interface SourceEvents {
  edit(fields: Partial<Session>): void;
  visitLine(place: Place): void;
  followLine(place: Place): void;
}

/** In the place of an index among the further files. */
const MAIN = -1;

/** For SPIR-V, whose text is naga's HLSL. It is apart from the main text, so that undo never meets it. */
const GENERATED = -2;

/** A header for HLSL, and the other stage for GLSL. */
function freshName({ name, options, files = [] }: Session): string {
  const isHlsl = languageOf(options) === "hlsl";
  const otherStage = extensionOf(name) === "vert" ? "frag" : "vert";
  const stem = isHlsl ? "common" : name.replace(/\.\w*$/, "");
  const extension = isHlsl ? "hlsli" : otherStage;
  const names = Array.from({ length: files.length + 1 }, (_, index) => `${stem}${index || ""}.${extension}`);
  return names.find((each) => !files.some((file) => file.name === each)) ?? name;
}

export class SourceView {
  readonly #editor: Editor;
  readonly #fileName = byId<HTMLInputElement>("file-name");
  /** The files that are out of sight. */
  readonly #putAside = new Map<number, EditorState>();
  #session: Session = { name: "", source: "", options: {}, view: "passes" };
  #shown = MAIN;
  #diagnostics: Diagnostic[] = [];
  #generated = "";

  constructor(private readonly events: SourceEvents) {
    this.#editor = new Editor(byId("editor"), {
      edit: (source) => (this.#shown === MAIN ? events.edit({ source }) : this.#editFile({ source })),
      visitLine: (line) => events.visitLine({ file: this.#files[this.#shown]?.name, line }),
      followLine: (line) => events.followLine({ file: this.#files[this.#shown]?.name, line }),
    });
    byId("add-file").onclick = () => {
      events.edit({ files: [...this.#files, { name: freshName(this.#session), source: "" }] });
      this.#choose(this.#files.length - 1);
      this.#fileName.select();
    };
    byId("remove-file").onclick = () => this.#removeFile();
    this.#fileName.oninput = () => this.#rename(this.#fileName.value.trim());
  }

  get #files(): SourceFile[] {
    return this.#session.files ?? [];
  }

  #editFile(fields: Partial<SourceFile>): void {
    const files = this.#files.map((file, index) => (index === this.#shown ? { ...file, ...fields } : file));
    this.events.edit({ files });
  }

  #rename(name: string): void {
    const others = [this.#session, ...this.#files.toSpliced(this.#shown, 1)];
    const isFree = name !== "" && !others.some((file) => file.name === name);
    this.#fileName.setCustomValidity(isFree ? "" : "Each file needs a name of its own.");
    if (this.#fileName.reportValidity()) this.#editFile({ name });
  }

  #removeFile(): void {
    const index = this.#shown;
    const file = this.#files[index];
    if (!file || (file.source && !confirm(`Remove ${file.name}? This cannot be undone.`))) return;
    this.#forgetFiles();
    this.events.edit({ files: this.#files.toSpliced(index, 1) });
    byId("add-file").focus();
  }

  #forgetFiles(): void {
    this.#choose(MAIN);
    this.#putAside.clear();
  }

  /** Replaces the main text. */
  load(source: string, loadHistory: LoadHistory): void {
    this.#forgetFiles();
    this.#editor.load(source, loadHistory);
  }

  /** Takes up another session, whose main text is in the editor already. */
  enter(session: Session): void {
    this.#forgetFiles();
    this.#generated = "";
    this.show(session);
    this.showDiagnostics([]);
  }

  /** Follows a change of the session's names or language. */
  show(session: Session): void {
    const language = languageOf(session.options);
    this.#session = session;
    this.#editor.setLanguage(language);
    byId("add-file").hidden = !hasFiles(language);
    this.#drawTabs();
  }

  showGenerated(text: string): void {
    if (text === this.#generated) return;
    this.#generated = text;
    this.#forgetFiles();
    this.#choose(GENERATED);
  }

  #drawTabs(): void {
    const names = [this.#session, ...this.#files].map(({ name }) => name);
    const row = byId("files");
    if (names.join("\n") !== [...row.children].map((tab) => tab.textContent).join("\n")) {
      const tab = (name: string, index: number) => {
        const onclick = () => this.#shown !== GENERATED && this.#choose(index - 1);
        return element("button", { type: "button", title: name, onclick }, name);
      };
      fill(row, ...names.map(tab));
    }
    const pressed = Math.max(this.#shown, MAIN) + 1;
    for (const [index, tab] of [...row.children].entries()) tab.ariaPressed = String(index === pressed);
    byId("file-fields").hidden = this.#shown < 0;
  }

  #choose(index: number): void {
    if (index === this.#shown) return;
    const text = index === GENERATED ? this.#generated : (this.#files[index]?.source ?? "");
    this.#putAside.set(this.#shown, this.#editor.swap(this.#putAside.get(index) ?? text));
    this.#shown = index;
    this.#fileName.value = this.#files[index]?.name ?? "";
    this.#fileName.setCustomValidity("");
    this.#drawTabs();
    this.showDiagnostics(this.#diagnostics);
  }

  /** Which text a place is in, if the editor has it. A `#line` can name any file. */
  #indexOf({ file }: Place): number | undefined {
    if (file === undefined) return this.#shown === GENERATED ? GENERATED : MAIN;
    const index = this.#files.findIndex(({ name }) => name.replace(/^\.\//, "") === file.replace(/^\.\//, ""));
    return index < 0 ? undefined : index;
  }

  has = (place: Place): boolean => this.#indexOf(place) !== undefined;

  showDiagnostics(diagnostics: Diagnostic[]): void {
    this.#diagnostics = diagnostics;
    this.#editor.showDiagnostics(diagnostics.filter((each) => this.#indexOf(each) === this.#shown));
  }

  /** Marks a line, and gives its text. A place without a line clears the mark. */
  mark(place: Place): string | undefined {
    const index = place.line ? this.#indexOf(place) : undefined;
    if (index !== undefined) this.#choose(index);
    return this.#editor.markLine(index === undefined ? 0 : (place.line ?? 0));
  }

  moveCursor(place: Place): void {
    this.#choose(this.#indexOf(place) ?? this.#shown);
    this.#editor.moveCursor(place.line ?? 1, place.column);
  }
}
