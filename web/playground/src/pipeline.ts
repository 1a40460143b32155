// The pipeline that the Run view edits: the shader's starting pipeline, with the user's changes laid over it.
import type { Format, Pipeline, PipelineResource } from "../../package/index.ts";
import { fieldName, parseKeepingDigits } from "./pipeline-text.ts";

export const FORMATS: Format[] = ["f32", "i32", "u32", "f16", "i16", "u16", "f64", "i64", "u64", "unorm8"];

/** Numbers that a form holds at most. */
export const NUMBER_LIMIT = 65_536;

/** The texels of a texture that the page draws at most. */
const TEXEL_LIMIT = 2048 * 2048;

export const bytesPerNumber = (format: Format = "u32") => Number(/\d+/.exec(format)?.[0] ?? 32) / 8;

export const isSampler = ({ register }: PipelineResource) => /^s/i.test(register);

export const isWritable = ({ register }: { register: string }) => !/^[tbs]/i.test(register);

export const isTexture = ({ width }: { width?: number }) => width !== undefined;

const isSameSlot = (a: PipelineResource, b: PipelineResource) =>
  a.register === b.register && (a.space ?? 0) === (b.space ?? 0);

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

export function withChanges(start: Pipeline, changes: Pipeline): Pipeline {
  const resources = start.resources.map((binding) => {
    const changed = changes.resources.find(
      (other) => isSameSlot(binding, other) && isTexture(binding) === isTexture(other),
    );
    return { ...(changed ?? binding), name: binding.name };
  });
  // Results first.
  resources.sort((a, b) => Number(isWritable(b)) - Number(isWritable(a)));
  return { groups: changes.groups ?? start.groups, waveSize: changes.waveSize ?? start.waveSize, resources };
}

export function withBinding(changes: Pipeline, binding: PipelineResource): Pipeline {
  return { ...changes, resources: [...changes.resources.filter((other) => !isSameSlot(binding, other)), binding] };
}

/** The values that a binding's form starts with. It has none if they are too many, or are given as bytes. */
export function valuesOf({ values, size = 0, format }: PipelineResource): (number | string)[] {
  if (Array.isArray(values)) return values;
  const length = size / bytesPerNumber(format);
  return length <= NUMBER_LIMIT ? Array.from({ length }, () => 0) : [];
}

/** A message for each texture that is too large for the page, though the compiler may take it. */
export function oversized({ resources }: Pipeline): string[] {
  return resources
    .filter(({ width = 1, height = 1 }) => width * height > TEXEL_LIMIT)
    .map((binding) => `${fieldName("Width and Height", binding)}: the page draws at most ${TEXEL_LIMIT} texels`);
}

/** A chequered gradient, so that a shader that samples a texture shows something. */
function testPattern({ width = 1, height = 1, channels = 4, format = "f32" }: PipelineResource): number[] {
  const scale = /^[iu]\d/.test(format) ? 255 : 1;
  return Array.from({ length: width * height * channels }, (_, index) => {
    const pixel = Math.floor(index / channels);
    const [u, v] = [(pixel % width) / width, Math.floor(pixel / width) / height];
    const light = (Math.floor(u * 8) + Math.floor(v * 8)) % 2 ? 0.625 : 1;
    const value = ([u * light, v * light, light - u * v * light][index % channels] ?? 1) * scale;
    return scale > 1 ? Math.round(value) : value;
  });
}

export const getsPattern = ({ register, width = 0, height = 0, depth = 1, mips = 1, samples = 1 }: PipelineResource) =>
  register.startsWith("t") && depth * mips * samples === 1 && width * height > 0 && width * height <= 512 * 512;

/** Read-only textures that the user left empty get the test pattern. */
export function withPatterns(pipeline: Pipeline): Pipeline {
  const fill = (binding: PipelineResource) =>
    getsPattern(binding) && !binding.values && binding.hex === undefined && binding.size === undefined
      ? { ...binding, values: testPattern(binding) }
      : binding;
  return { ...pipeline, resources: pipeline.resources.map(fill) };
}
