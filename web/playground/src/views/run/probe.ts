// The inputs and outputs of the chosen pixel.
import type { Compiler } from "../../compiler.ts";
import { type Child, element, facts, fill, span } from "../../dom.ts";
import { Latest } from "../../latest.ts";
import type { Frame } from "../../run/frame.ts";
import type { Result } from "../../run/jobs.ts";
import type { Pixel } from "./picture.ts";
import { lengthOf, type Speller, spellSome } from "./results.ts";

const HINT = "Click a pixel to see its inputs and outputs.";

const heading = (text: string): HTMLElement => element("h4", {}, text);

export class ProbeView {
  readonly root = element("section", { id: "probe", ariaLabel: "Chosen pixel", ariaLive: "polite" });
  readonly #probing = new Latest(this.root);

  constructor(
    private readonly compiler: Compiler,
    private readonly spell: Speller,
  ) {}

  clear(): void {
    this.#probing.cancel();
    fill(this.root, span("quiet", HINT));
  }

  #show([x, y]: Pixel, describe: (signal: AbortSignal) => Promise<Child[]>): void {
    this.#probing.start(async (signal) => {
      const content = await describe(signal);
      signal.throwIfAborted();
      fill(this.root, element("h3", {}, `Pixel ${x}, ${y}`), ...content);
    });
  }

  /** The element at `index` of each result. */
  async #values(results: Result[], index: number): Promise<HTMLElement> {
    const row = async (result: Result): Promise<[string, string]> => {
      const spelled = await spellSome(this.spell, result, index * result.channels, result.channels);
      return [result.name, spelled.join("  ")];
    };
    return facts(await Promise.all(results.map(row)));
  }

  /** What a compute shader left in its texture. */
  showTexel(pixel: Pixel, texture: Result): void {
    this.#show(pixel, async () => [await this.#values([texture], pixel[1] * (texture.width ?? 0) + pixel[0])]);
  }

  /** Runs the pixel shader once more, at that pixel only. */
  showInvocation(pixel: Pixel, containers: Uint8Array[], whole: Promise<Frame>, maxSteps: number): void {
    this.#show(pixel, async (signal) => {
      const { pipeline, pictures } = await whole;
      const frame = { pipeline: { ...pipeline, pixel }, pictures };
      const { result } = await this.compiler.ask(signal, "run", containers, frame, maxSteps);
      const seen = result?.outputs ?? [];
      const written = seen.pop();
      if (!written) return [span("quiet", "The shader did not finish here.")];
      if (lengthOf(written) === 0) return [span("quiet", "No triangle covers it.")];
      // Of the triangles that cover it, the last one that was written shows.
      const visible = new Uint32Array(written.bytes.buffer).lastIndexOf(1);
      const index = visible < 0 ? lengthOf(written) - 1 : visible;
      const isInput = ({ register }: Result) => register.startsWith("v");
      const [inputs, outputs] = [seen.filter(isInput), seen.filter((each) => !isInput(each))];
      return [
        inputs.length > 0 && heading("Inputs"),
        await this.#values(inputs, index),
        heading("Outputs"),
        visible < 0 ? span("quiet", "None: the pixel was discarded or hidden.") : await this.#values(outputs, index),
      ];
    });
  }
}
