// The entry for Node, which can load each wasm file at the moment it is needed.
import { compilerFile } from "./instance.ts";
import { nagaFile, sourceLines, translate } from "./naga-instance.ts";
import { useTranslator } from "./through-naga.ts";
// A bundler for Node copies no file that is read at run time, so the wasm comes as modules.
import compiler from "./wasm/embedded.js";
import naga from "./wasm/naga-embedded.js";

compilerFile.embed(() => Buffer.from(compiler, "base64"));
nagaFile.embed(() => Buffer.from(naga, "base64"));
useTranslator({ translate, sourceLines });

export * from "./index.ts";
