import type { Pipeline } from "../../package/index.ts";
import type { Session } from "./session.ts";

export interface Example {
  title: string;
  /** What to look at. Backticks mark code. */
  lesson: string;
  session: Session;
}

const sources = import.meta.glob<string>("../examples/*", { query: "?raw", import: "default", eager: true });

function opening(name: string, pass: string | undefined, more: Partial<Session> = {}): Session {
  const source = sources[`../examples/${name}`] ?? "";
  return { name, source, options: {}, view: "passes", passes: pass ? [pass, pass] : undefined, ...more };
}

const running = (pipeline: Pipeline) => ({ pipeline: JSON.stringify(pipeline) });

export const EXAMPLES: [Example, ...Example[]] = [
  {
    title: "Root signature",
    lesson:
      "The validator refuses `!dx.rootsignatures`, so it is serialized and stripped. " +
      "Its bytes wait in `!dx.rootSignature`, and arrive in the container as the `RTS0` part.",
    session: opening("root-signature.ll", "dxil-root-signature-analysis"),
  },
  {
    title: "HLSL: prefix sum",
    lesson:
      "The front end writes plain IR, with an `alloca` for each variable, and leaves the rest to the passes. " +
      "Click a line to find its HLSL, or open Run.",
    session: opening("prefix-sum.hlsl", "hlsl", {
      options: { language: "hlsl", profile: "cs_6_0" },
      ...running({ resources: [{ register: "u0", format: "u32", values: [3, 1, 4, 1, 5, 9, 2, 6] }] }),
    }),
  },
  {
    title: "HLSL: lighting",
    lesson: "This is the pixel shader. For the vertex shader, set Entry to `project` and Profile to `vs_6_0`.",
    session: opening("lighting.hlsl", undefined, { options: { language: "hlsl", entry: "shade", profile: "ps_6_0" } }),
  },
  {
    title: "Metadata allowlist",
    lesson:
      "DXIL knows a few kinds of metadata and attributes. " +
      "The unroll count and the branch hint stay; branch weights, `mustprogress` and our own notes go.",
    session: opening("metadata.ll", "dxil-prepare", {
      ...running({
        resources: [{ register: "u0", format: "u32", values: [3, 1, 4, 1, 5, 9, 2, 6, ...Array(8).fill(0)] }],
      }),
    }),
  },
  {
    title: "Resources",
    lesson:
      "A handle's type says what it points to. Those types become `!dx.resources`, and intrinsics become `dx.op` calls.",
    session: opening("resources.ll", undefined, {
      passes: ["dxil-translate-metadata", "dxil-op-lower"],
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
    title: "Validator version",
    lesson: "The `dx.valver` module flag becomes named metadata. It decides the layout of the container's `PSV0` part.",
    session: opening("validator-version.ll", "dxil-translate-metadata"),
  },
  {
    title: "Scalarization",
    lesson: "DXIL has no vectors. Each operation is split by lane, and the shuffle turns into a choice of operands.",
    session: opening("scalarization.ll", "scalarizer", {
      ...running({ resources: [{ register: "u0", format: "f32", values: [1, 2, 4, 4, 8, 16, 9, 18, 36, 0, 0, 0] }] }),
    }),
  },
  {
    title: "Vertex signatures",
    lesson: "Clang 23 does not record semantics, so they are given under Options. Clear them to see the error.",
    session: opening("vertex.ll", undefined, {
      passes: ["dxil-signatures", "dxil-op-lower"],
      options: { inputs: "POSITION,TEXCOORD0", outputs: "SV_Position,TEXCOORD0" },
    }),
  },
  {
    title: "Draw an image",
    lesson:
      "The finished DXIL runs here, in an interpreter. `View` holds the corner and the size of the picture: zoom in.",
    session: opening("mandelbrot.ll", undefined, {
      view: "run",
      ...running({
        groups: [32, 32, 1],
        resources: [
          { register: "u0", format: "unorm8", channels: 4, width: 256, height: 256 },
          { register: "b0", format: "f32", values: [-2.125, -1.375, 2.75, 0] },
        ],
      }),
    }),
  },
  {
    title: "An error",
    lesson: "A faulty shader gives no container. The error points at its line, and the passes before it still show.",
    session: opening("error.ll", undefined),
  },
];
