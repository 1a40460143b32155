// The steps that the page lists. Step 0 stands for the source, and a step's diff is from the step before it.
import * as dxil from "../../package/index.ts";
import { attempt } from "./attempt.ts";
import type { Input } from "./input.ts";
import { isTranslated } from "./languages.ts";

export const NOTHING: dxil.Listing = {
  text: "",
  sourceLines: new Uint32Array(),
  sourceFiles: new Uint32Array(),
  files: [],
  graphs: [],
};

/** The step that writes HLSL, in a language that has it. */
export const NAGA_INDEX = 1;

/** The first step that leaves a module. LLVM text is one already. The passes follow it. */
export function frontEndIndex({ language }: dxil.Options): number {
  if (isTranslated(language)) return NAGA_INDEX + 1;
  return language === "hlsl" ? 1 : 0;
}

/** The page's steps for those of a trace. The source counts as done if the first step has accepted it. */
export function listedSteps(traced: dxil.Step[], options: dxil.Options): dxil.Step[] {
  const [first] = traced;
  if (!first || frontEndIndex(options) === 0) return traced;
  return [{ pass: "source", summary: "", status: first.status, milliseconds: 0 }, ...traced];
}

/** The listing, with each line traced to one of the text in the editor. */
function withSourceLines(listing: dxil.Listing, sourceLine: (line: number, index: number) => number): dxil.Listing {
  return {
    ...listing,
    sourceLines: listing.sourceLines.map(sourceLine),
    sourceFiles: listing.sourceFiles.map(() => 0),
  };
}

/** The text after each of these steps. No other step's is made. */
export function listings({ source, options }: Input, listed: number[]): Map<number, dxil.Listing> {
  // A trace has no step for the source, except for LLVM text.
  const firstTraced = frontEndIndex(options) === 0 ? 0 : 1;
  const isTranslatedText = isTranslated(options.language) && typeof source === "string";
  const wanted = isTranslatedText ? [NAGA_INDEX, ...listed] : listed;
  const show = wanted.map((index) => index - firstTraced).filter((index) => index >= 0);
  const { steps } = attempt(() => dxil.trace(source, { ...options, validate: false, show }));
  const after = (index: number): dxil.Listing => steps?.[index - firstTraced]?.listing ?? NOTHING;
  const located = (index: number): dxil.Listing => {
    const listing = after(index);
    if (!isTranslated(options.language)) return listing;
    const isHlsl = index === NAGA_INDEX;
    // SPIR-V has no lines, so the editor shows naga's HLSL in its place.
    if (!isTranslatedText) return withSourceLines(listing, (line, at) => (isHlsl ? at + 1 : line));
    // A module's lines lead to naga's HLSL, and those lead on to the source.
    const hlsl = after(NAGA_INDEX);
    return isHlsl ? listing : withSourceLines(listing, (line) => hlsl.sourceLines[line - 1] ?? 0);
  };
  return new Map(listed.map((index) => [index, located(index)]));
}
