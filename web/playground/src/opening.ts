// Where each file that the user opens goes: into a new document, or into the one on the page.
import { decode } from "../../package/decode.ts";
import { toBase64 } from "./base64.ts";
import { extensionOf, languageOfFile } from "./languages.ts";
import { importImage } from "./run/images.ts";
import { type Language, languageOf, type Session, type SourceFile } from "./session.ts";

/** Bytes of a file that the page opens. The command line takes more. */
const FILE_LIMIT = 32 << 20;

const HEADERS = ["hlsli", "fxh", "h", "inc"];

const IMAGES = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "avif"];

const SIGNATURES = { compiled: ["DXBC", "BC\xc0\xde"], spirv: ["\x03\x02\x23\x07", "\x07\x23\x02\x03"] };

/** What only the page can tell. */
export interface Surroundings {
  /** Throws if nothing in the container or bitcode can be read. */
  sessionOfBinary(bytes: Uint8Array, name: string): Promise<Session>;
  /** The slots of the session's textures that can take an image. */
  imageSlots(session: Session): Promise<string[]>;
}

export interface Placed {
  session: Session;
  /** Whether all that the session before held is still there. */
  onlyAdds: boolean;
  /** Where the file went, if that is not plain to see. */
  note?: string;
}

/** Shaders come first, so that the other files join them. A GLSL pair is known by its pixel shader. */
export function inOpeningOrder(files: File[]): File[] {
  const rank = ({ name }: File) => {
    const extension = extensionOf(name);
    if (extension === "vert") return 1;
    return [...HEADERS, ...IMAGES, "json"].includes(extension) ? 2 : 0;
  };
  return files.toSorted((a, b) => rank(a) - rank(b));
}

/** For a file whose name does not tell. */
function languageOfText(text: string): Language {
  if (/^(target triple|define) /m.test(text)) return "ll";
  if (/^\s*#\s*version\b/m.test(text)) return "glsl";
  return /@(vertex|fragment|compute)\b/.test(text) ? "wgsl" : "hlsl";
}

function newDocument(name: string, source: string, language: Language): Session {
  return language === "ll"
    ? { name, source, options: {}, view: "passes" }
    : { name, source, options: { language }, view: "run" };
}

/** The name under which a text belongs among a session's further files, if it does. */
function furtherName({ name, source, options, files = [] }: Session, opened: string): string | undefined {
  const extension = extensionOf(opened);
  if (languageOf(options) === "glsl") {
    const isOtherStage = [extensionOf(name), extension].sort().join() === "frag,vert";
    return isOtherStage ? opened : undefined;
  }
  if (languageOf(options) !== "hlsl") return undefined;
  const texts = [source, ...files.map((file) => file.source)];
  const included = texts.flatMap((text) => [...text.matchAll(/#\s*include\s*["<](.+?)[">]/g)].map(([, path]) => path));
  const path = included.find((each) => each?.split(/[/\\]/).at(-1) === opened);
  return path ?? (HEADERS.includes(extension) ? opened : undefined);
}

function withFile(session: Session, file: SourceFile): Placed {
  const { files = [] } = session;
  const others = files.filter(({ name }) => name !== file.name);
  return {
    session: { ...session, files: [...others, file] },
    onlyAdds: others.length === files.length,
    note: `${file.name} is a further file of ${session.name}.`,
  };
}

function withPipeline(session: Session, pipeline: string): Placed {
  let resources: unknown;
  try {
    resources = JSON.parse(pipeline)?.resources;
  } catch (error) {
    throw new Error(`it is not JSON: ${(error as Error).message}`);
  }
  if (!Array.isArray(resources)) throw new Error("it is no pipeline file, since it has no list of resources");
  return {
    session: { ...session, pipeline, view: "run" },
    onlyAdds: session.pipeline === undefined,
    note: "The shader's resources have the file's values.",
  };
}

async function withImage(session: Session, file: File, slots: string[]): Promise<Placed> {
  const images = session.scene?.images ?? {};
  const slot = slots.find((each) => !images[each]) ?? slots[0];
  if (!slot) throw new Error(`it is an image, and ${session.name} reads no 2D texture or does not compile`);
  const scene = { ...session.scene, images: { ...images, [slot]: await importImage(file) } };
  return { session: { ...session, scene, view: "run" }, onlyAdds: !images[slot], note: `${file.name} is in ${slot}.` };
}

/** Throws, with the cause, if the file has no place. */
export async function place(file: File, session: Session, page: Surroundings): Promise<Placed> {
  const { name } = file;
  if (file.size > FILE_LIMIT) throw new Error(`it is larger than ${FILE_LIMIT >> 20} MiB`);
  if (file.type.startsWith("image/") || IMAGES.includes(extensionOf(name))) {
    return withImage(session, file, await page.imageSlots(session));
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (SIGNATURES.compiled.includes(signature)) {
    return { session: await page.sessionOfBinary(bytes, name), onlyAdds: false };
  }
  if (SIGNATURES.spirv.includes(signature)) {
    const binary = { name, base64: toBase64(bytes) };
    return { session: { ...newDocument(name, "", "spirv"), binary }, onlyAdds: false };
  }

  const source = decode(bytes);
  const language = languageOfFile(name) ?? languageOfText(source);
  if (language === "spirv") throw new Error("it does not start as SPIR-V does");
  if (source.includes("\0")) throw new Error("it is not text, an image, a container, bitcode or SPIR-V");
  if (extensionOf(name) === "json") return withPipeline(session, source);
  const further = furtherName(session, name);
  if (further) return withFile(session, { name: further, source });
  return { session: newDocument(name, source, language), onlyAdds: false };
}
