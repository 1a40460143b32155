import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Compiled, compile, type Diagnostic, DxilError, type EntryStage, inspect, type Options } from "./node.ts";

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
  resolve(source: string, importer: string | undefined): Promise<{ id: string } | null>;
  warn(log: Log): void;
  error(log: Log): never;
}

export interface Plugin {
  name: string;
  enforce: "pre";
  resolveId(this: PluginContext, source: string, importer: string | undefined): Promise<string | null>;
  load(this: PluginContext, id: string): { code: string; map: { mappings: "" } } | null;
}

/** What Vite itself adds to a query. */
const VITE_PARAMETERS = ["import", "t", "v"];

/** The path and the query of an import, if it is of a shader to compile. */
function shaderImport(id: string): { path: string; query: string } | undefined {
  const [, path, query = ""] =
    /^([^\0?][^?]*\.(?:hlsl|wgsl|vert|frag|comp|(?:vert|frag|comp)\.glsl|spv|ll))(\?.*)?$/s.exec(id) ?? [];
  const parameters = new URLSearchParams(query);
  return path && !parameters.has("raw") && !parameters.has("url") ? { path, query } : undefined;
}

/** `NaN` is left for the compiler to refuse, with the constant's line. */
const overrideValue = (text: string): number | boolean =>
  text === "true" || text === "false" ? text === "true" : Number(text || Number.NaN);

/** The options, with those of an import's query laid over them. */
function withQuery(given: Options | undefined, query: string): Options {
  const options = { ...given };
  // In a macro's replacement, a plus is a plus and not a space.
  for (const [name, value] of new URLSearchParams(query.replaceAll("+", "%2B"))) {
    if (name === "entry" || name === "profile") {
      options[name] = value;
    } else if (name === "stage") {
      options.stage = value as EntryStage;
    } else if (name === "override") {
      const [constant = "", text = ""] = value.split("=");
      options.overrides = { ...options.overrides, [constant]: overrideValue(text) };
    } else if (name === "varyings") {
      options.varyings = value.split(",").filter(Boolean).map(Number);
    } else if (name === "define") {
      const [macro = "", ...replacement] = value.split("=");
      options.defines = { ...options.defines, [macro]: replacement.length > 0 ? replacement.join("=") : 1 };
    } else if (!VITE_PARAMETERS.includes(name)) {
      throw new TypeError(
        `a shader's query has no \`${name}\`; it takes entry, profile, define, stage, override and varyings`,
      );
    }
  }
  return options;
}

function readAndWatch(context: PluginContext, path: string): Uint8Array | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  context.addWatchFile(resolve(path));
  return readFileSync(path);
}

function toLog({ message, code, help, file, line, column = 1, rendered }: Diagnostic, path: string): Log {
  const id = file ?? path;
  const log: Log = { id, message: `${message} [${code}]${help ? `\nhelp: ${help}` : ""}` };
  if (!line) return log;
  // The excerpt and the notes lie between the heading and the remedy.
  const frame = rendered.replace(/^.*\n|\n {2}help: [\s\S]*$/g, "");
  // Rollup counts columns from 0.
  return { ...log, loc: { file: id, line, column: column - 1 }, frame };
}

function compileFile(context: PluginContext, path: string, options: Options): Compiled {
  const includes = (included: string) => readAndWatch(context, included);
  context.addWatchFile(path);
  try {
    const compiled = compile(readFileSync(path), { includes, ...options, filename: path });
    for (const warning of compiled.warnings) context.warn(toLog(warning, path));
    return compiled;
  } catch (error) {
    if (!(error instanceof DxilError)) throw error;
    // A bundler takes one error. The others follow the first in its message.
    const [first, ...others] = error.diagnostics.filter((each) => each.severity === "error");
    const log = toLog(first as Diagnostic, path);
    return context.error({ ...log, message: [log.message, ...others.map((each) => each.rendered)].join("\n") });
  }
}

/** A module with the container and what describes it. A bundler drops the exports that are not used. */
function moduleOf({ container, translation }: Compiled): string {
  const base64 = Buffer.from(container).toString("base64");
  const bytes = `Uint8Array.from(atob("${base64}"), (character) => character.charCodeAt(0))`;
  return `export default /* @__PURE__ */ ${bytes};
export const reflection = ${JSON.stringify(inspect(container))};
export const translation = ${JSON.stringify(translation)};
`;
}

/** A plugin for Vite and Rollup: `import shader from "./blur.hlsl?profile=cs_6_0"` gives the container's bytes. */
export default function dxil(options: PluginOptions = {}): Plugin {
  return {
    name: "dxil-prep",
    enforce: "pre",
    // Rollup would take a query for a part of the file's name.
    async resolveId(source, importer) {
      const shader = shaderImport(source);
      if (!shader?.query) return null;
      const file = await this.resolve(shader.path, importer);
      return file && file.id + shader.query;
    },
    load(id) {
      const shader = shaderImport(id);
      if (!shader) return null;
      const chosen = typeof options === "function" ? options(shader.path) : options;
      const compiled = compileFile(this, shader.path, withQuery(chosen, shader.query));
      return { code: moduleOf(compiled), map: { mappings: "" } };
    },
  };
}
