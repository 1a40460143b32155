import { byId, element, fill } from "../dom.ts";
import type { Compiled } from "../jobs.ts";
import { ABOUT, hasField } from "../languages.ts";
import { LANGUAGES, type Language, languageOf, type SessionOptions, TEXT_OPTIONS } from "../session.ts";
import type { Shader } from "../shaders.ts";

const NEWEST_VALIDATOR = 9;

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

type Name = keyof SessionOptions;

/** The fields under Options, and those above the editor. One for another language is hidden, and has no effect. */
export class OptionsForm {
  readonly #form = byId<HTMLFormElement>("options");
  readonly #toggle = byId("options-toggle");
  /** The Entry field also shows the entry that the page picks. This is the one that the user picked. */
  #entry: string | undefined;
  #shaders: Shader[] = [];

  constructor(onChange: () => void) {
    for (let minor = 0; minor <= NEWEST_VALIDATOR; minor++) {
      this.#field("validatorVersion").append(element("option", {}, `1.${minor}`));
    }
    this.#field("language").append(...LANGUAGES.map((value) => element("option", { value }, ABOUT[value].label)));
    this.#toggle.onclick = () => this.#expand(this.#toggle.ariaExpanded !== "true");
    this.#form.onsubmit = (event) => event.preventDefault();
    for (const field of this.#fields) {
      field.addEventListener("input", () => {
        if (field.name === "entry") this.#pickEntry(field.value);
        if (field.name === "language") this.#pickEntry(undefined);
        this.#refresh();
        onChange();
      });
    }
  }

  get #fields(): Field[] {
    return [...this.#form.elements] as Field[];
  }

  #field = (name: Name) => this.#form.elements.namedItem(name) as HTMLInputElement;

  /** A profile of another stage could not compile the new entry. */
  #pickEntry(entry: string | undefined): void {
    const profile = this.#field("profile");
    const shader = this.#shaders.find(({ name }) => name === entry);
    if (shader && !shader.profiles.includes(profile.value)) profile.value = "";
    this.#entry = entry;
  }

  #expand(isOpen: boolean): void {
    this.#form.hidden = !isOpen;
    this.#toggle.ariaExpanded = String(isOpen);
  }

  /** Shows the language's fields, and gives the number of those under Options that are set. */
  #refresh(): number {
    const language = this.#field("language").value as Language;
    for (const field of this.#fields) {
      field.closest("label")?.toggleAttribute("hidden", !hasField(language, field.name as Name));
    }
    byId("target").hidden = !hasField(language, "entry");
    // Nothing typed is SPIR-V, and SPIR-V is nothing else.
    for (const option of this.#field("language").querySelectorAll("option")) {
      option.hidden = option.disabled = (option.value === "spirv") !== (language === "spirv");
    }
    const names = Object.keys(this.values) as Name[];
    const set = names.filter((name) => this.#form.contains(this.#field(name)) && hasField(language, name)).length;
    this.#toggle.textContent = set ? `Options · ${set}` : "Options";
    return set;
  }

  /** Offers what the source holds. While that cannot be told, the choices stay as they are. */
  showChoices({ shaders, chosen, profile, diagnostics }: Compiled): void {
    // A remedy may name a function that nothing marks as an entry.
    const suggested = diagnostics.flatMap(({ suggestions }) => suggestions);
    const named = suggested.flatMap((each) => ("option" in each && each.option === "entry" && each.value) || []);
    if (!shaders && named.length === 0) return;
    this.#shaders = shaders ?? [];
    this.#showEntries(chosen?.name ?? this.#entry ?? "main", named);
    const profiles = chosen?.profiles ?? [];
    fill(byId("profiles"), ...profiles.map((value) => element("option", { value })));
    this.#field("profile").placeholder = profile ?? "Lowest";
  }

  #showEntries(current: string, more: string[] = []): void {
    const labels = new Map([current, ...more].map((name) => [name, name]));
    for (const { name, stage } of this.#shaders) {
      labels.delete(name);
      labels.set(name, `${name} · ${stage}`);
    }
    fill(this.#field("entry"), ...[...labels].map(([value, label]) => element("option", { value }, label)));
    this.#field("entry").value = current;
  }

  /** Only the options that differ from their defaults. */
  get values(): SessionOptions {
    const textOf = (name: Name) => (name === "entry" ? this.#entry : this.#field(name).value.trim());
    const options: SessionOptions = Object.fromEntries(TEXT_OPTIONS.filter(textOf).map((name) => [name, textOf(name)]));
    const language = this.#field("language").value as Language;
    if (language !== "ll") options.language = language;
    const level = this.#field("optimization").value;
    if (level) options.optimization = Number(level) as SessionOptions["optimization"];
    if (this.#field("enable16bitTypes").checked) options.enable16bitTypes = true;
    const limit = this.#field("maxInstructions");
    if (limit.value) options.maxInstructions = limit.valueAsNumber;
    if (!this.#field("validate").checked) options.validate = false;
    return options;
  }

  set values(options: SessionOptions) {
    this.#entry = options.entry;
    this.#shaders = [];
    for (const name of [...TEXT_OPTIONS, "optimization", "maxInstructions"] as const) {
      const field = this.#field(name) as Field;
      const value = String(options[name] ?? "");
      field.value = value;
      // A link may hold a choice that the list lacks. The compiler judges it.
      if (field instanceof HTMLSelectElement && field.value !== value) field.add(new Option(value, value, false, true));
    }
    this.#showEntries(options.entry ?? "main");
    this.#field("language").value = languageOf(options);
    this.#field("enable16bitTypes").checked = options.enable16bitTypes === true;
    this.#field("validate").checked = options.validate !== false;
    this.#expand(this.#refresh() > 0);
  }
}
