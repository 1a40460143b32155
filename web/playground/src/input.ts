// What the compiler is given for a session.
import type { Options } from "../../package/index.ts";
import { fromBase64 } from "./base64.ts";
import { hasField } from "./languages.ts";
import { languageOf, type Session, type SessionOptions, type SourceFile } from "./session.ts";

export interface Input {
  source: string | Uint8Array;
  options: Options;
}

/** A session's sources, in which the shader to compile is still to be found. */
export interface Project extends Input {
  files: SourceFile[];
  /** The shader to draw the chosen one with, if the user has picked one. */
  partner?: string;
}

/** A line is `NAME=VALUE`, or `NAME` for the value 1. */
function pairs(text: string): [name: string, value: string][] {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) => {
    const [name = "", ...value] = line.split("=");
    return [name.trim(), value.length > 0 ? value.join("=").trim() : "1"];
  });
}

/** A word that is no value is handed on, for the compiler to refuse. */
function overrideValue(word: string): number | boolean | string {
  if (word === "true" || word === "false") return word === "true";
  return word === "" || Number.isNaN(Number(word)) ? word : Number(word);
}

export function projectOf({ name, source, options: typed, files = [], binary, scene }: Session): Project {
  const language = languageOf(typed);
  const used = Object.entries(typed).filter(([field]) => hasField(language, field as keyof SessionOptions));
  const { defines, overrides, ...plain }: SessionOptions = Object.fromEntries(used);
  const options = {
    ...plain,
    language,
    filename: name,
    defines: defines && Object.fromEntries(pairs(defines)),
    overrides: overrides && Object.fromEntries(pairs(overrides).map(([key, word]) => [key, overrideValue(word)])),
    includes: language === "hlsl" ? new Map(files.map((file) => [file.name, file.source])) : undefined,
  };
  return {
    source: language === "spirv" ? fromBase64(binary?.base64 ?? "") : source,
    // The compiler judges the texts.
    options: options as Options,
    files,
    partner: scene?.partner,
  };
}
