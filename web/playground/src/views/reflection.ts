// What a container says of its resources, as a tree: each binding, and the members of its contents.
import type { Binding, Member } from "../../../package/index.ts";
import { type Child, count, div, element, span } from "../dom.ts";

/** A branch's children are made when it is first unfolded. */
function node(label: Child[], members: Member[], isOpen = false): HTMLElement {
  if (members.length === 0) return element("li", {}, div("leaf", ...label));
  const branch = element("details", { open: isOpen }, element("summary", {}, ...label));
  const unfold = () => {
    if (branch.open && branch.children.length === 1) branch.append(element("ul", {}, ...members.map(memberNode)));
  };
  branch.ontoggle = unfold;
  unfold();
  return element("li", {}, branch);
}

const notes = (...all: (string | number | false | null)[]): HTMLElement =>
  span("quiet", all.filter(Boolean).join(" · "));

export const typeOf = ({ type, dimensions }: Member): string => type + dimensions.map((size) => `[${size}]`).join("");

function memberNode(member: Member): HTMLElement {
  const { name, offset, size, stride, order, bits, used, members } = member;
  const about = notes(
    `offset ${offset}`,
    count(size, "byte"),
    stride && `stride ${stride}`,
    order,
    bits && `${count(bits[1], "bit")} from bit ${bits[0]}`,
    used === false && "unused",
  );
  return node([element("strong", {}, name), span("token-type", typeOf(member)), about], members);
}

function bindingNode(binding: Binding): HTMLElement {
  const { name, kind, register, space, componentType, size, hasCounter, layout } = binding;
  const registers = binding.count === null ? "unbounded" : binding.count > 1 && count(binding.count, "register");
  const about = notes(registers, componentType, size && count(size, "byte"), hasCounter && "counter");
  const place = span("badge", `${register ?? "unbound"}${space ? `, space${space}` : ""}`);
  const type = binding.class !== "CBV" && layout ? `${kind}<${typeOf(layout)}>` : kind;
  return node([element("strong", {}, name), span("token-type", type), place, about], layout?.members ?? [], true);
}

export const reflectionTree = (bindings: Binding[]): HTMLElement =>
  element("ul", { className: "tree" }, ...bindings.map(bindingNode));
