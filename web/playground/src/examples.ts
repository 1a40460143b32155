import type { Pipeline, PipelineResource } from "../../package/index.ts";
import { languageOfFile } from "./languages.ts";
import type { Session, SessionOptions, SourceFile } from "./session.ts";

export interface Example {
  /** The one thing to learn, and what to try. Backticks mark code. */
  lesson: string;
  session: Session;
}

const sources = import.meta.glob<string>("../examples/*", { query: "?raw", import: "default", eager: true });

const file = (name: string): SourceFile => ({ name, source: sources[`../examples/${name}`] ?? "" });

function opening(example: string, name: string, more: Partial<Session> = {}): Session {
  const language = languageOfFile(name);
  const options: SessionOptions = { ...(language === "ll" ? {} : { language }), ...more.options };
  return { ...file(name), example, view: more.passes ? "passes" : "run", ...more, options };
}

const showing = (first: string, last = first): Partial<Session> => ({ passes: [first, last] });

const running = (pipeline: Pipeline): Partial<Session> => ({ pipeline: JSON.stringify(pipeline) });

const withMembers = (members: PipelineResource["members"]): Partial<Session> =>
  running({ resources: [{ register: "b0", members }] });

const withNumbers = (values: number[]): Partial<Session> =>
  running({ resources: [{ register: "u0", format: "u32", values }] });

export const FIRST_SESSION = opening(
  "A pixel shader",
  "ripples.hlsl",
  withMembers({ deepColour: [0.07, 0.1, 0.35], crestColour: [0.45, 0.9, 0.95], frequency: 9 }),
);

const PICTURES: Example[] = [
  {
    lesson:
      "Each member of the cbuffer is a field, and `time` and `resolution` follow the page because of their names. " +
      "Change a number, then click a line's number to see the DXIL that it became.",
    session: FIRST_SESSION,
  },
  {
    lesson:
      "A vertex and a pixel shader in one file are drawn together, and Entry picks the one whose passes show. " +
      "Drag the picture to turn the camera, or click a pixel to see what the rasterizer handed on.",
    session: opening(
      "A mesh and a camera",
      "lighting.hlsl",
      withMembers({ ToLight: [0.25, 0.8, 0.55], Ambient: 0.25 }),
    ),
  },
  {
    lesson:
      "A compute shader's picture is the first texture that it writes. Drop an image on the page to put it in `Photo`.",
    session: opening("A compute shader and an image", "swirl.hlsl", withMembers({ twist: 3 })),
  },
  {
    lesson:
      "`#include` finds the files above the editor, and + adds one. `OCTAVES` comes from Defines: " +
      "set it to 1 or 6, and see the picture and the container's size change.",
    session: opening("Includes and defines", "clouds.hlsl", {
      options: { defines: "OCTAVES=4" },
      files: [file("noise.hlsli")],
    }),
  },
  {
    lesson: "naga turns WGSL into HLSL, which is the first step under Passes. From there on the road is the same.",
    session: opening("WGSL", "globe.wgsl", {
      scene: { mesh: "Sphere" },
      ...withMembers({ scene: { colour: [0.9, 0.35, 0.2], stripes: 20 } }),
    }),
  },
  {
    lesson:
      "GLSL has a file for each stage, and the page links them by `location`. `pointer` follows yours over the picture.",
    session: opening("GLSL", "tiles.frag", { files: [file("tiles.vert")], ...withMembers({ global: { tiles: 12 } }) }),
  },
];

const HLSL_PASSES: Example[] = [
  {
    lesson:
      "The front end writes plain IR, with an `alloca` for each variable, and leaves the rest to the passes. " +
      "Click a line to find its HLSL. Under Run, each thread adds up the numbers up to its own.",
    session: opening("The front end", "prefix-sum.hlsl", {
      ...showing("hlsl"),
      ...withNumbers([3, 1, 4, 1, 5, 9, 2, 6]),
    }),
  },
  {
    lesson:
      "`simplifycfg` computes both arms of a short `if`, and selects one. Choose Graph and step back a pass to see " +
      "the branch that went. Write `[branch]` before the `if` to keep it.",
    session: opening("Control flow", "branches.hlsl", {
      ...showing("simplifycfg"),
      ...withNumbers([1, 2, 3, 4, 5, 6, 7, 27]),
    }),
  },
  {
    lesson:
      "In a cbuffer no vector crosses a multiple of 16 bytes, and each element of an array starts at one. " +
      "Reflection has the offsets: move `tint` to the top, and see the gaps change.",
    session: opening("Cbuffer packing", "packing.hlsl", { view: "container" }),
  },
];

const LLVM_PASSES: Example[] = [
  {
    lesson:
      "The validator refuses `!dx.rootsignatures`, so it is serialized and stripped. " +
      "Its bytes wait in `!dx.rootSignature`, and arrive in the container as the `RTS0` part.",
    session: opening("Root signature", "root-signature.ll", showing("dxil-root-signature-analysis")),
  },
  {
    lesson:
      "DXIL knows a few kinds of metadata and attributes. " +
      "The unroll count and the branch hint stay; branch weights, `mustprogress` and our own notes go.",
    session: opening("Metadata allowlist", "metadata.ll", {
      ...showing("dxil-prepare"),
      ...withNumbers([3, 1, 4, 1, 5, 9, 2, 6, ...Array(8).fill(0)]),
    }),
  },
  {
    lesson:
      "A handle's type says what it points to. Those types become `!dx.resources`, and intrinsics become `dx.op` " +
      "calls. Try `dxilv1.6` and `shadermodel6.6` in the triple.",
    session: opening("Resources", "resources.ll", {
      ...showing("dxil-translate-metadata", "dxil-op-lower"),
      ...running({
        resources: [
          { register: "t0", format: "f32", values: [1, 2, 3, 4, 5, 6, 7, 8] },
          { register: "u1", space: 2, format: "f32", channels: 1, size: 32 },
          { register: "b0", format: "f32", values: [1.5, 0, 0, 0] },
        ],
      }),
    }),
  },
  {
    lesson:
      "The `dx.valver` module flag becomes named metadata, and decides the layout of the container's `PSV0` part. " +
      "Delete the flag to get the shader model's default, or set Validator version under Options.",
    session: opening("Validator version", "validator-version.ll", showing("dxil-translate-metadata")),
  },
  {
    lesson: "DXIL has no vectors. Each operation is split by lane, and the shuffle turns into a choice of operands.",
    session: opening("Scalarization", "scalarization.ll", {
      ...showing("scalarizer"),
      ...running({ resources: [{ register: "u0", format: "f32", values: [1, 2, 4, 4, 8, 16, 9, 18, 36, 0, 0, 0] }] }),
    }),
  },
  {
    lesson: "Clang 23 does not record semantics, so they are given under Options. Clear them to see the error.",
    session: opening("Vertex signatures", "vertex.ll", {
      ...showing("dxil-signatures", "dxil-op-lower"),
      options: { inputs: "POSITION,TEXCOORD0", outputs: "SV_Position,TEXCOORD0" },
    }),
  },
  {
    lesson:
      "The finished DXIL runs here, in an interpreter. Each thread colours a pixel by how soon `z = z * z + c` " +
      "escapes. `View` holds the corner and the size of the picture: zoom in.",
    session: opening(
      "Draw an image",
      "mandelbrot.ll",
      running({
        resources: [
          { register: "u0", format: "unorm8", channels: 4, width: 256, height: 256 },
          { register: "b0", format: "f32", values: [-2.125, -1.375, 2.75, 0] },
        ],
      }),
    ),
  },
  {
    lesson:
      "A faulty shader gives no container. The error points at its line, and the passes before it still show. " +
      "Both buffers ask for `u0`: move `Total` to `u1`, with its call's second argument.",
    session: opening("An error", "error.ll", { view: "passes" }),
  },
];

/** By the heading of their part of the menu. */
export const EXAMPLES: Record<string, Example[]> = {
  Pictures: PICTURES,
  "From HLSL": HLSL_PASSES,
  "From LLVM IR": LLVM_PASSES,
};
