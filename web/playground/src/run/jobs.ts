// The worker's part of running and drawing.
import * as dxil from "../../../package/index.ts";
import { attempt, notice } from "../attempt.ts";
import type { Frame } from "./frame.ts";
import { PipelineText } from "./pipeline-text.ts";
import type { Program } from "./program.ts";

/** A resource, a target or an output after a run. Its numbers stay bytes, which cross threads quickly. */
export type Result = Omit<dxil.Contents, "values">;

export interface Ran {
  result?: { resources: Result[]; outputs: Result[]; steps: number };
  milliseconds: number;
  diagnostics: dxil.Diagnostic[];
}

function refusal(stage: string | null | undefined): string | undefined {
  if (stage === "compute" || stage === "pixel") return undefined;
  if (stage === "vertex") return "a vertex shader is drawn with a pixel shader, and the source holds none";
  return "the page runs only compute, vertex and pixel shaders";
}

/** `containers` are one shader, or a vertex and a pixel shader. */
export function prepare(containers: Uint8Array[]): { program?: Program; diagnostics: dxil.Diagnostic[] } {
  return attempt(() => {
    const inspections = containers.map((container) => dxil.inspect(container));
    const reason = refusal(inspections.at(-1)?.stage);
    if (reason) throw new dxil.DxilError([notice("error", "unsupported", reason)]);
    const [first = new Uint8Array(), second] = containers;
    const start = second ? dxil.startingDraw(first, second) : dxil.startingPipeline(first);
    const asksSize = inspections[0]?.stage === "compute" && dxil.disassemble(first).includes("@dx.op.getDimensions");
    return { program: { containers, inspections, start, asksSize } };
  });
}

export function runOnce([first = new Uint8Array(), second]: Uint8Array[], frame: Frame, maxSteps: number): Ran {
  const start = performance.now();
  const file = new PipelineText(frame.pipeline);
  const options = { maxSteps, pictures: frame.pictures };
  const { ran, diagnostics } = attempt(() => ({
    ran: second ? dxil.draw(first, second, file.text, options) : dxil.run(first, file.text, options),
  }));
  const withoutValues = (all: dxil.Contents[]) => all.map(({ values: _, ...result }) => result);
  return {
    result: ran && { resources: withoutValues(ran.resources), outputs: withoutValues(ran.outputs), steps: ran.steps },
    milliseconds: performance.now() - start,
    diagnostics: diagnostics.map((each) => file.named(each)),
  };
}
