// The pipeline that the page edits: the shader's starting pipeline, with the user's changes laid over it.
import type { Format, Pipeline, PipelineResource } from "../../../package/index.ts";
import { fieldName, parseKeepingDigits } from "./pipeline-text.ts";
import { cbufferLayout, type Program, slotOf } from "./program.ts";

export const FORMATS: Format[] = ["f32", "i32", "u32", "f16", "i16", "u16", "f64", "i64", "u64", "unorm8"];

/** Numbers that a form holds at most. */
export const NUMBER_LIMIT = 65_536;

/** The texels of a texture that the page draws at most. */
const TEXEL_LIMIT = 2048 * 2048;

export const bytesPerNumber = (format: Format = "u32") => Number(/\d+/.exec(format)?.[0] ?? 32) / 8;

export const isSampler = ({ register }: PipelineResource) => /^s/i.test(register);

export const isWritable = ({ register }: { register: string }) => !/^[tbs]/i.test(register);

export const isTexture = ({ width }: { width?: number }) => width !== undefined;

const isSameSlot = (a: PipelineResource, b: PipelineResource) => slotOf(a) === slotOf(b);

/** The user's changes, from a session. What is not a pipeline is no change. */
export function parseChanges(text = "{}"): Pipeline {
  try {
    const { groups, waveSize, resources } = Object(parseKeepingDigits(text));
    return {
      groups: Array.isArray(groups) ? groups : undefined,
      waveSize,
      resources: Array.isArray(resources) ? resources.map(Object) : [],
    };
  } catch {
    return { resources: [] };
  }
}

/** A cbuffer has `members` while it is edited by name. Any other buffer starts as a list of numbers. */
function editable(
  program: Program,
  binding: PipelineResource,
  changed: PipelineResource | undefined,
): PipelineResource {
  const { name, register, space, stage, format } = binding;
  const isByName = cbufferLayout(program, binding) && changed?.values === undefined && changed?.hex === undefined;
  if (isByName) return { name, register, space, stage, format, members: changed?.members ?? {} };
  return changed ? { ...changed, name, register, space, stage, png: undefined } : { ...binding, members: undefined };
}

export function withChanges(program: Program, changes: Pipeline): Pipeline {
  const resources = program.start.resources.map((binding) => {
    const fits = (other: PipelineResource) => isSameSlot(binding, other) && isTexture(binding) === isTexture(other);
    return editable(program, binding, changes.resources.find(fits));
  });
  // Results first, then what is most often changed.
  const rank = (binding: PipelineResource) => (isWritable(binding) ? 0 : 1 + "bts".indexOf(binding.register.charAt(0)));
  resources.sort((a, b) => rank(a) - rank(b));
  return { groups: changes.groups, waveSize: changes.waveSize ?? program.start.waveSize, resources };
}

export function withBinding(changes: Pipeline, binding: PipelineResource): Pipeline {
  return { ...changes, resources: [...changes.resources.filter((other) => !isSameSlot(binding, other)), binding] };
}

/** The values that a binding's form starts with. It has none if they are too many, or are given as bytes. */
export function valuesOf({ values, members, size = 0, format }: PipelineResource): (number | string)[] {
  if (Array.isArray(values)) return values;
  if (members) return [];
  const length = size / bytesPerNumber(format);
  return length <= NUMBER_LIMIT ? Array.from({ length }, () => 0) : [];
}

/** A message for each texture that is too large for the page, though the compiler may take it. */
export function oversized({ resources }: Pipeline): string[] {
  return resources
    .filter(({ width = 1, height = 1 }) => width * height > TEXEL_LIMIT)
    .map((binding) => `${fieldName("Width and Height", binding)}: the page draws at most ${TEXEL_LIMIT} texels`);
}

export const hasContents = ({ values, hex, size, clear }: PipelineResource): boolean =>
  [values, hex, size, clear].some((contents) => contents !== undefined);

/** Whether a texture gets the test pattern while it has no contents. */
export function getsPattern({
  register,
  width = 0,
  height = 1,
  depth = 1,
  mips = 1,
  samples = 1,
}: PipelineResource): boolean {
  const isWhole = [width, height, depth].every((side) => Number.isInteger(side) && side > 0);
  return register.startsWith("t") && isWhole && mips * samples === 1 && width * height * depth <= 512 * 512;
}
