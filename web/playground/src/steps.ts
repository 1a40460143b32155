// The steps that the page lists. Step 0 stands for the source, and a step's diff is from the step before it.
import * as dxil from "../../package/index.ts";
import { attempt } from "./attempt.ts";

export const NOTHING: dxil.Listing = {
  text: "",
  sourceLines: new Uint32Array(),
  sourceFiles: new Uint32Array(),
  files: [],
  graphs: [],
};

/** LLVM text is a module already. HLSL is none, so its front end is step 1, which makes a module from nothing. */
export const frontEndIndex = ({ language }: dxil.Options): number => (language === "hlsl" ? 1 : 0);

/** The page's steps for those of a trace. The source counts as done if the front end has accepted it. */
export function listedSteps(traced: dxil.Step[], options: dxil.Options): dxil.Step[] {
  const [frontEnd] = traced;
  if (!frontEnd || frontEndIndex(options) === 0) return traced;
  return [{ pass: "source", summary: "", status: frontEnd.status, milliseconds: 0 }, ...traced];
}

/** A `#line` can name another file, whose lines are not the editor's. */
function withOwnLines(listing: dxil.Listing): dxil.Listing {
  return { ...listing, sourceLines: listing.sourceLines.map((line, index) => (listing.sourceFiles[index] ? 0 : line)) };
}

/** The module after each of these steps. No other step's text is made. */
export function listings(source: string, options: dxil.Options, listed: number[]): dxil.Listing[] {
  const traced = listed.map((index) => index - frontEndIndex(options));
  const show = traced.filter((index) => index >= 0);
  const { steps } = attempt(() => dxil.trace(source, { ...options, validate: false, show }));
  return traced.map((index) => withOwnLines(steps?.[index]?.listing ?? NOTHING));
}
