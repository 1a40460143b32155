// Chooses how coarse each frame is, from how long the last one took.

/** The sides of a drawn pixel, from the finest. */
const LEVELS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 24, 30, 40, 60];

/** Fewer show nothing that one could recognize. */
const FEWEST_PIXELS = 1200;

/** In milliseconds. A moving picture gets finer while it stays below the first, and coarser above the second. */
const QUICK = { aim: 60, most: 100 };

/** What a frame may take on the way to the whole picture. */
const REFINING = 500;

export class Pacer {
  readonly #levels: number[];
  /** What the whole picture would take, by the last frame. */
  #wholeMilliseconds = Infinity;
  #quick: number;

  /** `pixels` are those of the whole picture. */
  constructor(readonly pixels: number) {
    this.#levels = LEVELS.filter((level) => level === 1 || pixels / level ** 2 >= FEWEST_PIXELS);
    this.#quick = this.#finestWithin(QUICK.aim);
  }

  #finestWithin(milliseconds: number): number {
    const fitting = this.#levels.find((level) => this.#wholeMilliseconds / level ** 2 <= milliseconds);
    return fitting ?? this.#levels.at(-1) ?? 1;
  }

  record(coarseness: number, milliseconds: number): void {
    this.#wholeMilliseconds = milliseconds * coarseness ** 2;
    // Between the two bounds it stays as it is, so that the picture does not flicker from size to size.
    const tooSlow = this.#finestWithin(QUICK.most) > this.#quick;
    const aim = this.#finestWithin(QUICK.aim);
    if (tooSlow || aim < this.#quick) this.#quick = aim;
  }

  /** The coarseness that keeps up with a clock or a pointer. */
  get quick(): number {
    return this.#quick;
  }

  /** The next on the way to the whole picture. It is at least twice as fine. */
  after(coarseness: number): number {
    const halved = this.#levels.findLast((level) => level <= coarseness / 2) ?? 1;
    return Math.min(halved, this.#finestWithin(REFINING));
  }
}
