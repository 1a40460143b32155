// Installs the last commit as users install from a repository. Each test builds the whole compiler.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkApi, checkCommand, installInto, SHADER } from "../package/consumer.ts";
import { example, examplePath, nativeContainer, root, scratchFolder, succeed } from "../support.ts";

const repository = pathToFileURL(root).href.replace(/\/$/, "");

test("npm install from a git URL gives a working compiler", () => {
  const project = installInto(`git+${repository}`);
  checkApi(project);
  checkCommand(project);
});

test("cargo install --git gives a working compiler", () => {
  const folder = scratchFolder();
  succeed(["cargo", "install", "--git", repository, "--locked", "--root", folder, "dxil-prep"]);
  const container = succeed([join(folder, "bin/dxil-prep"), "compile", examplePath(SHADER), "-o", "-"]);
  assert.deepEqual(container, nativeContainer(example(SHADER)));
});
