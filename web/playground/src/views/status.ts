// The foot of the page: the problems, the verdict, and what there is to download.
import type { Diagnostic } from "../../../package/index.ts";
import { byId, count, div, duration, element, fill, link, span } from "../dom.ts";
import type { Compiled, Download, Opened } from "../jobs.ts";
import type { Session } from "../session.ts";
import { problem, type Visit } from "./problems.ts";

export interface StatusEvents {
  visit: Visit;
  retry(): void;
  switchOn(passes: string[]): void;
  download(emit: Download): void;
}

const LIST = new Intl.ListFormat("en");

const errorsIn = (diagnostics: Diagnostic[]): number =>
  diagnostics.filter(({ severity }) => severity === "error").length;

export class StatusView {
  readonly #status = byId("status");
  readonly #problems = byId("problems");
  readonly #downloads = [...byId("downloads").querySelectorAll("button")];

  constructor(private readonly events: StatusEvents) {
    for (const button of this.#downloads) button.onclick = () => events.download(button.value as Download);
  }

  /** For when there is no result. */
  showMessage(text: string): void {
    this.#showNotes("", [text]);
    fill(this.#problems);
    this.#offer([]);
  }

  showFailure({ message }: Error): void {
    this.#showNotes("error", ["The compiler did not run"]);
    const text = element("p", {}, `The compiler did not run: ${message}. `, link("Try again", this.events.retry));
    fill(this.#problems, div("problem error", text));
    this.#offer([]);
  }

  showOpened({ name, bytes, text, bitcode, diagnostics }: Opened): void {
    const errors = errorsIn(diagnostics);
    const verdict = errors ? count(errors, "error") : "Valid";
    this.#showNotes(errors ? "error" : "good", [verdict, `${name} as it was opened`, count(bytes.length, "byte")]);
    fill(this.#problems, ...diagnostics.map((each) => problem(each)));
    this.#offer(["container", bitcode && "bc", text !== undefined && "ll"]);
  }

  showCompiled(compiled: Compiled, { options, binary }: Session): void {
    const { container, diagnostics, milliseconds, missed, unknown } = compiled;
    const errors = errorsIn(diagnostics);
    const warnings = diagnostics.length - errors + unknown.length;
    const isChecked = options.validate !== false;
    const verdict = isChecked ? "Valid and signed" : "Not validated, unsigned";
    const skipped = options.skipPasses?.filter((pass) => !unknown.includes(pass)) ?? [];
    const toneOfSuccess = warnings || !isChecked ? "warning" : "good";
    this.#showNotes(errors ? "error" : toneOfSuccess, [
      errors ? count(errors, "error") : verdict,
      binary && options.language !== "spirv" && `compiled from the text, not ${binary.name} itself`,
      skipped.length > 0 && `${LIST.format(skipped)} off`,
      warnings > 0 && count(warnings, "warning"),
      container && count(container.length, "byte"),
      container && duration(milliseconds),
    ]);

    const blame = `Switching off ${LIST.format(missed)} causes the errors below. The source is not at fault for them.`;
    const gone = (pass: string) => `There is no pass named ${pass} to switch off.`;
    fill(
      this.#problems,
      missed.length > 0 && this.#aboutPasses("error", blame, `Switch ${LIST.format(missed)} on`, missed),
      ...unknown.map((pass) => this.#aboutPasses("warning", gone(pass), "Forget it", [pass])),
      ...diagnostics.map((each) => problem(each, this.events.visit)),
    );
    this.#offer(container ? ["container", "bc", "ll"] : []);
  }

  #aboutPasses(tone: Diagnostic["severity"], message: string, remedy: string, passes: string[]): HTMLElement {
    const button = link(remedy, () => this.events.switchOn(passes));
    return div(`problem ${tone}`, element("p", {}, message, " ", button));
  }

  #showNotes(tone: string, notes: (string | false | undefined)[]): void {
    fill(this.#status, ...notes.filter(Boolean).map((note, index) => span("note", index ? ` · ${note}` : `${note}`)));
    this.#status.className = tone;
  }

  #offer(kinds: (Download | false | undefined)[]): void {
    for (const button of this.#downloads) button.disabled = !kinds.includes(button.value as Download);
  }
}
