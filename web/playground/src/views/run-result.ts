// A resource after a run, as a table or a picture.
import type { Contents } from "../../../package/index.ts";
import { count, div, element, span, table } from "../dom.ts";
import { isWritable } from "../pipeline.ts";
import { columnsOf } from "./run-form.ts";

const TABLE_ROWS = 512;

/** Significant digits after which a format's numbers hold only noise. */
const DIGITS: Partial<Record<Contents["format"], number>> = { f32: 7, f16: 4, unorm8: 3 };

function spell(value: number | bigint, { format }: Contents): string {
  const digits = DIGITS[format];
  return String(
    typeof value === "number" && digits && !Number.isInteger(value) ? Number(value.toPrecision(digits)) : value,
  );
}

function numberTable(contents: Contents): HTMLElement {
  const { values, channels } = contents;
  const columns = columnsOf(contents);
  const headings = channels > 1 ? [..."xyzw".slice(0, columns)] : ["+0", "+1", "+2", "+3"];
  const rows = Array.from({ length: Math.min(Math.ceil(values.length / columns), TABLE_ROWS) }, (_, row) => {
    const cells = values.slice(row * columns, (row + 1) * columns);
    const index = String(channels > 1 ? row : row * columns);
    return [index, ...cells.map((value) => span(Number(value) === 0 ? "zero" : "", spell(value, contents)))];
  });
  const hidden = values.length - rows.length * columns;
  const shown = Object.assign(table(["Index", ...headings], rows), { tabIndex: 0 });
  shown.querySelector("table")?.createCaption().append("After the run");
  return div("numbers", shown, hidden > 0 && span("quiet", `and ${count(hidden, "more number")}`));
}

function picture(contents: Contents, width: number, height: number): HTMLElement {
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
  canvas.onpointermove = ({ offsetX, offsetY }) => {
    const place = (offset: number, shown: number, size: number) =>
      Math.max(0, Math.min(Math.floor((offset / shown) * size), size - 1));
    const [x, y] = [place(offsetX, canvas.clientWidth, width), place(offsetY, canvas.clientHeight, height)];
    const texel = values.slice((y * width + x) * channels, (y * width + x + 1) * channels);
    caption.textContent = `${x}, ${y}: ${texel.map((value) => spell(value, contents)).join("  ")}`;
  };
  return element("figure", {}, canvas, caption);
}

export function resultOf(contents: Contents): (HTMLElement | false)[] {
  const { width, height = 1, values, counter } = contents;
  return [
    width !== undefined && picture(contents, width, height),
    isWritable(contents) && (width === undefined || values.length <= TABLE_ROWS) && numberTable(contents),
    counter !== undefined && span("quiet", `Counter: ${counter}`),
  ];
}
