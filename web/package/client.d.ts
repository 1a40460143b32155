// Types for what the Vite and Rollup plugin lets a project import.

declare module "*.hlsl" {
  /** The signed DXIL container. */
  const container: Uint8Array<ArrayBuffer>;
  export default container;
}

declare module "*.ll" {
  /** The signed DXIL container. */
  const container: Uint8Array<ArrayBuffer>;
  export default container;
}

// A pattern has only one `*`, so an import with a query is known by the profile at its end.
declare module "*_6_0" {
  export { default } from "*.hlsl";
}
declare module "*_6_1" {
  export { default } from "*.hlsl";
}
declare module "*_6_2" {
  export { default } from "*.hlsl";
}
declare module "*_6_3" {
  export { default } from "*.hlsl";
}
declare module "*_6_4" {
  export { default } from "*.hlsl";
}
declare module "*_6_5" {
  export { default } from "*.hlsl";
}
declare module "*_6_6" {
  export { default } from "*.hlsl";
}
declare module "*_6_7" {
  export { default } from "*.hlsl";
}
declare module "*_6_8" {
  export { default } from "*.hlsl";
}
