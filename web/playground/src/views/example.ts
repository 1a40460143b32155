// The menu of examples, and the lesson beside the editor.
import { byId, element, fill } from "../dom.ts";
import type { Draft } from "../drafts.ts";
import { EXAMPLES } from "../examples.ts";
import type { Session } from "../session.ts";

const ALL = Object.values(EXAMPLES).flat();

export class ExampleView {
  readonly #menu = byId<HTMLSelectElement>("examples");

  constructor(open: (session: Session) => void) {
    const groups = Object.entries(EXAMPLES).map(([label, examples]) =>
      element("optgroup", { label }, ...examples.map(({ session }) => element("option", {}, session.example))),
    );
    this.#menu.append(element("option", { value: "", disabled: true }, "Examples…"), ...groups);
    this.#menu.onchange = () => {
      const chosen = ALL.find(({ session }) => session.example === this.#menu.value);
      if (chosen) open(chosen.session);
    };
  }

  /** An example keeps its lesson while the user experiments, but the menu must be able to bring the original back. */
  show({ session: { example: title, source }, editedAt }: Draft): void {
    const example = ALL.find(({ session }) => session.example === title);
    const parts = example?.lesson.split("`") ?? [];
    fill(byId("lesson-title"), title);
    fill(byId("lesson-text"), ...parts.map((text, index) => (index % 2 ? element("code", {}, text) : text)));
    byId("lesson").hidden = !example;
    this.#menu.value = editedAt === undefined && example?.session.source === source ? (title ?? "") : "";
  }
}
