// The build bundles this file with what it imports, so that the package has no dependency.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** Reads a file as UTF-8, or as the UTF-16 that a byte order mark announces, as the native program does. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);
