import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { MAX } from '../boxes';
import type { Frustum } from '../frustum';
import { HEADER, W, X, Y, Z } from '../lighting/table-layout';
import { RADIUS } from './shape-layout';

/** Infinity lies this far inside the end of the depth range, so rounding never clips a far cap. */
const FAR_MARGIN = 2 ** -18;
/** Receivers are drawn nearer the eye by this share of their distance, so a caster's cap is always behind its surface. */
const PULL = 3e-5;

/** Where each of `Projection.rows` starts. */
export const [ROW_X, ROW_Y, ROW_W] = [0, 4, 8];

/** The entries of a projection matrix that say what kind it is. */
export const LENS = { scaleX: 0, scaleY: 5, shiftX: 8, shiftY: 9, zFromZ: 10, wFromZ: 11, zFromOne: 14, wFromOne: 15 };

/**
 * The camera's view with the far plane at infinity. Window depth is `farDepth + depthScale / w`.
 *
 * An orthographic view has no points at infinity, so it is replaced by a perspective from so far back that no receiver
 * moves by a pixel. Materials find their texel through the same rows, so the small difference cancels.
 */
export class Projection {
  /** The rows that give clip x, y and w from a point in the world. */
  readonly rows = new Float64Array(12);
  /** Clip z is `farZ * w + zScale`, times `1 + pull` for receivers. */
  farZ = 0.5;
  zScale = 0.5;
  pull = 0.5;
  /** The eye, and the radius of a ball around it that holds the near plane. */
  readonly eye = new Float64Array(4);
  /** w at the near plane, and how much w grows with a unit of distance. */
  nearW = 0.5;
  wPerUnit = 0.5;
  /** Pixels to a unit at w = 1. */
  pixelsPerUnit = 0.5;
  width = 1;
  height = 1;
  private farDepth = 0.5;
  private depthScale = 0.5;
  private readonly lens = new Float64Array(16);
  private readonly matrix = new Matrix();

  /** `receivers` is a box around them. */
  update(camera: Camera, frustum: Frustum, receivers: Float64Array): void {
    const { rows, lens, eye } = this;
    const engine = camera.getEngine();
    const view = camera.getViewMatrix().asArray();
    const projection = camera.getProjectionMatrix().asArray();
    for (let i = 0; i < 16; i++) lens[i] = projection[i];
    this.width = frustum.width;
    this.height = frustum.height;
    this.nearW = Math.max(camera.minZ, 1e-4);
    this.wPerUnit = 1;
    this.pull = frustum.isOrthographic ? 0 : PULL;
    if (frustum.isOrthographic) this.standBack(camera, frustum, receivers);

    for (let i = 0; i < rows.length; i++) {
      const from = (i & 3) * 4;
      const to = i < ROW_W ? i >> 2 : W;
      rows[i] = 0;
      for (let k = 0; k < 4; k++) rows[i] += view[from + k] * lens[4 * k + to];
    }
    this.pixelsPerUnit = (Math.sqrt(rows[ROW_Y] ** 2 + rows[ROW_Y + Y] ** 2 + rows[ROW_Y + Z] ** 2) * this.height) / 2;
    const reversed = engine.useReverseDepthBuffer;
    this.farDepth = reversed ? FAR_MARGIN : 1 - FAR_MARGIN;
    this.depthScale = (reversed ? 1 : -1) * (1 - FAR_MARGIN) * this.nearW;
    this.farZ = engine.isNDCHalfZRange ? this.farDepth : 2 * this.farDepth - 1;
    this.zScale = engine.isNDCHalfZRange ? this.depthScale : 2 * this.depthScale;

    eye.set(frustum.eye);
    const across = (1 + Math.abs(lens[LENS.shiftX])) / lens[LENS.scaleX];
    const up = (1 + Math.abs(lens[LENS.shiftY])) / lens[LENS.scaleY];
    eye[RADIUS] = frustum.isOrthographic ? Infinity : 1.01 * this.nearW * Math.sqrt(1 + across * across + up * up);
  }

  /** The projection matrix for receivers that Babylon draws. */
  toMatrix(): Matrix {
    const { lens } = this;
    for (let row = 0; row < 16; row += 4) lens[row + Z] = this.farZ * lens[row + W];
    lens[LENS.zFromOne] += this.zScale * (1 + this.pull);
    return Matrix.FromArrayToRef(lens, 0, this.matrix);
  }

  /** Writes how a material finds its texel in the mask. */
  write(table: Float32Array, origin: Vector3, settings: { softness: number }): void {
    const { rows, width, height } = this;
    for (let row = ROW_X; row <= ROW_W; row += 4) {
      const half = row === ROW_X ? width / 2 : height / 2;
      let offset = 0;
      for (let i = 0; i < 4; i++) {
        const value = row === ROW_W ? rows[ROW_W + i] : (rows[row + i] + rows[ROW_W + i]) * half;
        offset += value * (i === X ? origin.x : i === Y ? origin.y : i === Z ? origin.z : 1);
        table[4 * HEADER.maskX + row + i] = i === W ? offset : value;
      }
    }
    table[4 * HEADER.maskDepth + X] = this.farDepth;
    table[4 * HEADER.maskDepth + Y] = this.depthScale * (1 + this.pull);
    table[4 * HEADER.maskDepth + Z] = this.pull * 20;
    table[4 * HEADER.maskBlur + X] = width - 1;
    table[4 * HEADER.maskBlur + Y] = height - 1;
    table[4 * HEADER.maskBlur + Z] = (settings.softness * this.pixelsPerUnit) / 2;
    table[4 * HEADER.maskBlur + W] = (settings.softness * this.wPerUnit) / 2;
  }

  private standBack(camera: Camera, { eye, forward, depth }: Frustum, receivers: Float64Array): void {
    const { lens } = this;
    let nearest = 0;
    let farthest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const low = forward[axis] * (receivers[axis] - eye[axis]);
      const high = forward[axis] * (receivers[MAX + axis] - eye[axis]);
      nearest += Math.min(low, high);
      farthest += Math.max(low, high);
    }
    const margin = 0.5 / Math.abs(lens[LENS.scaleY]);
    nearest = Math.max(camera.minZ, Math.min(nearest, depth) - margin);
    farthest = Math.max(nearest, Math.min(farthest, depth)) + margin;
    this.wPerUnit = 4 / (Math.max(this.width, this.height) * (farthest - nearest));
    lens[LENS.wFromZ] = (camera.getScene().useRightHandedSystem ? -1 : 1) * this.wPerUnit;
    lens[LENS.wFromOne] = 1 - (this.wPerUnit * (nearest + farthest)) / 2;
    this.nearW = lens[LENS.wFromOne] + this.wPerUnit * nearest;
  }
}
