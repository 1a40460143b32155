// WGSL, GLSL and SPIR-V, for which the package joins two wasm files.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  compile,
  draw,
  needsNaga,
  type Options,
  opt,
  outline,
  run,
  startingPipeline,
  trace,
  translate,
} from "dxil-prep/naga";
import { isDebugBuild } from "../../web/scripts/build.ts";
import { native, nativeContainer, refusal, text } from "../support.ts";

const wgsl: Options = { language: "wgsl" };

const FILL = `override step: u32;
@group(1) @binding(3) var<storage, read_write> filled: array<u32>;
@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  filled[id.x] = id.x * step + groups.x;
}`;
const filling: Options = { ...wgsl, overrides: { step: 10 } };
const FILLING_FLAGS = ["--language", "wgsl", "--override", "step=10"];

/** The pixel shader leaves out the first output, so the two link only if the vertex shader does too. */
const PAIR = `struct Vertex { @builtin(position) position: vec4f, @location(0) unread: vec4f, @location(1) shade: f32 }
@vertex fn vs(@builtin(vertex_index) index: u32) -> Vertex {
  let corners = array(vec2f(-1, -1), vec2f(-1, 3), vec2f(3, -1));
  return Vertex(vec4f(corners[index], 0, 1), vec4f(9), 0.5);
}
@fragment fn fs(@location(1) shade: f32) -> @location(0) f32 { return shade; }`;

/** An empty compute shader called `main`. */
const SPIRV = new Uint8Array(
  Uint32Array.from(
    [
      [0x07230203, 0x10000, 0, 5, 0],
      [0x20011, 1], // OpCapability Shader
      [0x3000e, 0, 1], // OpMemoryModel
      [0x5000f, 5, 3, 0x6e69616d, 0], // OpEntryPoint
      [0x60010, 3, 17, 2, 1, 1], // OpExecutionMode LocalSize
      [0x20013, 1], // OpTypeVoid
      [0x30021, 2, 1], // OpTypeFunction
      [0x50036, 1, 3, 0, 2], // OpFunction
      [0x200f8, 4], // OpLabel
      [0x100fd], // OpReturn
      [0x10038], // OpFunctionEnd
    ].flat(),
  ).buffer,
);

test("each language gives the native bytes", () => {
  assert.deepEqual(compile(FILL, filling).container, nativeContainer(FILL, ...FILLING_FLAGS));
  const glsl = "#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(SHADE); }";
  const flags = ["--language", "glsl", "--stage", "pixel", "-D", "SHADE=0.7"];
  assert.deepEqual(
    compile(glsl, { filename: "a.frag", defines: { SHADE: 0.7 } }).container,
    nativeContainer(glsl, ...flags),
  );
  for (const given of [SPIRV, SPIRV.buffer])
    assert.deepEqual(compile(given).container, native("compile", SPIRV, "-o", "-"));
});

test("naga's HLSL and the description are the native ones", () => {
  const { text: hlsl, translation } = compile(FILL, { ...filling, emit: "hlsl", bindings: "sdl" });
  const flags = [...FILLING_FLAGS, "--bindings", "sdl"];
  assert.equal(hlsl, text(native("compile", FILL, ...flags, "--emit", "hlsl")));
  assert.equal(hlsl, translate(FILL, { ...filling, bindings: "sdl" }).hlsl);
  assert.deepEqual(
    translation?.resources.map(({ role, register, space }) => [role, register, space]),
    [
      ["declared", "u0", 1],
      ["group-count", "b0", 2],
    ],
  );
  assert.match(opt(FILL, [], filling).text, /define void @main/);
});

test("a file in UTF-16 is read", () => {
  assert.deepEqual(
    compile(Buffer.from(`\ufeff${FILL}`, "utf16le"), filling).container,
    compile(FILL, filling).container,
  );
});

test("the language is told by the option, the name or the first bytes", () => {
  const cases = [needsNaga("", wgsl), needsNaga("", { filename: "A.FRAG" }), needsNaga(SPIRV)];
  assert.deepEqual(cases, [true, true, true]);
  assert.deepEqual([needsNaga(""), needsNaga("", { filename: "a.wgsl", language: "hlsl" })], [false, false]);
});

test("an outline lists the entries and the overrides", () => {
  assert.deepEqual(outline(PAIR, wgsl).entries, [
    { name: "vs", stage: "vertex" },
    { name: "fs", stage: "pixel" },
  ]);
  assert.deepEqual(outline(FILL, wgsl).overrides, [{ name: "step", type: "u32", hasDefault: false }]);
});

test("a fault is at the source's own line, with JavaScript's options in its remedy", () => {
  const [missing] = refusal(() => compile(FILL, wgsl)).diagnostics;
  assert.deepEqual([missing?.line, missing?.help], [1, "give it one: overrides: { step: 1 }"]);
  assert.deepEqual(refusal(() => compile(PAIR, wgsl)).diagnostics[0]?.suggestions, [{ option: "entry", value: "vs" }]);
  assert.match(compile(PAIR, { ...wgsl, entry: "vs" }).warnings[0]?.help ?? "", /varyings: \[1\]$/);
  assert.match(refusal(() => compile(SPIRV.subarray(0, 60))).message, /cut short/);
});

test("a wrong call is a TypeError", () => {
  const wrong = (options: object) => () => compile(FILL, { ...filling, ...options });
  assert.throws(wrong({ bindings: { resource: [] } }), { name: "TypeError", message: /unknown field `resource`/ });
  assert.throws(wrong({ overrides: { step: "1" } }), TypeError);
  assert.throws(wrong({ skipChecks: ["all"] }), TypeError);
  assert.throws(wrong({ show: [] }), { name: "TypeError", message: /no option `show`/ });
  assert.throws(wrong({ language: "hlsl" }), { name: "TypeError", message: /an option of WGSL/ });
});

test("a trace starts with naga, and later lines point into its HLSL", () => {
  const { steps, container } = trace(FILL, { ...filling, filename: "fill.wgsl", show: [0, 1] });
  assert.deepEqual(container, compile(FILL, filling).container);
  assert.deepEqual(
    steps.slice(0, 2).map((step) => step.pass),
    ["naga", "hlsl"],
  );
  assert.equal(steps[0]?.listing?.text, translate(FILL, filling).hlsl);
  assert.deepEqual(steps[1]?.listing?.files, ["fill.wgsl", "fill.wgsl.hlsl"]);
  assert.ok(steps[1]?.listing?.sourceFiles.every((index) => index === 1));
  assert.equal(steps[2]?.listing, undefined);
  assert.deepEqual(
    refusal(() => trace("fn", wgsl)).steps?.map((step) => [step.pass, step.status]),
    [["naga", "failed"]],
  );
});

test("a run binds the group count, for a source and for its container", () => {
  const pipeline = { groups: [3], resources: [{ register: "u3", space: 1, size: 12 }] };
  const { container } = compile(FILL, filling);
  for (const result of [run(FILL, pipeline, filling), run(container, pipeline), run(container, pipeline, filling)]) {
    assert.deepEqual(
      result.resources.map((resource) => resource.values),
      [[3, 13, 23]],
    );
  }
  assert.deepEqual(
    startingPipeline(container).resources.map((resource) => resource.name),
    ["filled"],
  );
  assert.equal(refusal(() => run(FILL, pipeline, wgsl)).diagnostics[0]?.file, "shader");
});

test("a draw finds each entry by its stage, and links the two", () => {
  const pipeline = { draw: { vertices: 3 }, targets: [{ name: "SV_Target0", width: 2, height: 1 }], resources: [] };
  assert.deepEqual(draw(PAIR, PAIR, pipeline, wgsl).outputs[0]?.values, [0.5, 0.5]);
});

test("input that is nested up to the limits compiles, and deeper input is refused", () => {
  const returning = (value: string) =>
    `@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return ${value}; }`;
  const writing = (value: string) =>
    `#version 450\nlayout(location = 0) in float x;\nlayout(location = 0) out float y;\nvoid main() { y = ${value}; }`;
  const nested = (depth: number) => `${"abs(".repeat(depth)}x${")".repeat(depth)}`;
  const chained = (length: number) => Array(length).fill("x").join(" + ");
  for (const [wrap, options] of [
    [returning, wgsl],
    [writing, { filename: "a.frag" }],
  ] as const) {
    for (const value of [nested(90), chained(isDebugBuild ? 400 : 1000)])
      assert.ok(compile(wrap(value), options).container.length > 0);
    for (const value of [nested(100_000), chained(100_000)]) {
      assert.equal(refusal(() => compile(wrap(value), options)).diagnostics[0]?.code, "limit");
    }
  }
});
