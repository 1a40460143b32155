// What the worker does. No job keeps anything, so the worker may be replaced at any time.
import * as dxil from "../../package/index.ts";
import { attempt, notice } from "./attempt.ts";
import { alignLines, type Changes, countChanges, splitLines } from "./line-diff.ts";
import { withPatterns } from "./pipeline.ts";
import { PipelineText } from "./pipeline-text.ts";
import { isKnownPass, missedPasses } from "./skipped.ts";
import { listedSteps, listings, NOTHING } from "./steps.ts";

export interface Input {
  source: string;
  options: dxil.Options;
}

/** A container, or the reasons that there is none. */
export interface Compiled {
  container?: Uint8Array;
  inspection?: dxil.Inspection;
  diagnostics: dxil.Diagnostic[];
  steps: dxil.Step[];
  milliseconds: number;
  /** The passes that are switched off and that the errors come from. */
  missed: string[];
  /** The names among those switched off that are of no pass. */
  unknown: string[];
}

/** A container or bitcode that the user opened, and as much of it as could be read. */
export interface Opened {
  name: string;
  bytes: Uint8Array;
  isContainer: boolean;
  text?: string;
  inspection?: dxil.Inspection;
  /** The bitcode in a container. */
  bitcode?: Uint8Array;
  /** What is wrong with these very bytes. */
  diagnostics: dxil.Diagnostic[];
}

export interface Comparison {
  listings: [before: dxil.Listing, after: dxil.Listing];
  /** The pairs of `alignLines`, one after the other. */
  rows: Int32Array;
  changes: Changes;
}

function align(before: dxil.Listing, after: dxil.Listing) {
  const lines = [splitLines(before.text), splitLines(after.text)] as const;
  const pairs = alignLines(...lines);
  return { pairs, changes: countChanges(...lines, pairs) };
}

const inspected = (container: Uint8Array | undefined) =>
  container && attempt(() => ({ inspection: dxil.inspect(container) })).inspection;

const withKnownPasses = (options: dxil.Options): dxil.Options => ({
  ...options,
  skipPasses: options.skipPasses?.filter(isKnownPass),
});

/** The `DXIL` part starts with a header that gives the bitcode's offset, from the header's byte 8, and its size. */
function bitcodeIn(container: Uint8Array, inspection: dxil.Inspection | undefined): Uint8Array | undefined {
  const part = inspection?.parts.find(({ name }) => name === "DXIL");
  if (!part || part.size < 24) return undefined;
  const header = new DataView(container.buffer, container.byteOffset + part.offset);
  const start = 8 + header.getUint32(16, true);
  const end = start + header.getUint32(20, true);
  return end <= part.size ? container.slice(part.offset + start, part.offset + end) : undefined;
}

export const jobs = {
  operations: dxil.operations,

  build({ source, options: given }: Input): Compiled {
    const options = withKnownPasses(given);
    const unknown = given.skipPasses?.filter((pass) => !options.skipPasses?.includes(pass)) ?? [];
    const start = performance.now();
    const traced = attempt(() => dxil.trace(source, { ...options, show: [] }));
    const milliseconds = performance.now() - start;
    const { container } = traced;
    const steps = listedSteps(traced.steps ?? [], options);
    const diagnostics = traced.warnings ?? traced.diagnostics;
    const missed = container ? [] : missedPasses(source, options);
    return { container, inspection: inspected(container), diagnostics, steps, milliseconds, missed, unknown };
  },

  compare({ source, options }: Input, beforeStep: number, afterStep: number): Comparison {
    const [before = NOTHING, after = NOTHING] = listings(source, options, [beforeStep, afterStep]);
    const { pairs, changes } = align(before, after);
    return { listings: [before, after], rows: Int32Array.from(pairs.flat()), changes };
  },

  /** What each of the steps from `first` up to `end` changed. Only the counts leave the worker. */
  count({ source, options }: Input, first: number, end: number): Changes[] {
    const all = listings(
      source,
      options,
      Array.from({ length: end - first + 1 }, (_, index) => first - 1 + index),
    );
    return all.slice(1).map((after, index) => {
      const before = all[index] ?? NOTHING;
      return before.text === after.text ? { added: 0, removed: 0 } : align(before, after).changes;
    });
  },

  /** Nothing if the source does not compile. */
  emit({ source, options }: Input, emit: dxil.Emit): Uint8Array | string | undefined {
    const { compiled } = attempt(() => ({ compiled: dxil.compile(source, { ...withKnownPasses(options), emit }) }));
    if (!compiled) return undefined;
    if ("container" in compiled) return compiled.container;
    return "text" in compiled ? compiled.text : compiled.bitcode;
  },

  open(bytes: Uint8Array, name: string): Opened {
    const options = { filename: name };
    const { text, diagnostics: unread } = attempt(() => ({ text: dxil.disassemble(bytes, options) }));
    const isContainer = new TextDecoder().decode(bytes.subarray(0, 4)) === "DXBC";
    if (!isContainer) return { name, bytes, isContainer, text, diagnostics: unread };

    const inspection = inspected(bytes);
    const findings = attempt(() => dxil.validate(bytes, options)).diagnostics;
    // A root signature has no program to disassemble.
    const diagnostics = findings.length > 0 || inspection?.format === "root-signature" ? findings : unread;
    return { name, bytes, isContainer, text, inspection, bitcode: bitcodeIn(bytes, inspection), diagnostics };
  },

  startingPipeline(container: Uint8Array): { pipeline?: dxil.Pipeline; diagnostics: dxil.Diagnostic[] } {
    // The form has no fields for the inputs and targets of the other stages.
    if (inspected(container)?.stage !== "compute") {
      return { diagnostics: [notice("error", "unsupported", "the page runs only compute shaders")] };
    }
    return attempt(() => ({ pipeline: dxil.startingPipeline(container) }));
  },

  run(container: Uint8Array, pipeline: dxil.Pipeline, maxSteps: number) {
    const file = new PipelineText(withPatterns(pipeline));
    const start = performance.now();
    const { result, diagnostics } = attempt(() => ({ result: dxil.run(container, file.text, { maxSteps }) }));
    const milliseconds = performance.now() - start;
    return { result, milliseconds, diagnostics: diagnostics.map((each) => file.named(each)) };
  },

  spell: dxil.spellValues,
};

export type Jobs = typeof jobs;
