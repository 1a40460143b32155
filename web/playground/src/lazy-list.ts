import { div } from "./dom.ts";

const CHUNK_ROWS = 80;
const EAGER_CHUNKS = 2;
const ESTIMATED_ROW_PIXELS = 19;

/**
 * A list of any length whose rows are made only when they scroll near the visible part of `scroller`. Those at the start
 * and around the row `wanted` are made at once.
 */
export function lazyList(
  scroller: HTMLElement,
  length: number,
  makeRow: (index: number) => Node,
  wanted = 0,
): HTMLElement {
  const list = div("lazy-list");
  const starts = new Map<Element, number>();
  const render = (chunk: Element) => {
    const start = starts.get(chunk) ?? 0;
    for (let index = start; index < Math.min(start + CHUNK_ROWS, length); index++) chunk.append(makeRow(index));
    chunk.removeAttribute("style");
    observer.unobserve(chunk);
  };
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting && !target.firstChild) render(target);
    },
    { root: scroller, rootMargin: "600px" },
  );

  for (let start = 0; start < length; start += CHUNK_ROWS) {
    const chunk = list.appendChild(div("chunk"));
    starts.set(chunk, start);
    if (start < EAGER_CHUNKS * CHUNK_ROWS || Math.abs(start - wanted) < EAGER_CHUNKS * CHUNK_ROWS) {
      render(chunk);
    } else {
      chunk.style.height = `${Math.min(CHUNK_ROWS, length - start) * ESTIMATED_ROW_PIXELS}px`;
      observer.observe(chunk);
    }
  }
  return list;
}
