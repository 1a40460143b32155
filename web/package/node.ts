// The entry for Node, which can load the wasm at once.
import { initFromBytes } from "./instance.ts";
// A bundler for Node copies no file that is read at run time, so the wasm comes as a module.
import base64 from "./wasm/embedded.js";

initFromBytes(Buffer.from(base64, "base64"));

export * from "./index.ts";
