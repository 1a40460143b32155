// `npx dxil-prep` beside the native program: the same status, streams and files.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Command } from "../../web/scripts/shell.ts";
import { bigShader, example, execute, nativeCommand, nativeContainer, root, scratchFolder } from "../support.ts";

const SOURCE = example("root-signature.ll");
// The wasm reads it in several pieces.
const PADDED = "; comment\n".repeat(60_000) + SOURCE;
const FILES = {
  "padded.ll": PADDED,
  "a.ll": SOURCE,
  "bad.ll": example("error.ll"),
  "vertex.ll": example("vertex.ll"),
  "big.ll": bigShader(1000),
  "a.dxil": nativeContainer(SOURCE),
  "sum.hlsl": example("prefix-sum.hlsl"),
  "outer.hlsl": '#include "folder/../sum.hlsl"',
  "lost.hlsl": '#include "missing.hlsli"',
  "root.txt": "CBV(b0)",
  "pipeline.json": '{"resources": [{"name": "Squares", "register": "u0", "format": "u32", "size": 32}]}',
};

function outcome(program: Command, words: string) {
  const cwd = scratchFolder();
  for (const [name, contents] of Object.entries(FILES)) writeFileSync(join(cwd, name), contents, { mode: 0o600 });
  mkdirSync(join(cwd, "folder"));
  symlinkSync("a.dxil", join(cwd, "link.dxil"));
  const streams = execute([...program, ...words.split(" ").filter(Boolean)], {
    cwd,
    input: words.includes(" - ") ? PADDED : "",
  });
  const files = readdirSync(cwd, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => {
      const file = statSync(join(cwd, name));
      return [name, file.mode, file.isFile() && readFileSync(join(cwd, name), "hex")];
    });
  return { ...streams, files };
}

const CASES = {
  0: [
    "--help",
    "--version",
    "compile --help",
    "completions bash",
    "compile a.ll -o out.dxil",
    "compile - -o -",
    "compile padded.ll -o out.dxil",
    "compile big.ll --emit ll -o -",
    "compile vertex.ll --inputs A,B --outputs SV_Position,C -o link.dxil",
    "compile a.ll vertex.ll --inputs A,B --outputs SV_Position,C --out-dir new/deep",
    "compile a.ll -o /dev/null",
    "opt -passes=print<dxil-root-signature> -S a.ll",
    "compile outer.hlsl -o out.dxil --dependencies out.d",
    "dxc -T cs_6_0 outer.hlsl -Fo out.dxil -Fh out.h -MD -MF out.d",
    "disassemble a.dxil",
    "inspect a.dxil",
    "validate a.dxil",
    "sign a.dxil -o signed.dxil",
    "root-signature root.txt -o root.bin",
    "run a.ll --pipeline pipeline.json --json",
  ],
  1: [
    "compile bad.ll -o a.dxil",
    "compile bad.ll -o out.dxil --error-format json",
    "compile a.ll bad.ll --out-dir folder",
    "compile vertex.ll -o out.dxil",
    "compile big.ll --max-instructions 1200 -o out.dxil",
    "compile missing.ll -o out.dxil",
    "compile folder -o out.dxil",
    "compile a.ll -o missing/out.dxil",
    "compile a.ll -o folder",
    "compile a.ll --out-dir a.dxil",
    "dxc -T cs_6_0 lost.hlsl -Fo out.dxil",
    "validate a.ll",
  ],
  2: [
    "",
    "compil",
    "compile a.ll --emmit ll",
    "opt --passes nothing a.ll",
    "compile a.ll -o a.ll",
    "compile -o a.ll big.ll",
    "compile a.ll -S --out-dir new/..",
  ],
};

for (const [status, cases] of Object.entries(CASES)) {
  for (const words of cases) {
    test(`dxil-prep ${words}`, () => {
      const expected = outcome([nativeCommand], words);
      assert.equal(expected.status, Number(status), expected.stderr);
      assert.deepEqual(outcome([process.execPath, join(root, "dist/package/bin.js")], words), expected);
    });
  }
}
