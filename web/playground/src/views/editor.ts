import { defaultKeymap, history, historyKeymap, invertedEffects, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  Prec,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import type { Diagnostic } from "../../../package/index.ts";
import { remedy } from "../remedy.ts";
import type { Language } from "../session.ts";
import { MODES } from "./editor-modes.ts";
import { operationCard } from "./operation-card.ts";

const operationHover = hoverTooltip((view, at) => {
  const line = view.state.doc.lineAt(at);
  const callee = /@dx\.op\.[\w.]+/.exec(line.text);
  const pos = line.from + (callee?.index ?? 0);
  const end = pos + (callee?.[0].length ?? 0);
  const dom = at >= pos && at <= end && operationCard(line.text);
  return dom ? { pos, end, create: () => ({ dom }) } : null;
});

/** Marks the line that starts at an offset, or none. */
const markOrigin = StateEffect.define<number | undefined>();

const originLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((each) => each.is(markOrigin));
    if (!effect) return docChanged ? Decoration.none : marks;
    return Decoration.set(effect.value === undefined ? [] : Decoration.line({ class: "origin" }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const loaded = Annotation.define<true>();

/** What to call when the history goes back or forth over the loading of a text. */
export interface LoadHistory {
  undo(): void;
  redo(): void;
}

/** Goes with a loaded text. The history swaps its two halves, so `redo` is always the way that was just taken. */
const crossing = StateEffect.define<LoadHistory>();

const crossingsOf = ({ effects }: Transaction): LoadHistory[] =>
  effects.filter((effect) => effect.is(crossing)).map(({ value }) => value);

const undoableCrossings = invertedEffects.of((transaction) =>
  crossingsOf(transaction).map(({ undo, redo }) => crossing.of({ undo: redo, redo: undo })),
);

export interface EditorEvents {
  edit(text: string): void;
  /** The user has put the cursor on a line. */
  visitLine(line: number): void;
  /** The user asks what a line became. */
  followLine(line: number): void;
}

const cursorLine = ({ doc, selection }: EditorState): number => doc.lineAt(selection.main.head).number;

export class Editor {
  readonly #view: EditorView;
  readonly #mode = new Compartment();
  readonly #extensions: Extension;
  #language: Language = "ll";
  #hasLoaded = false;

  constructor(parent: HTMLElement, events: EditorEvents) {
    const follow = (line: number) => {
      events.followLine(line);
      return true;
    };
    this.#extensions = [
      lineNumbers({ domEventHandlers: { click: ({ state }, { from }) => follow(state.doc.lineAt(from).number) } }),
      lintGutter(),
      history(),
      undoableCrossings,
      this.#mode.of([]),
      bracketMatching(),
      highlightSelectionMatches(),
      EditorView.lineWrapping,
      operationHover,
      originLine,
      keymap.of([{ key: "Mod-Enter", run: ({ state }) => follow(cursorLine(state)) }]),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      // A dropped file is opened by the page, not pasted into the text.
      Prec.highest(EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) })),
      EditorView.updateListener.of(({ transactions }) => {
        for (const transaction of transactions.filter((each) => !each.annotation(loaded))) {
          const [crossed] = crossingsOf(transaction);
          if (crossed) crossed.redo();
          else if (transaction.docChanged) events.edit(transaction.newDoc.toString());
          else if (transaction.isUserEvent("select")) events.visitLine(cursorLine(transaction.state));
        }
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  /** Shows a text, or one that was put aside, and gives the one before with its cursor and its history. */
  swap(next: EditorState | string): EditorState {
    const { state } = this.#view;
    this.#view.setState(
      typeof next === "string" ? EditorState.create({ doc: next, extensions: this.#extensions }) : next,
    );
    this.setLanguage(this.#language);
    return state;
  }

  /** Replaces the text. Undo brings back the text before, if there was one. */
  load(insert: string, loadHistory: LoadHistory): void {
    const undoing = this.#hasLoaded ? isolateHistory.of("full") : Transaction.addToHistory.of(false);
    this.#hasLoaded = true;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      selection: { anchor: 0 },
      effects: [EditorView.scrollIntoView(0), crossing.of(loadHistory)],
      annotations: [loaded.of(true), undoing],
    });
  }

  setLanguage(language: Language): void {
    this.#language = language;
    if (this.#mode.get(this.#view.state) === MODES[language]) return;
    this.#view.dispatch({ effects: this.#mode.reconfigure(MODES[language]) });
  }

  #offset(lineNumber: number, column = 1): number {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(lineNumber, doc.lines));
    return Math.min(line.from + column - 1, line.to);
  }

  showDiagnostics(diagnostics: Diagnostic[]): void {
    const marks = diagnostics.flatMap((diagnostic): Mark[] => {
      const { severity, message, line, column = 1, length = 0 } = diagnostic;
      if (!line) return [];
      const help = remedy(diagnostic);
      const [from, to] = [this.#offset(line, column), this.#offset(line, column + length)];
      return [{ severity, from, to, message: help ? `${message}\n${help}` : message }];
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** Marks a line, brings it into view and gives its text. Line 0 clears the mark. */
  markLine(line: number): string | undefined {
    const at = line ? this.#offset(line) : undefined;
    const scroll = at === undefined ? [] : [EditorView.scrollIntoView(at, { y: "center" })];
    this.#view.dispatch({ effects: [markOrigin.of(at), ...scroll] });
    return at === undefined ? undefined : this.#view.state.doc.lineAt(at).text;
  }

  moveCursor(line: number, column?: number): void {
    const anchor = this.#offset(line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }
}
