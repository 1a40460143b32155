// Types for what the Vite and Rollup plugin lets a project import.

declare module "*.ll" {
  /** The signed DXIL container. */
  const container: Uint8Array<ArrayBuffer>;
  export default container;
}
