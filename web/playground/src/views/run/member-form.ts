// The fields of one member of a cbuffer: numbers with sliders, a colour picker, or what it follows.
import { div, element, fill, span } from "../../dom.ts";
import { isFloat, isMatrix, type Leaf, MODES, modesFor, type Value } from "../../run/members.ts";
import { asTyped } from "../../run/pipeline-text.ts";

export interface MemberState {
  mode: string;
  values: Value[];
}

/** From 0, or from as far below, to the power of ten that holds the value. */
function fitSlider(slider: HTMLInputElement, value: Value, leaf: Leaf): void {
  const number = Number(value);
  if (!Number.isFinite(number)) return;
  const max = 10 ** Math.max(Math.ceil(Math.log10(Math.abs(number))), isFloat(leaf.member) ? 0 : 1);
  const step = isFloat(leaf.member) ? max / 100 : 1;
  Object.assign(slider, { min: number < 0 ? -max : 0, max, step, value: number });
}

const toHex = (values: Value[]): string => {
  const byte = (value: Value) => Math.round(255 * Math.min(Math.max(Number(value) || 0, 0), 1));
  const digits = values.slice(0, 3).map((value) => byte(value).toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
};

const fromHex = (hex: string): number[] =>
  [1, 3, 5].map((at) => Number((Number.parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(3)));

function componentLabel({ label, member }: Leaf, index: number): string {
  if (isMatrix(member)) return `${label}[${Math.floor(index / member.columns)}][${index % member.columns}]`;
  return member.columns > 1 ? `${label}.${"xyzw"[index]}` : label;
}

function valueFields(leaf: Leaf, { mode, values: start }: MemberState, change: (values: Value[]) => void): HTMLElement {
  const { member, label } = leaf;
  let values = start;
  const picker = element("input", { type: "color", ariaLabel: `${label} colour`, value: toHex(values) });
  const set = (index: number, value: Value) => {
    values = values.with(index, value);
    picker.value = toHex(values);
    change(values);
  };
  const component = (value: Value, index: number): HTMLElement => {
    const ariaLabel = componentLabel(leaf, index);
    if (member.componentType === "bool") {
      const box = element("input", { type: "checkbox", ariaLabel, checked: Boolean(value) });
      box.onchange = () => set(index, box.checked);
      return box;
    }
    const text = element("input", { ariaLabel, autocomplete: "off", value: String(value) });
    const slider = element("input", { type: "range", ariaLabel: `${ariaLabel} slider` });
    fitSlider(slider, value, leaf);
    text.oninput = () => {
      set(index, asTyped(text.value.trim()));
      fitSlider(slider, text.value, leaf);
    };
    slider.oninput = () => {
      text.value = slider.value;
      set(index, slider.valueAsNumber);
    };
    return div("component", text, mode === "value" && !isMatrix(member) && slider);
  };
  const grid = div("components", ...values.map(component));
  grid.style.setProperty("--columns", String(member.columns));
  picker.oninput = () => {
    values = [...fromHex(picker.value), ...values.slice(3)];
    fill(grid, ...values.map(component));
    change(values);
  };
  return div("member-values", mode === "colour" && picker, grid);
}

export interface MemberEvents {
  /** Gives the member's state in its new mode. */
  setMode(mode: string): MemberState;
  setValues(values: Value[]): void;
}

export function memberForm(leaf: Leaf, start: MemberState, events: MemberEvents): HTMLElement {
  const { label, member } = leaf;
  const fields = div("member-fields");
  const show = (state: MemberState) =>
    fill(fields, !MODES[state.mode]?.follows && valueFields(leaf, state, events.setValues));
  show(start);
  const modes = modesFor(member).map((value) => element("option", { value }, MODES[value]?.label));
  const select = element("select", { ariaLabel: `${label} follows` }, ...modes);
  select.value = start.mode;
  select.onchange = () => show(events.setMode(select.value));
  const name = span("member-name", element("code", {}, label), " ", span("quiet", member.type));
  return div("member", name, modes.length > 1 && select, fields);
}
