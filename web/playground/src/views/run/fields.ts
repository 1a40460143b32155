// Labelled fields. They hand on what is typed as it is: the compiler judges it.
import { type Child, element, span } from "../../dom.ts";
import { asTyped } from "../../run/pipeline-text.ts";

/** Text that is no number is handed on too, so that the run fails and says why. */
export function numberField(label: string, value: number | string, change: (value: number) => void): HTMLElement {
  const input = element("input", { inputMode: "numeric", autocomplete: "off", value: String(value) });
  input.oninput = () => change(asTyped(input.value.trim()) as number);
  return element("label", {}, label, input);
}

export function choiceField<Choice extends string>(
  label: string,
  choices: readonly Choice[],
  value: Choice | undefined,
  change: (value: Choice) => void,
): HTMLElement {
  const options = choices.map((choice) => element("option", { selected: choice === value }, choice));
  // A link may leave the choice to the compiler, or make one that the list lacks.
  if (value === undefined || !choices.includes(value)) {
    options.unshift(element("option", { selected: true, disabled: true }, String(value ?? "default")));
  }
  const select = element("select", { ariaLabel: label }, ...options);
  select.onchange = () => change(select.value as Choice);
  return element("label", {}, label, select);
}

export function card(title: string, badge: string | undefined, ...content: Child[]): HTMLElement {
  const heading = element("h3", {}, title, badge && " ", badge && span("badge", badge));
  return element("section", { className: "card binding", ariaLabel: title }, heading, ...content);
}
