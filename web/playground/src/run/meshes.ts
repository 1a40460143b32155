// The meshes that a vertex shader is given, and which of their attributes feeds which input.
import { vec3 } from "gl-matrix";
import type { PipelineInput } from "../../../package/index.ts";

export const ATTRIBUTES = ["position", "normal", "uv", "colour", "tangent", "bitangent", "zero"] as const;

export type Attribute = (typeof ATTRIBUTES)[number];

/** Each attribute has four numbers. */
type Vertex = Record<Attribute, number[]>;

export interface Mesh {
  vertices: Vertex[];
  /** Three for each triangle, clockwise as seen from outside. */
  indices: number[];
}

type Vector = [number, number, number];

/** `tangent` points to where u grows. */
function vertex(position: vec3, normal: vec3, tangent: vec3, u: number, v: number): Vertex {
  const bitangent = vec3.cross([0, 0, 0], tangent, normal);
  return {
    position: [...position, 1],
    normal: [...normal, 0],
    uv: [u, v, 0, 0],
    colour: [...Array.from(position, (part) => Math.min(Math.max(0.5 + part * 0.7, 0), 1)), 1],
    tangent: [...tangent, 1],
    bitangent: [...bitangent, 0],
    zero: [0, 0, 0, 0],
  };
}

/** A sheet of quads. Seen from outside, u runs to the right and v down. */
function sheet(columns: number, rows: number, at: (u: number, v: number) => Vertex): Mesh {
  const mesh: Mesh = { vertices: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const here = mesh.vertices.push(at(column / columns, row / rows)) - 1;
      const below = here + columns + 1;
      if (row < rows && column < columns) mesh.indices.push(here, here + 1, below, below, here + 1, below + 1);
    }
  }
  return mesh;
}

/** A square that faces along `normal`, `lift` from the origin. */
function square(normal: Vector, right: Vector, half: number, lift: number): Mesh {
  const down = vec3.cross([0, 0, 0], right, normal);
  return sheet(1, 1, (u, v) => {
    const position = vec3.scale([0, 0, 0], normal, lift);
    vec3.scaleAndAdd(position, position, right, (2 * u - 1) * half);
    vec3.scaleAndAdd(position, position, down, (2 * v - 1) * half);
    return vertex(position, normal, right, u, v);
  });
}

function joined(meshes: Mesh[]): Mesh {
  const whole: Mesh = { vertices: [], indices: [] };
  for (const { vertices, indices } of meshes) {
    whole.indices.push(...indices.map((index) => index + whole.vertices.length));
    whole.vertices.push(...vertices);
  }
  return whole;
}

const HALF_CUBE = 0.7;

// biome-ignore format: a face to a line
const FACES: [normal: Vector, right: Vector][] = [
  [[0, 0, 1], [1, 0, 0]],
  [[1, 0, 0], [0, 0, -1]],
  [[0, 0, -1], [-1, 0, 0]],
  [[-1, 0, 0], [0, 0, 1]],
  [[0, 1, 0], [1, 0, 0]],
  [[0, -1, 0], [1, 0, 0]],
];

function onSphere(u: number, v: number): Vertex {
  const [around, down] = [(2 * u - 1) * Math.PI, v * Math.PI];
  const normal: Vector = [Math.sin(around) * Math.sin(down), Math.cos(down), Math.cos(around) * Math.sin(down)];
  return vertex(normal, normal, [Math.cos(around), 0, -Math.sin(around)], u, v);
}

/** The quad fills the picture if its positions are passed on as they are. */
export const MESHES = {
  Quad: square([0, 0, 1], [1, 0, 0], 1, 0),
  Cube: joined(FACES.map(([normal, right]) => square(normal, right, HALF_CUBE, HALF_CUBE))),
  Sphere: sheet(32, 16, onSphere),
};

export type MeshName = keyof typeof MESHES;

const SEMANTICS: [RegExp, Attribute][] = [
  [/^(SV_)?POS(ITION)?0$|^LOC0$/i, "position"],
  [/^NORMAL/i, "normal"],
  [/^(TEXCOORD|UV)/i, "uv"],
  [/^COLOU?R/i, "colour"],
  [/^TANGENT/i, "tangent"],
  [/^BI(NORMAL|TANGENT)/i, "bitangent"],
];

/** For an input that has only a number, as those of WGSL and GLSL do. */
const BY_CHANNELS: Record<number, Attribute> = { 2: "uv", 3: "normal", 4: "colour" };

export const takesFloats = ({ format = "f32" }: PipelineInput): boolean => format.startsWith("f");

/** The attribute that the user chose for an input, or else the one that its name or its shape suggests. */
export function attributeOf(input: PipelineInput, chosen: Record<string, string> = {}): Attribute {
  if (!takesFloats(input)) return "zero";
  const named = SEMANTICS.find(([pattern]) => pattern.test(input.name))?.[1];
  return ATTRIBUTES.find((each) => each === chosen[input.name]) ?? named ?? BY_CHANNELS[input.channels ?? 1] ?? "zero";
}
