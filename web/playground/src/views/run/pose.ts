// The clock and the camera: where they stand, and their controls.
import { div, element } from "../../dom.ts";
import { CAMERA_RANGES } from "../../run/camera.ts";
import type { Influence } from "../../run/members.ts";
import type { Pose } from "../../session.ts";

const START: Required<Pose> = { time: 0, turn: 30, tilt: 20, distance: 3.5, pointerX: 0.5, pointerY: 0.5 };

const CAMERA_LABELS = { turn: "Turn", tilt: "Tilt", distance: "Distance" };

type CameraField = keyof typeof CAMERA_LABELS;

const wantsCalm = matchMedia("(prefers-reduced-motion: reduce)");

export class PoseControls {
  readonly #play = element("button", { type: "button", className: "play" });
  readonly #time = element("input", { type: "number", step: "any" });
  readonly #sliders = new Map<CameraField, HTMLInputElement>();
  readonly #clock = div("fields", this.#play, element("label", {}, "Seconds", this.#time));
  readonly #camera = div("fields camera");
  readonly root = div("pose", this.#clock, this.#camera);
  #pose: Pose = {};
  /** When a clock that runs was at 0, by `performance.now`. */
  #startedAt = 0;

  constructor(private readonly onChange: (pose: Pose) => void) {
    this.#play.onclick = () => {
      if (this.isPlaying) return this.pause();
      this.#startedAt = performance.now() - 1000 * this.now.time;
      this.move({ time: undefined });
    };
    this.#time.onfocus = () => this.pause();
    this.#time.oninput = () => this.move({ time: this.#time.valueAsNumber || 0 });
    for (const [field, label] of Object.entries(CAMERA_LABELS) as [CameraField, string][]) {
      const [min, max] = CAMERA_RANGES[field].map(String);
      const slider = element("input", { type: "range", min, max, step: field === "distance" ? "0.1" : "1" });
      slider.oninput = () => this.move({ [field]: slider.valueAsNumber });
      this.#sliders.set(field, slider);
      this.#camera.append(element("label", {}, label, slider));
    }
  }

  /** Takes up a session's pose. */
  start(pose: Pose = {}): void {
    this.#pose = wantsCalm.matches ? { time: 0, ...pose } : pose;
    this.#startedAt = performance.now();
    this.#time.value = String(this.now.time);
    this.#showPose();
  }

  /** Shows the controls of what the members follow. */
  offer(influences: Set<Influence | undefined>): void {
    this.#clock.hidden = !influences.has("time");
    this.#camera.hidden = !influences.has("camera");
  }

  get isPlaying(): boolean {
    return !this.#clock.hidden && this.#pose.time === undefined;
  }

  get now(): Required<Pose> {
    const time = this.#pose.time ?? Math.round((performance.now() - this.#startedAt) / 10) / 100;
    return { ...START, ...this.#pose, time };
  }

  /** The pose for a frame that is about to be drawn. */
  tick(): Required<Pose> {
    const { now } = this;
    if (this.isPlaying) this.#time.value = now.time.toFixed(2);
    return now;
  }

  /** Stops at the time of the frame on show. */
  pause(): void {
    if (this.isPlaying) this.move({ time: this.#time.valueAsNumber || 0 });
  }

  /** Turns the camera by so many degrees. */
  orbit(across: number, down: number): void {
    const { turn, tilt } = this.now;
    const [lowest, highest] = CAMERA_RANGES.tilt;
    const turned = turn - across;
    this.move({
      turn: turned - 360 * Math.round(turned / 360),
      tilt: Math.max(lowest, Math.min(tilt + down, highest)),
    });
  }

  move(fields: Pose): void {
    this.#pose = { ...this.#pose, ...fields };
    this.#showPose();
    this.onChange(this.#pose);
  }

  #showPose(): void {
    this.#play.textContent = this.#pose.time === undefined ? "Pause" : "Play";
    for (const [field, slider] of this.#sliders) slider.valueAsNumber = this.now[field];
  }
}
