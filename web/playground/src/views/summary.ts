// What a container says of its shader, across its parts.
import type { EntryPoint, Inspection, SignatureElement } from "../../../package/index.ts";
import { type Child, element, facts, table } from "../dom.ts";
import { reflectionTree } from "./reflection.ts";

const card = (title: string, content: Node) =>
  element("section", { className: "card" }, element("h3", {}, title), content);

/** A table, unless it has no rows. */
const listed = (title: string, headings: string[], rows: Child[][]) =>
  rows.length > 0 && card(title, table(headings, rows));

function shader(inspection: Inspection): HTMLElement {
  const { format, stage, shaderModel, validatorVersion, entries, flags, rootSignature, rootSignatureVersion } =
    inspection;
  const entry = stage === "library" ? undefined : entries[0];
  const pairs: [string, string | null | undefined | false][] = [
    ["Format", format === "dxbc" && "DXBC, the bytecode before DXIL"],
    ["Target", stage && `${stage}, shader model ${shaderModel}`],
    ["Not read", inspection.unread],
    ["Entry point", entry?.name],
    ["Threads", entry?.threads?.join(" × ")],
    ["Wave size", entry?.waveSize && [...new Set(entry.waveSize)].join(" to ")],
    ["Flags", flags.join(", ")],
    ["Validator version", validatorVersion],
    [`Root signature ${rootSignatureVersion}`, rootSignature],
    ["Digest", inspection.digestState === "unsigned" ? "unsigned" : `${inspection.digest} (${inspection.digestState})`],
  ];
  return card("Shader", facts(pairs.filter((pair): pair is [string, string] => Boolean(pair[1]))));
}

function signatureRows({ inputs, outputs, patchOrPrimitive, stage }: EntryPoint): Child[][] {
  const row = (side: string) => (each: SignatureElement) => {
    const { semantic, indices, componentType, columns, row, column, interpolation } = each;
    const register = row === null ? "none" : `${row}.${"xyzw".slice(column ?? 0, (column ?? 0) + columns)}`;
    return [side, semantic, indices.join(", "), `${columns} × ${componentType}`, register, interpolation];
  };
  const third = stage === "mesh" ? "primitive" : "patch";
  return [...inputs.map(row("input")), ...outputs.map(row("output")), ...patchOrPrimitive.map(row(third))];
}

export function summary(inspection: Inspection): Child[] {
  const { bindings, entries, functions } = inspection;
  const signatureHeadings = ["Side", "Semantic", "Index", "Type", "Register", "Interpolation"];
  return [
    shader(inspection),
    bindings.length > 0 && card("Reflection", reflectionTree(bindings)),
    ...entries.map((entry) => listed(`Signatures of ${entry.name}`, signatureHeadings, signatureRows(entry))),
    listed(
      "Functions",
      ["Name", "Stage", "Shader model"],
      functions.map((each) => [each.name, each.stage, each.shaderModel]),
    ),
  ];
}
