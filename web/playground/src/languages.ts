// What the page calls each language, its files, and the fields that it has.
import type { Language, SessionOptions } from "./session.ts";

type Field = keyof SessionOptions;

interface About {
  label: string;
  /** A new file gets the first. */
  extensions: [string, ...string[]];
  /** The fields that only some languages have. */
  fields: Field[];
}

const COMPILED: Field[] = ["entry", "profile", "optimization"];

export const ABOUT: Record<Language, About> = {
  hlsl: {
    label: "HLSL",
    extensions: ["hlsl", "fx", "hlsli", "fxh"],
    fields: [...COMPILED, "defines", "hlslVersion", "enable16bitTypes"],
  },
  wgsl: { label: "WGSL", extensions: ["wgsl"], fields: [...COMPILED, "overrides"] },
  glsl: { label: "GLSL", extensions: ["frag", "vert", "comp", "glsl"], fields: [...COMPILED, "defines", "stage"] },
  spirv: { label: "SPIR-V", extensions: ["spv"], fields: [...COMPILED, "overrides"] },
  ll: { label: "LLVM IR", extensions: ["ll"], fields: ["dialect", "inputs", "outputs"] },
};

export function hasField(language: Language, field: Field): boolean {
  const lists = (about: About) => about.fields.includes(field);
  return lists(ABOUT[language]) || !Object.values(ABOUT).some(lists);
}

/** Whether naga turns it into HLSL first. */
export const isTranslated = (language: string | undefined): boolean =>
  language === "wgsl" || language === "glsl" || language === "spirv";

/** Whether a shader can have further files. */
export const hasFiles = (language: Language): boolean => language === "hlsl" || language === "glsl";

export const extensionOf = (name: string): string => /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

export function languageOfFile(name: string): Language | undefined {
  const languages = Object.keys(ABOUT) as Language[];
  return languages.find((language) => ABOUT[language].extensions.includes(extensionOf(name)));
}

/** The name, with the language's extension in the place of another language's. */
export function renamedFor(language: Language, name: string): string {
  const isOfAnother = (languageOfFile(name) ?? language) !== language;
  return isOfAnother ? name.replace(/\w+$/, ABOUT[language].extensions[0]) : name;
}
