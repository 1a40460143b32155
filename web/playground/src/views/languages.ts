// How the editor colours each language, and what it says while it is empty.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { Tag } from "@lezer/highlight";
import { type HlslState, hlslTokenAt } from "../hlsl.ts";
import { TOKEN_KINDS, type Token, tokenAt } from "../llvm.ts";
import type { Language } from "../session.ts";

// The prefix keeps CodeMirror from taking a kind for one of its own legacy names.
const tags = TOKEN_KINDS.map((kind) => ({ name: `token-${kind}`, tag: Tag.define() }));

const tokenTable = Object.fromEntries(tags.map(({ name, tag }) => [name, tag]));

const colours = syntaxHighlighting(HighlightStyle.define(tags.map(({ name, tag }) => ({ tag, class: name }))));

function consume(stream: StringStream, { kind, text }: Token): string | null {
  stream.pos += text.length;
  return kind === "plain" ? null : `token-${kind}`;
}

const llvm = StreamLanguage.define({
  token: (stream) => consume(stream, tokenAt(stream.string, stream.pos)),
  tokenTable,
  languageData: { commentTokens: { line: ";" } },
});

const hlsl = StreamLanguage.define<HlslState>({
  startState: () => ({ isInComment: false }),
  token: (stream, state) => consume(stream, hlslTokenAt(stream.string, stream.pos, state)),
  tokenTable,
  languageData: { commentTokens: { line: "//" } },
});

const support = (name: string, language: Extension): Extension => [
  language,
  colours,
  placeholder(`Paste ${name}, or drop a .hlsl, .ll or .dxil file here`),
  EditorView.contentAttributes.of({ "aria-label": `${name} source` }),
];

export const LANGUAGES: Record<Language, Extension> = { ll: support("LLVM IR", llvm), hlsl: support("HLSL", hlsl) };
