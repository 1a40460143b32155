// The frames of a picture, one after another: a quick one first, then finer ones while nothing moves.
import { Compiler } from "../compiler.ts";
import { Latest, pause } from "../latest.ts";
import type { Pose } from "../session.ts";
import { frameOf } from "./frame.ts";
import type { Ran } from "./jobs.ts";
import { Pacer } from "./pacer.ts";
import type { Setup } from "./setup.ts";

/** Far below the compiler's own limit, since every keystroke starts a run, and one click lifts it. */
export const STEP_LIMIT = 1_000_000;

/** Slow work waits so long for more input, since stopping it costs a worker. */
const INPUT_PAUSE = 120;

/** What is drawn. It is asked anew for each frame. */
export interface Subject {
  readonly setup: Setup;
  readonly isPlaying: boolean;
  tick(): Required<Pose>;
  /** `isChanged` if the setup or the coarseness is another than for the frame before. */
  show(ran: Ran, coarseness: number, isChanged: boolean, signal: AbortSignal): Promise<void>;
}

/** Waits for a frame in which `view` is in sight. A browser tab that is out of sight gets no frames. */
async function nextFrame(view: HTMLElement, signal: AbortSignal): Promise<void> {
  do {
    await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
  } while (!view.checkVisibility());
}

export class Drawing {
  // A worker of its own, so that a long run never holds up compiling.
  readonly #compiler = new Compiler();
  readonly #running: Latest;
  #pacer = new Pacer(0);
  /** While a quick frame is under way, a change waits for it. Otherwise a dragged slider would never show one. */
  #isQuick = false;
  #isOutdated = false;

  constructor(
    private readonly busy: HTMLElement,
    private readonly subject: Subject,
  ) {
    this.#running = new Latest(busy);
  }

  stop(): void {
    this.#running.cancel();
    this.#isQuick = false;
  }

  /** Starts on a program of unknown speed. */
  start(maxSteps = STEP_LIMIT): void {
    this.stop();
    this.#pacer = new Pacer(0);
    this.#running.start((signal) => this.#drawFrames(signal, maxSteps));
  }

  /** Follows a change of the setup or the pose. */
  refresh(): void {
    this.#isOutdated = true;
    if (this.#isQuick) return;
    this.#running.start(async (signal) => {
      if (!this.subject.setup.canBeCoarse) await pause(signal, INPUT_PAUSE);
      await this.#drawFrames(signal, STEP_LIMIT);
    });
  }

  #quickCoarseness(): number {
    const { canBeCoarse, size: [width, height] = [0, 0] } = this.subject.setup;
    const pixels = canBeCoarse ? width * height : 0;
    if (pixels !== this.#pacer.pixels) this.#pacer = new Pacer(pixels);
    return this.#pacer.quick;
  }

  async #drawFrames(signal: AbortSignal, maxSteps: number): Promise<void> {
    let shown: Setup | undefined;
    let finer: number | undefined;
    try {
      for (;;) {
        const { setup } = this.subject;
        const coarseness = finer ?? this.#quickCoarseness();
        this.#isQuick = finer === undefined && setup.canBeCoarse && maxSteps === STEP_LIMIT;
        this.#isOutdated = false;
        const frame = await frameOf(setup, this.subject.tick(), coarseness);
        const ran = await this.#compiler.ask(signal, "run", setup.program.containers, frame, maxSteps);
        await this.subject.show(ran, coarseness, setup !== shown || finer !== undefined, signal);
        signal.throwIfAborted();
        shown = setup;
        if (ran.result) this.#pacer.record(coarseness, ran.milliseconds);

        const isPlaying = this.subject.isPlaying && ran.result !== undefined;
        if (isPlaying) this.#running.settle();
        if (isPlaying || this.#isOutdated) {
          await nextFrame(this.busy, signal);
          continue;
        }
        if (!ran.result || coarseness === 1) return;
        if (this.#isQuick) {
          this.#isQuick = false;
          await pause(signal, INPUT_PAUSE);
        }
        finer = this.#pacer.after(coarseness);
      }
    } finally {
      if (!signal.aborted) this.#isQuick = false;
    }
  }
}
