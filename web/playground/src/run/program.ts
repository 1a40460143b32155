// What is run: one container, or two that draw together.
import type { Inspection, Member, Pipeline, PipelineResource } from "../../../package/index.ts";

export interface Program {
  /** One shader, or a vertex and a pixel shader. */
  containers: Uint8Array[];
  inspections: Inspection[];
  start: Pipeline;
  /** Whether the code asks a resource for its size, and so may fit itself to a smaller texture. */
  asksSize: boolean;
}

export const isCompute = ({ inspections }: Program): boolean => inspections[0]?.stage === "compute";

export const isPair = ({ containers }: Program): boolean => containers.length === 2;

/** Names a binding in a session, as `t0` or `b1 space2` does. */
export const slotOf = ({ register, space, stage }: PipelineResource): string =>
  [register, space && `space${space}`, stage].filter(Boolean).join(" ");

/** What the shaders declare at a binding's register. */
export function declarationOf({ inspections }: Program, { register, space = 0, stage }: PipelineResource) {
  const seeing = inspections.filter((inspection) => !stage || inspection.stage === stage);
  return seeing
    .flatMap(({ bindings }) => bindings)
    .find((declared) => {
      if (declared.register?.[0] !== register[0] || declared.space !== space) return false;
      const index = Number(register.slice(1)) - Number(declared.register?.slice(1));
      return index >= 0 && index < (declared.count ?? Infinity);
    });
}

const isNamed = ({ name, members }: Member): boolean => name !== "" && members.every(isNamed);

/** The members of a cbuffer, if the container names them. */
export function cbufferLayout(program: Program, binding: PipelineResource): Member | undefined {
  const declared = declarationOf(program, binding);
  const layout = declared?.class === "CBV" ? declared.layout : null;
  return layout && layout.members.length > 0 && layout.members.every(isNamed) ? layout : undefined;
}

const isFlat = (program: Program, binding: PipelineResource) => declarationOf(program, binding)?.kind === "Texture2D";

/** Whether an image can be a binding's contents. */
export const takesImage = (program: Program, binding: PipelineResource): boolean =>
  binding.register.startsWith("t") && isFlat(program, binding);

/** The texture that is a compute shader's picture. */
export function outputTexture(program: Program): PipelineResource | undefined {
  const isOutput = (binding: PipelineResource) => binding.register.startsWith("u") && isFlat(program, binding);
  return isCompute(program) ? program.start.resources.find(isOutput) : undefined;
}

/** Whether a shader makes a picture, and not only numbers. */
export const makesPicture = ({ stage, bindings }: Inspection): boolean =>
  stage !== "compute" || bindings.some((each) => each.class === "UAV" && each.kind === "Texture2D");
