// The pipeline of one frame: the setup at one moment, and at one coarseness.
import type { Picture, Pipeline, PipelineResource, PipelineTarget } from "../../../package/index.ts";
import type { Pose } from "../session.ts";
import { cameraAt } from "./camera.ts";
import { pixelsOf, testPattern } from "./images.ts";
import { completed, isFloat, MODES, storedValues, type World, withValues } from "./members.ts";
import { attributeOf, MESHES } from "./meshes.ts";
import { getsPattern, hasContents } from "./pipeline.ts";
import { asTyped } from "./pipeline-text.ts";
import { isCompute, isPair, slotOf, takesImage } from "./program.ts";
import type { Setup, Size } from "./setup.ts";

/** Behind a mesh. */
const BACKGROUND = [0.1, 0.11, 0.14, 1];

/** For a vertex shader that makes its own positions. */
export const DEFAULT_VERTICES = "3";

export interface Frame {
  pipeline: Pipeline;
  /** What the pipeline's `png` keys name. */
  pictures: Record<string, Picture>;
}

function withMembers(setup: Setup, binding: PipelineResource, world: World): PipelineResource {
  let members: unknown = {};
  for (const leaf of setup.leavesOf(binding)) {
    const mode = setup.modeOf(binding, leaf);
    const followed = MODES[mode]
      ?.numbers?.(world)
      .map((number) => (isFloat(leaf.member) ? number : Math.floor(number)));
    members = withValues(members, leaf, completed(followed ?? storedValues(binding.members, leaf), leaf, mode));
  }
  return { ...binding, members: members as PipelineResource["members"] };
}

const holdsIntegers = ({ format = "f32" }: { format?: string }): boolean => /^[iu]\d/.test(format);

/** A picture as a texture's values, the same in each slice. An integer texture gets 0 to 255. */
function asValues({ data }: Picture, binding: PipelineResource): number[] {
  const { channels = 4, depth = 1 } = binding;
  const scale = holdsIntegers(binding) ? 1 : 255;
  const slice = Array.from(data, (byte) => byte / scale).filter((_, index) => index % 4 < channels);
  return Array.from({ length: depth }, () => slice).flat();
}

/** The user's image or the test pattern, for a texture that has no other contents. */
async function pictureFor({ program, scene }: Setup, binding: PipelineResource): Promise<Picture | undefined> {
  const image = takesImage(program, binding) && scene.images?.[slotOf(binding)];
  if (image) return pixelsOf(image).catch((error) => Promise.reject(new Error(`${image.name}: ${error.message}`)));
  return getsPattern(binding) && !hasContents(binding)
    ? testPattern(binding.width ?? 1, binding.height ?? 1)
    : undefined;
}

function withPicture(setup: Setup, binding: PipelineResource, picture: Picture): PipelineResource {
  const { name, register, space, stage, format, channels, depth } = binding;
  const { width, height } = picture;
  const shape = { name, register, space, stage, channels, width, height };
  if (holdsIntegers(binding) || !takesImage(setup.program, binding)) {
    return { ...shape, format, depth, values: asValues(picture, binding) };
  }
  const mips = Math.floor(Math.log2(Math.max(width, height))) + 1;
  return { ...shape, format: "unorm8", mips, png: slotOf(binding) };
}

/** The shader's first colour target, and a depth target for a mesh or where there is no colour. */
function targetsOf({ program }: Setup, [width, height]: Size): PipelineTarget[] {
  const outputs = program.inspections.at(-1)?.entries[0]?.outputs ?? [];
  const colour = outputs.find(({ semantic }) => semantic.toLowerCase() === "sv_target");
  const depth = { name: "SV_Depth", width, height };
  if (!colour) return [depth];
  const target = { name: `SV_Target${colour.indices[0]}`, width, height };
  const clear = isPair(program) ? BACKGROUND.slice(0, colour.columns) : undefined;
  const stored = holdsIntegers({ format: colour.componentType })
    ? target
    : { ...target, format: "unorm8" as const, clear };
  return isPair(program) ? [stored, depth] : [stored];
}

function drawOf({ program, scene, mesh }: Setup): Partial<Pipeline> {
  const { inputs = [] } = program.start;
  // A quad that is passed on with z = 1 lies at the far plane, and must still show.
  const depthCompare = "less-equal";
  if (inputs.length === 0) {
    return { draw: { vertices: asTyped(scene.vertices ?? DEFAULT_VERTICES) as number, depthCompare } };
  }
  const { vertices, indices } = MESHES[mesh];
  const filled = inputs.map((input) => {
    const attribute = attributeOf(input, scene.attributes);
    return { ...input, values: vertices.flatMap((vertex) => vertex[attribute].slice(0, input.channels)) };
  });
  return { draw: { indices, depthCompare }, inputs: filled };
}

/** `coarseness` is the side of one drawn pixel, in pixels of the whole picture. */
export async function frameOf(setup: Setup, pose: Required<Pose>, coarseness: number): Promise<Frame> {
  const { program, outputTexture } = setup;
  const whole = setup.size ?? [1, 1];
  const drawn = coarseness > 1 ? (whole.map((side) => Math.ceil(side / coarseness)) as Size) : whole;
  // A pixel shader is told the whole size, since its positions are scaled to that.
  const [width, height] = (isCompute(program) ? drawn : whole).map((side) => Number(side) || 1) as Size;
  const world: World = {
    time: pose.time,
    size: [width, height],
    pointer: [pose.pointerX * width, pose.pointerY * height],
    camera: cameraAt(pose, width / height),
  };

  const pictures: Frame["pictures"] = {};
  const resources: PipelineResource[] = [];
  for (const binding of setup.pipeline.resources) {
    const picture = await pictureFor(setup, binding);
    let bound = binding;
    if (picture) bound = withPicture(setup, binding, picture);
    else if (binding === outputTexture) bound = { ...binding, width: drawn[0], height: drawn[1] };
    else if (setup.leavesOf(binding).length > 0) bound = withMembers(setup, binding, world);
    if (picture && bound.png) pictures[bound.png] = picture;
    resources.push(bound);
  }

  const common = { waveSize: setup.pipeline.waveSize, resources };
  if (isCompute(program)) return { pipeline: { groups: setup.groupsFor(outputTexture && drawn), ...common }, pictures };
  const raster = { targets: targetsOf(setup, drawn), pixelSize: coarseness > 1 ? coarseness : undefined };
  return { pipeline: { ...(isPair(program) ? drawOf(setup) : {}), ...raster, ...common }, pictures };
}
