// The fields of a sampler, and of a buffer or a texture that is given as numbers.
import type { PipelineResource } from "../../../../package/index.ts";
import { count, div, element, link } from "../../dom.ts";
import { FORMATS, getsPattern, isSampler, isTexture, NUMBER_LIMIT, valuesOf } from "../../run/pipeline.ts";
import { fieldName, parseValues } from "../../run/pipeline-text.ts";
import { choiceField, numberField } from "./fields.ts";

const FILLS: Record<string, (index: number, isFloat: boolean) => number> = {
  Zeros: () => 0,
  "0, 1, 2…": (index) => index,
  Random: (_, isFloat) => Math.floor(Math.random() * 100) / (isFloat ? 100 : 1),
};

/** Numbers on one line of a form or a table. */
export const columnsOf = ({ channels = 1 }: { channels?: number }) => (channels > 1 ? channels : 4);

/** What a binding holds while its field of values is empty. */
function withoutValues(binding: PipelineResource): string {
  if (binding.hex ?? binding.members ?? binding.clear) return "what the link or the pipeline file gives";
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
      choiceField("Address", addresses, [binding.address].flat()[0], (address) => change({ address })),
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
    change({
      ...fields,
      size: undefined,
      hex: undefined,
      members: undefined,
      clear: undefined,
      values: isLeftOut ? undefined : values,
    });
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
    const summary = element("summary", {}, "Format and values");
    const values = element(
      "details",
      { className: "values", open: text.value !== "" },
      summary,
      div("fields", format),
      text,
    );
    return div("binding-form", div("fields texture-size", width, height), values);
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
    return link(name, onclick);
  });
  const fields = div("fields", format, element("label", {}, "Count", amount));
  return div("binding-form", fields, text, div("fills", "Fill with", ...fills));
}
