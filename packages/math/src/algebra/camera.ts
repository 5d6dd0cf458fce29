import { EngineError } from '../engine-error';
import { identityMat4, type Mat4 } from './mat4';
import { createVec3, crossVec3, dotVec3, normalizeVec3, setVec3, subtractVec3, type Vec3Like } from './vec3';

/** What a projection maps depth to: -1 to 1 for WebGL, 0 to 1 for WebGPU. */
export type DepthRange = 'minus-one-to-one' | 'zero-to-one';

/** What every projection needs. The camera is right-handed and looks down -Z. */
export interface Lens {
  /** Distance to the near plane. */
  near: number;
  /** Distance to the far plane. A perspective takes `Infinity`. */
  far: number;
  /** What depth is mapped to. @defaultValue 'minus-one-to-one' */
  depthRange?: DepthRange;
}

/** A lens whose rays meet at the eye. */
export interface PerspectiveLens extends Lens {
  /** The angle from the bottom of the view to its top. */
  fieldOfView: number;
  /** Width over height. */
  aspect: number;
}

/** A lens whose rays are parallel. */
export interface OrthographicLens extends Lens {
  /** The x of the view's left edge. */
  left: number;
  /** The x of its right edge. */
  right: number;
  /** The y of its bottom edge. */
  bottom: number;
  /** The y of its top edge. */
  top: number;
}

const right = /* @__PURE__ */ createVec3();
const upward = /* @__PURE__ */ createVec3();
const back = /* @__PURE__ */ createVec3();

/** The view matrix of a camera at `eye` that faces `target`. Looking straight along `up` is allowed. */
export function lookAtMat4<T extends Mat4>(eye: Vec3Like, target: Vec3Like, up: Vec3Like, out: T): T {
  normalizeVec3(subtractVec3(eye, target, back), back);
  if (!(dotVec3(back, back) > 0)) {
    throw new EngineError('ZERO_DIRECTION', 'The eye is at its target, or one of them is NaN. Move them apart.');
  }
  crossVec3(up, back, right);
  if (dotVec3(right, right) <= 1e-20 * dotVec3(up, up)) {
    crossVec3(Math.abs(back.z) < 0.9 ? setVec3(0, 0, -1, upward) : setVec3(0, 1, 0, upward), back, right);
  }
  crossVec3(back, normalizeVec3(right, right), upward);
  identityMat4(out);
  writeViewRow(0, right, eye, out);
  writeViewRow(1, upward, eye, out);
  writeViewRow(2, back, eye, out);
  return out;
}

function writeViewRow(row: number, axis: Vec3Like, eye: Vec3Like, out: Mat4): void {
  out[row] = axis.x;
  out[row + 4] = axis.y;
  out[row + 8] = axis.z;
  out[row + 12] = -dotVec3(axis, eye);
}

/**
 * A perspective projection. With `far: Infinity` it is the infinite one, which clips nothing however distant.
 * @example perspectiveMat4({ fieldOfView: 1, aspect: 16 / 9, near: 0.1, far: Infinity }, out);
 */
export function perspectiveMat4<T extends Mat4>(lens: PerspectiveLens, out: T): T {
  const { fieldOfView, aspect, near, far, depthRange } = lens;
  if (!(fieldOfView > 0 && fieldOfView < Math.PI && aspect > 0 && near > 0 && far > near)) {
    throw new EngineError(
      'BAD_LENS',
      `No perspective has fieldOfView ${fieldOfView}, aspect ${aspect}, near ${near} and far ${far}. ` +
        'Give an angle in radians under π, a positive aspect, and 0 < near < far.',
    );
  }
  const nearDepth = depthRange === 'zero-to-one' ? 0 : -1;
  const slope = (1 - nearDepth) / (1 - near / far);
  identityMat4(out);
  out[5] = 1 / Math.tan(fieldOfView / 2);
  out[0] = out[5] / aspect;
  out[10] = -slope - nearDepth;
  out[11] = -1;
  out[14] = -slope * near;
  out[15] = 0;
  return out;
}

/** An orthographic projection. */
export function orthographicMat4<T extends Mat4>(lens: OrthographicLens, out: T): T {
  const width = lens.right - lens.left;
  const height = lens.top - lens.bottom;
  const depth = lens.far - lens.near;
  const volume = width * height * depth;
  if (volume === 0 || !Number.isFinite(volume)) {
    throw new EngineError('BAD_LENS', `The view is ${width} by ${height} by ${depth}. Give each side a finite size.`);
  }
  const nearDepth = lens.depthRange === 'zero-to-one' ? 0 : -1;
  const slope = (1 - nearDepth) / depth;
  identityMat4(out);
  out[0] = 2 / width;
  out[5] = 2 / height;
  out[10] = -slope;
  out[12] = -(lens.right + lens.left) / width;
  out[13] = -(lens.top + lens.bottom) / height;
  out[14] = nearDepth - slope * lens.near;
  return out;
}
