// The shapes of LLVM's tokens, for colouring the editor and the listings alike.

const SHAPES = {
  comment: /;.*/,
  string: /c?"[^"]*"?/,
  operation: /@dx\.op\.[\w.]+/,
  global: /@(?:[-\w$.]+|"[^"]*")/,
  local: /%(?:[-\w$.]+|"[^"]*")/,
  metadata: /![-\w$.\\]*|#\w+/,
  label: /[-\w$.]+:/,
  type: /(?:i\d+|void|half|float|double|ptr|label|token|metadata|target(?=\()|x)\b/,
  number: /[-+]?(?:f?0x[\dA-Fa-fH]+|\d+(?:\.\d*)?(?:e[-+]?\d+)?)|(?:true|false|null|undef|poison|zeroinitializer)\b/,
  flag: /(?:tail|fast|reassoc|nnan|ninf|nsz|arcp|afn|contract|nuw|nsw|exact|inbounds|noundef|align|unnamed_addr)\b/,
  keyword: /[A-Za-z_][\w.]*/,
  plain: /\s+|[^\s]/,
};

export type TokenKind = keyof typeof SHAPES;

export interface Token {
  kind: TokenKind;
  text: string;
}

export const TOKEN_KINDS = Object.keys(SHAPES) as TokenKind[];

const TOKEN = new RegExp(TOKEN_KINDS.map((kind) => `(${SHAPES[kind].source})`).join("|"), "ys");

/** The token that starts at `at`, which must be inside the line. */
export function tokenAt(line: string, at: number): Token {
  TOKEN.lastIndex = at;
  const [text = line.slice(at), ...groups] = TOKEN.exec(line) ?? [];
  return { kind: TOKEN_KINDS[groups.findIndex(Boolean)] ?? "plain", text };
}

export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < line.length; ) {
    const token = tokenAt(line, at);
    tokens.push(token);
    at += token.text.length;
  }
  return tokens;
}

/** The arguments of the `dx.op` call on a line, each with its type, or none if there is no such call. */
export function operationArguments(line: string): string[] {
  const tokens = tokenize(line);
  const callee = tokens.findIndex((token) => token.kind === "operation");
  if (callee < 0 || tokens[callee + 1]?.text !== "(") return [];
  const found = [""];
  let depth = 0;
  for (const { text } of tokens.slice(callee + 2)) {
    if ("([{<".includes(text)) depth++;
    if (")]}>".includes(text) && depth-- === 0) break;
    if (text === "," && depth === 0) found.push("");
    else found[found.length - 1] += text;
  }
  return found.map((argument) => argument.trim());
}
