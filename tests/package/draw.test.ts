import assert from "node:assert/strict";
import { test } from "node:test";
import * as dxil from "dxil-prep";

/** A shader that copies its one input to its one output. */
function passing(stage: string, inputs: string, outputs: string) {
  const source = `target triple = "dxil-pc-shadermodel6.0-${stage}"
    declare <4 x float> @llvm.dx.load.input.v4f32(i32, i32, i32, i8, i32)
    declare void @llvm.dx.store.output.v4f32(i32, i32, i32, i8, i32, <4 x float>)
    define void @main() "hlsl.shader"="${stage}" {
      %value = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
      call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %value)
      ret void
    }`;
  return dxil.compile(source, { inputs, outputs }).container;
}

const VERTEX = passing("vertex", "POSITION", "SV_Position");
const PIXEL = passing("pixel", "SV_Position", "SV_Target");

// It covers the right one of two pixels.
const PIPELINE: dxil.Pipeline = {
  draw: { vertices: 3 },
  inputs: [{ name: "POSITION", channels: 2, values: new Float32Array([0, 1, 2, 1, 0, -3]) }],
  targets: [{ name: "SV_Target", png: "under" }],
  resources: [],
};

test("a shader that runs alone gives its outputs", () => {
  const { outputs } = dxil.run(PIXEL, dxil.startingPipeline(PIXEL));
  assert.deepEqual(
    outputs.map(({ name, values }) => [name, values.slice(-4)]),
    [
      ["SV_Target0", [1.5, 1.5, 0, 1]],
      ["discarded", [0, 0, 0, 0]],
    ],
  );
});

test("draw takes and gives RGBA bytes", () => {
  const under = { width: 2, height: 1, data: new Uint8ClampedArray([1, 2, 3, 4, 5, 6, 7, 8]) };
  const { outputs } = dxil.draw(VERTEX, PIXEL, PIPELINE, { pictures: { under } });
  assert.deepEqual(outputs[0]?.rgba, new Uint8ClampedArray([1, 2, 3, 4, 255, 128, 0, 255]));
  assert.equal(dxil.draw(VERTEX, PIXEL, dxil.startingDraw(VERTEX, PIXEL)).outputs[0]?.rgba?.length, 256 * 256 * 4);
});

test("a picture that is missing or misshapen is named", () => {
  assert.throws(() => dxil.draw(VERTEX, PIXEL, PIPELINE), /the picture `under` was not given/);
  const under = { width: 2, height: 2, data: new Uint8Array(4) };
  assert.throws(() => dxil.draw(VERTEX, PIXEL, PIPELINE, { pictures: { under } }), {
    name: "TypeError",
    message: /pictures\["under"\]/,
  });
});
