// The entry for Node, which can load the wasm at once.
import { readFileSync } from "node:fs";
import { initFromBytes } from "./instance.ts";

initFromBytes(readFileSync(new URL("./wasm/bindings_bg.wasm", import.meta.url)));

export * from "./index.ts";
