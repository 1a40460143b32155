// Completion and signatures for HLSL, from the compiler's own tables.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Prototype, Vocabulary } from "../../../package/index.ts";
import { div, element, span } from "../dom.ts";

/** Characters around the cursor in which an open call, or the file's own names, are looked for. */
const CALL_REACH = 1000;
const NAME_REACH = 20_000;

const SHAPES = ["", "2", "3", "4", "2x2", "3x3", "4x4"];

/** A method's name has a dot before it. */
const overloads = new Map<string, Prototype[]>();

const completions = { global: [] as Completion[], member: [] as Completion[] };

function spellCall({ parameters, required }: Prototype, active = -1): (Node | string)[] {
  const spelled = parameters.map((text, index) => {
    const parameter = index < required ? text : `[${text}]`;
    return index === active ? element("strong", {}, parameter) : parameter;
  });
  return ["(", ...spelled.flatMap((parameter, index) => (index ? [", ", parameter] : [parameter])), ")"];
}

function learnCalls(prototypes: Prototype[], prefix: string): Completion[] {
  const found: Completion[] = [];
  for (const prototype of prototypes) {
    const known = overloads.get(prefix + prototype.name) ?? [];
    overloads.set(prefix + prototype.name, [...known, prototype]);
    if (known.length === 0) found.push({ label: prototype.name, detail: spellCall(prototype).join(""), boost: 1 });
  }
  return found;
}

export function learnVocabulary({ functions, methods, scalars, objects, constants, semantics }: Vocabulary): void {
  overloads.clear();
  const numeric = scalars.flatMap((scalar) => SHAPES.map((shape) => scalar + shape));
  const words = [...numeric, ...objects, ...constants, ...semantics].map((label) => ({ label }));
  completions.global = [...learnCalls(functions, ""), ...words];
  completions.member = learnCalls(methods, ".");
}

const isInProse = (state: EditorState, at: number): boolean =>
  /comment|string/.test(syntaxTree(state).resolveInner(at, -1).name);

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(/\w*/);
  if (!word || /^\d/.test(word.text) || isInProse(state, pos)) return null;
  if (word.text.length < 2 && !explicit) return null;
  const builtIn = state.sliceDoc(word.from - 1, word.from) === "." ? completions.member : completions.global;
  const around = `${state.sliceDoc(Math.max(0, pos - NAME_REACH), word.from)} ${state.sliceDoc(pos, pos + NAME_REACH)}`;
  const own = new Set(around.replace(/\/\/.*/g, "").match(/\b[A-Za-z_]\w+/g));
  for (const { label } of builtIn) own.delete(label);
  return { from: word.from, options: [...builtIn, ...[...own].map((label) => ({ label }))], validFor: /^\w\w+$/ };
}

function signatureCard(prototypes: Prototype[], active = -1): HTMLElement {
  const row = (each: Prototype) =>
    element(
      "code",
      {},
      span("token-type", each.result),
      " ",
      span("token-global", each.name),
      ...spellCall(each, active),
    );
  const fitting = prototypes.filter(({ parameters }) => parameters.length > active);
  return div("signatures", ...(fitting.length > 0 ? fitting : prototypes).map(row));
}

/** The signatures of the innermost built-in call that is open at the cursor. */
function signatureAtCursor(state: EditorState): Tooltip | null {
  const { head } = state.selection.main;
  const start = Math.max(0, head - CALL_REACH);
  const open: { name: string; at: number; commas: number }[] = [];
  for (const { 0: text, 1: name = "", index } of state.sliceDoc(start, head).matchAll(/\/\/.*|(\.?\w+)?\(|[),;{}]/g)) {
    const innermost = open.at(-1);
    if (text.startsWith("//")) continue;
    if (text.endsWith("(")) open.push({ name, at: start + index, commas: 0 });
    else if (text === ")") open.pop();
    else if (text !== ",") open.length = 0;
    else if (innermost) innermost.commas++;
  }
  const call = open.findLast(({ name }) => overloads.has(name));
  if (!call) return null;
  const create = () => ({ dom: signatureCard(overloads.get(call.name) ?? [], call.commas) });
  return { pos: Math.max(call.at, state.doc.lineAt(head).from), above: true, create };
}

const closeSignature = StateEffect.define();

/** Typing brings it up. It then follows the cursor until that leaves the call. */
const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, transaction) {
    if (transaction.effects.some((effect) => effect.is(closeSignature))) return null;
    const hasMoved = transaction.docChanged || transaction.selection;
    return transaction.isUserEvent("input") || (shown && hasMoved) ? signatureAtCursor(transaction.state) : shown;
  },
  provide: (field) => showTooltip.from(field),
});

const signatureHover = hoverTooltip(({ state }, at) => {
  const word = state.wordAt(at);
  if (!word || state.sliceDoc(word.to, word.to + 1) !== "(") return null;
  const prefix = state.sliceDoc(word.from - 1, word.from) === "." ? "." : "";
  const prototypes = overloads.get(prefix + state.sliceDoc(word.from, word.to));
  return prototypes ? { pos: word.from, end: word.to, create: () => ({ dom: signatureCard(prototypes) }) } : null;
});

/** Lets the key go on to whatever else it closes. */
function close(view: EditorView): boolean {
  view.dispatch({ effects: closeSignature.of(null) });
  return false;
}

export const hlslHelp: Extension = [
  autocompletion({ override: [complete], filterStrict: true, icons: false }),
  signature,
  signatureHover,
  keymap.of([{ key: "Escape", run: close }]),
  EditorView.focusChangeEffect.of((_, isFocusing) => (isFocusing ? null : closeSignature.of(null))),
];
