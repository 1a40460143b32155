// The Run view's fields.
import type { PipelineResource } from "../../../package/index.ts";
import { div, element } from "../dom.ts";
import { FORMATS, getsPattern, isSampler, isTexture, NUMBER_LIMIT, numbersOf, parseNumbers } from "../pipeline.ts";

export function numberField(label: string, value: number, max: number, change: (value: number) => void): HTMLElement {
  const input = element("input", { type: "number", min: "1", max: String(max), required: true, value: String(value) });
  input.oninput = () => input.validity.valid && change(input.valueAsNumber);
  return element("label", {}, label, input);
}

export function choiceField<Choice extends string>(
  label: string,
  choices: Choice[],
  value: Choice | undefined,
  change: (value: Choice) => void,
): HTMLElement {
  const options = choices.map((choice) => element("option", { selected: choice === value }, choice));
  const select = element("select", {}, ...options);
  select.onchange = () => change(select.value as Choice);
  return element("label", {}, label, select);
}

const FILLS: Record<string, (index: number, isFloat: boolean) => number> = {
  Zeros: () => 0,
  "0, 1, 2…": (index) => index,
  Random: (_, isFloat) => Math.floor(Math.random() * 100) / (isFloat ? 100 : 1),
};

/** Numbers on one line of a form or a table. */
export const columnsOf = ({ channels = 1 }: { channels?: number }) => (channels > 1 ? channels : 4);

/** The fields of one binding. `onChange` gets the whole binding anew after each edit. */
export function bindingForm(start: PipelineResource, onChange: (binding: PipelineResource) => void): HTMLElement {
  let binding = start;
  const change = (fields: Partial<PipelineResource>) => {
    binding = { ...binding, ...fields };
    onChange(binding);
  };
  if (isSampler(binding)) {
    const addresses = ["clamp", "wrap", "mirror", "mirror-once", "border"] as const;
    return div(
      "fields",
      choiceField("Filter", ["point", "linear"], binding.filter, (filter) => change({ filter })),
      choiceField("Address", [...addresses], [binding.address].flat()[0], (address) => change({ address })),
    );
  }

  const text = element("textarea", { ariaLabel: `Values of ${binding.name}`, spellcheck: false });
  const write = (numbers: unknown[]) => {
    const columns = columnsOf(binding);
    text.value = numbers
      .map((number, index) => `${number}${(index + 1) % columns ? "  " : "\n"}`)
      .join("")
      .trimEnd();
    text.rows = Math.max(2, Math.min(Math.ceil(numbers.length / columns), 8));
  };
  const read = (fields: Partial<PipelineResource> = {}) => {
    const values = parseNumbers(text.value);
    change({
      ...fields,
      size: undefined,
      hex: undefined,
      values: values.length || !isTexture(binding) ? values : undefined,
    });
  };
  write(numbersOf(binding));
  text.oninput = () => read();
  const format = choiceField("Format", FORMATS, binding.format, (format) => read({ format }));

  if (isTexture(binding)) {
    text.placeholder = `Values, row by row. Without any: ${getsPattern(binding) ? "a test pattern" : "zeros"}.`;
    const width = numberField("Width", binding.width ?? 1, 2048, (width) => change({ width }));
    const height = numberField("Height", binding.height ?? 1, 2048, (height) => change({ height }));
    return div("binding-form", div("fields", format, width, height), text);
  }

  const refill = (length: number, value: (index: number) => unknown) => {
    write(Array.from({ length }, (_, index) => value(index)));
    read();
  };
  const amount = numberField("Count", numbersOf(binding).length, NUMBER_LIMIT, (length) => {
    const numbers = parseNumbers(text.value);
    refill(length, (index) => numbers[index] ?? 0);
  });
  const amountInput = amount.lastChild as HTMLInputElement;
  text.addEventListener("input", () => Object.assign(amountInput, { valueAsNumber: parseNumbers(text.value).length }));
  const fills = Object.entries(FILLS).map(([name, value]) => {
    const onclick = () =>
      refill(amountInput.valueAsNumber, (index) => value(index, !/^[iu]\d/.test(binding.format ?? "u32")));
    return element("button", { className: "link", onclick }, name);
  });
  return div("binding-form", div("fields", format, amount), text, div("fills", "Fill with", ...fills));
}
