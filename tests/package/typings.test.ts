// The typings are written by hand, for their comments. Here they meet what the Rust side really takes and gives.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as dxil from "dxil-prep";
import { outline, translate } from "dxil-prep/naga";
import { npx } from "../../web/scripts/shell.ts";
import { example, FAULT_IN_CALLEE, root, scratchFolder, succeed } from "../support.ts";

/** A value as a TypeScript literal, in which tsc finds a field too many as well as one too few. */
function literal(value: unknown): string {
  if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}()`;
  if (Array.isArray(value)) return `[${value.slice(0, 64).map(literal)}]`;
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value !== "object" || value === null) return typeof value === "bigint" ? `${value}n` : String(value);
  return `{${Object.entries(value).map(([key, field]) => `${key}: ${literal(field)}`)}}`;
}

function typeCheck(typed: [type: string, value: unknown][]): void {
  const folder = scratchFolder();
  const lines = typed.map(([type, value], index) => `export const v${index}: ${type} = ${literal(value)};`);
  const header = `import type * as dxil from ${JSON.stringify(join(root, "dist/package/index.js"))};`;
  writeFileSync(join(folder, "values.ts"), [header, ...lines].join("\n"));
  const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2022", types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  succeed(npx("tsc", "--project", folder), { cwd: root });
}

function thrown<Thrown>(call: () => unknown): Thrown {
  try {
    call();
  } catch (error) {
    return error as Thrown;
  }
  assert.fail("nothing was thrown");
}

test("every result has the type that is declared for it", () => {
  const source = example("root-signature.ll");
  const failed = thrown<dxil.DxilError>(() => dxil.trace(example("error.ll")));
  const typed: [string, unknown][] = [
    ["dxil.Compiled", dxil.compile(source, { inputs: "UNUSED" })],
    ['dxil.Compiled<"bc">', dxil.compile(source, { emit: "bc" })],
    ['dxil.Compiled<"ll">', dxil.compile(source, { emit: "ll" })],
    ["dxil.Compiled", dxil.compileRootSignature("CBV(b0)")],
    ["dxil.Inspection", dxil.inspect(dxil.compileRootSignature("CBV(b0)").container)],
    ["dxil.Optimized", dxil.opt(source, [])],
    ["dxil.Trace", dxil.trace(source, { skipPasses: ["inline"] })],
    ["dxil.Trace", dxil.trace('#include "a"', { profile: "cs_6_0", includes: { a: example("prefix-sum.hlsl") } })],
    ["dxil.Step[]", failed.steps],
    ["dxil.Diagnostic[]", failed.diagnostics],
    ["dxil.Diagnostic[]", thrown<dxil.DxilError>(() => dxil.inspect(new Uint8Array(40))).diagnostics],
    ["dxil.Diagnostic[]", thrown<dxil.DxilError>(() => dxil.compile(FAULT_IN_CALLEE)).diagnostics],
    ["dxil.Diagnostic[]", thrown<dxil.DxilError>(() => dxil.compile(example("vertex.ll"))).diagnostics],
    ["dxil.Operation[]", dxil.operations()],
  ];
  const wgsl = `@id(3) override size = 2;
    @group(0) @binding(0) var picture: texture_2d<f32>;
    @group(0) @binding(1) var linear: sampler;
    @compute @workgroup_size(size) fn main(@builtin(num_workgroups) groups: vec3u) {
      _ = textureSampleLevel(picture, linear, vec2f(groups.xy), 0);
    }`;
  typed.push(
    ["dxil.Outline", outline(wgsl, { language: "wgsl" })],
    ["dxil.Translated", translate(wgsl, { language: "wgsl", bindings: { samplerHeap: true } })],
    ["dxil.Compiled", dxil.compile(wgsl, { language: "wgsl", bindings: "sdl" })],
    ['dxil.Compiled<"hlsl">', dxil.compile(wgsl, { language: "wgsl", emit: "hlsl" })],
    ["dxil.Trace", dxil.trace(wgsl, { language: "wgsl", show: [0, 1] })],
  );
  const folder = join(root, "tests/shaders");
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".ll"))) {
    typed.push(["dxil.Inspection", dxil.inspect(dxil.compile(readFileSync(join(folder, name))).container)]);
  }
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    const { container } = dxil.compile(readFileSync(join(folder, name.replace(/json$/, "ll"))));
    const { pipeline } = JSON.parse(readFileSync(join(folder, name), "utf8"));
    typed.push(["dxil.Pipeline", pipeline], ["dxil.Pipeline", dxil.startingPipeline(container)]);
    typed.push(["dxil.RunResult", dxil.run(container, pipeline)]);
  }
  typeCheck(typed);
});

test("every function takes exactly the options that are declared for it", () => {
  const [wrong, empty] = [{ "?": 1 } as object, new Uint8Array()];
  const calls = {
    CompileOptions: () => dxil.compile("", wrong),
    PassOptions: () => dxil.opt("", [], wrong),
    TraceOptions: () => dxil.trace("", wrong),
    RootSignatureOptions: () => dxil.compileRootSignature("", wrong),
    FileOptions: () => dxil.inspect(empty, wrong),
    RunOptions: () => dxil.run(empty, "", wrong),
  };
  const known = Object.entries(calls).map(([type, call]): [string, unknown] => {
    const names = thrown<TypeError>(call).message.split("the options are ")[1]?.split(", ") ?? [];
    return [`Record<keyof dxil.${type}, true>`, Object.fromEntries(names.map((name) => [name, true]))];
  });
  typeCheck(known);
});
