// What the worker does. No job keeps anything, so the worker may be replaced at any time.
import * as dxil from "../../package/naga.ts";
import { attempt } from "./attempt.ts";
import type { Input, Project } from "./input.ts";
import { alignLines, type Changes, countChanges, splitLines } from "./line-diff.ts";
import { prepare, runOnce } from "./run/jobs.ts";
import {
  chooseShader,
  compilePair,
  findShaders,
  inFile,
  inputFor,
  type Pair,
  partnersOf,
  type Shader,
} from "./shaders.ts";
import { isKnownPass, missedPasses } from "./skipped.ts";
import { frontEndIndex, listedSteps, listings, NOTHING } from "./steps.ts";

/** A container, or the reasons that there is none. */
export interface Compiled {
  /** Absent if the source is too faulty to tell. */
  shaders?: Shader[];
  chosen?: Shader;
  /** What was compiled, with its entry. */
  input: Input;
  /** The one that was given, or that serves. */
  profile?: string;
  container?: Uint8Array;
  inspection?: dxil.Inspection;
  /** The names of the shaders that the chosen one could be drawn with. */
  partners: string[];
  pair?: Pair;
  /** Those of the chosen shader, then those of the project's other shaders. */
  diagnostics: dxil.Diagnostic[];
  steps: dxil.Step[];
  milliseconds: number;
  /** The passes that are switched off and that the errors come from. */
  missed: string[];
  /** The names among those switched off that are of no pass. */
  unknown: string[];
  /** What naga makes of SPIR-V. */
  hlsl?: string;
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

export type Download = Exclude<dxil.Emit, "hlsl">;

/** Indices of the first and last of some steps. */
export type Range = [first: number, last: number];

export interface Comparison {
  listings: [before: dxil.Listing, after: dxil.Listing];
  /** The pairs of `alignLines`, one after the other. */
  rows: Int32Array;
  changes: Changes;
  /** Whether the text is naga's, and no module. */
  isHlsl: boolean;
}

function align(before: dxil.Listing, after: dxil.Listing) {
  const lines = [splitLines(before.text), splitLines(after.text)] as const;
  const pairs = alignLines(...lines);
  return { pairs, changes: countChanges(...lines, pairs) };
}

/** The texts before and after each range. A front end's output is new, and no change of what it read. */
function sides(input: Input, ranges: Range[]): Comparison["listings"][] {
  const startsFromModule = (first: number) => first > frontEndIndex(input.options);
  const needed = ranges.flatMap(([first, last]) => (startsFromModule(first) ? [first - 1, last] : [last]));
  const texts = listings(input, needed);
  return ranges.map(([first, last]) => [
    (startsFromModule(first) && texts.get(first - 1)) || NOTHING,
    texts.get(last) ?? NOTHING,
  ]);
}

const inspected = (container: Uint8Array | undefined) =>
  container && attempt(() => ({ inspection: dxil.inspect(container) })).inspection;

const withKnownPasses = (project: Project): Project => ({
  ...project,
  options: { ...project.options, skipPasses: project.options.skipPasses?.filter(isKnownPass) },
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
  vocabulary: dxil.vocabulary,

  build(given: Project): Compiled {
    const project = withKnownPasses(given);
    const unknown = given.options.skipPasses?.filter((pass) => !project.options.skipPasses?.includes(pass)) ?? [];
    const { shaders, diagnostics: ofOtherFiles } = findShaders(project);
    const chosen = chooseShader(project, shaders ?? []);
    const input = inputFor(project, chosen);
    const { source, options } = input;

    const start = performance.now();
    const traced = attempt(() => dxil.trace(source, { ...options, show: typeof source === "string" ? [] : [0] }));
    const milliseconds = performance.now() - start;
    const { container } = traced;
    const own = inFile(chosen?.file, traced.warnings ?? traced.diagnostics);
    const pair = container && chosen && compilePair(project, chosen, shaders ?? [], container);
    const ofPartner = pair?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
    return {
      shaders,
      chosen,
      input,
      profile: options.profile ?? traced.translation?.profile,
      container,
      inspection: inspected(container),
      partners: partnersOf(chosen, shaders ?? []).map(({ name }) => name),
      pair,
      diagnostics: [...own, ...ofPartner, ...ofOtherFiles],
      steps: listedSteps(traced.steps ?? [], options),
      milliseconds,
      missed: container ? [] : missedPasses(input),
      unknown,
      hlsl: traced.steps?.[0]?.listing?.text,
    };
  },

  compare(input: Input, range: Range): Comparison {
    const [[before, after] = [NOTHING, NOTHING]] = sides(input, [range]);
    const { pairs, changes } = align(before, after);
    const isHlsl = range[1] < frontEndIndex(input.options);
    return { listings: [before, after], rows: Int32Array.from(pairs.flat()), changes, isHlsl };
  },

  /** What each range of steps changed. Only the counts leave the worker. */
  count(input: Input, ranges: Range[]): Changes[] {
    return sides(input, ranges).map(([before, after]) =>
      before.text === after.text ? { added: 0, removed: 0 } : align(before, after).changes,
    );
  },

  /** Nothing if the source does not compile. */
  emit(given: Project, emit: Download): Uint8Array | string | undefined {
    const project = withKnownPasses(given);
    const { source, options } = inputFor(project, chooseShader(project, findShaders(project).shaders ?? []));
    const { compiled } = attempt(() => ({ compiled: dxil.compile(source, { ...options, emit }) }));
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

  prepare,
  run: runOnce,
  spell: dxil.spellValues,
};

export type Jobs = typeof jobs;
