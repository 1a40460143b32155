// The steps of a compilation by name and by chapter.
import type { Step } from "../../package/index.ts";
import type { Range } from "./jobs.ts";

export interface Chapter {
  title: string;
  range: Range;
}

/** The runs of steps that have one chapter. The front ends are in none. */
export function chaptersOf(steps: Step[]): Chapter[] {
  const chapters: Chapter[] = [];
  for (const [index, { chapter: title }] of steps.entries()) {
    const open = chapters.at(-1);
    if (open && open.title === title) open.range[1] = index;
    else if (title !== undefined) chapters.push({ title, range: [index, index] });
  }
  return chapters;
}

/** A name for each step that still means it when the pipeline gains passes: `dce`, then `dce#2`. */
export function stepNames(steps: Step[]): string[] {
  const runs = new Map<string, number>();
  return steps.map(({ pass }) => {
    const run = (runs.get(pass) ?? 0) + 1;
    runs.set(pass, run);
    return run > 1 ? `${pass}#${run}` : pass;
  });
}

export const isSameRange = (a: Range | undefined, b: Range | undefined): boolean => a?.join() === b?.join();
