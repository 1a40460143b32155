// A resource after a run, as a table or a picture.
import type { Contents, Format } from "../../../package/index.ts";
import { count, div, element, span, table } from "../dom.ts";
import { bytesPerNumber, isWritable } from "../pipeline.ts";
import { columnsOf } from "./run-form.ts";

const TABLE_ROWS = 512;

/** Asks the compiler for the text of values. */
export type Speller = (bytes: Uint8Array, format: Format) => Promise<string[]>;

function spellSome(spell: Speller, { bytes, format }: Contents, first: number, length: number): Promise<string[]> {
  const size = bytesPerNumber(format);
  return spell(bytes.slice(first * size, (first + length) * size), format);
}

async function numberTable(contents: Contents, spell: Speller): Promise<HTMLElement> {
  const { values, channels } = contents;
  const columns = columnsOf(contents);
  const headings = channels > 1 ? [..."xyzw".slice(0, columns)] : ["+0", "+1", "+2", "+3"];
  const spelled = await spellSome(spell, contents, 0, TABLE_ROWS * columns);
  const rows = Array.from({ length: Math.ceil(spelled.length / columns) }, (_, row) => {
    const cells = spelled.slice(row * columns, (row + 1) * columns);
    const index = String(channels > 1 ? row : row * columns);
    return [index, ...cells.map((value) => span(value === "0" ? "zero" : "", value))];
  });
  const hidden = values.length - rows.length * columns;
  const shown = Object.assign(table(["Index", ...headings], rows), { tabIndex: 0 });
  shown.querySelector("table")?.createCaption().append("After the run");
  return div("numbers", shown, hidden > 0 && span("quiet", `and ${count(hidden, "more number")}`));
}

function picture(contents: Contents, width: number, height: number, spell: Speller): HTMLElement {
  const { values, channels, format, name } = contents;
  const scale = /^[iu]\d/.test(format) ? 1 : 255;
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    // One channel is grey. Alpha is left out, since shaders often keep data in it.
    for (let colour = 0; colour < 3; colour++) {
      const value = channels === 1 ? values[pixel] : colour < channels ? values[pixel * channels + colour] : 0;
      image.data[pixel * 4 + colour] = Number(value) * scale;
    }
    image.data[pixel * 4 + 3] = 255;
  }
  const canvas = element("canvas", { width, height, role: "img", ariaLabel: `${name} as a picture` });
  canvas.classList.toggle("coarse", width < 128);
  canvas.getContext("2d")?.putImageData(image, 0, 0);

  const caption = element("figcaption", { className: "quiet" }, `${width} × ${height}`);
  canvas.onpointermove = async ({ offsetX, offsetY }) => {
    const place = (offset: number, shown: number, size: number) =>
      Math.max(0, Math.min(Math.floor((offset / shown) * size), size - 1));
    const [x, y] = [place(offsetX, canvas.clientWidth, width), place(offsetY, canvas.clientHeight, height)];
    const texel = await spellSome(spell, contents, (y * width + x) * channels, channels);
    caption.textContent = `${x}, ${y}: ${texel.join("  ")}`;
  };
  return element("figure", {}, canvas, caption);
}

export async function resultOf(contents: Contents, spell: Speller): Promise<(HTMLElement | false)[]> {
  const { width, height = 1, values, counter } = contents;
  return [
    width !== undefined && picture(contents, width, height, spell),
    isWritable(contents) &&
      (width === undefined || values.length <= TABLE_ROWS) &&
      (await numberTable(contents, spell)),
    counter !== undefined && span("quiet", `Counter: ${counter}`),
  ];
}
