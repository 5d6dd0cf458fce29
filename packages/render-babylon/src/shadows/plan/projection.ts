import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { FrameList } from '../scene/frame-list';

/** Infinity lies this far inside the end of the depth range, so rounding never clips a far cap. */
const FAR_MARGIN = 2 ** -18;
/** Receivers are drawn nearer the eye by this share of their distance, so a caster's cap is always behind its surface. */
const PULL = 3e-5;

/**
 * The camera's view with the far plane at infinity. Window depth is `depth[0] + depth[1] / w`.
 *
 * An orthographic view has no points at infinity, so it is replaced by a perspective from so far back that no receiver
 * moves by a pixel. Materials find their texel through the same rows, so the small difference cancels.
 */
export class Projection {
  /** The rows that give clip x, y and w from a point in the world. */
  readonly rows = new Float64Array(12);
  readonly depth = new Float64Array(2);
  /** The terms that give clip z from w: for volumes, then for receivers. */
  readonly clipZ = new Float64Array(4);
  /** The eye, and the radius of a ball around it that holds the near plane. */
  readonly eye = new Float64Array(4);
  /** w at the near plane; how much w grows with a unit of distance; the pull on receivers; pixels to a unit at w = 1. */
  readonly scales = new Float64Array(4);
  width = 1;
  height = 1;
  private readonly lens = new Float64Array(16);
  private readonly matrix = new Matrix();

  /** `opaque` and `blended` are the boxes of the receivers. */
  update(camera: Camera, opaque: FrameList<Float64Array>, blended: FrameList<Float64Array>): void {
    const { rows, lens, depth, clipZ, scales, eye } = this;
    const scene = camera.getScene();
    const engine = scene.getEngine();
    const view = scene.getViewMatrix().asArray();
    const projection = scene.getProjectionMatrix().asArray();
    for (let i = 0; i < 16; i++) lens[i] = projection[i];
    const forward = scene.useRightHandedSystem ? -1 : 1;
    const isOrthographic = lens[11] === 0;
    scales[0] = Math.max(camera.minZ, 1e-4);
    scales[1] = 1;
    scales[2] = isOrthographic ? 0 : PULL;
    if (isOrthographic) {
      let nearest = Infinity;
      let farthest = -Infinity;
      for (let i = 0; i < opaque.length + blended.length; i++) {
        const box = i < opaque.length ? opaque.items[i] : blended.items[i - opaque.length];
        const middle = forward * (view[2] * box[0] + view[6] * box[1] + view[10] * box[2] + view[14]);
        const half = Math.abs(view[2]) * box[3] + Math.abs(view[6]) * box[4] + Math.abs(view[10]) * box[5];
        nearest = Math.min(nearest, middle - half);
        farthest = Math.max(farthest, middle + half);
      }
      const margin = 0.5 / Math.abs(lens[5]);
      nearest = Math.max(camera.minZ, Math.min(nearest, camera.maxZ) - margin);
      farthest = Math.max(nearest, Math.min(farthest, camera.maxZ)) + margin;
      scales[1] = 4 / (Math.max(this.width, this.height) * (farthest - nearest));
      lens[11] = forward * scales[1];
      lens[15] = 1 - (scales[1] * (nearest + farthest)) / 2;
      scales[0] = lens[15] + scales[1] * nearest;
    }

    for (let i = 0; i < 12; i++) {
      const from = (i & 3) * 4;
      const to = i < 8 ? i >> 2 : 3;
      rows[i] =
        view[from] * lens[to] +
        view[from + 1] * lens[4 + to] +
        view[from + 2] * lens[8 + to] +
        view[from + 3] * lens[12 + to];
    }
    scales[3] = (Math.sqrt(rows[4] ** 2 + rows[5] ** 2 + rows[6] ** 2) * this.height) / 2;
    const reversed = engine.useReverseDepthBuffer;
    depth[0] = reversed ? FAR_MARGIN : 1 - FAR_MARGIN;
    depth[1] = (reversed ? 1 : -1) * (1 - FAR_MARGIN) * scales[0];
    clipZ[0] = clipZ[2] = engine.isNDCHalfZRange ? depth[0] : 2 * depth[0] - 1;
    clipZ[1] = engine.isNDCHalfZRange ? depth[1] : 2 * depth[1];
    clipZ[3] = clipZ[1] * (1 + scales[2]);

    for (let axis = 0; axis < 3; axis++) {
      eye[axis] = -(view[axis * 4] * view[12] + view[axis * 4 + 1] * view[13] + view[axis * 4 + 2] * view[14]);
    }
    const across = (1 + Math.abs(lens[8])) / lens[0];
    const up = (1 + Math.abs(lens[9])) / lens[5];
    eye[3] = isOrthographic ? Infinity : 1.01 * scales[0] * Math.sqrt(1 + across * across + up * up);
  }

  /** The projection matrix for receivers that Babylon draws. */
  toMatrix(): Matrix {
    const { lens, clipZ } = this;
    for (let row = 0; row < 16; row += 4) lens[row + 2] = clipZ[2] * lens[row + 3];
    lens[14] += clipZ[3];
    return Matrix.FromArrayToRef(lens, 0, this.matrix);
  }
}
