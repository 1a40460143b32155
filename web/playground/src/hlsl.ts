// The shapes of HLSL's tokens, for colouring the editor. They take the colours of LLVM's kinds.
import type { Token, TokenKind } from "./llvm.ts";

const anyWord = (words: string): RegExp => new RegExp(`(?:${words.trim().split(/\s+/).join("|")})\\b`);

const KEYWORDS = anyWord(`
  break case cbuffer centroid class column_major const continue default discard do else enum export extern for
  globallycoherent groupshared if in inline inout linear namespace nointerpolation noperspective operator out packoffset
  precise register return row_major sizeof snorm static struct switch tbuffer template this typedef typename uniform
  unorm unsigned using while`);

const NUMERIC_TYPES = /(?:bool|dword|half|double|(?:min1[026])?(?:float|u?int)(?:\d\d_t)?)(?:[1-4](?:x[1-4])?)?\b/;

const OTHER_TYPES = anyWord(`
  void vector matrix Sampler(?:Comparison)?State RayDesc RayQuery RaytracingAccelerationStructure
  (?:Input|Output)Patch (?:Point|Line|Triangle)Stream (?:RW|RasterizerOrdered|Feedback)?Texture(?:[123]D|Cube)\\w*
  (?:RW|RasterizerOrdered|Append|Consume|Constant|Texture)?(?:Structured|ByteAddress)?Buffer`);

/** The first shape that fits wins. */
const SHAPES: [TokenKind, RegExp][] = [
  ["comment", /\/\/.*|\/\*.*?(?:\*\/|$)/],
  ["string", /"(?:\\.|[^"\\])*"?/],
  ["metadata", /#\s*[a-z]+|SV_\w+/],
  ["number", /0[xX]\w+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[fFhHlLuU]*|(?:true|false)\b/],
  ["type", NUMERIC_TYPES],
  ["type", OTHER_TYPES],
  ["keyword", KEYWORDS],
  ["global", /\w+(?=\()/],
  ["plain", /\w+|\s+|./],
];

const TOKEN = new RegExp(SHAPES.map(([, shape]) => `(${shape.source})`).join("|"), "ys");

const REST_OF_COMMENT = /.*?\*\/|.+/sy;

/** What one line leaves to the next. */
export interface HlslState {
  isInComment: boolean;
}

/** The token that starts at `at`, which must be inside the line. */
export function hlslTokenAt(line: string, at: number, state: HlslState): Token {
  const pattern = state.isInComment ? REST_OF_COMMENT : TOKEN;
  pattern.lastIndex = at;
  const [text = line.slice(at), ...groups] = pattern.exec(line) ?? [];
  if (state.isInComment) {
    state.isInComment = !text.endsWith("*/");
    return { kind: "comment", text };
  }
  state.isInComment = text.startsWith("/*") && !text.includes("*/", 2);
  return { kind: SHAPES[groups.findIndex(Boolean)]?.[0] ?? "plain", text };
}
