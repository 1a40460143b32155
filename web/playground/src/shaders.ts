// The shaders that a project holds: which one is compiled, and which it is drawn with.
import * as dxil from "../../package/naga.ts";
import { attempt } from "./attempt.ts";
import type { Input, Project } from "./input.ts";
import { isTranslated } from "./languages.ts";

/** One choice of the Entry field. */
export interface Shader {
  /** The entry's name. GLSL has one entry to a file, so a further file's is called after that file. */
  name: string;
  stage: string;
  profiles: string[];
  /** The further file that holds it, if it is not the main one. */
  file?: string;
}

/** Two containers to draw with, or what is wrong with the partner. */
export interface Pair {
  partner: string;
  containers?: [vertex: Uint8Array, pixel: Uint8Array];
  diagnostics: dxil.Diagnostic[];
}

/** A further file has its stage from its name. */
function fileInput({ source, options, files }: Project, file: string | undefined): Input {
  const further = files.find(({ name }) => name === file);
  if (!further) return { source, options };
  return { source: further.source, options: { ...options, filename: further.name, stage: undefined } };
}

/** Those in the main file, or in a further one. Throws if that is faulty. */
function shadersIn(project: Project, file?: string): Shader[] {
  const { source, options } = fileInput(project, file);
  const { language, filename, stage, defines } = options;
  if (language === "hlsl") return dxil.entries(source, options);
  const { entries } = dxil.outline(source, { language, filename, stage, defines });
  return entries.map((entry) => ({ name: file ?? entry.name, stage: entry.stage, profiles: [], file }));
}

/** No shaders if the main file is faulty. The diagnostics are those of further files. */
export function findShaders(project: Project): { shaders?: Shader[]; diagnostics: dxil.Diagnostic[] } {
  const { language } = project.options;
  if (language === "ll") return { shaders: [], diagnostics: [] };
  const { shaders } = attempt(() => ({ shaders: shadersIn(project) }));
  const diagnostics: dxil.Diagnostic[] = [];
  // A file that was just added is no fault yet.
  for (const { name } of language === "glsl" ? project.files.filter(({ source }) => source.trim()) : []) {
    const found = attempt(() => ({ shaders: shadersIn(project, name) }));
    shaders?.push(...(found.shaders ?? []));
    diagnostics.push(...inFile(name, found.diagnostics));
  }
  return { shaders, diagnostics };
}

/** Makes places in the main input places in `file`. */
export function inFile(file: string | undefined, diagnostics: dxil.Diagnostic[]): dxil.Diagnostic[] {
  const moved = <Placed extends dxil.Place>(place: Placed): Placed => ({ ...place, file: place.file ?? file });
  return diagnostics.map((diagnostic) => ({ ...moved(diagnostic), notes: diagnostic.notes.map(moved) }));
}

/** The one that the user named. Otherwise, of those that fit the profile: `main`, a pixel shader, or the first. */
export function chooseShader({ options: { entry, profile } }: Project, shaders: Shader[]): Shader | undefined {
  if (entry !== undefined) return shaders.find(({ name }) => name === entry);
  const kind = profile?.split("_")[0];
  const fits = ({ profiles: [first] }: Shader) => !kind || !first || first.startsWith(`${kind}_`);
  const fitting = shaders.filter(fits);
  return fitting.find(({ name }) => name === "main") ?? fitting.find(({ stage }) => stage === "pixel") ?? fitting[0];
}

/** What compiles a shader. With none, the fields go to the compiler as they are, for it to say what is missing. */
export function inputFor(project: Project, shader: Shader | undefined): Input {
  const { source, options: given } = fileInput(project, shader?.file);
  const options = { ...given, entry: given.language === "glsl" ? undefined : (shader?.name ?? given.entry) };
  if (shader && options.language === "hlsl" && options.profile === undefined) {
    options.profile = attempt(() => ({ lowest: dxil.lowestProfile(source, shader.stage, options) })).lowest;
  }
  return { source, options };
}

const OTHER_STAGE: Record<string, string> = { vertex: "pixel", pixel: "vertex" };

export const partnersOf = (shader: Shader | undefined, shaders: Shader[]): Shader[] =>
  shaders.filter(({ stage }) => shader && stage === OTHER_STAGE[shader.stage]);

/** Compiles a shader's partner, if it has one. `container` is the shader's own. */
export function compilePair(
  project: Project,
  shader: Shader,
  shaders: Shader[],
  container: Uint8Array,
): Pair | undefined {
  const partners = project.partner === "" && shader.stage === "pixel" ? [] : partnersOf(shader, shaders);
  const partner = partners.find(({ name }) => name === project.partner) ?? partners[0];
  if (!partner) return undefined;
  const [vertex, pixel] = shader.stage === "vertex" ? [shader, partner] : [partner, shader];
  const compile = (each: Shader, varyings?: number[]): dxil.Compiled => {
    // The Profile field is about the chosen shader.
    const profile = each === shader ? project.options.profile : undefined;
    const { source, options } = inputFor({ ...project, options: { ...project.options, profile } }, each);
    return dxil.compile(source, { ...options, varyings });
  };
  const link = (): Pair["containers"] => {
    if (!isTranslated(project.options.language)) {
      const other = compile(partner).container;
      return shader === vertex ? [container, other] : [other, container];
    }
    // Direct3D passes values by position, so naga's vertex shader must write just what the pixel shader reads.
    const compiled = compile(pixel);
    return [compile(vertex, compiled.translation?.inputs).container, compiled.container];
  };
  const { containers, diagnostics } = attempt(() => ({ containers: link() }));
  return { partner: partner.name, containers, diagnostics: inFile(partner.file, diagnostics) };
}
