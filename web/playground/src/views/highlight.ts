import { diffArrays } from "diff";
import { count, element, span } from "../dom.ts";
import { tokenize } from "../syntax/llvm.ts";

/** Characters shown of one line. A constant array may have millions. */
const LINE_LIMIT = 2000;

const MAX_EDITS = 40;

const words = (line: string) => tokenize(line.slice(0, LINE_LIMIT)).map((token) => token.text);

/** For each token of `line`, whether `partner` lacks it. Nothing if the two have so little in common that marks are noise. */
function newTokens(line: string, partner: string): boolean[] {
  const edits = diffArrays(words(partner), words(line), { maxEditLength: MAX_EDITS }) ?? [];
  const common = edits.flatMap(({ added, removed, value }) => (added || removed ? [] : value)).join("").length;
  if (common < Math.min(Math.max(line.length, partner.length), LINE_LIMIT) / 2) return [];
  return edits.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => added)));
}

/** Colours a line. If it is an edit of `partner`, the tokens that differ are marked. */
export function highlight(line: string, partner?: string, split = tokenize): HTMLElement {
  const isNew = partner === undefined ? [] : newTokens(line, partner);
  const code = element("code");
  let mark: HTMLElement | undefined;
  for (const [index, { kind, text }] of split(line.slice(0, LINE_LIMIT)).entries()) {
    const isMarked = isNew[index] || (mark && text === " " && isNew[index + 1]);
    mark = isMarked ? (mark ?? code.appendChild(element("mark"))) : undefined;
    (mark ?? code).append(kind === "plain" ? text : span(`token-${kind}`, text));
    if (text === "(") (mark ?? code).append(element("wbr"));
  }
  if (line.length > LINE_LIMIT) code.append(span("quiet", ` … ${count(line.length - LINE_LIMIT, "more character")}`));
  return code;
}
