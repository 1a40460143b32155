// A card of fields for each resource of a program, and those for its dispatch or its draw.
import type { Pipeline, PipelineResource } from "../../../../package/index.ts";
import { type Child, div, element, link, span } from "../../dom.ts";
import { DEFAULT_VERTICES } from "../../run/frame.ts";
import { importImage } from "../../run/images.ts";
import { completed, LEAF_LIMIT, type Leaf, storedValues, withValues } from "../../run/members.ts";
import { ATTRIBUTES, attributeOf, MESHES, takesFloats } from "../../run/meshes.ts";
import { withBinding } from "../../run/pipeline.ts";
import { GROUP_LABELS } from "../../run/pipeline-text.ts";
import { cbufferLayout, isPair, slotOf, takesImage } from "../../run/program.ts";
import { modeKey, type Setup } from "../../run/setup.ts";
import type { ImageFile, Scene } from "../../session.ts";
import { complain } from "../notices.ts";
import { bindingForm } from "./binding-form.ts";
import { card, choiceField, numberField } from "./fields.ts";
import { memberForm } from "./member-form.ts";

const WAVE_SIZES = ["4", "8", "16", "32", "64", "128"];

/** The setup as it is now, and the ways to change it. */
export interface Settings {
  readonly setup: Setup;
  setChanges(changes: Pipeline): void;
  setScene(fields: Partial<Scene>): void;
  /** Makes all fields anew, and gives the focus to this binding's. */
  redraw(binding: PipelineResource): void;
}

/** The binding as it is now. */
const current = ({ setup }: Settings, binding: PipelineResource): PipelineResource =>
  setup.pipeline.resources.find((each) => slotOf(each) === slotOf(binding)) ?? binding;

const setBinding = (settings: Settings, binding: PipelineResource): void =>
  settings.setChanges(withBinding(settings.setup.changes, binding));

function memberRow(settings: Settings, binding: PipelineResource, leaf: Leaf): HTMLElement {
  const state = () => {
    const mode = settings.setup.modeOf(binding, leaf);
    return { mode, values: completed(storedValues(current(settings, binding).members, leaf), leaf, mode) };
  };
  return memberForm(leaf, state(), {
    setMode(mode) {
      settings.setScene({ modes: { ...settings.setup.scene.modes, [modeKey(binding, leaf)]: mode } });
      return state();
    },
    setValues(values) {
      const now = current(settings, binding);
      setBinding(settings, { ...now, members: withValues(now.members, leaf, values) as PipelineResource["members"] });
    },
  });
}

function imageFields(settings: Settings, binding: PipelineResource): HTMLElement {
  const slot = slotOf(binding);
  const setImage = (image?: ImageFile) => {
    const { [slot]: _, ...others } = settings.setup.scene.images ?? {};
    settings.setScene({ images: image ? { ...others, [slot]: image } : others });
    settings.redraw(binding);
  };
  const picker = element("input", { type: "file", accept: "image/*", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (file) importImage(file).then(setImage, complain(`${file.name} cannot be opened`));
    picker.value = "";
  };
  const image = settings.setup.scene.images?.[slot];
  const choose = element("button", { type: "button", onclick: () => picker.click() }, "Choose an image…");
  return div(
    "fields",
    choose,
    picker,
    image && span("image-name", image.name),
    image && link("Remove", () => setImage()),
  );
}

function bindingFields(settings: Settings, binding: PipelineResource): Child[] {
  const { setup } = settings;
  const leaves = setup.leavesOf(binding);
  if (leaves.length > 0) {
    const rest = leaves.length === LEAF_LIMIT && span("quiet", `Members past the first ${LEAF_LIMIT} are 0.`);
    return [...leaves.map((leaf) => memberRow(settings, binding, leaf)), rest];
  }
  const numbers = bindingForm(binding, (changed) => setBinding(settings, changed));
  if (takesImage(setup.program, binding)) {
    return [imageFields(settings, binding), !setup.scene.images?.[slotOf(binding)] && numbers];
  }
  const byName = () => {
    if (!confirm("Start again? These numbers cannot be brought back.")) return;
    const { register, space, stage } = binding;
    setBinding(settings, { register, space, stage });
    settings.redraw(binding);
  };
  return [numbers, cbufferLayout(setup.program, binding) && link("Start again with a field for each member", byName)];
}

/** `result` is where the binding's contents show after a run. */
export function bindingCard(settings: Settings, binding: PipelineResource, result: HTMLElement): HTMLElement {
  const fields = div("binding-form", ...bindingFields(settings, binding));
  return card(binding.name ?? binding.register, slotOf(binding), fields, result);
}

/** The groups cover a compute shader's picture until the user sets them. */
export function dispatchFields(settings: Settings): HTMLElement[] {
  const groupsNow = () => settings.setup.groupsFor(settings.setup.size) ?? [];
  const groupFields = GROUP_LABELS.map((label, axis) =>
    numberField(label, groupsNow()[axis] ?? 1, (value) => {
      const groups = [0, 1, 2].map((each) => (each === axis ? value : (groupsNow()[each] ?? 1)));
      settings.setChanges({ ...settings.setup.changes, groups });
    }),
  );
  const waveField = choiceField("Wave size", WAVE_SIZES, String(settings.setup.pipeline.waveSize ?? 32), (size) =>
    settings.setChanges({ ...settings.setup.changes, waveSize: Number(size) }),
  );
  return [...groupFields, waveField];
}

export function drawFields({ setup, setScene }: Settings): Child[] {
  const { program, scene } = setup;
  const size = choiceField("Size", setup.sizes, setup.size?.join(" × "), (size) => setScene({ size }));
  if (!isPair(program)) return [size];
  if (program.start.inputs?.length) {
    return [choiceField("Mesh", Object.keys(MESHES), setup.mesh, (mesh) => setScene({ mesh })), size];
  }
  return [
    numberField("Vertices", scene.vertices ?? DEFAULT_VERTICES, (count) => setScene({ vertices: String(count) })),
    size,
  ];
}

/** What the mesh gives each input of the vertex shader. */
export function inputsCard(settings: Settings): Child {
  const { program, scene } = settings.setup;
  const inputs = isPair(program) ? (program.start.inputs?.filter(takesFloats) ?? []) : [];
  const fields = inputs.map((input) =>
    choiceField(input.name, ATTRIBUTES, attributeOf(input, scene.attributes), (attribute) =>
      settings.setScene({ attributes: { ...settings.setup.scene.attributes, [input.name]: attribute } }),
    ),
  );
  return fields.length > 0 && card("Vertex inputs", undefined, div("fields", ...fields));
}
