// What the worker does. No job keeps anything, so the worker may be replaced at any time.
import * as dxil from "../../package/index.ts";
import { alignLines, type Changes, countChanges, splitLines } from "./line-diff.ts";
import { withPatterns } from "./pipeline.ts";

export interface Input {
  source: string;
  options: dxil.Options;
}

/** A container, or the reasons that there is none. */
export interface Built {
  container?: Uint8Array;
  inspection?: dxil.Inspection;
  diagnostics: dxil.Diagnostic[];
}

export interface Comparison {
  listings: [before: dxil.Listing, after: dxil.Listing];
  /** The pairs of `alignLines`, one after the other. */
  rows: Int32Array;
  changes: Changes;
}

/** What the work gives, or the diagnostics of a faulty input. */
function attempt<Result>(
  work: () => Result,
): Partial<Result> & { diagnostics: dxil.Diagnostic[]; steps?: dxil.Step[] } {
  try {
    return { diagnostics: [], ...work() };
  } catch (error) {
    if (!(error instanceof dxil.DxilError)) throw error;
    return { ...({} as Partial<Result>), diagnostics: error.diagnostics, steps: error.steps };
  }
}

const NOTHING: dxil.Listing = { text: "", sourceLines: new Uint32Array() };

/** The module after each of these steps. No other step's text is made. */
function listings({ source, options }: Input, show: number[]): dxil.Listing[] {
  const { steps } = attempt(() => dxil.trace(source, { ...options, validate: false, show }));
  return show.map((index) => steps?.[index]?.listing ?? NOTHING);
}

function align(before: dxil.Listing, after: dxil.Listing) {
  const lines = [splitLines(before.text), splitLines(after.text)] as const;
  const pairs = alignLines(...lines);
  return { pairs, changes: countChanges(...lines, pairs) };
}

const inspected = (container: Uint8Array | undefined) =>
  container && attempt(() => ({ inspection: dxil.inspect(container) })).inspection;

export const jobs = {
  operations: dxil.operations,

  build({ source, options }: Input): Built & { steps: dxil.Step[]; milliseconds: number } {
    const start = performance.now();
    const {
      container,
      steps = [],
      warnings,
      diagnostics,
    } = attempt(() => dxil.trace(source, { ...options, show: [] }));
    const milliseconds = performance.now() - start;
    return { container, inspection: inspected(container), diagnostics: warnings ?? diagnostics, steps, milliseconds };
  },

  compare(input: Input, beforeStep: number, afterStep: number): Comparison {
    const [before = NOTHING, after = NOTHING] = listings(input, [beforeStep, afterStep]);
    const { pairs, changes } = align(before, after);
    return { listings: [before, after], rows: Int32Array.from(pairs.flat()), changes };
  },

  /** What each of the steps from `first` up to `end` changed. Only the counts leave the worker. */
  count(input: Input, first: number, end: number): Changes[] {
    const all = listings(
      input,
      Array.from({ length: end - first + 1 }, (_, index) => first - 1 + index),
    );
    return all.slice(1).map((after, index) => {
      const before = all[index] ?? NOTHING;
      return before.text === after.text ? { added: 0, removed: 0 } : align(before, after).changes;
    });
  },

  emit({ source, options }: Input, emit: "bc" | "ll"): Uint8Array | string {
    const compiled = dxil.compile(source, { ...options, emit });
    return "text" in compiled ? compiled.text : compiled.bitcode;
  },

  /** Reads a container or bitcode that the user opened. */
  open(bytes: Uint8Array, filename: string): Built & { text?: string } {
    const { text, diagnostics } = attempt(() => ({ text: dxil.disassemble(bytes, { filename }) }));
    const found = inspected(bytes);
    const inspection = found?.format === "bitcode" ? undefined : found;
    const findings = text && inspection ? attempt(() => dxil.validate(bytes, { filename })).diagnostics : diagnostics;
    return { text, container: inspection && bytes, inspection, diagnostics: findings };
  },

  startingPipeline: (container: Uint8Array) => attempt(() => ({ pipeline: dxil.startingPipeline(container) })),

  run(container: Uint8Array, pipeline: dxil.Pipeline, maxSteps: number | undefined) {
    const start = performance.now();
    return attempt(() => ({
      result: dxil.run(container, withPatterns(pipeline), { maxSteps }),
      milliseconds: performance.now() - start,
    }));
  },
};

export type Jobs = typeof jobs;
