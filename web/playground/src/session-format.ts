// Sessions as links and as saved text. Links live for ever: give a change that an older page would misread a new
// version, and keep reading the old ones. docs/playground.md describes the format.
import { fromBase64, toBase64 } from "./base64.ts";
import type { Session } from "./session.ts";
import { toSession } from "./session-fields.ts";

/** A session in local storage. `editedAt` counts milliseconds, as `Date.now` does. */
export type Saved = Session & { editedAt?: number };

/** Says why a link or a saved session cannot be opened or made. */
export class SessionError extends Error {}

const VERSION = 2;

/** Bytes that a link may inflate to. */
export const LINK_LIMIT = 4 << 20;

const LINK_LIMIT_TEXT = `${LINK_LIMIT >> 20} MiB`;

/** Firefox takes no address of more than 1 MiB. */
const ADDRESS_LIMIT = 1_000_000;

/** In version 1 the entry was `main` unless one was named. Now it would be any of the profile's stage. */
function fromVersion1(session: Session): Session {
  const { language, profile, entry } = session.options;
  const meansMain = language === "hlsl" && profile !== undefined && entry === undefined;
  return meansMain ? { ...session, options: { ...session.options, entry: "main" } } : session;
}

function unwrap(versioned: string): { version: number; payload: string } {
  const [, version, payload = ""] = /^#?v(\d+)=(.*)$/s.exec(versioned) ?? [];
  if (Number(version) >= 1 && Number(version) <= VERSION) return { version: Number(version), payload };
  throw new SessionError(
    version ? `it is of version ${version}, which this playground does not know` : "it is damaged",
  );
}

function read(version: number, data: unknown): Session {
  const session = toSession(data);
  if (!session) throw new SessionError("it holds no source text");
  return version === 1 ? fromVersion1(session) : session;
}

function explained(error: unknown): SessionError {
  return error instanceof SessionError ? error : new SessionError("it is damaged or cut short");
}

export const toSaved = (session: Saved): string => `v${VERSION}=${JSON.stringify(session)}`;

export function fromSaved(saved: string): Saved {
  try {
    const { version, payload } = unwrap(saved);
    const data = Object(JSON.parse(payload));
    const session = read(version, data);
    return typeof data.editedAt === "number" ? { ...session, editedAt: data.editedAt } : session;
  } catch (error) {
    throw explained(error);
  }
}

export const isLink = (fragment: string): boolean => /^#v\d+=/.test(fragment);

/** What to shorten or leave out when a session is too large for a link. */
function largestPart({ name, source, files = [], scene, binary, pipeline = "" }: Session): string {
  const binaries = [...Object.values(scene?.images ?? {}), ...(binary ? [binary] : [])];
  const parts = [
    ...[{ name, source }, ...files].map((file) => ({ name: file.name, size: file.source.length })),
    ...binaries.map((file) => ({ name: file.name, size: file.base64.length })),
    { name: "the values of the resources", size: pipeline.length },
  ];
  return parts.reduce((largest, part) => (part.size > largest.size ? part : largest)).name;
}

export async function toFragment(session: Session): Promise<string> {
  const tooLarge = (limit: string) =>
    new SessionError(`a link holds at most ${limit}, and this is more. Its largest part is ${largestPart(session)}`);
  const json = new Blob([JSON.stringify(session)]);
  if (json.size > LINK_LIMIT) throw tooLarge(`${LINK_LIMIT_TEXT} of text`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = toBase64(new Uint8Array(packed));
  if (base64.length > ADDRESS_LIMIT) throw tooLarge("a million characters");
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
    const { version, payload } = unwrap(fragment);
    const packed = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    return read(version, JSON.parse(await inflate(packed)));
  } catch (error) {
    throw explained(error);
  }
}
