import assert from "node:assert/strict";
import { test } from "node:test";
import * as dxil from "dxil-prep";
import {
  bigShader,
  example,
  execute,
  FAULT_IN_CALLEE,
  native,
  nativeContainer,
  refusal,
  root,
  text,
} from "../support.ts";

const SOURCE = example("root-signature.ll");
const CONTAINER = nativeContainer(SOURCE);

test("compile gives the native bytes, from a string or a file's bytes, with or without init", async () => {
  assert.deepEqual(dxil.compile(SOURCE), { container: CONTAINER, warnings: [], dependencies: [] });
  await dxil.init();
  await dxil.init();
  assert.deepEqual(dxil.compile(Buffer.from(`\ufeff${SOURCE}`, "utf16le")).container, CONTAINER);
  assert.deepEqual(dxil.compile(SOURCE, { emit: "bc" }).bitcode, nativeContainer(SOURCE, "--emit", "bc"));
  const stopped = dxil.compile(SOURCE, { emit: "ll", stopAfter: "dxil-op-lower" });
  assert.equal(stopped.text, text(nativeContainer(SOURCE, "--emit", "ll", "--stop-after", "dxil-op-lower")));
});

test("a faulty input throws DxilError, with columns in UTF-16 units", () => {
  const error = refusal(() => dxil.compile('\n@"😀" = global oops 0', { filename: "a.ll" }));
  const [{ severity, code, line, column, length }] = error.diagnostics as [dxil.Diagnostic];
  assert.deepEqual(
    { severity, code, line, column, length },
    { severity: "error", code: "syntax", line: 2, column: 16, length: 4 },
  );
  assert.ok(error instanceof Error && error.name === "DxilError");
  assert.match(error.message, /^a\.ll:2:15: error: /);
  assert.equal(typeof refusal(() => dxil.inspect(CONTAINER.subarray(0, 60))).diagnostics[0]?.offset, "number");
});

test("maxInstructions bounds growth, and a remedy names JavaScript's options and functions", () => {
  const [limit] = refusal(() => dxil.compile(bigShader(100), { maxInstructions: 120 })).diagnostics;
  assert.deepEqual(limit?.suggestions, [{ option: "maxInstructions" }]);
  assert.equal(limit?.help, `${limit?.advice}: maxInstructions`);
  assert.ok(limit?.rendered.endsWith(": maxInstructions"));
  assert.deepEqual(dxil.compile(SOURCE, { maxInstructions: Infinity }).container, CONTAINER);

  const [binary] = refusal(() => dxil.compile(CONTAINER)).diagnostics;
  assert.deepEqual(binary?.suggestions, [{ function: "disassemble" }]);
  assert.match(binary?.help ?? "", /`disassemble\(\)`$/);
});

test("a fault in inlined code has a note at the call", () => {
  const [{ line, notes }] = refusal(() => dxil.compile(FAULT_IN_CALLEE)).diagnostics as [dxil.Diagnostic];
  assert.deepEqual([line, notes.map((note) => [note.message, note.line])], [4, [["inlined at this call", 9]]]);
});

test("warnings come with the result", () => {
  assert.equal(dxil.compile(SOURCE, { inputs: "UNUSED" }).warnings[0]?.severity, "warning");
  assert.deepEqual(dxil.compile(example("vertex.ll"), { inputs: "A, B", outputs: "SV_Position, C" }).warnings, []);
});

test("a wrong call throws TypeError", () => {
  const compile = dxil.compile as (...args: unknown[]) => unknown;
  const wrong: [unknown[], RegExp][] = [
    [[], /expected a string/],
    [[SOURCE, "fast"], /`options` must be an object/],
    [[SOURCE, { fileName: "a" }], /no option `fileName`.*filename/],
    [[SOURCE, { emit: "spirv" }], /`emit` must be/],
    [[SOURCE, { validatorVersion: 1.8 }], /must be a string/],
    [[SOURCE, { maxInstructions: 0 }], /`maxInstructions` must be a positive number/],
    [[SOURCE, { skipPasses: [1] }], /array of strings/],
    [[SOURCE, { stopAfter: "dce" }], /`emit` must be ll/],
  ];
  for (const [args, message] of wrong) assert.throws(() => compile(...args), { name: "TypeError", message });
});

test("opt runs the named passes, and gives what printers wrote", () => {
  assert.equal(dxil.opt(SOURCE, ["dxil-prepare"]).text, text(native("opt", SOURCE, "--passes", "dxil-prepare")));
  assert.match(dxil.opt(SOURCE, ["print<dxil-root-signature>"]).report, /^Root Signature Definitions/);
  assert.match(refusal(() => dxil.opt(SOURCE, ["dxil-prepar"])).message, /did you mean `dxil-prepare`/);
});

test("trace gives the module after each pass, or only after those asked for", () => {
  const { steps, container } = dxil.trace(SOURCE, { skipPasses: ["inline"] });
  assert.deepEqual(container, CONTAINER);
  assert.deepEqual(
    steps.filter(({ status }) => status !== "done").map(({ pass }) => pass),
    ["inline"],
  );
  const stripping = steps.findIndex(({ pass }) => pass === "dxil-root-signature-analysis");
  const holdsRootSignature = steps.map(({ listing }) => listing?.text.includes("!dx.rootsignatures"));
  assert.deepEqual(
    holdsRootSignature,
    steps.map((_, index) => index < stripping),
  );

  const { text, sourceLines } = steps.at(-1)?.listing ?? assert.fail("no listing");
  const origin = sourceLines[text.split("\n").findIndex((line) => line.includes("mul i32"))] ?? 0;
  assert.match(SOURCE.split("\n")[origin - 1] ?? "", /mul i32/);
  assert.deepEqual(
    dxil
      .trace(SOURCE, { show: [2] })
      .steps.filter((step) => step.listing)
      .map((step) => step.pass),
    [steps[2]?.pass],
  );
});

test("when a pass fails, trace's error holds the steps before it", () => {
  const { steps = [] } = refusal(() => dxil.trace(example("error.ll")));
  assert.match(steps.map(({ status }) => status).join(), /^(done,)+failed(,unreached)+$/);
  assert.ok(steps.every(({ status, listing }) => (status === "done") === (listing !== undefined)));
});

test("containers are read, validated and signed", () => {
  assert.equal(dxil.disassemble(CONTAINER), text(native("disassemble", CONTAINER)));
  assert.deepEqual(dxil.inspect(CONTAINER.slice().buffer), JSON.parse(text(native("inspect", CONTAINER, "--json"))));
  dxil.validate(CONTAINER);
  refusal(() => dxil.validate(CONTAINER.with(5, (CONTAINER[5] ?? 0) ^ 1)));
  const unsigned = dxil.compile(SOURCE, { validate: false }).container;
  assert.notDeepEqual(unsigned, CONTAINER);
  assert.deepEqual(dxil.sign(unsigned), CONTAINER);
});

test("a root signature string compiles", () => {
  const { container } = dxil.compileRootSignature("CBV(b1)", { rootSignatureVersion: "1.0" });
  assert.deepEqual(container, native("root-signature", "CBV(b1)", "-o", "-", "--root-signature-version", "1.0"));
  assert.equal(refusal(() => dxil.compileRootSignature("CBV(t1)")).diagnostics[0]?.column, 5);
});

test("run takes a starting pipeline, an object or text, and stops at maxSteps", () => {
  const pipeline = dxil.startingPipeline(CONTAINER);
  const squares = dxil.run(CONTAINER, pipeline).resources[0];
  assert.deepEqual(squares?.values.slice(0, 8), [0, 1, 4, 9, 16, 25, 36, 49]);
  assert.deepEqual(dxil.run(CONTAINER, JSON.stringify(pipeline)).resources[0], squares);
  refusal(() => dxil.run(CONTAINER, pipeline, { maxSteps: 1 }));
  refusal(() => dxil.run(CONTAINER, { resources: [] }));
});

test("numbers that JSON lacks pass through a run", () => {
  const { container } = dxil.compile(example("validator-version.ll"));
  const cases: [dxil.Format, (number | bigint)[]][] = [
    ["f32", [Number.NaN, Infinity, -Infinity, -0, 1.5]],
    ["f16", [65_504, 2 ** -24, -0.333251953125, -Infinity, Number.NaN]],
    ["u64", [2n ** 64n - 1n]],
    ["i64", [-(2n ** 63n)]],
    ["unorm8", [0, 0.2, 1, 1]],
  ];
  const resources = cases.map(([format, values], index) => ({ register: `u${index}`, format, values }));
  const typed = { register: "t0", format: "i16", values: Int16Array.of(-1, 2) } as const;
  const result = dxil.run(container, { resources: [...resources, typed] });
  assert.deepEqual(
    result.resources.map(({ values }) => values),
    [...cases.map(([, values]) => values), [-1, 2]],
  );
});

test("the compiler reads values that are strings, and spells values back", () => {
  const { container } = dxil.compile(example("validator-version.ll"));
  const cases: [dxil.Format, (number | string)[], string[]][] = [
    ["f32", ["0x3f800000", "1.0000001", "1.0000002", "-0", 0.1], ["1", "1.0000001", "1.0000002", "-0.0", "0.1"]],
    ["f64", [Number.NaN, -Infinity, 1e300], ["nan", "-inf", "1e300"]],
    ["u64", ["18446744073709551615", 2 ** 63], ["18446744073709551615", "9223372036854775808"]],
    ["unorm8", [0.2], ["0.2"]],
  ];
  const resources = cases.map(([format, values], index) => ({ register: `u${index}`, format, values }));
  assert.deepEqual(
    dxil.run(container, { resources }).resources.map(({ bytes, format }) => dxil.spellValues(bytes, format)),
    cases.map(([, , spelled]) => spelled),
  );
  assert.throws(() => dxil.spellValues(new Uint8Array(4), "f31" as dxil.Format), TypeError);
});

test("operations names opcodes and their operands", () => {
  const threadId = { opcode: 93, name: "ThreadId", parameters: ["component"], shaderModel: "6.0" };
  assert.deepEqual(dxil.operations()[93], threadId);
});

test("outside Node, a call before init says what to do, and a failed init can be tried again", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { compile, init, operations } from "./dist/package/index.js";
    try { compile(""); } catch (error) { console.log(error.message); }
    await init(new Uint8Array(4)).catch((error) => console.log(error.name));
    await init(readFileSync(new URL(import.meta.resolve("dxil-prep/dxil-prep.wasm"))));
    console.log(operations().length > 0);`;
  const { stdout, stderr } = execute([process.execPath, "--input-type=module", "--eval", script], { cwd: root });
  assert.match(text(stdout) + stderr, /^.*await init\(\).*\nCompileError\ntrue\n$/);
});
