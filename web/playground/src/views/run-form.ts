// The Run view's fields. They hand on what is typed as it is: the compiler judges it.
import type { PipelineResource } from "../../../package/index.ts";
import { count, div, element } from "../dom.ts";
import { FORMATS, getsPattern, isSampler, isTexture, NUMBER_LIMIT, valuesOf } from "../pipeline.ts";
import { asTyped, fieldName, parseValues } from "../pipeline-text.ts";

/** Text that is no number is handed on too, so that the run fails and says why. */
export function numberField(label: string, value: number, change: (value: number) => void): HTMLElement {
  const input = element("input", { inputMode: "numeric", autocomplete: "off", value: String(value) });
  input.oninput = () => change(asTyped(input.value.trim()) as number);
  return element("label", {}, label, input);
}

export function choiceField<Choice extends string>(
  label: string,
  choices: Choice[],
  value: Choice | undefined,
  change: (value: Choice) => void,
): HTMLElement {
  const options = choices.map((choice) => element("option", { selected: choice === value }, choice));
  // A link may leave the choice to the compiler, or make one that the list lacks.
  if (value === undefined || !choices.includes(value)) {
    options.unshift(element("option", { selected: true, disabled: true }, String(value ?? "default")));
  }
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

/** What a binding holds while its field of values is empty. */
function withoutValues(binding: PipelineResource): string {
  if (binding.hex !== undefined) return "the bytes that the link gives";
  if (binding.size !== undefined) return count(binding.size, "zero byte");
  if (!isTexture(binding)) return "an empty buffer";
  return getsPattern(binding) ? "a test pattern" : "zeros";
}

/** The fields of one binding. `onChange` gets the whole binding anew after each edit. */
export function bindingForm(start: PipelineResource, onChange: (binding: PipelineResource) => void): HTMLElement {
  let binding = start;
  const text = element("textarea", { ariaLabel: fieldName("Values", binding), spellcheck: false });
  const explainEmpty = () => {
    text.placeholder = `Values${isTexture(binding) ? ", row by row" : ""}. Without any: ${withoutValues(binding)}.`;
  };
  const change = (fields: Partial<PipelineResource>) => {
    binding = { ...binding, ...fields };
    explainEmpty();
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

  const write = (values: unknown[]) => {
    const columns = columnsOf(binding);
    text.value = values
      .map((value, index) => `${value}${(index + 1) % columns ? "  " : "\n"}`)
      .join("")
      .trimEnd();
    text.rows = Math.max(2, Math.min(Math.ceil(values.length / columns), 8));
  };
  const read = (fields: Partial<PipelineResource> = {}) => {
    const values = parseValues(text.value);
    const isLeftOut = values.length === 0 && isTexture(binding);
    change({ ...fields, size: undefined, hex: undefined, values: isLeftOut ? undefined : values });
  };
  write(valuesOf(binding));
  explainEmpty();
  text.oninput = () => read();
  // Contents that the field does not show stay as they are.
  const format = choiceField("Format", FORMATS, binding.format, (format) =>
    text.value ? read({ format }) : change({ format }),
  );

  if (isTexture(binding)) {
    const width = numberField("Width", binding.width ?? 1, (width) => change({ width }));
    const height = numberField("Height", binding.height ?? 1, (height) => change({ height }));
    return div("binding-form", div("fields", format, width, height), text);
  }

  /** The values before Count was touched. A count of 16 is 1 for a moment, and that must cut nothing for good. */
  let typed = valuesOf(binding);
  const amount = element("input", { inputMode: "numeric", autocomplete: "off", value: String(typed.length || "") });
  const keepValues = () => {
    typed = parseValues(text.value);
    amount.value = String(typed.length);
    amount.setCustomValidity("");
  };
  text.oninput = () => {
    keepValues();
    read();
  };
  amount.oninput = () => {
    const length = Number(amount.value);
    const isValid = Number.isInteger(length) && length >= 1 && length <= NUMBER_LIMIT;
    const fault = `${fieldName("Count", binding)}: expected a whole number from 1 to ${NUMBER_LIMIT}`;
    amount.setCustomValidity(isValid ? "" : fault);
    write(isValid ? Array.from({ length }, (_, index) => typed[index] ?? 0) : typed);
    if (text.value) read();
    else change({});
  };
  const fills = Object.entries(FILLS).map(([name, value]) => {
    const onclick = () => {
      const length = parseValues(text.value).length;
      if (length === 0) return amount.focus();
      const isFloat = !/^[iu]\d/.test(binding.format ?? "u32");
      write(Array.from({ length }, (_, index) => value(index, isFloat)));
      keepValues();
      read();
    };
    return element("button", { className: "link", onclick }, name);
  });
  const fields = div("fields", format, element("label", {}, "Count", amount));
  return div("binding-form", fields, text, div("fills", "Fill with", ...fills));
}
