// The control flow graph of a function: its blocks as boxes of code, and its branches as arrows.
import { graphlib, layout } from "@dagrejs/dagre";
import type { Graph } from "../../../package/index.ts";
import { count, div, element, fill, placeholder } from "../dom.ts";

/** Layout takes more than linear time, on the page's thread. */
const BLOCK_LIMIT = 200;

/** A long block shows so many lines at its start and at its end. */
const HEAD = 8;
const TAIL = 3;

/** These agree with the style sheet. */
const LINE_HEIGHT = 19;
const CHARACTER_WIDTH = 7.25;
const PADDING = 18;

const MOST_CHARACTERS = 36;

/** A graph shrinks to the width of its view, as far as its text can still be read. */
const LEAST_ZOOM = 0.75;

type Block = Graph["blocks"][number];

/** Makes the element for a line of the listing, given its index and the text to show of it. */
type MakeLine = (index: number, text: string) => HTMLElement;

interface Point {
  x: number;
  y: number;
}

/** The name of the function on show. It stays while the user steps through the passes. */
let chosenName: string | undefined;

const nameOf = (header: string): string => /@(".*?"|[^(]+)/.exec(header)?.[0] ?? header;

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Arrows take the place of a label's comment. */
const shortened = (line = ""): string => line.replace(/^(\S+:) +;.*/, "$1");

/** The lines that a box shows. `undefined` stands for those left out. */
function shownLines({ start, end }: Block): (number | undefined)[] {
  const from = (first: number, length: number) => Array.from({ length }, (_, offset) => first + offset);
  if (end - start <= HEAD + TAIL + 1) return from(start, end - start);
  return [...from(start, HEAD), undefined, ...from(end - TAIL, TAIL)];
}

function boxSize(block: Block, lines: string[]): { width: number; height: number } {
  const shown = shownLines(block);
  const lengths = shown.map((index) => (index === undefined ? 0 : shortened(lines[index]).length));
  const characters = Math.min(Math.max(16, ...lengths), MOST_CHARACTERS);
  return { width: characters * CHARACTER_WIDTH + PADDING, height: shown.length * LINE_HEIGHT + 2 };
}

/** A smooth line from the first point to the last, which the others pull aside. */
function curve([first, ...rest]: Point[]): string {
  const bends = rest.slice(0, -1).map((point, index) => {
    const next = rest[index + 1] as Point;
    const end = index === rest.length - 2 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${point.x},${point.y} ${end.x},${end.y}`;
  });
  return `M${first?.x},${first?.y} ${bends.join(" ")}`;
}

function draw({ blocks }: Graph, lines: string[], makeLine: MakeLine, viewWidth: number): HTMLElement {
  if (blocks.length > BLOCK_LIMIT) {
    return placeholder(`This function has ${count(blocks.length, "block")}, and a graph shows at most ${BLOCK_LIMIT}.`);
  }
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 28, ranksep: 44, marginx: 16, marginy: 16 });
  for (const [index, block] of blocks.entries()) graph.setNode(String(index), boxSize(block, lines));
  for (const [index, { end, successors }] of blocks.entries()) {
    const isConditional = /^\s*br i1 /.test(lines[end - 1] ?? "");
    for (const [position, target] of successors.entries()) {
      const label = isConditional ? { text: position ? "false" : "true", width: 32, height: 14, labelpos: "c" } : {};
      graph.setEdge(String(index), String(target), label, String(position));
    }
  }
  layout(graph);

  const boxes = blocks.map((block, index) => {
    const { x, y, width, height } = graph.node(String(index));
    const omitted = div("quiet omitted", `⋮ ${count(block.end - block.start - HEAD - TAIL, "more line")}`);
    const box = div(
      "block",
      ...shownLines(block).map((line) => (line === undefined ? omitted : makeLine(line, shortened(lines[line])))),
    );
    for (const line of box.querySelectorAll<HTMLElement>(".line")) line.title = line.textContent.trim();
    box.style.cssText = `left: ${x - width / 2}px; top: ${y - height / 2}px; width: ${width}px; height: ${height}px`;
    return box;
  });
  const edges = graph.edges().map((edge: object) => {
    const { points, text, x, y } = graph.edge(edge);
    const arrow = svg("path", { class: "edge", d: curve(points), "marker-end": "url(#arrowhead)" });
    return svg("g", {}, arrow, ...(text ? [svg("text", { x, y }, text)] : []));
  });
  const { width = 0, height = 0 } = graph.graph();
  const shape = { id: "arrowhead", markerWidth: 8, markerHeight: 8, refX: 7, refY: 3, orient: "auto" };
  const arrowhead = svg("marker", { ...shape, markerUnits: "userSpaceOnUse" }, svg("path", { d: "M0,0 L7,3 L0,6 z" }));
  const canvas = div("graph", svg("svg", { width, height, "aria-hidden": "true" }, arrowhead, ...edges), ...boxes);
  canvas.style.width = `${width}px`;
  canvas.style.zoom = String(Math.max(LEAST_ZOOM, Math.min(viewWidth / width, 1)));
  return canvas;
}

/** Shows one function: the one that was shown before, or else the one with the most blocks. */
export function showGraphs(root: HTMLElement, graphs: Graph[], lines: string[], makeLine: MakeLine): void {
  const names = graphs.map(({ line }) => nameOf(lines[line] ?? ""));
  const [largest] = graphs.toSorted((a, b) => b.blocks.length - a.blocks.length);
  const shown = graphs[names.indexOf(chosenName ?? "")] ?? largest;
  if (!shown) {
    fill(root, placeholder("The module has no function to draw."));
    return;
  }
  const select = element("select", {}, ...names.map((name) => element("option", {}, name)));
  select.selectedIndex = graphs.indexOf(shown);
  const holder = div("", draw(shown, lines, makeLine, root.clientWidth));
  select.onchange = () => {
    chosenName = names[select.selectedIndex];
    fill(holder, draw(graphs[select.selectedIndex] ?? shown, lines, makeLine, root.clientWidth));
  };
  fill(root, graphs.length > 1 && div("fields graph-choice", element("label", {}, "Function", select)), holder);
  // Only sideways, so that an edit leaves the view where it is.
  const { scrollTop } = root;
  holder.querySelector(".block")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  root.scrollTop = scrollTop;
}
