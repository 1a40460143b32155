// A camera that circles the origin. It looks down its own -z, and depth runs from 0 to 1.
import { mat4 } from "gl-matrix";
import type { Pose } from "../session.ts";

const FIELD_OF_VIEW = Math.PI / 4;
const NEAR = 0.1;
const FAR = 100;

/** The least and the most of each of its settings. Angles are in degrees. */
export const CAMERA_RANGES = { turn: [-180, 180], tilt: [-89, 89], distance: [1.5, 12] } as const;

/** Each matrix is a list of columns, and multiplies a column vector. */
export interface Camera {
  eye: number[];
  view: number[];
  projection: number[];
  viewProjection: number[];
}

export function cameraAt({ turn, tilt, distance }: Required<Pose>, aspect: number): Camera {
  const [yaw, pitch] = [(turn * Math.PI) / 180, (tilt * Math.PI) / 180];
  const direction = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const eye = direction.map((part) => part * distance);
  const view = mat4.lookAt(mat4.create(), eye, [0, 0, 0], [0, 1, 0]);
  const projection = mat4.perspectiveZO(mat4.create(), FIELD_OF_VIEW, aspect, NEAR, FAR);
  const viewProjection = mat4.multiply(mat4.create(), projection, view);
  return {
    eye,
    view: Array.from(view),
    projection: Array.from(projection),
    viewProjection: Array.from(viewProjection),
  };
}
