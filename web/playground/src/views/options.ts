import { byId, element } from "../dom.ts";
import { type SessionOptions, TEXT_OPTIONS } from "../session.ts";

const NEWEST_VALIDATOR = 9;

export class OptionsForm {
  readonly #form = byId<HTMLFormElement>("options");
  readonly #toggle = byId("options-toggle");

  constructor(onChange: () => void) {
    for (let minor = 0; minor <= NEWEST_VALIDATOR; minor++) {
      this.#field("validatorVersion").append(element("option", {}, `1.${minor}`));
    }
    this.#toggle.onclick = () => this.#expand(this.#toggle.ariaExpanded !== "true");
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.oninput = () => {
      this.#countSet();
      onChange();
    };
  }

  #field = (name: keyof SessionOptions) => this.#form.elements.namedItem(name) as HTMLInputElement;

  #expand(isOpen: boolean): void {
    this.#form.hidden = !isOpen;
    this.#toggle.ariaExpanded = String(isOpen);
  }

  #countSet(): number {
    const set = Object.keys(this.values).length;
    this.#toggle.textContent = set ? `Options · ${set}` : "Options";
    return set;
  }

  /** Only the options that differ from their defaults. */
  get values(): SessionOptions {
    const texts = TEXT_OPTIONS.map((name) => [name, this.#field(name).value.trim()]);
    const options: SessionOptions = Object.fromEntries(texts.filter(([, value]) => value));
    const limit = this.#field("maxInstructions");
    if (limit.value) options.maxInstructions = limit.valueAsNumber;
    if (!this.#field("validate").checked) options.validate = false;
    return options;
  }

  set values(options: SessionOptions) {
    for (const name of TEXT_OPTIONS) {
      const field = this.#field(name) as HTMLInputElement | HTMLSelectElement;
      const value = options[name] ?? "";
      field.value = value;
      // A link may hold a choice that the list lacks. The compiler judges it.
      if (field instanceof HTMLSelectElement && field.value !== value) field.add(new Option(value, value, false, true));
    }
    this.#field("maxInstructions").value = String(options.maxInstructions ?? "");
    this.#field("validate").checked = options.validate !== false;
    this.#expand(this.#countSet() > 0);
  }
}
