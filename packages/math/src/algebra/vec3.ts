import { withOwnShape } from './own-shape';

/** A point or direction. Babylon's and three.js's `Vector3` both fit. */
export interface Vec3Like {
  /** Across. */
  x: number;
  /** Up. */
  y: number;
  /** Along the third axis. */
  z: number;
}

const Vec3 = /* @__PURE__ */ withOwnShape(function (this: Vec3Like, x: number, y: number, z: number) {
  this.x = x;
  this.y = y;
  this.z = z;
});

/** Makes a plain vector. Prefer it to a literal for one that is written every frame: those writes never allocate. */
export function createVec3(x = 0, y = 0, z = 0): Vec3Like {
  return new Vec3(x, y, z);
}

/** Writes three numbers into `out`. */
export function setVec3<T extends Vec3Like>(x: number, y: number, z: number, out: T): T {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

// The functions below write `out` themselves: a double passed to a call that is not inlined is boxed on the heap.

/** Copies `v` into `out`. */
export function copyVec3<T extends Vec3Like>(v: Vec3Like, out: T): T {
  out.x = v.x;
  out.y = v.y;
  out.z = v.z;
  return out;
}

/** Reads the three numbers at `offset` of a flat array. */
export function readVec3<T extends Vec3Like>(array: ArrayLike<number>, offset: number, out: T): T {
  out.x = array[offset];
  out.y = array[offset + 1];
  out.z = array[offset + 2];
  return out;
}

/** `a + b`. */
export function addVec3<T extends Vec3Like>(a: Vec3Like, b: Vec3Like, out: T): T {
  out.x = a.x + b.x;
  out.y = a.y + b.y;
  out.z = a.z + b.z;
  return out;
}

/** `a - b`. */
export function subtractVec3<T extends Vec3Like>(a: Vec3Like, b: Vec3Like, out: T): T {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

/** `v * factor`. */
export function scaleVec3<T extends Vec3Like>(v: Vec3Like, factor: number, out: T): T {
  out.x = v.x * factor;
  out.y = v.y * factor;
  out.z = v.z * factor;
  return out;
}

/** `a + b * factor`. */
export function addScaledVec3<T extends Vec3Like>(a: Vec3Like, b: Vec3Like, factor: number, out: T): T {
  out.x = a.x + b.x * factor;
  out.y = a.y + b.y * factor;
  out.z = a.z + b.z * factor;
  return out;
}

/** The dot product. */
export function dotVec3(a: Vec3Like, b: Vec3Like): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** The cross product, `a × b`. */
export function crossVec3<T extends Vec3Like>(a: Vec3Like, b: Vec3Like, out: T): T {
  const { x: ax, y: ay, z: az } = a;
  const { x: bx, y: by, z: bz } = b;
  out.x = ay * bz - az * by;
  out.y = az * bx - ax * bz;
  out.z = ax * by - ay * bx;
  return out;
}

/** The length of `v`. */
export function lengthVec3(v: Vec3Like): number {
  return Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

/** The distance between two points. */
export function distanceVec3(a: Vec3Like, b: Vec3Like): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** `v` at unit length. The zero vector stays zero. */
export function normalizeVec3<T extends Vec3Like>(v: Vec3Like, out: T): T {
  const { x, y, z } = v;
  const length = Math.sqrt(x * x + y * y + z * z);
  const factor = length === 0 ? 0 : 1 / length;
  out.x = x * factor;
  out.y = y * factor;
  out.z = z * factor;
  return out;
}

/** The point `fraction` of the way from `from` to `to`. */
export function lerpVec3<T extends Vec3Like>(from: Vec3Like, to: Vec3Like, fraction: number, out: T): T {
  const { x, y, z } = from;
  out.x = x + (to.x - x) * fraction;
  out.y = y + (to.y - y) * fraction;
  out.z = z + (to.z - z) * fraction;
  return out;
}

/** `v` after bouncing off a surface with that unit `normal`. */
export function reflectVec3<T extends Vec3Like>(v: Vec3Like, normal: Vec3Like, out: T): T {
  return addScaledVec3(v, normal, -2 * dotVec3(v, normal), out);
}

/** The part of `v` that slides along a surface with that unit `normal`. */
export function projectOnPlane<T extends Vec3Like>(v: Vec3Like, normal: Vec3Like, out: T): T {
  return addScaledVec3(v, normal, -dotVec3(v, normal), out);
}

/** Whether all three parts are finite numbers. */
export function isFiniteVec3(v: Vec3Like): boolean {
  return Number.isFinite(v.x) && Number.isFinite(v.y) && Number.isFinite(v.z);
}
