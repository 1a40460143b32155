// The members of a cbuffer as fields: which there are, what each may follow, and its numbers in a frame.
import type { Member } from "../../../package/index.ts";
import type { Camera } from "./camera.ts";

/** A number, a word for the compiler to read, or a `bool`. */
export type Value = number | string | boolean;

type Path = (string | number)[];

/** A scalar, a vector or a matrix, at any depth of a cbuffer. */
export interface Leaf {
  path: Path;
  /** As the source would spell it, such as `lights[1].colour`. */
  label: string;
  member: Member;
}

/** The fields that one cbuffer gets. Further members are 0. */
export const LEAF_LIMIT = 128;

/** What naga puts between and after the members of a struct. */
const NAGA_PADDING = /^_(pad\d+|end_pad)_\d+$/;

function* leavesIn(member: Member, path: Path, dimensions: number[]): Generator<Leaf> {
  const [length, ...inner] = dimensions;
  if (length !== undefined) {
    for (let index = 0; index < Math.min(length, LEAF_LIMIT); index++) yield* leavesIn(member, [...path, index], inner);
  } else if (member.componentType === null) {
    const fields = member.members.filter(({ name, size }) => size > 0 && !NAGA_PADDING.test(name));
    for (const field of fields) yield* leavesIn(field, [...path, field.name], field.dimensions);
  } else {
    const label = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
    yield { path, label: label.slice(1), member };
  }
}

export function leavesOf(layout: Member): Leaf[] {
  const leaves: Leaf[] = [];
  for (const leaf of leavesIn(layout, [], [])) {
    leaves.push(leaf);
    if (leaves.length === LEAF_LIMIT) break;
  }
  // The name of a struct that is all of the cbuffer would only start every label.
  const [only, second] = layout.members;
  const isWrapped = only?.componentType === null && only.dimensions.length === 0 && !second;
  return isWrapped ? leaves.map((leaf) => ({ ...leaf, label: leaf.label.slice(only.name.length + 1) })) : leaves;
}

export const isMatrix = ({ order }: Member): boolean => order !== null;

export const isFloat = ({ componentType }: Member): boolean => componentType?.startsWith("f") === true;

const isVector = (member: Member, least: number) => !isMatrix(member) && member.columns >= least;

const isScalar = (member: Member) => !isMatrix(member) && member.columns === 1;

const isFloat4x4 = (member: Member) => isFloat(member) && member.rows === 4 && member.columns === 4;

/** All that a member can follow. The size and the pointer are in pixels. */
export interface World {
  time: number;
  size: [number, number];
  pointer: [number, number];
  camera: Camera;
}

/** What moves a member. */
export type Influence = "time" | "size" | "pointer" | "camera";

interface Mode {
  label: string;
  fits(member: Member): boolean;
  /** Members that start in this mode, by their names in lower case and without a prefix or underscores. */
  names?: RegExp;
  follows?: Influence;
  /** Row by row. */
  numbers?(world: World): number[];
}

/** The column-major `matrix`, row by row. */
const rowsOf = (matrix: number[]): number[] => matrix.map((_, at) => matrix[(at % 4) * 4 + (at >> 2)] ?? 0);

/** One mode for `mul(matrix, vector)`, and one for `mul(vector, matrix)`. */
function matrixModes(
  key: "view" | "projection" | "viewProjection",
  label: string,
  names: RegExp,
): Record<string, Mode> {
  const common = { fits: isFloat4x4, follows: "camera" } as const;
  return {
    [key]: { ...common, label, names, numbers: ({ camera }) => rowsOf(camera[key]) },
    [`${key}Transposed`]: { ...common, label: `${label}, transposed`, numbers: ({ camera }) => camera[key] },
  };
}

export const MODES: Record<string, Mode> = {
  value: { label: "Value", fits: () => true },
  colour: {
    label: "Colour",
    fits: (member) => isFloat(member) && isVector(member, 3),
    names: /colou?r|tint|albedo|diffuse|ambient|background/,
  },
  time: {
    label: "Time",
    fits: isScalar,
    names: /^((global|elapsed|total|current)?time(seconds)?|seconds|elapsed)$/,
    follows: "time",
    numbers: ({ time }) => [time],
  },
  size: {
    label: "Size",
    fits: (member) => isVector(member, 2),
    names: /^(screen|viewport|target|output|image|canvas|window)?(resolution|size)$|^viewport$/,
    follows: "size",
    numbers: ({ size: [width, height] }) => [width, height, 1, 1],
  },
  pointer: {
    label: "Pointer",
    fits: (member) => isVector(member, 2),
    names: /^(mouse|pointer|cursor)(pos|position)?$/,
    follows: "pointer",
    numbers: ({ pointer }) => [...pointer, 0, 0],
  },
  eye: {
    label: "Camera position",
    fits: (member) => isFloat(member) && isVector(member, 3),
    names: /^(eye|camera)(pos|position)?$|^viewpos(ition)?$/,
    follows: "camera",
    numbers: ({ camera }) => [...camera.eye, 1],
  },
  ...matrixModes("viewProjection", "Camera", /^((model|world)?viewproj(ection)?|[mw]vp|camera)(matrix)?$/),
  ...matrixModes("view", "Camera view", /^(model|world)?view(matrix)?$/),
  ...matrixModes("projection", "Camera projection", /^proj(ection)?(matrix)?$/),
};

export const modesFor = (member: Member): string[] =>
  Object.keys(MODES).filter((key) => MODES[key]?.fits(member) && (key === "value" || member.componentType !== "bool"));

/** Drops the prefixes of `iTime`, `u_time` and `g_fTime`. */
const plainName = (name: string): string =>
  name
    .replace(/^[gum]_/, "")
    .replace(/^[a-z](?=[A-Z])/, "")
    .replaceAll("_", "")
    .toLowerCase();

/** The mode that a member's name asks for. `isTransposed` tells whether a vector stands left of it in products. */
export function modeByName({ member }: Leaf, isTransposed: boolean): string {
  const mode = modesFor(member).find((key) => MODES[key]?.names?.test(plainName(member.name))) ?? "value";
  return isTransposed && `${mode}Transposed` in MODES ? `${mode}Transposed` : mode;
}

const at = (tree: unknown, step: string | number): unknown =>
  Object.hasOwn(Object(tree), step) ? Object(tree)[step] : undefined;

/** The values that a pipeline's `members` give a leaf, row by row. */
export function storedValues(members: unknown, { path }: Leaf): Value[] | undefined {
  const stored = path.reduce(at, members);
  if (stored === undefined || stored === null) return undefined;
  const values = [stored].flat(2);
  return values.every((value) => typeof value !== "object") ? (values as Value[]) : undefined;
}

/** As many values as a leaf has. Without any, a colour is white, a matrix the identity, and all else 0. */
export function completed(values: Value[] | undefined, { member }: Leaf, mode: string): Value[] {
  const { rows, columns, componentType } = member;
  return Array.from({ length: rows * columns }, (_, index) => {
    const isOne = mode === "colour" || (isMatrix(member) && Math.floor(index / columns) === index % columns);
    return values?.[index] ?? (componentType === "bool" ? false : Number(isOne));
  });
}

function replaced(tree: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const child = replaced(at(tree, step), rest, value);
  if (typeof step === "string") return { ...(Array.isArray(tree) ? {} : Object(tree)), [step]: child };
  const items = Array.isArray(tree) ? tree : [];
  return Array.from({ length: Math.max(items.length, step + 1) }, (_, index) =>
    index === step ? child : (items[index] ?? null),
  );
}

/** A pipeline's `members`, with other values for one leaf. */
export function withValues(members: unknown, { path, member }: Leaf, values: Value[]): unknown {
  const { rows, columns } = member;
  const row = (_: unknown, index: number) => values.slice(index * columns, (index + 1) * columns);
  if (isMatrix(member)) return replaced(members, path, Array.from({ length: rows }, row));
  return replaced(members, path, isScalar(member) ? values[0] : values);
}
