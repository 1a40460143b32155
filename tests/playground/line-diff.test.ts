import assert from "node:assert/strict";
import { test } from "node:test";
import { ABSENT, alignLines, countChanges } from "../../web/playground/src/line-diff.ts";
import { operationArguments, tokenize } from "../../web/playground/src/syntax/llvm.ts";

test("one new line is one change", () => {
  const [before, after] = [
    ["a", "", "b", "", "c"],
    ["a", "", "b", "new", "", "c"],
  ];
  const rows = alignLines(before, after);
  assert.deepEqual(rows, [
    [0, 0],
    [1, 1],
    [2, 2],
    [ABSENT, 3],
    [3, 4],
    [4, 5],
  ]);
  assert.deepEqual(countChanges(before, after, rows), { added: 1, removed: 0 });
});

test("a value's new definition stands beside its old one", () => {
  const rows = alignLines(["%a = load", "%b = fneg"], ["%new = call", "%other = call", "%b = fsub"]);
  assert.deepEqual(rows, [
    [0, 0],
    [ABSENT, 1],
    [1, 2],
  ]);
});

test("every line of both sides appears once, in order", () => {
  let seed = 1;
  const random = (below: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  for (let round = 0; round < 300; round++) {
    const kinds = 1 + random(200);
    const listing = () => Array.from({ length: random(150) }, () => `%v${random(kinds)} = op ${random(2)}`);
    const sides = [listing(), listing()] as const;
    const rows = alignLines(...sides);
    for (const [side, lines] of sides.entries()) {
      assert.deepEqual(
        rows.map((row) => row[side]).filter((index) => index !== ABSENT),
        [...lines.keys()],
      );
    }
  }
});

test("tokens cover any line, and keep strings and comments whole", () => {
  const line = '  %"a;b" = call i32 @dx.op.threadId.i32(i32 93) ; 😀 "';
  const tokens = tokenize(line);
  assert.equal(tokens.map((token) => token.text).join(""), line);
  const kinds = tokens.map((token) => token.kind).filter((kind) => kind !== "plain");
  assert.deepEqual(kinds, ["local", "keyword", "type", "operation", "type", "number", "comment"]);
});

test("a call's arguments are split at its own commas only", () => {
  const line = "call void @dx.op.f(i32 217, %dx.types.ResBind { i32 0, i8 1 }, i1 false), !dbg !1";
  assert.deepEqual(operationArguments(line), ["i32 217", "%dx.types.ResBind { i32 0, i8 1 }", "i1 false"]);
});
