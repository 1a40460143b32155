import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer } from "../../web/playground/src/run/pacer.ts";

const PIXELS = 480 * 360;

/** The coarseness of each of some frames of a moving picture, where a frame costs `fixed` and a share of `whole`. */
function frames(whole: number, fixed: number, pacer = new Pacer(PIXELS)): number[] {
  return Array.from({ length: 8 }, () => {
    const coarseness = pacer.quick;
    pacer.record(coarseness, fixed + whole / coarseness ** 2);
    return coarseness;
  });
}

test("a moving picture starts coarse, and settles at the size that keeps up", () => {
  assert.deepEqual(frames(900, 0), [12, 4, 4, 4, 4, 4, 4, 4]);
  assert.equal(frames(20, 0).at(-1), 1);
  assert.equal(frames(100_000, 0).at(-1), 12);
  // A frame's fixed cost makes the first guesses too cautious, and later ones make up for it.
  assert.deepEqual(frames(400, 15).slice(-2), [4, 4]);
});

test("it gets coarser when the frames slow down", () => {
  const pacer = new Pacer(PIXELS);
  frames(900, 0, pacer);
  assert.equal(frames(3600, 0, pacer).at(-1), 8);
});

test("a picture at rest gets at least twice as fine each time, and whole at once if that is quick", () => {
  const pacer = new Pacer(PIXELS);
  pacer.record(12, 1000);
  assert.deepEqual(
    [12, 6, 3].map((coarseness) => pacer.after(coarseness)),
    [6, 3, 1],
  );
  pacer.record(12, 2);
  assert.equal(pacer.after(12), 1);
});
