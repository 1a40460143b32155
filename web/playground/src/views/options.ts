import { byId, element } from "../dom.ts";
import { type Language, languageOf, type SessionOptions, TEXT_OPTIONS } from "../session.ts";

const NEWEST_VALIDATOR = 9;

type Field = HTMLInputElement | HTMLSelectElement;

/** The fields under Options, and those above the editor. One for another language is hidden, and has no effect. */
export class OptionsForm {
  readonly #form = byId<HTMLFormElement>("options");
  readonly #toggle = byId("options-toggle");

  constructor(onChange: () => void) {
    for (let minor = 0; minor <= NEWEST_VALIDATOR; minor++) {
      this.#field("validatorVersion").append(element("option", {}, `1.${minor}`));
    }
    this.#toggle.onclick = () => this.#expand(this.#toggle.ariaExpanded !== "true");
    this.#form.onsubmit = (event) => event.preventDefault();
    for (const field of this.#form.elements) {
      field.addEventListener("input", () => {
        this.#refresh();
        onChange();
      });
    }
  }

  #field = (name: keyof SessionOptions) => this.#form.elements.namedItem(name) as HTMLInputElement;

  #expand(isOpen: boolean): void {
    this.#form.hidden = !isOpen;
    this.#toggle.ariaExpanded = String(isOpen);
  }

  /** Shows the language's fields, and gives the number of those under Options that are set. */
  #refresh(): number {
    for (const part of byId("source").querySelectorAll<HTMLElement>("[data-only]")) {
      part.hidden = part.dataset.only !== this.#field("language").value;
    }
    const names = Object.keys(this.values) as (keyof SessionOptions)[];
    const set = names.filter((name) => this.#form.contains(this.#field(name))).length;
    this.#toggle.textContent = set ? `Options · ${set}` : "Options";
    return set;
  }

  #applies(name: keyof SessionOptions): boolean {
    return this.#field(name).closest("[data-only][hidden]") === null;
  }

  /** Only the options that differ from their defaults. */
  get values(): SessionOptions {
    const texts = TEXT_OPTIONS.filter((name) => this.#applies(name)).map((name) => [
      name,
      this.#field(name).value.trim(),
    ]);
    const options: SessionOptions = Object.fromEntries(texts.filter(([, value]) => value));
    const language = this.#field("language").value as Language;
    if (language !== "ll") options.language = language;
    const level = this.#field("optimization").value;
    if (level && this.#applies("optimization")) options.optimization = Number(level) as SessionOptions["optimization"];
    if (this.#field("enable16bitTypes").checked && this.#applies("enable16bitTypes")) options.enable16bitTypes = true;
    const limit = this.#field("maxInstructions");
    if (limit.value) options.maxInstructions = limit.valueAsNumber;
    if (!this.#field("validate").checked) options.validate = false;
    return options;
  }

  set values(options: SessionOptions) {
    for (const name of [...TEXT_OPTIONS, "optimization", "maxInstructions"] as const) {
      const field = this.#field(name) as Field;
      const value = String(options[name] ?? "");
      field.value = value;
      // A link may hold a choice that the list lacks. The compiler judges it.
      if (field instanceof HTMLSelectElement && field.value !== value) field.add(new Option(value, value, false, true));
    }
    this.#field("language").value = languageOf(options);
    this.#field("enable16bitTypes").checked = options.enable16bitTypes === true;
    this.#field("validate").checked = options.validate !== false;
    this.#expand(this.#refresh() > 0);
  }
}
