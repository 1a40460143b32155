// A frame as one file for the command line, which cannot be handed the page's pictures.
import type { Frame } from "./frame.ts";
import type { Result } from "./jobs.ts";

const toHex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** `results` are the resources after a run of the frame. A texture that was given as a picture has its bytes there. */
export function pipelineFile({ pipeline }: Frame, results: Result[]): string {
  const resources = pipeline.resources.map(({ png, ...binding }, index) => {
    const result = png === undefined ? undefined : results[index];
    return result ? { ...binding, hex: toHex(result.bytes) } : binding;
  });
  return `${JSON.stringify({ ...pipeline, resources })}\n`;
}
