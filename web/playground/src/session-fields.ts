// Reads a session from JSON. It keeps the fields that have the right type, and nothing else: anyone can write a link.
import {
  type BinaryFile,
  type ImageFile,
  LANGUAGES,
  languageOf,
  POSE_FIELDS,
  type Scene,
  type Session,
  type SessionOptions,
  type SourceFile,
  TEXT_OPTIONS,
  VIEWS,
} from "./session.ts";

/** Gives a value if it has the right type. */
type Reader<Value> = (value: unknown) => Value | undefined;

const text: Reader<string> = (value) => (typeof value === "string" ? value : undefined);

const number: Reader<number> = (value) => (Number.isFinite(value) ? (value as number) : undefined);

const oneOf = <Choice>(choices: readonly Choice[], value: unknown): Choice | undefined =>
  choices.find((choice) => choice === value);

/** An object without its undefined fields. */
const defined = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

function list<Item>(value: unknown, read: Reader<Item>): Item[] | undefined {
  return unlessEmpty(Array.isArray(value) ? value.flatMap((item) => read(item) ?? []) : []);
}

/** The fields of `value` under these keys, or under any. */
function record<Field>(
  value: unknown,
  read: Reader<Field>,
  keys: readonly string[] = Object.keys(Object(value)),
): Record<string, Field> | undefined {
  if (typeof value !== "object") return undefined;
  const fields = defined(Object.fromEntries(keys.map((key) => [key, read(Object(value)[key])])));
  return unlessEmpty(fields as Record<string, Field>);
}

function sourceFile(value: unknown): SourceFile | undefined {
  const { name, source } = record(value, text, ["name", "source"]) ?? {};
  return name !== undefined && source !== undefined ? { name, source } : undefined;
}

function binaryFile(value: unknown): BinaryFile | undefined {
  const { name, base64 } = record(value, text, ["name", "base64"]) ?? {};
  // Writing the bytes again refuses what is not base64.
  return name !== undefined && base64 !== undefined ? { name, base64: btoa(atob(base64)) } : undefined;
}

function imageFile(value: unknown): ImageFile | undefined {
  const file = binaryFile(value);
  const [width, height] = list(Object(value).size, number) ?? [];
  return file && width && height ? { ...file, size: [width, height] } : file;
}

function toOptions(value: unknown): SessionOptions {
  const given = Object(value);
  return defined({
    ...record(given, text, TEXT_OPTIONS),
    language: given.language === "ll" ? undefined : oneOf(LANGUAGES, given.language),
    optimization: oneOf([0, 1, 2] as const, given.optimization),
    enable16bitTypes: oneOf([true], given.enable16bitTypes),
    maxInstructions: number(given.maxInstructions),
    validate: oneOf([false], given.validate),
    skipPasses: list(given.skipPasses, text),
  });
}

function toScene(value: unknown): Scene | undefined {
  const given = Object(value);
  const scene = defined({
    ...record(given, text, ["partner", "mesh", "vertices", "size"]),
    attributes: record(given.attributes, text),
    modes: record(given.modes, text),
    images: record(given.images, imageFile),
  });
  return unlessEmpty(scene);
}

/** Nothing if there is no source text. */
export function toSession(json: unknown): Session | undefined {
  const given = Object(json);
  const source = text(given.source);
  if (source === undefined) return undefined;
  const options = toOptions(given.options);
  const [first, last] = list(given.passes, text) ?? [];
  return defined<Session>({
    name: text(given.name) || `shader.${languageOf(options)}`,
    source,
    options,
    view: oneOf(VIEWS, given.view) ?? "passes",
    files: list(given.files, sourceFile),
    passes: first && last ? [first, last] : undefined,
    pipeline: text(given.pipeline),
    scene: toScene(given.scene),
    pose: record(given.pose, number, POSE_FIELDS),
    binary: binaryFile(given.binary),
    example: text(given.example),
  });
}
