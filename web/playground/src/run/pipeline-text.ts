// The text of a pipeline file. What the user typed passes through it letter for letter, for the compiler to read.
import type { Diagnostic, Pipeline, PipelineResource } from "../../../package/index.ts";

/** A typed word as a JSON value: a number only if JSON writes that number as the very same word. */
export function asTyped(word: string): number | string {
  const number = Number(word);
  return Number.isFinite(number) && String(number) === word ? number : word;
}

export const parseValues = (text: string): (number | string)[] =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(asTyped);

/** Parses JSON, but keeps as strings the numbers that JavaScript would change, such as `-0` or one of 20 digits. */
export function parseKeepingDigits(json: string): unknown {
  return JSON.parse(json, (_key: string, value: unknown, context?: { source?: string }) => {
    if (typeof value !== "number" || context?.source === undefined) return value;
    const isChanged = Object.is(value, -0) || Math.abs(value) > Number.MAX_SAFE_INTEGER;
    return isChanged ? asTyped(context.source) : value;
  });
}

export const GROUP_LABELS = ["Groups x", "Groups y", "Groups z"];

const LABELS: Record<string, string> = {
  format: "Format",
  width: "Width",
  height: "Height",
  filter: "Filter",
  address: "Address",
  values: "Values",
};

/** The name of a binding's field, for messages. */
export const fieldName = (label: string, { name, register }: PipelineResource): string =>
  `${label} of ${name ?? register}`;

/** The compiler starts a message with a path such as `resources[1].values[3]`, in a file that the user never sees. */
const LEADING_PATH = /^(groups|waveSize|draw|resources)\S*: /;

const MEMBER_PATH = /^resources\[\d+\]\.members\.(\S+): /;

/** A pipeline file with each field on a line of its own, so that the line of an error tells its field. */
export class PipelineText {
  readonly #lines: string[] = [];
  readonly #fields: (string | undefined)[] = [];

  constructor({ groups, waveSize, resources, draw, ...others }: Pipeline) {
    this.#add("{");
    if (groups) this.#addList("groups", groups, "Groups", (axis) => GROUP_LABELS[axis]);
    if (waveSize !== undefined) this.#add(`"waveSize": ${JSON.stringify(waveSize)},`, "Wave size");
    if (draw) this.#add(`"draw": ${JSON.stringify(draw)},`, "Vertices");
    for (const [key, value] of Object.entries(others)) if (value) this.#add(`"${key}": ${JSON.stringify(value)},`);
    this.#add('"resources": [');
    for (const binding of resources) this.#addBinding(binding);
    this.#close("]}");
  }

  get text(): string {
    return this.#lines.join("\n");
  }

  /** The diagnostic, with the name of its field in the place of its line and its path. */
  named({ line, column: _column, ...diagnostic }: Diagnostic): Diagnostic {
    const field = line === undefined ? undefined : this.#fields[line - 1];
    if (!field) return diagnostic;
    const member = MEMBER_PATH.exec(diagnostic.message)?.[1];
    const label = member ? field.replace(/^members/, () => member) : field;
    return { ...diagnostic, message: `${label}: ${diagnostic.message.replace(LEADING_PATH, "")}` };
  }

  #add(line: string, field?: string): void {
    this.#lines.push(line);
    this.#fields.push(field);
  }

  /** Ends a list or an object, whose last item takes no comma. */
  #close(brackets: string, field?: string): void {
    this.#lines.push((this.#lines.pop() ?? "").replace(/,$/, ""));
    this.#add(brackets, field);
  }

  #addList(key: string, items: unknown[], field: string, itemField: (index: number) => string | undefined): void {
    this.#add(`"${key}": [`, field);
    // The space keeps a reader that looks one character past the last number on that number's line.
    for (const [index, item] of items.entries()) this.#add(`${JSON.stringify(item)} ,`, itemField(index));
    this.#close("],", field);
  }

  #addBinding(binding: PipelineResource): void {
    const whole = binding.name ?? binding.register;
    this.#add("{", whole);
    // A fault in the last key would be placed at the closing brace, and the register has none.
    const { register, ...typed } = binding;
    for (const [key, value] of Object.entries({ ...typed, register })) {
      const field = fieldName(LABELS[key] ?? key, binding);
      if (key === "values" && Array.isArray(value)) {
        this.#addList(key, value, field, (index) => `${field}, at index ${index}`);
      } else if (value !== undefined) {
        this.#add(`${JSON.stringify(key)}: ${JSON.stringify(value)} ,`, field);
      }
    }
    this.#close("},", whole);
  }
}
