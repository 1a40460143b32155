// The list of the user's drafts, and the warning about those that the browser could not store.
import { byId, count, div, download, element, fill, link, span } from "../dom.ts";
import type { Draft, Drafts } from "../drafts.ts";

export interface SavedEvents {
  open(draft: Draft): void;
  delete(draft: Draft): void;
}

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const isSameDraft = (a: Draft, b: Draft): boolean =>
  a === b || (a.place !== undefined && a.place.key === b.place?.key);

export class SavedView {
  readonly #list = byId("saved");
  readonly #toggle = byId("saved-toggle");
  #current: Draft | undefined;

  constructor(
    private readonly drafts: Drafts,
    private readonly events: SavedEvents,
  ) {
    this.#toggle.onclick = () => {
      this.#list.hidden = !this.#list.hidden;
      this.#toggle.ariaExpanded = String(!this.#list.hidden);
      this.show(this.#current);
    };
  }

  show(current: Draft | undefined): void {
    this.#current = current;
    const all = this.drafts.list();
    this.#toggle.textContent = all.length ? `Saved · ${all.length}` : "Saved";
    const empty = all.length === 0 && element("li", { className: "quiet" }, "Whatever you edit or open is kept here.");
    if (!this.#list.hidden) fill(this.#list, ...all.map((draft) => this.#row(draft)), empty);
    fill(byId("unstored"), ...[...this.drafts.unstored].map((draft) => this.#warning(draft)));
  }

  #deleteButton(draft: Draft): HTMLElement {
    return link("Delete", () => {
      if (confirm(`Delete ${draft.session.name}? This cannot be undone.`)) this.events.delete(draft);
    });
  }

  #row(draft: Draft): HTMLElement {
    const { session, editedAt } = draft;
    const lines = count(session.source.split("\n").length, "line");
    const time = this.drafts.unstored.has(draft) ? "not stored" : editedAt && TIME.format(editedAt);
    const isCurrent = this.#current !== undefined && isSameDraft(draft, this.#current);
    return element(
      "li",
      { ariaCurrent: String(isCurrent) },
      link(session.name, () => this.events.open(draft)),
      span("quiet", time ? `${lines} · ${time}` : lines),
      this.#deleteButton(draft),
    );
  }

  #warning(draft: Draft): HTMLElement {
    const { name, files = [] } = draft.session;
    const saves = [draft.session, ...files].flatMap((file) => [
      link(`Download ${file.name}`, () => download(file.name, file.source)),
      ", ",
    ]);
    const message = `The browser has no room to store ${name}, so it will not survive a reload.`;
    const remedy = "shorten it, or delete something under Saved.";
    return div("problem warning", element("strong", {}, "Not saved"), " ", message, " ", ...saves, remedy);
  }
}
