// The shapes of the tokens of HLSL, GLSL and WGSL, for colouring. They take the colours of LLVM's kinds.
import type { Token, TokenKind } from "./llvm.ts";

const anyWord = (words: string): RegExp => new RegExp(`(?:${words.trim().split(/\s+/).join("|")})\\b`);

const FLOW = "break case const continue default discard else for if return struct switch while";

interface Shapes {
  /** Directives, attributes and built-in variables. */
  marks: RegExp;
  types: RegExp;
  keywords: RegExp;
}

const HLSL: Shapes = {
  marks: /#\s*[a-z]+|SV_\w+/,
  types: anyWord(`
    (?:bool|dword|half|double|(?:min1[026])?(?:float|u?int)(?:\\d\\d_t)?)(?:[1-4](?:x[1-4])?)?
    void vector matrix Sampler(?:Comparison)?State RayDesc RayQuery RaytracingAccelerationStructure
    (?:Input|Output)Patch (?:Point|Line|Triangle)Stream (?:RW|RasterizerOrdered|Feedback)?Texture(?:[123]D|Cube)\\w*
    (?:RW|RasterizerOrdered|Append|Consume|Constant|Texture)?(?:Structured|ByteAddress)?Buffer`),
  keywords: anyWord(`${FLOW}
    cbuffer centroid class column_major do enum export extern globallycoherent groupshared in inline inout linear
    namespace nointerpolation noperspective operator out packoffset precise register row_major sizeof snorm static
    tbuffer template this typedef typename uniform unorm unsigned using`),
};

const GLSL: Shapes = {
  marks: /#\s*[a-z]+|gl_\w+/,
  types: anyWord(`
    void bool u?int float double [biud]?vec[2-4] d?mat[2-4](?:x[2-4])? sampler(?:Shadow)?
    [iu]?(?:sampler|texture|image)(?:[123]D|Cube|Buffer)\\w*`),
  keywords: anyWord(`${FLOW}
    buffer centroid coherent do flat highp in inout invariant layout lowp mediump noperspective out precision readonly
    restrict shared smooth uniform volatile writeonly`),
};

const WGSL: Shapes = {
  marks: /@\w+/,
  types: anyWord(`
    bool [fiu](?:16|32|64) vec[2-4][fhiu]? mat[2-4]x[2-4][fh]? array atomic ptr sampler(?:_comparison)?
    texture_(?:[123]d|cube|depth|storage|multisampled|external)\\w*`),
  keywords: anyWord(`${FLOW}
    alias const_assert continuing diagnostic enable fn function let loop override private read read_write requires
    storage uniform var workgroup write`),
};

/** What one line leaves to the next. */
export interface LineState {
  isInComment: boolean;
}

/** Gives the token that starts at `at`, which must be inside the line. */
export type Tokenizer = (line: string, at: number, state: LineState) => Token;

const REST_OF_COMMENT = /.*?\*\/|.+/sy;

function tokenizer({ marks, types, keywords }: Shapes): Tokenizer {
  // The first shape that fits wins.
  const shapes: [TokenKind, RegExp][] = [
    ["comment", /\/\/.*|\/\*.*?(?:\*\/|$)/],
    ["string", /"(?:\\.|[^"\\])*"?/],
    ["metadata", marks],
    ["number", /0[xX]\w+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[fFhHilLuU]*|(?:true|false)\b/],
    ["type", types],
    ["keyword", keywords],
    ["global", /\w+(?=\()/],
    ["plain", /\w+|\s+|./],
  ];
  const anyToken = new RegExp(shapes.map(([, shape]) => `(${shape.source})`).join("|"), "ys");
  return (line, at, state) => {
    const pattern = state.isInComment ? REST_OF_COMMENT : anyToken;
    pattern.lastIndex = at;
    const [text = line.slice(at), ...groups] = pattern.exec(line) ?? [];
    if (state.isInComment) {
      state.isInComment = !text.endsWith("*/");
      return { kind: "comment", text };
    }
    state.isInComment = text.startsWith("/*") && !text.includes("*/", 2);
    return { kind: shapes[groups.findIndex(Boolean)]?.[0] ?? "plain", text };
  };
}

export const TOKENIZERS = { hlsl: tokenizer(HLSL), glsl: tokenizer(GLSL), wgsl: tokenizer(WGSL) };

/** The tokens of a line of HLSL that starts outside a comment. */
export function tokenizeHlsl(line: string): Token[] {
  const tokens: Token[] = [];
  const state = { isInComment: false };
  for (let at = 0; at < line.length; ) {
    const token = TOKENIZERS.hlsl(line, at, state);
    tokens.push(token);
    at += token.text.length;
  }
  return tokens;
}
