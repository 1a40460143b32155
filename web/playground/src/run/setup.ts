// A program with all that the user has set for it, and what follows from those settings.
import type { Pipeline, PipelineResource } from "../../../package/index.ts";
import { isTranslated } from "../languages.ts";
import type { Scene, Session } from "../session.ts";
import { type Influence, type Leaf, leavesOf, MODES, modeByName, modesFor, storedValues } from "./members.ts";
import { MESHES, type MeshName } from "./meshes.ts";
import { hasContents, parseChanges, withChanges } from "./pipeline.ts";
import { cbufferLayout, isCompute, isPair, outputTexture, type Program, slotOf, takesImage } from "./program.ts";

const SIZES = ["480 × 360", "960 × 720", "480 × 480", "240 × 240"];

export type Size = [width: number, height: number];

export class Setup {
  /** The user's own part of the pipeline. */
  readonly changes: Pipeline;
  /** Every binding, as its form shows it. */
  readonly pipeline: Pipeline;
  readonly scene: Scene;
  readonly influences = new Set<Influence | undefined>();
  readonly #modes = new Map<string, string>();

  constructor(
    readonly program: Program,
    private readonly session: Session,
  ) {
    this.changes = parseChanges(session.pipeline);
    this.scene = session.scene ?? {};
    this.pipeline = withChanges({ ...program, start: this.#fittedStart() }, this.changes);
    for (const binding of this.pipeline.resources) {
      for (const leaf of this.leavesOf(binding)) {
        const mode = this.#findMode(binding, leaf);
        this.#modes.set(modeKey(binding, leaf), mode);
        this.influences.add(MODES[mode]?.follows);
      }
    }
  }

  /** That of the first image that the program reads, unless that lies on a mesh. */
  get #imageSize(): Size | undefined {
    const textures = this.program.start.resources.filter((binding) => takesImage(this.program, binding));
    const sizes = textures.map((binding) => this.scene.images?.[slotOf(binding)]?.size);
    return isPair(this.program) ? undefined : sizes.find(Boolean);
  }

  /** The starting pipeline, in which a compute shader's picture has the size of its image. */
  #fittedStart(): Pipeline {
    const { start } = this.program;
    const [output, size] = [outputTexture(this.program), this.#imageSize];
    const fitted = (binding: PipelineResource) =>
      size && binding === output ? { ...binding, width: size[0], height: size[1] } : binding;
    return { ...start, resources: start.resources.map(fitted) };
  }

  /** Those that a pixel shader's picture can have. The first is the default. */
  get sizes(): string[] {
    return [...new Set([this.#imageSize?.join(" × ") ?? [], SIZES].flat())];
  }

  /** None unless the binding is edited by name. */
  leavesOf(binding: PipelineResource): Leaf[] {
    const layout = binding.members && cbufferLayout(this.program, binding);
    return layout ? leavesOf(layout) : [];
  }

  modeOf = (binding: PipelineResource, leaf: Leaf): string => this.#modes.get(modeKey(binding, leaf)) ?? "value";

  /** The user's choice, or else the name's. A member that has been given a value follows nothing unasked. */
  #findMode(binding: PipelineResource, leaf: Leaf): string {
    const chosen = this.scene.modes?.[modeKey(binding, leaf)];
    if (chosen && modesFor(leaf.member).includes(chosen)) return chosen;
    const named = modeByName(leaf, leaf.member.order !== null && this.#isTransposed(leaf));
    return MODES[named]?.follows && storedValues(binding.members, leaf) ? "value" : named;
  }

  /** naga turns every product round. HLSL shows its habit where the matrix ends a call, as in `mul(v, M)`. */
  #isTransposed({ member }: Leaf): boolean {
    const { options, source, files = [] } = this.session;
    const endsCall = new RegExp(`,\\s*(\\w+\\.)*${member.name.replace(/\W/g, "")}\\s*\\)`);
    return (
      isTranslated(options.language) ||
      [source, ...files.map((file) => file.source)].some((text) => endsCall.test(text))
    );
  }

  /** The texture that a compute shader's picture is, with the user's changes. */
  get outputTexture(): PipelineResource | undefined {
    const start = outputTexture(this.program);
    return start && this.pipeline.resources.find((binding) => slotOf(binding) === slotOf(start));
  }

  /** The picture's, if there is one. */
  get size(): Size | undefined {
    if (isCompute(this.program)) {
      const texture = this.outputTexture;
      return texture && [texture.width ?? 1, texture.height ?? 1];
    }
    const chosen = this.sizes.find((size) => size === this.scene.size) ?? this.sizes[0];
    return chosen?.split(" × ").map(Number) as Size;
  }

  /** Whether fewer pixels give the same picture. A compute shader must fit itself to its texture for that. */
  get canBeCoarse(): boolean {
    if (!isCompute(this.program)) return true;
    const texture = this.outputTexture;
    const isFree = texture && !hasContents(texture) && !this.changes.groups && this.size?.every(Number.isInteger);
    return Boolean(isFree) && (this.program.asksSize || this.influences.has("size"));
  }

  /** The user's groups, or else enough to cover a texture of this size. */
  groupsFor(size: Size | undefined): number[] | undefined {
    const threads = this.program.inspections[0]?.entries[0]?.threads;
    const covering = threads && size?.map((side, axis) => Math.ceil(side / (threads[axis] ?? 1)) || 1);
    return this.changes.groups ?? (covering ? [...covering, 1] : this.program.start.groups);
  }

  get mesh(): MeshName {
    const chosen = (Object.keys(MESHES) as MeshName[]).find((name) => name === this.scene.mesh);
    return chosen ?? (this.influences.has("camera") ? "Cube" : "Quad");
  }
}

export const modeKey = (binding: PipelineResource, { label }: Leaf): string => `${slotOf(binding)}/${label}`;
