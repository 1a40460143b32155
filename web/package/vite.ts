import { readFileSync } from "node:fs";
import { compile, type Diagnostic, DxilError, type Options } from "./node.ts";

/** Options for every shader, or a function that picks them by the file's path. */
export type PluginOptions = Options | ((path: string) => Options | undefined);

interface Log {
  message: string;
  id: string;
  loc?: { file: string; line: number; column: number };
  frame?: string;
}

// The little of Rollup's interface that is used, so that the typings need neither Rollup nor Vite.
interface PluginContext {
  addWatchFile(path: string): void;
  warn(log: Log): void;
  error(log: Log): never;
}

export interface Plugin {
  name: string;
  enforce: "pre";
  load(this: PluginContext, id: string): { code: string; map: { mappings: "" } } | null;
}

function toLog({ message, code, help, line, column = 1, rendered }: Diagnostic, id: string): Log {
  const log: Log = { id, message: `${message} [${code}]${help ? `\nhelp: ${help}` : ""}` };
  if (!line) return log;
  // The excerpt and the notes lie between the heading and the remedy.
  const frame = rendered.replace(/^.*\n|\n {2}help: [\s\S]*$/g, "");
  // Rollup counts columns from 0.
  return { ...log, loc: { file: id, line, column: column - 1 }, frame };
}

/** A plugin for Vite and Rollup: `import shader from "./blur.ll"` gives the container's bytes. */
export default function dxil(options: PluginOptions = {}): Plugin {
  return {
    name: "dxil-prep",
    enforce: "pre",
    load(id) {
      const [path = id, query] = id.split("?");
      const parameters = new URLSearchParams(query);
      if (!path.endsWith(".ll") || path.startsWith("\0") || parameters.has("raw") || parameters.has("url")) return null;
      this.addWatchFile(path);
      try {
        const chosen = typeof options === "function" ? options(path) : options;
        const { container, warnings } = compile(readFileSync(path), { ...chosen, filename: path });
        for (const warning of warnings) this.warn(toLog(warning, path));
        const base64 = Buffer.from(container).toString("base64");
        const bytes = `Uint8Array.from(atob("${base64}"), (character) => character.charCodeAt(0))`;
        return { code: `export default /* @__PURE__ */ ${bytes};\n`, map: { mappings: "" } };
      } catch (error) {
        if (!(error instanceof DxilError)) throw error;
        // A bundler takes one error. The others follow the first in its message.
        const [first, ...others] = error.diagnostics.filter((each) => each.severity === "error");
        const log = toLog(first as Diagnostic, path);
        return this.error({ ...log, message: [log.message, ...others.map((each) => each.rendered)].join("\n") });
      }
    },
  };
}
