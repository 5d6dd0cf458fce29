import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { MAX } from './boxes';
import { IS_PLACED, REACH } from './light-source';

/** A plane is nx, ny, nz and an offset. A point p is inside where n · p ≥ offset. */
export const PLANE_SIZE = 4;
export const OFFSET = 3;
/** Left, right, bottom, top, and the plane through the eye. */
const PLANE_COUNT = 5;

/** What a camera can see, and how finely. */
export class Frustum {
  readonly planes = new Float64Array(PLANE_COUNT * PLANE_SIZE);
  readonly eye = new Float64Array(3);
  readonly forward = new Float64Array(3);
  /** The size of its picture in pixels. */
  width = 1;
  height = 1;
  isOrthographic = false;
  /** Pixels to a unit of length: at a distance of 1, or everywhere in an orthographic view. */
  pixelsPerUnit = 1;
  /** How far it sees. */
  depth = 1;

  update(camera: Camera): void {
    const { planes, eye, forward } = this;
    const engine = camera.getEngine();
    const target = camera.outputRenderTarget;
    const { viewport } = camera;
    this.width = Math.max(1, Math.round((target?.getRenderWidth() ?? engine.getRenderWidth(true)) * viewport.width));
    this.height = Math.max(
      1,
      Math.round((target?.getRenderHeight() ?? engine.getRenderHeight(true)) * viewport.height),
    );
    const view = camera.getViewMatrix().asArray();
    const lens = camera.getProjectionMatrix().asArray();
    const sign = camera.getScene().useRightHandedSystem ? -1 : 1;
    this.isOrthographic = lens[11] === 0;
    this.pixelsPerUnit = (Math.abs(lens[5]) * this.height) / 2;
    this.depth = camera.maxZ > 0 ? camera.maxZ : Infinity;
    for (let axis = 0; axis < 3; axis++) {
      eye[axis] = -(view[axis * 4] * view[12] + view[axis * 4 + 1] * view[13] + view[axis * 4 + 2] * view[14]);
      forward[axis] = sign * view[axis * 4 + 2];
    }
    for (let plane = 0; plane < PLANE_COUNT; plane++) {
      const at = plane * PLANE_SIZE;
      const side = plane === PLANE_COUNT - 1 ? 0 : plane & 1 ? -1 : 1;
      for (let i = 0; i < PLANE_SIZE; i++) {
        let sum = 0;
        for (let k = 0; k < 4; k++) sum += view[i * 4 + k] * (lens[k * 4 + 3] + side * lens[k * 4 + (plane >> 1)]);
        planes[at + i] = i === OFFSET ? -sum : sum;
      }
      const scale = 1 / (Math.sqrt(planes[at] ** 2 + planes[at + 1] ** 2 + planes[at + 2] ** 2) || 1);
      for (let i = 0; i < PLANE_SIZE; i++) planes[at + i] *= scale;
    }
  }

  /** Whether a light reaches into the view. */
  touches(source: Float64Array): boolean {
    const { planes } = this;
    for (let at = 0; at < planes.length; at += PLANE_SIZE) {
      const along = planes[at] * source[0] + planes[at + 1] * source[1] + planes[at + 2] * source[2];
      if (along - planes[at + OFFSET] < -source[REACH]) return false;
    }
    return true;
  }
}

/** False where a box is outside one of the planes and no nearer to it than the light is, so that it casts away from them. */
export function mayShadeWithin(planes: Float64Array, box: Float64Array, source: Float64Array): boolean {
  for (let at = 0; at < planes.length; at += PLANE_SIZE) {
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const inmost = x * box[x > 0 ? MAX : 0] + y * box[y > 0 ? MAX + 1 : 1] + z * box[z > 0 ? MAX + 2 : 2];
    if (inmost >= planes[at + OFFSET]) continue;
    if (x * source[0] + y * source[1] + z * source[2] >= inmost * source[IS_PLACED]) return false;
  }
  return true;
}
