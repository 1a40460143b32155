// All that the user has put on the page: what a link holds, and what survives a reload.
import type { Options } from "../../package/index.ts";

export const VIEWS = ["run", "passes", "container"] as const;

export type View = (typeof VIEWS)[number];

export const LANGUAGES = ["hlsl", "wgsl", "glsl", "spirv", "ll"] as const;

export type Language = (typeof LANGUAGES)[number];

export const TEXT_OPTIONS = [
  "dialect",
  "validatorVersion",
  "rootSignature",
  "rootSignatureVersion",
  "inputs",
  "outputs",
  "entry",
  "profile",
  "stage",
  "hlslVersion",
  "defines",
  "overrides",
] as const;

/** The fields as they were typed, also those that the language has no use for. */
export type SessionOptions = { [Name in (typeof TEXT_OPTIONS)[number]]?: string } & {
  language?: Language;
} & Pick<Options, "optimization" | "enable16bitTypes" | "maxInstructions" | "validate" | "skipPasses">;

/** A session's name has no say in its language. */
export const languageOf = ({ language }: SessionOptions): Language => language ?? "ll";

export interface SourceFile {
  name: string;
  source: string;
}

/** A file that is not text. */
export interface BinaryFile {
  name: string;
  base64: string;
}

export interface ImageFile extends BinaryFile {
  /** In texels. The picture takes this size, so that the image keeps its proportions. */
  size?: [width: number, height: number];
}

/** What a picture is made with, besides the values in the pipeline. */
export interface Scene {
  /** The shader that the chosen one is drawn with. The empty string stands for none. */
  partner?: string;
  mesh?: string;
  /** How many vertices a vertex shader without inputs gets, as typed. */
  vertices?: string;
  /** Such as `480 × 360`. */
  size?: string;
  /** What the mesh gives each input of the vertex shader, by semantic. */
  attributes?: Record<string, string>;
  /** How each cbuffer member gets its value, by slot and path. */
  modes?: Record<string, string>;
  /** The user's images, by slot. */
  images?: Record<string, ImageFile>;
}

export const POSE_FIELDS = ["time", "turn", "tilt", "distance", "pointerX", "pointerY"] as const;

/** Where the clock, the camera and the pointer stand. A clock that runs has no `time`. */
export type Pose = { [Field in (typeof POSE_FIELDS)[number]]?: number };

export interface Session extends SourceFile {
  options: SessionOptions;
  view: View;
  /** Files for `#include`, or GLSL's other stage. */
  files?: SourceFile[];
  /** The first and last pass shown, such as `dce`, or `dce#2` for its second run. The whole pipeline if absent. */
  passes?: [first: string, last: string];
  /** The values that the user gave the resources, as a pipeline file. */
  pipeline?: string;
  scene?: Scene;
  pose?: Pose;
  /** The SPIR-V that is compiled, or the container or bitcode that the source was disassembled from. */
  binary?: BinaryFile;
  /** The title of the example that it started as. */
  example?: string;
}
