// What callers pass, in the forms that the bindings take.
import { decode } from "./decode.ts";
import type { Binary, IncludeReader, Includes, PassOptions, Source, Text } from "./types.ts";

export function bytes(input: Binary, expected = "a Uint8Array"): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new TypeError(`expected ${expected}, not ${input === null ? "null" : typeof input}`);
}

export const decoded = (text: Text | Binary): string =>
  typeof text === "string" ? text : decode(bytes(text, "a string or a Uint8Array"));

/** How SPIR-V starts, in each byte order. */
const SPIRV_STARTS = ["3,2,35,7", "7,35,2,3"];

/** Whether the options or the first bytes say that a source is SPIR-V. */
export function isSpirv(source: Source, options: PassOptions | undefined): boolean {
  if (options?.language !== undefined) return options.language === "spirv";
  if (/\.spv$/i.test(options?.filename ?? "")) return true;
  if (typeof source === "string") return false;
  return SPIRV_STARTS.includes(bytes(source, "a string or a Uint8Array").subarray(0, 4).join());
}

/** The bindings make a diagnostic of the message of an `Error` that this throws. */
function ask(read: IncludeReader, path: string): string | undefined {
  try {
    const text = read(path);
    return text === undefined || text === null ? undefined : decoded(text);
  } catch (error) {
    throw new Error(error instanceof Error ? error.message : String(error));
  }
}

function decodedIncludes(includes: Includes): Includes {
  if (typeof includes === "function") return (path) => ask(includes, path);
  // The bindings refuse these, in the words that they have for every option.
  if (typeof includes !== "object" || Array.isArray(includes)) return includes;
  const files = includes instanceof Map ? [...includes] : Object.entries(includes);
  return Object.fromEntries(files.map(([path, text]) => [path, decoded(text)]));
}

/** The options, with every included file as a string. */
export function withDecodedIncludes(options: PassOptions | undefined): PassOptions | undefined {
  // A string has a method of that name, and is for the bindings to refuse.
  if (typeof options !== "object") return options;
  return options?.includes ? { ...options, includes: decodedIncludes(options.includes) } : options;
}
