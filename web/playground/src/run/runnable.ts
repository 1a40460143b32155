import type { Compiled } from "../jobs.ts";

/** What a build gives to run. */
export interface Runnable {
  /** One shader, or a vertex and a pixel shader. None if there is an error. */
  containers?: Uint8Array[];
  /** The shaders that the chosen one could be drawn with, and the one that it is. */
  partners?: { label: string; names: string[]; chosen?: string; mayBeNone: boolean };
}

export function runnableOf({ container, pair, chosen, partners }: Compiled): Runnable {
  const containers = pair ? pair.containers : container && [container];
  if (partners.length === 0) return { containers };
  const isPixel = chosen?.stage === "pixel";
  const label = isPixel ? "Vertex shader" : "Pixel shader";
  return { containers, partners: { label, names: partners, chosen: pair?.partner, mayBeNone: isPixel } };
}
