import assert from "node:assert/strict";
import { test } from "node:test";
import * as dxil from "dxil-prep";
import { initSync } from "../../dist/package/wasm/bindings.js";
import { bigShader, example, nativeContainer, root, succeed } from "../support.ts";

const SOURCE = example("root-signature.ll");

test("10,000 calls, failures among them, do not grow the wasm's memory", () => {
  // Once loaded, this only gives the instance's exports.
  const instance = () => initSync({ module: new Uint8Array() });
  const { container } = dxil.compile(SOURCE);
  const pipeline = dxil.startingPipeline(container);
  const faulty = example("error.ll");
  const calls = [
    () => dxil.compile(SOURCE, { filename: "a.ll", skipPasses: ["inline"] }),
    () => dxil.opt(SOURCE, ["dxil-prepare"]),
    () => dxil.trace(SOURCE, { show: [0, 5] }),
    () => [dxil.inspect(container), dxil.disassemble(container), dxil.sign(container)],
    () => dxil.run(container, pipeline),
    () => assert.throws(() => dxil.compile(SOURCE.slice(0, 900)), dxil.DxilError),
    () => assert.throws(() => dxil.trace(faulty, { show: [1] }), dxil.DxilError),
    () => assert.throws(() => dxil.compile(SOURCE, { filename: "a.ll", validatorVersion: "x" }), TypeError),
    () => assert.throws(() => dxil.validate(container.subarray(0, 500)), dxil.DxilError),
    () => assert.throws(() => dxil.run(container, "{"), dxil.DxilError),
  ];
  const sizeAfter = (rounds: number) => {
    for (let round = 0; round < rounds; round++) for (const call of calls) call();
    const exports = instance();
    return { exports, bytes: exports.memory.buffer.byteLength, references: exports.__wbindgen_externrefs.length };
  };
  const [warm, later] = [sizeAfter(10), sizeAfter(1000)];
  assert.equal(later.exports, warm.exports, "the instance was replaced");
  assert.deepEqual([later.bytes, later.references], [warm.bytes, warm.references]);
});

test("after a trap, the next call works", () => {
  // With 8 MiB of memory beside the stack, a large shader runs out of it halfway.
  const script = `
    import assert from "node:assert/strict";
    import { readFileSync } from "node:fs";
    import { compile } from "dxil-prep";
    const [large, small] = JSON.parse(readFileSync(0, "utf8"));
    for (let round = 0; round < 3; round++) {
      assert.throws(() => compile(large), (error) => error.cause instanceof WebAssembly.RuntimeError);
    }
    process.stdout.write(compile(small).container);`;
  const node = ["--wasm-max-mem-pages=384", "--input-type=module", "--eval", script];
  const input = JSON.stringify([bigShader(50_000), SOURCE]);
  assert.deepEqual(succeed([process.execPath, ...node], { cwd: root, input }), nativeContainer(SOURCE));
});
