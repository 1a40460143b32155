import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as dxil from "dxil-prep";
import { example, nativeCommand, refusal, scratchFolder, succeed } from "../support.ts";

const MAIN = `#include "lib/scale.hlsli"
RWStructuredBuffer<uint> Out : register(u0);
[numthreads(4, 1, 1)]
void fill(uint id : SV_GroupIndex) {
  Out[id] = scale(id);
}`;
const SCALE = "#pragma once\nuint scale(uint x) {\n  return x * FACTOR;\n}";
const OPTIONS = {
  filename: "src/main.hlsl",
  entry: "fill",
  defines: { FACTOR: 7 },
  includes: { "src/lib/scale.hlsli": SCALE },
};
const PIPELINE: dxil.Pipeline = { resources: [{ register: "u0", format: "u32", size: 16 }] };

test("includes come from an object, a map or a function, as strings or bytes, and are listed", () => {
  const wide = Buffer.from(`\ufeff${SCALE}`, "utf16le").swap16();
  const latin = Buffer.from(`// é\n${SCALE}`, "latin1");
  const ways: dxil.Includes[] = [
    { ".\\src\\lib\\scale.hlsli": latin },
    new Map([["src/lib/scale.hlsli", SCALE]]),
    (path) => (path === "src/lib/scale.hlsli" ? wide : null),
  ];
  for (const includes of ways) {
    const { container, dependencies } = dxil.compile(MAIN, { ...OPTIONS, includes });
    assert.deepEqual(dependencies, ["src/lib/scale.hlsli"]);
    assert.deepEqual(dxil.run(container, PIPELINE).resources[0]?.values, [0, 7, 14, 21]);
  }
  const elsewhere = { ...OPTIONS, includes: { "sdk/lib/scale.hlsli": SCALE }, includeDirectories: ["sdk"] };
  assert.deepEqual(dxil.compile(MAIN, elsewhere).dependencies, ["sdk/lib/scale.hlsli"]);
});

test("a diagnostic names an included file, and a reader's failure is one at the #include", () => {
  const [inside] = refusal(() => dxil.compile(MAIN, { ...OPTIONS, defines: {} })).diagnostics;
  assert.deepEqual([inside?.file, inside?.line, inside?.column], ["src/lib/scale.hlsli", 3, 14]);
  const readers: [() => unknown, RegExp][] = [
    [() => assert.fail("the disk is gone"), /cannot read src\/lib\/scale.hlsli: the disk is gone/],
    [async () => SCALE, /expected a string/],
    [() => undefined, /lib\/scale.hlsli/],
  ];
  for (const [read, message] of readers) {
    const [fault] = refusal(() => dxil.compile(MAIN, { ...OPTIONS, includes: read as dxil.Includes })).diagnostics;
    assert.deepEqual([fault?.file, fault?.line], [undefined, 1]);
    assert.match(fault?.message ?? "", message);
  }
});

test("trace starts with the front end, and ties each line to its file and line", () => {
  const { steps, dependencies } = dxil.trace(MAIN, OPTIONS);
  assert.deepEqual([steps[0]?.pass, dependencies], ["hlsl", ["src/lib/scale.hlsli"]]);
  const { text, sourceLines, sourceFiles, files } = steps.at(-1)?.listing ?? assert.fail("no listing");
  const originOf = (part: string) => {
    const index = text.split("\n").findIndex((line) => line.includes(part));
    return `${files[sourceFiles[index] ?? -1]}:${sourceLines[index]}`;
  };
  assert.deepEqual([originOf(" mul "), originOf("ufferStore")], ["src/lib/scale.hlsli:3", "src/main.hlsl:5"]);
});

test("run and draw take source, whose faults name their file", () => {
  for (const source of [MAIN, Buffer.from(MAIN)]) {
    assert.deepEqual(dxil.run(source, PIPELINE, OPTIONS).resources[0]?.values, [0, 7, 14, 21]);
  }
  assert.match(refusal(() => dxil.run(`${MAIN} oops`, PIPELINE, OPTIONS)).message, /^src\/main\.hlsl:6:/);
  assert.match(refusal(() => dxil.run(MAIN, "{", OPTIONS)).message, /^input:1:/);

  const vertex = "float4 main(float2 p : P) : SV_Position { return float4(p, 0, 1); }";
  const pixel = "float4 main() : SV_Target { return float4(1, 0, 0, 1); }";
  const pipeline: dxil.Pipeline = {
    draw: { vertices: 3 },
    inputs: [{ name: "P", channels: 2, values: [-1, 1, 3, 1, -1, -3] }],
    targets: [{ name: "SV_Target", format: "unorm8", channels: 4, width: 1, height: 1 }],
    resources: [],
  };
  assert.deepEqual(dxil.draw(vertex, pixel, pipeline, { language: "hlsl" }).outputs[0]?.values, [1, 0, 0, 1]);
});

test("each option changes the container as its flag does", () => {
  const shader = `#define SIGNATURE "CBV(b0), UAV(u0)"
    cbuffer Constants { float2x2 m; half h; };
    RWStructuredBuffer<float> Out;
    float4 main(float3 a : A, float2 b : B, nointerpolation float c : C, float2 d : D, float4 e : E) : SV_Target {
      Out[0] = __HLSL_VERSION;
      return float4(mul(m, b) * d, a.x * h, a.y * c + a.y * c) + e;
    }`;
  const library = "RWBuffer<float> Out; export void one() { Out[0] = 1; } export void two() {} void three() {}";
  const cases: [string, string, [dxil.Options, string][]][] = [
    [
      shader,
      "ps_6_7",
      [
        [{ optimization: 0 }, "-O0"],
        [{ hlslVersion: "2018" }, "-HV 2018"],
        [{ enable16bitTypes: true }, "-enable-16bit-types"],
        [{ matrixOrder: "row-major" }, "-Zpr"],
        [{ ieeeStrict: true }, "-Gis"],
        [{ denormals: "ftz" }, "-denorm ftz"],
        [{ allResourcesBound: true }, "-all-resources-bound"],
        [{ resourcesMayAlias: true }, "-res-may-alias"],
        [{ packing: "optimized" }, "-pack-optimized"],
        [{ rootSignatureMacro: "SIGNATURE" }, "-rootsig-define SIGNATURE"],
      ],
    ],
    [
      library,
      "lib_6_3",
      [
        [{ autoBindingSpace: 3 }, "-auto-binding-space 3"],
        [{ exportsByDefault: true }, "-default-linkage external"],
        [{ exports: ["one"] }, "-exports one"],
      ],
    ],
  ];
  const path = join(scratchFolder(), "shader.hlsl");
  for (const [source, profile, choices] of cases) {
    writeFileSync(path, source);
    const plain = dxil.compile(source, { profile }).container;
    for (const [options, flags] of choices) {
      const { container } = dxil.compile(source, { profile, ...options });
      const expected = succeed([nativeCommand, "dxc", "-T", profile, ...flags.split(" "), path, "-Fo", "-"]);
      assert.deepEqual(container, expected, flags);
      assert.notDeepEqual(container, plain, flags);
    }
  }
});

test("a wrong option of HLSL throws TypeError", () => {
  const wrong = [{ language: "slang" }, { defines: { A: true } }, { includes: ["a"] }, { matrixOrder: "row" }];
  for (const options of wrong) {
    const message = new RegExp(`^\`${Object.keys(options)}\` must be`);
    assert.throws(() => dxil.compile(example("prefix-sum.hlsl"), options as object), { name: "TypeError", message });
  }
});
