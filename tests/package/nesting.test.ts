// The engine's stack is smaller than a native one, and its overflow is a trap. The limits must come first.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import type { DxilError } from "dxil-prep";

// Warm wasm has the larger frames, so the engine must optimize it from the start.
setFlagsFromString("--no-liftoff");
const dxil = await import("dxil-prep");
const { refusal } = await import("../support.ts");

const nest = (depth: number, open: string, inner: string, close = "") =>
  open.repeat(depth) + inner + close.repeat(depth);

const shader = (body: string, before = "") =>
  `${before}\nRWBuffer<int> Out;\n[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { int x = id; ${body} }`;

const storing = (value: string, before = "") => shader(`Out[0] = ${value};`, before);

/** A template whose every instance needs the one before it. */
const countingDown = (step: string) => `
  template <int N> struct S { static const int value = ${step}; };
  template <> struct S<0> { static const int value = 1; };`;

/** Shaders that are nested so deep. */
const KINDS: Record<string, (depth: number) => string> = {
  parentheses: (depth) => storing(nest(depth, "(", "x", ")")),
  "unary operators": (depth) => storing(nest(depth, "~", "x")),
  "a chain of operators": (depth) => storing(nest(depth, "x + ", "x")),
  conditions: (depth) => storing(nest(depth, "x > 1 ? x : ", "x")),
  calls: (depth) => storing(nest(depth, "abs(", "x", ")")),
  indices: (depth) => storing(nest(depth, "Out[", "x", "]")),
  blocks: (depth) => shader(nest(depth, "{", "Out[0] = x;", "}")),
  branches: (depth) => shader(nest(depth, "if (x) ", "Out[0] = x;")),
  lists: (depth) => shader(`int y[1] = ${nest(depth, "{", "x", "}")}; Out[0] = y[0];`),
  namespaces: (depth) => storing("x", nest(depth, "namespace n {", "", "}")),
  macros: (depth) => storing(nest(depth, "F(", "x", ")"), "#define F(a) a"),
  "a directive's condition": (depth) => storing("x", `#if ${nest(depth, "(", "1", ")")}\n#endif`),
  templates: (depth) => storing(`S<${depth}>::value`, countingDown("S<N - 1>::value + 1")),
  "operators in templates": (depth) => storing(`S<${depth}>::value`, countingDown(nest(40, "~", "S<N - 1>::value"))),
  "calls in templates": (depth) =>
    storing(`S<${depth}>::value`, countingDown(nest(40, "abs(", "S<N - 1>::value", ")"))),
};

function assertLimit({ diagnostics, message }: DxilError): void {
  assert.equal(diagnostics[0]?.code, "limit", message);
}

function isAccepted(source: string): boolean {
  try {
    dxil.compile(source, { profile: "cs_6_0", optimization: 0 });
    return true;
  } catch (error) {
    if (!(error instanceof dxil.DxilError)) throw error;
    assertLimit(error);
    return false;
  }
}

for (const [kind, shaderOf] of Object.entries(KINDS)) {
  test(`${kind} compile up to a limit, and are refused past it`, () => {
    let [accepted, refused] = [2, 2048];
    assert.ok(isAccepted(shaderOf(accepted)));
    assert.ok(!isAccepted(shaderOf(refused)));
    // The search ends at the deepest shader that goes through every phase.
    while (refused - accepted > 1) {
      const depth = (accepted + refused) >> 1;
      if (isAccepted(shaderOf(depth))) accepted = depth;
      else refused = depth;
    }
  });
}

test("a file that includes itself is refused", () => {
  const text = '#include "self.hlsl"';
  assertLimit(refusal(() => dxil.compile(text, { profile: "cs_6_0", includes: () => text })));
});
