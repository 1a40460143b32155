import type { Operation } from "../../../package/index.ts";
import { byId, div, element, facts, fill, span } from "../dom.ts";
import { operationArguments } from "../syntax/llvm.ts";

const known = new Map<number, Operation>();

export function learnOperations(operations: Operation[]): void {
  for (const operation of operations) known.set(operation.opcode, operation);
}

/** Names the operation that a line calls, and its operands. */
export function operationCard(line: string): HTMLElement | undefined {
  const [opcode = "", ...operands] = operationArguments(line);
  const operation = known.get(Number(/^i32 (\d+)$/.exec(opcode)?.[1]));
  if (!operation) return undefined;
  const note = `opcode ${operation.opcode}, from shader model ${operation.shaderModel}`;
  return div(
    "operation-card",
    div("operation-title", element("strong", {}, operation.name), span("quiet", note)),
    operation.parameters.length > 0 && facts(operation.parameters.map((name, index) => [name, operands[index]])),
  );
}

const MARGIN = 8;

/** Shows the card of a line's operation next to `anchor`. With no anchor, hides it. */
export function showOperation(anchor?: Element | null, line = ""): void {
  const tooltip = byId("tooltip");
  const card = anchor ? operationCard(line) : undefined;
  tooltip.hidden = !card;
  if (!anchor || !card) return;
  fill(tooltip, card);
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const fitsBelow = bottom + height + 2 * MARGIN < innerHeight;
  const x = Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN));
  tooltip.style.translate = `${x}px ${Math.max(MARGIN, fitsBelow ? bottom + MARGIN : top - height - MARGIN)}px`;
}
