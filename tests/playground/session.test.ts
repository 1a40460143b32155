import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import type { Session } from "../../web/playground/src/session.ts";
import { fromFragment, fromSaved, LINK_LIMIT, toFragment, toSaved } from "../../web/playground/src/session-format.ts";
// People hold links and saved text like these. Never change these files: add another for a new version.
import version1 from "./version-1.json" with { type: "json" };
import version2 from "./version-2.json" with { type: "json" };

const session = version1.session as Session;
const linkTo = (json: string) => `#v1=${deflateRawSync(json).toString("base64url")}`;

test("a link and a saved session of version 1 open", async () => {
  assert.deepEqual(await fromFragment(version1.link), session);
  assert.deepEqual(fromSaved(version1.saved), session);
});

test("every other key of version 1 is kept, and its entry stays `main`", async () => {
  const options = {
    language: "hlsl",
    profile: "vs_6_2",
    optimization: 1,
    hlslVersion: "2018",
    enable16bitTypes: true,
    dialect: "clang22",
    maxInstructions: 500,
  };
  const old = { name: "a.hlsl", source: "x", options, view: "run", binary: { name: "a.dxil", base64: "RFhCQw==" } };
  const migrated = { ...old, options: { ...options, entry: "main" } };
  assert.deepEqual(await fromFragment(linkTo(JSON.stringify(old))), migrated);
  assert.deepEqual(fromSaved(`v1=${JSON.stringify({ ...old, editedAt: 7 })}`), { ...migrated, editedAt: 7 });
  const named = { ...old, options: { ...options, entry: "shade" } };
  assert.deepEqual(fromSaved(`v1=${JSON.stringify(named)}`), named);
  assert.deepEqual(fromSaved(`v2=${JSON.stringify(old)}`), old);
});

test("a link of version 2 opens, and what is written is read back", async () => {
  const whole = version2.session as Session;
  assert.deepEqual(await fromFragment(version2.link), whole);
  assert.deepEqual(await fromFragment(await toFragment(whole)), whole);
  assert.deepEqual(fromSaved(toSaved(whole)), whole);
});

test("only the source is required, and fields of the wrong type are dropped", async () => {
  const fields = { source: "x", name: 1, view: "<b>", passes: [1], pipeline: {}, options: { inputs: [], emit: "ll" } };
  Object.assign(fields, { files: [{ name: "a" }, 7], scene: { mesh: 1, modes: "ab", images: { t0: 1 } }, pose: [1] });
  const opened = await fromFragment(linkTo(JSON.stringify(fields)));
  assert.deepEqual(opened, { name: "shader.ll", source: "x", options: {}, view: "passes" });
});

test("a link that cannot be opened says why", async () => {
  await assert.rejects(fromFragment(version1.link.slice(0, -20)), /cut short/);
  await assert.rejects(fromFragment("#v1=%%%"), /damaged/);
  await assert.rejects(fromFragment(linkTo("null")), /no source/);
  await assert.rejects(fromFragment("#v3=AAAA"), /version 3/);
});

test("a link neither opens nor is made past the limit", async () => {
  const within = { ...session, source: " ".repeat(LINK_LIMIT - 1000) };
  assert.deepEqual(await fromFragment(await toFragment(within)), within);
  const beyond = { ...session, source: " ".repeat(LINK_LIMIT) };
  await assert.rejects(fromFragment(linkTo(JSON.stringify(beyond))), /more than 4 MiB/);
  await assert.rejects(toFragment(beyond), /at most 4 MiB/);
  const images = { t0: { name: "noise.png", base64: randomBytes(800_000).toString("base64") } };
  await assert.rejects(
    toFragment({ ...session, scene: { images } }),
    /a million characters.*largest part is noise.png/,
  );
});
