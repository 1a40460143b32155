import type { Diagnostic, Note, Place } from "../../../package/index.ts";
import { div, element, span } from "../dom.ts";
import { remedy } from "../remedy.ts";

/** Moves the editor's cursor. */
type Visit = (line: number, column?: number) => void;

function linkTo({ file, line, column }: Place, visit: Visit | undefined): HTMLElement | undefined {
  if (!line || !visit) return undefined;
  if (file !== undefined) return span("quiet", `${file}:${line}:${column}`);
  return element("button", { className: "link", onclick: () => visit(line, column) }, `line ${line}:${column}`);
}

/** One diagnostic. If `visit` is given, each of its places in the source is a button that goes there. */
export function problem(diagnostic: Diagnostic, visit?: Visit): HTMLElement {
  const { severity, message, code, offset, notes } = diagnostic;
  const place = linkTo(diagnostic, visit) ?? (offset !== undefined && span("quiet", `byte ${offset}`));
  const heading = element("p", {}, element("strong", {}, severity), " ", message, " ", span("badge", code), " ", place);
  const noteRow = (note: Note) => element("p", { className: "help" }, `Note: ${note.message} `, linkTo(note, visit));
  const help = remedy(diagnostic);
  const helpRow = help && element("p", { className: "help" }, `Help: ${help}`);
  return div(`problem ${severity}`, heading, ...notes.map(noteRow), helpRow);
}
