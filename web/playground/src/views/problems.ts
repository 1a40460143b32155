import type { Diagnostic } from "../../../package/index.ts";
import { div, element, span } from "../dom.ts";

/** One diagnostic. If `visit` is given and it has a line, its place is a button that goes there. */
export function problem(diagnostic: Diagnostic, visit?: (line: number, column?: number) => void): HTMLElement {
  const { severity, message, help, code, line, column, offset } = diagnostic;
  const place =
    line && visit
      ? element("button", { className: "link", onclick: () => visit(line, column) }, `line ${line}:${column}`)
      : offset !== undefined && span("quiet", `byte ${offset}`);
  const heading = element("p", {}, element("strong", {}, severity), " ", message, " ", span("badge", code), " ", place);
  return div(`problem ${severity}`, heading, help && element("p", { className: "help" }, `Help: ${help}`));
}
