// Types for what the Vite and Rollup plugin lets a project import.

declare module "*.hlsl" {
  /** The signed DXIL container. */
  const container: Uint8Array<ArrayBuffer>;
  export default container;
  /** What `inspect` gives for it. */
  export const reflection: import("./inspection.js").Inspection;
  /** Only for WGSL, GLSL and SPIR-V. */
  export const translation: import("./translation.js").Translation | undefined;
}

declare module "*.wgsl" {
  export { default, reflection } from "*.hlsl";
  /** What became of the entry, and how to bind it. */
  export const translation: import("./translation.js").Translation;
}

declare module "*.ll" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*.vert" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*.frag" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*.comp" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*.vert.glsl" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*.frag.glsl" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*.comp.glsl" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*.spv" {
  export { default, reflection, translation } from "*.wgsl";
}

// A pattern has only one `*`, so an import with a query is known by the stage or the profile at its end.
declare module "*stage=vertex" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*stage=pixel" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*stage=compute" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*stage=mesh" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*stage=amplification" {
  export { default, reflection, translation } from "*.wgsl";
}
declare module "*_6_0" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_1" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_2" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_3" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_4" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_5" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_6" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_7" {
  export { default, reflection, translation } from "*.hlsl";
}
declare module "*_6_8" {
  export { default, reflection, translation } from "*.hlsl";
}
