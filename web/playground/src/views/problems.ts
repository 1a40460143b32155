import type { Diagnostic, Note, Place } from "../../../package/index.ts";
import { div, element, link, span } from "../dom.ts";
import { remedy } from "../remedy.ts";

/** Gives what moves the editor's cursor to a place, if the editor has that place's file. */
export type Visit = (place: Place) => (() => void) | undefined;

function linkTo(place: Place, visit: Visit | undefined): HTMLElement | undefined {
  const { file, line, column } = place;
  if (!visit) return undefined;
  if (!line) return file === undefined ? undefined : span("quiet", file);
  const text = file === undefined ? `line ${line}:${column}` : `${file}:${line}:${column}`;
  const go = visit(place);
  return go ? link(text, go) : span("quiet", text);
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
