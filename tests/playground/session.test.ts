import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import {
  fromFragment,
  fromSaved,
  LINK_LIMIT,
  type Session,
  toFragment,
  toSaved,
} from "../../web/playground/src/session.ts";
// People hold links and saved text like these. Never change this file: add another for a new version.
import version1 from "./version-1.json" with { type: "json" };

const session = version1.session as Session;
const linkTo = (json: string) => `#v1=${deflateRawSync(json).toString("base64url")}`;

test("a link and a saved session of version 1 open", async () => {
  assert.deepEqual(await fromFragment(version1.link), session);
  assert.deepEqual(fromSaved(version1.saved), session);
});

test("what is written is read back", async () => {
  assert.deepEqual(await fromFragment(await toFragment(session)), session);
  assert.deepEqual(fromSaved(toSaved(session)), session);
});

test("only the source is required, and fields of the wrong type are dropped", async () => {
  const fields = { source: "x", name: 1, view: "<b>", passes: [1], pipeline: {}, options: { inputs: [], emit: "ll" } };
  const opened = await fromFragment(linkTo(JSON.stringify(fields)));
  assert.deepEqual(opened, { name: "shader.ll", source: "x", options: {}, view: "passes" });
});

test("a link that cannot be opened says why", async () => {
  await assert.rejects(fromFragment(version1.link.slice(0, -20)), /cut short/);
  await assert.rejects(fromFragment("#v1=%%%"), /damaged/);
  await assert.rejects(fromFragment(linkTo("null")), /no source/);
  await assert.rejects(fromFragment("#v2=AAAA"), /version 2/);
});

test("a link neither opens nor is made past the limit", async () => {
  const within = { ...session, source: " ".repeat(LINK_LIMIT - 1000) };
  assert.deepEqual(await fromFragment(await toFragment(within)), within);
  const beyond = { ...session, source: " ".repeat(LINK_LIMIT) };
  await assert.rejects(fromFragment(linkTo(JSON.stringify(beyond))), /more than 4 MiB/);
  await assert.rejects(toFragment(beyond), /at most 4 MiB/);
});
