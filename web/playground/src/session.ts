// What a link holds and what survives a reload. Links live for ever: add optional fields to version 1 freely, but
// give any other change a new version and keep reading the old one. docs/playground.md describes the format.
import type { Options } from "../../package/index.ts";
import { fromBase64, toBase64 } from "./base64.ts";

export const VIEWS = ["passes", "container", "run"] as const;

export type View = (typeof VIEWS)[number];

export const TEXT_OPTIONS = [
  "dialect",
  "validatorVersion",
  "rootSignature",
  "rootSignatureVersion",
  "inputs",
  "outputs",
  "entry",
  "profile",
  "hlslVersion",
] as const;

export type SessionOptions = Pick<
  Options,
  | (typeof TEXT_OPTIONS)[number]
  | "language"
  | "optimization"
  | "enable16bitTypes"
  | "maxInstructions"
  | "validate"
  | "skipPasses"
>;

export type Language = NonNullable<Options["language"]>;

/** A session's name has no say in its language. */
export const languageOf = ({ language }: SessionOptions): Language => language ?? "ll";

export interface Session {
  name: string;
  source: string;
  options: SessionOptions;
  view: View;
  /** The first and last pass shown, such as `dce`, or `dce#2` for its second run. The whole pipeline if absent. */
  passes?: [first: string, last: string];
  /** The Run view's pipeline file. */
  pipeline?: string;
  /** The container or bitcode that the source was disassembled from. */
  binary?: { name: string; base64: string };
}

/** A session in local storage. `editedAt` counts milliseconds, as `Date.now` does. */
export type Saved = Session & { editedAt?: number };

/** Says why a link or a saved session cannot be opened. */
export class SessionError extends Error {}

const VERSION = 1;

/** Bytes that a link may inflate to. */
export const LINK_LIMIT = 4 << 20;

const LINK_LIMIT_TEXT = `${LINK_LIMIT >> 20} MiB`;

const isText = (value: unknown) => typeof value === "string";

const texts = (value: unknown) => (Array.isArray(value) ? value.filter(isText) : []);

/** Keeps the fields that have the right type, and nothing else: anyone can write a link. */
function toSession(json: unknown): Session {
  const data = Object(json);
  if (!isText(data.source)) throw new SessionError("it holds no source text");
  const given = Object(data.options);
  const options: SessionOptions = {};
  for (const key of TEXT_OPTIONS) if (isText(given[key])) Object.assign(options, { [key]: given[key] });
  if (given.language === "hlsl") options.language = given.language;
  if ([0, 1, 2].includes(given.optimization)) options.optimization = given.optimization;
  if (given.enable16bitTypes === true) options.enable16bitTypes = true;
  if (typeof given.maxInstructions === "number") options.maxInstructions = given.maxInstructions;
  if (given.validate === false) options.validate = false;
  if (texts(given.skipPasses).length) options.skipPasses = texts(given.skipPasses);

  const name = isText(data.name) && data.name ? data.name : `shader.${languageOf(options)}`;
  const session: Session = { name, source: data.source, options, view: VIEWS.find((v) => v === data.view) ?? "passes" };
  const [first, last] = texts(data.passes);
  if (first && last) session.passes = [first, last];
  if (isText(data.pipeline)) session.pipeline = data.pipeline;
  const binary = Object(data.binary);
  // Writing the bytes again refuses what is not base64.
  if (isText(binary.name) && isText(binary.base64)) {
    session.binary = { name: binary.name, base64: btoa(atob(binary.base64)) };
  }
  return session;
}

/** The payload after `v1=`. */
function unwrap(versioned: string): string {
  const [, version, payload = ""] = /^#?v(\d+)=(.*)$/s.exec(versioned) ?? [];
  if (Number(version) === VERSION) return payload;
  throw new SessionError(
    version ? `it is of version ${version}, which this playground does not know` : "it is damaged",
  );
}

function explained(error: unknown): SessionError {
  return error instanceof SessionError ? error : new SessionError("it is damaged or cut short");
}

export const toSaved = (session: Saved) => `v${VERSION}=${JSON.stringify(session)}`;

export function fromSaved(saved: string): Saved {
  try {
    const data = Object(JSON.parse(unwrap(saved)));
    const isDated = typeof data.editedAt === "number";
    return isDated ? { ...toSession(data), editedAt: data.editedAt } : toSession(data);
  } catch (error) {
    throw explained(error);
  }
}

export const isLink = (fragment: string) => /^#v\d+=/.test(fragment);

export async function toFragment(session: Session): Promise<string> {
  const json = new Blob([JSON.stringify(session)]);
  if (json.size > LINK_LIMIT) throw new SessionError(`a link holds at most ${LINK_LIMIT_TEXT} of text`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = toBase64(new Uint8Array(packed));
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Deflate expands a thousandfold at most, so feeding it in small pieces bounds what is made past the limit. */
const PIECE_BYTES = 1024;

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let [fed, size] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (fed < packed.length) controller.enqueue(packed.subarray(fed, fed + PIECE_BYTES));
      else controller.close();
      fed += PIECE_BYTES;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks: BlobPart[] = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > LINK_LIMIT) {
      await reader.cancel();
      throw new SessionError(`it holds more than ${LINK_LIMIT_TEXT} of text`);
    }
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

export async function fromFragment(fragment: string): Promise<Session> {
  try {
    const packed = fromBase64(unwrap(fragment).replaceAll("-", "+").replaceAll("_", "/"));
    return toSession(JSON.parse(await inflate(packed)));
  } catch (error) {
    throw explained(error);
  }
}
