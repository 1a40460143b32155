// How the editor colours each language, and what it says while it is empty.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { Tag } from "@lezer/highlight";
import { ABOUT } from "../languages.ts";
import type { Language } from "../session.ts";
import { TOKEN_KINDS, type Token, tokenAt } from "../syntax/llvm.ts";
import { type LineState, TOKENIZERS, type Tokenizer } from "../syntax/shaders.ts";
import { hlslHelp } from "./hlsl-help.ts";

// The prefix keeps CodeMirror from taking a kind for one of its own legacy names.
const tags = TOKEN_KINDS.map((kind) => ({ name: `token-${kind}`, tag: Tag.define() }));

const tokenTable = Object.fromEntries(tags.map(({ name, tag }) => [name, tag]));

const colours = syntaxHighlighting(HighlightStyle.define(tags.map(({ name, tag }) => ({ tag, class: name }))));

function consume(stream: StringStream, { kind, text }: Token): string | null {
  stream.pos += text.length;
  return kind === "plain" ? null : `token-${kind}`;
}

function mode(language: Language, tokenizer: Tokenizer, comment = "//"): Extension {
  const { label } = ABOUT[language];
  return [
    StreamLanguage.define<LineState>({
      startState: () => ({ isInComment: false }),
      token: (stream, state) => consume(stream, tokenizer(stream.string, stream.pos, state)),
      tokenTable,
      languageData: { commentTokens: { line: comment } },
    }),
    colours,
    placeholder(`Type ${label}, or drop a file here`),
    EditorView.contentAttributes.of({ "aria-label": `${label} source` }),
  ];
}

export const MODES: Record<Language, Extension> = {
  hlsl: [mode("hlsl", TOKENIZERS.hlsl), hlslHelp],
  wgsl: mode("wgsl", TOKENIZERS.wgsl),
  glsl: mode("glsl", TOKENIZERS.glsl),
  // The editor shows the HLSL that naga makes of it.
  spirv: [mode("spirv", TOKENIZERS.hlsl), EditorState.readOnly.of(true)],
  ll: mode("ll", tokenAt, ";"),
};
