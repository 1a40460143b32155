// A resource after a run, as a table or a picture.
import type { Format } from "../../../../package/index.ts";
import { count, div, element, span, table } from "../../dom.ts";
import type { Result } from "../../run/jobs.ts";
import { bytesPerNumber, isWritable } from "../../run/pipeline.ts";
import { columnsOf } from "./binding-form.ts";

const TABLE_ROWS = 512;

/** Asks the compiler for the text of values. */
export type Speller = (bytes: Uint8Array, format: Format) => Promise<string[]>;

export function spellSome(spell: Speller, { bytes, format }: Result, first: number, length: number): Promise<string[]> {
  const size = bytesPerNumber(format);
  return spell(bytes.slice(first * size, (first + length) * size), format);
}

export const lengthOf = ({ bytes, format }: Result): number => Math.floor(bytes.length / bytesPerNumber(format));

async function numberTable(result: Result, spell: Speller): Promise<HTMLElement> {
  const { channels } = result;
  const columns = columnsOf(result);
  const headings = channels > 1 ? [..."xyzw".slice(0, columns)] : ["+0", "+1", "+2", "+3"];
  const spelled = await spellSome(spell, result, 0, TABLE_ROWS * columns);
  const rows = Array.from({ length: Math.ceil(spelled.length / columns) }, (_, row) => {
    const cells = spelled.slice(row * columns, (row + 1) * columns);
    const index = String(channels > 1 ? row : row * columns);
    return [index, ...cells.map((value) => span(value === "0" ? "zero" : "", value))];
  });
  const hidden = lengthOf(result) - rows.length * columns;
  const shown = Object.assign(table(["Index", ...headings], rows), { tabIndex: 0 });
  shown.querySelector("table")?.createCaption().append("After the run");
  return div("numbers", shown, hidden > 0 && span("quiet", `and ${count(hidden, "more number")}`));
}

/** Alpha is left out, since shaders often keep data in it. */
export function paint(canvas: HTMLCanvasElement, { rgba, width = 1, height = 1 }: Result): void {
  if (!rgba) return;
  for (let alpha = 3; alpha < rgba.length; alpha += 4) rgba[alpha] = 255;
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(rgba, width), 0, 0);
}

function thumbnail(result: Result): HTMLElement {
  const { name, width = 1, height = 1 } = result;
  const canvas = element("canvas", { className: "thumbnail", role: "img", ariaLabel: `${name} as a picture` });
  paint(canvas, result);
  canvas.style.setProperty("--aspect", String(width / height));
  return canvas;
}

/** `isPicture` is for the texture that the large picture shows already. */
export async function resultOf(result: Result, isPicture: boolean, spell: Speller): Promise<(HTMLElement | false)[]> {
  const { rgba, counter } = result;
  return [
    rgba !== undefined && !isPicture && thumbnail(result),
    isWritable(result) && (!rgba || lengthOf(result) <= TABLE_ROWS) && (await numberTable(result, spell)),
    counter !== undefined && span("quiet", `Counter: ${counter}`),
  ];
}
