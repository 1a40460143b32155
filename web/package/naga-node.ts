// `dxil-prep/naga` for Node.
import "./node.ts";

export * from "./naga.ts";
