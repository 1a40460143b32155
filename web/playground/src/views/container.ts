import type { Inspection, Part } from "../../../package/index.ts";
import { byId, count, div, element, facts, fill, placeholder, span } from "../dom.ts";
import { lazyList } from "../lazy-list.ts";
import { summary } from "./summary.ts";

const hex = (value: number, digits: number) => value.toString(16).padStart(digits, "0");

/** `start` is the first byte's offset in the file. */
function hexDump(bytes: Uint8Array, start: number): HTMLElement {
  const width = byId("container").clientWidth < 700 ? 8 : 16;
  const dump = element("div", { className: "hex", tabIndex: 0 });
  const row = (index: number) => {
    const slice = [...bytes.subarray(index * width, (index + 1) * width)];
    const cells = slice.map((byte) => span(byte ? "" : "zero", `${hex(byte, 2)} `));
    const text = slice.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·")).join("");
    const padding = "   ".repeat(width - slice.length);
    return div("", span("quiet", `${hex(start + index * width, 5)} `), ...cells, padding, span("quiet", text));
  };
  dump.append(lazyList(dump, Math.ceil(bytes.length / width), row));
  return dump;
}

const HUES: Record<string, number> = { DXIL: 280, PSV0: 220, RDAT: 220, RTS0: 350, SFI0: 60, ISG1: 140, OSG1: 180 };

const tint = (target: HTMLElement, part: string) => target.style.setProperty("--hue", String(HUES[part] ?? 20));

export class ContainerView {
  readonly #root = byId("container");
  /** The parts that are unfolded stay so while the source is edited. */
  readonly #unfolded = new Set<string>();

  #part({ name, offset, size, description, fields }: Part, container: Uint8Array): HTMLDetailsElement {
    const title = [span("swatch"), element("strong", {}, name), span("description", description)];
    const heading = element("summary", {}, ...title, span("quiet", count(size, "byte")));
    const part = element("details", { className: "part", open: this.#unfolded.has(name) }, heading);
    const unfold = () => {
      if (part.open) this.#unfolded.add(name);
      else this.#unfolded.delete(name);
      if (!part.open || part.children.length > 1) return;
      const decoded = fields.length > 0 && facts(fields.map((field) => [field.name, field.value]));
      part.append(div("part-body", decoded, hexDump(container.subarray(offset, offset + size), offset)));
    };
    part.ontoggle = unfold;
    tint(part, name);
    unfold();
    return part;
  }

  clear(): void {
    fill(this.#root);
  }

  show(container: Uint8Array | undefined, inspection: Inspection | undefined, origin: string): void {
    if (!container || !inspection) {
      const unread = `The parts of ${origin} cannot be read, because of the problem below.`;
      fill(this.#root, placeholder(container ? unread : "There is no container until the problem below is fixed."));
      return;
    }
    const parts = inspection.parts.map((part) => this.#part(part, container));
    const map = inspection.parts.map(({ name, size }, index) => {
      const block = element("button", { title: `${name}: ${count(size, "byte")}` }, name);
      tint(block, name);
      block.style.flexGrow = String(size);
      block.onclick = () => Object.assign(parts[index] as Element, { open: true }).scrollIntoView({ block: "nearest" });
      return block;
    });
    const heading = element("h2", {}, origin, " ", span("quiet", count(container.length, "byte")));
    fill(this.#root, heading, div("part-map", ...map), div("card parts", ...parts), ...summary(inspection));
  }
}
