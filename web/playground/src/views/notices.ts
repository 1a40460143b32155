// Messages that stay until the user dismisses them.
import { byId, div, element, link } from "../dom.ts";

/** The oldest make room for newer ones. */
const MOST_NOTICES = 4;

/** Gives a handler that tells what failed, and why. */
export const complain =
  (what: string) =>
  (error: Error): undefined => {
    const list = byId("notices");
    const text = `${what}: ${error.message.replace(/\.$/, "")}.`;
    for (const each of [...list.children]) if (each.firstChild?.textContent === text) each.remove();
    const dismiss = link("Dismiss", () => notice.remove());
    const notice = div("problem error", element("p", {}, text), dismiss);
    list.append(notice);
    if (list.children.length > MOST_NOTICES) list.firstChild?.remove();
  };
