// Lines up two listings. A pass may rewrite most of 50,000 lines, which is quadratic for Myers' algorithm, so this
// first matches the lines that occur once on each side ("patience diff"). In SSA text that is nearly all of them.
import { diffArrays } from "diff";

/** Indices of two lines that stand side by side. */
export type Pair = [before: number, after: number];

/** In a pair: that side has no line here. */
export const ABSENT = -1;

/** Between anchors, Myers' algorithm gives up past this many edits. */
const MAX_EDITS = 64;

/** The longest run of pairs whose second indices ascend, as their first do. */
function longestAscending(pairs: Pair[]): Pair[] {
  interface Link {
    pair: Pair;
    previous: Link | undefined;
  }
  const tails: Link[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle] as Link).pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair, previous: tails[low - 1] };
  }
  const run: Pair[] = [];
  for (let link = tails.at(-1); link; link = link.previous) run.push(link.pair);
  return run.reverse();
}

function onlyPlaces(lines: string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [index, line] of lines.entries()) places.set(line, places.has(line) ? ABSENT : index);
  return places;
}

function uniqueMatches(before: string[], after: string[]): Pair[] {
  const inAfter = onlyPlaces(after);
  const pairs: Pair[] = [];
  for (const [line, index] of onlyPlaces(before)) {
    const other = inAfter.get(line) ?? ABSENT;
    if (line !== "" && index !== ABSENT && other !== ABSENT) pairs.push([index, other]);
  }
  return longestAscending(pairs);
}

function shortestEditMatches(before: string[], after: string[]): Pair[] {
  const pairs: Pair[] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    if (added) right += count;
    else if (removed) left += count;
    else for (let done = 0; done < count; done++) pairs.push([left++, right++]);
  }
  return pairs;
}

/** What a line defines, such as `%sum`, `!3` or `attributes #0`; empty if nothing. */
export function definedName(line: string): string {
  return /^\s*([^=;(]+?) = /.exec(line)?.[1] ?? /^(?:define|declare) [^@]*(@[^(]+)/.exec(line)?.[1] ?? "";
}

/** Each works in the gaps that those before it left. */
const MATCHERS = [
  uniqueMatches,
  // Lines that every function has are unique within one.
  uniqueMatches,
  (before: string[], after: string[]) => uniqueMatches(before.map(definedName), after.map(definedName)),
  shortestEditMatches,
];

/** Every line of both listings once, in order, with equal lines and then redefinitions side by side. */
export function alignLines(before: string[], after: string[]): Pair[] {
  const rows: Pair[] = [];
  const align = ([left, right]: Pair, [leftEnd, rightEnd]: Pair, level: number) => {
    const matcher = left < leftEnd && right < rightEnd && MATCHERS[level];
    if (!matcher) {
      while (left < leftEnd || right < rightEnd) {
        rows.push([left < leftEnd ? left++ : ABSENT, right < rightEnd ? right++ : ABSENT]);
      }
      return;
    }
    let gapStart: Pair = [left, right];
    for (const match of matcher(before.slice(left, leftEnd), after.slice(right, rightEnd))) {
      const pair: Pair = [left + match[0], right + match[1]];
      align(gapStart, pair, level + 1);
      rows.push(pair);
      gapStart = [pair[0] + 1, pair[1] + 1];
    }
    align(gapStart, [leftEnd, rightEnd], level + 1);
  };
  align([0, 0], [before.length, after.length], 0);
  return rows;
}

export interface Changes {
  added: number;
  removed: number;
}

export function countChanges(before: string[], after: string[], rows: Pair[]): Changes {
  const changes = { added: 0, removed: 0 };
  for (const [left, right] of rows) {
    if (before[left] === after[right]) continue;
    if (left !== ABSENT) changes.removed++;
    if (right !== ABSENT) changes.added++;
  }
  return changes;
}

export const splitLines = (text: string) => (text ? text.trimEnd().split("\n") : []);
