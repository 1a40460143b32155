// The picture, and what the pointer and the keys do on it.
import { div, element } from "../../dom.ts";
import type { Result } from "../../run/jobs.ts";
import type { Size } from "../../run/setup.ts";
import { paint } from "./results.ts";

export type Pixel = [x: number, y: number];

export interface PictureEvents {
  /** The pointer's place, from 0 to 1. */
  point(x: number, y: number): void;
  /** In pixels of the screen. */
  drag(across: number, down: number): void;
  choose(): void;
}

/** A press that moves further is a drag, and no click. */
const CLICK_REACH = 4;

const STEPS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Enter: [0, 0],
};

const LONG_STEP = 10;

const clamp = (value: number, most: number): number => Math.max(0, Math.min(value, most));

export class PictureView {
  readonly #canvas = element("canvas", { id: "picture", tabIndex: 0, role: "img" });
  readonly #marker = element("div", { className: "marker", hidden: true });
  readonly root = div("picture", this.#canvas, this.#marker);
  #size: Size = [1, 1];
  #chosen: Pixel | undefined;

  constructor(private readonly events: PictureEvents) {
    const canvas = this.#canvas;
    canvas.ariaLabel = "The picture. Arrow keys choose a pixel, and show its inputs and outputs.";
    let last: PointerEvent | undefined;
    let travelled = 0;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      [last, travelled] = [event, 0];
    };
    canvas.onpointermove = (event) => {
      events.point(...this.#placeOf(event));
      if (!last || !canvas.hasPointerCapture(event.pointerId)) return;
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      travelled += Math.hypot(across, down);
      last = event;
      if (travelled > CLICK_REACH) events.drag(across, down);
    };
    canvas.onpointerup = (event) => {
      const [x, y] = this.#placeOf(event);
      if (travelled <= CLICK_REACH) this.#choose([x * this.#size[0], y * this.#size[1]]);
    };
    canvas.onkeydown = (event) => {
      if (event.key === "Escape") return this.#choose(undefined);
      const step = STEPS[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      const [width, height] = this.#size;
      const stride = event.shiftKey ? LONG_STEP : 1;
      // The first key only chooses the middle.
      const length = this.#chosen ? stride : 0;
      const [x, y] = this.#chosen ?? [width / 2, height / 2];
      const moved: Pixel = [x + step[0] * length, y + step[1] * length];
      events.point(clamp(moved[0] / width, 1), clamp(moved[1] / height, 1));
      this.#choose(moved);
    };
  }

  #placeOf({ clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [clamp((clientX - left) / width, 1), clamp((clientY - top) / height, 1)];
  }

  get chosen(): Pixel | undefined {
    return this.#chosen;
  }

  #choose(pixel: Pixel | undefined): void {
    this.#mark(pixel);
    this.events.choose();
  }

  #mark(pixel: Pixel | undefined): void {
    const [width, height] = this.#size;
    this.#chosen = pixel && [clamp(Math.floor(pixel[0]), width - 1), clamp(Math.floor(pixel[1]), height - 1)];
    this.#marker.hidden = !pixel;
    const [x, y] = this.#chosen ?? [0, 0];
    this.#marker.style.cssText = `left: ${(100 * (x + 0.5)) / width}%; top: ${(100 * (y + 0.5)) / height}%`;
  }

  clear(): void {
    this.#canvas.width = this.#canvas.height = 1;
    this.#mark(undefined);
  }

  /** Gives the picture the proportions of the whole, however coarse its frames are. */
  resize(size: Size): void {
    this.#size = size;
    this.root.style.setProperty("--aspect", String(size[0] / size[1]));
    this.#mark(this.#chosen);
  }

  /** A coarse frame is smoothed. The pixels of a small whole picture stay square. */
  show(result: Result): void {
    paint(this.#canvas, result);
    this.#canvas.classList.toggle("sharp", result.width === this.#size[0] && result.width * 2 < this.root.clientWidth);
  }
}
