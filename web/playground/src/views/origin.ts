// The bar below the diff that tells where the chosen line comes from. On a narrow screen the source is out of sight.
import { byId, element, fill, link, span } from "../dom.ts";

/** With no file, the bar goes. `text` is the source line, if the editor has it. */
export function showOrigin(file?: string, line?: number, text?: string, visit: () => void = () => {}): void {
  const bar = byId("origin");
  bar.hidden = file === undefined;
  if (line === undefined) fill(bar, span("quiet", "This line comes from no line of the source."));
  else if (text === undefined) fill(bar, span("quiet", `From ${file}:${line}`));
  else fill(bar, link(`${file}:${line}`, visit), element("code", {}, text.trim()));
}
