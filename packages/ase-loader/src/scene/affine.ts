import { composeMat4, createMat4, createQuat, createVec3, decomposeMat4, determinantMat4 } from '@engine/math';
import { invertQuat, multiplyMat4, multiplyQuat, quatFromAxisAngle } from '@engine/math';
import type { Mat4Like, QuatLike, Vec3Like } from '@engine/math';
import { invertAffine, premultiply } from './matrices';

/** Axes nearer to square than this cosine are square: files hold four decimals. */
const LEAST_SHEAR = 1e-3;
const ORIGIN = createVec3();
const UNSCALED = createVec3(1, 1, 1);

/** Any affine transform: a scale along the axes that `scaleAxis` turns to, then a rotation, then a move. */
export interface AffineParts {
  position: Vec3Like;
  rotation: QuatLike;
  scale: Vec3Like;
  scaleAxis: QuatLike;
}

const [left, right] = [createMat4(), createMat4()];

/** A plain array is made several times as fast as a typed one of this size. */
function toPlain(m: Float64Array): number[] {
  return [m[0], m[1], m[2], 0, m[4], m[5], m[6], 0, m[8], m[9], m[10], 0, m[12], m[13], m[14], 1];
}

/** The product of affine matrices. */
export function product(first: Mat4Like, second: Mat4Like, third?: Mat4Like): number[] {
  right.set(third ? product(second, third) : second);
  left.set(first);
  return toPlain(premultiply(left, right));
}

/** The inverse, or the identity where there is none. */
export function inverse(m: Mat4Like): number[] {
  left.set(m);
  return toPlain(determinantMat4(left) === 0 ? createMat4() : invertAffine(left, right));
}

function rotationMatrix(rotation: QuatLike): Float64Array {
  return composeMat4(ORIGIN, rotation, UNSCALED, createMat4());
}

/** A scale along the axes that `scaleAxis` turns to. */
export function stretchMatrix(scale: Vec3Like, scaleAxis: QuatLike): Float64Array {
  const scaled = composeMat4(ORIGIN, scaleAxis, scale, createMat4());
  return multiplyMat4(scaled, rotationMatrix(invertQuat(scaleAxis, createQuat())), scaled);
}

function columnDot(m: Mat4Like, a: number, b: number): number {
  return m[a * 4] * m[b * 4] + m[a * 4 + 1] * m[b * 4 + 1] + m[a * 4 + 2] * m[b * 4 + 2];
}

/** Whether `m` flattens space, or so nearly that its inverse would be noise. */
export function isSingular(m: Mat4Like): boolean {
  const x = Math.sqrt(columnDot(m, 0, 0));
  const y = Math.sqrt(columnDot(m, 1, 1));
  const z = Math.sqrt(columnDot(m, 2, 2));
  const volume =
    (m[0] * m[5] - m[1] * m[4]) * m[10] - (m[0] * m[6] - m[2] * m[4]) * m[9] + (m[1] * m[6] - m[2] * m[5]) * m[8];
  return !(Math.min(x, y, z) > 1e-9 && Math.max(x, y, z) < 1e9 && Math.abs(volume) > 1e-6 * x * y * z);
}

export function hasShear(m: Mat4Like): boolean {
  return [0, 1, 2].some((a) => {
    const b = (a + 1) % 3;
    return Math.abs(columnDot(m, a, b)) > LEAST_SHEAR * Math.sqrt(columnDot(m, a, a) * columnDot(m, b, b));
  });
}

/** Splits a matrix as 3ds Max does, so that its keys fit: a mirror negates all three scales. */
export function decomposeAffine(m: Mat4Like): AffineParts {
  const parts = { position: createVec3(), rotation: createQuat(), scale: createVec3(), scaleAxis: createQuat() };
  if (!hasShear(m)) {
    decomposeMat4(m, parts.position, parts.rotation, parts.scale);
    return parts;
  }
  parts.scaleAxis = findScaleAxis(m);
  decomposeMat4(product(m, rotationMatrix(parts.scaleAxis)), parts.position, parts.rotation, parts.scale);
  multiplyQuat(parts.rotation, invertQuat(parts.scaleAxis, createQuat()), parts.rotation);
  return parts;
}

/** The rotation of the three directions that `m` keeps square, by Jacobi's method on its columns. */
function findScaleAxis(m: Mat4Like): QuatLike {
  const axes = createQuat();
  for (let step = 0; step < 18; step++) {
    const turned = product(m, rotationMatrix(axes));
    const [about, a, b] = [step % 3, (step + 1) % 3, (step + 2) % 3];
    const skew = 2 * columnDot(turned, a, b);
    const gap = columnDot(turned, a, a) - columnDot(turned, b, b);
    if (Math.abs(skew) <= 1e-12 * columnDot(turned, a, a)) continue;
    const axis = createVec3(Number(about === 0), Number(about === 1), Number(about === 2));
    multiplyQuat(axes, quatFromAxisAngle(axis, Math.atan(skew / gap) / 2, createQuat()), axes);
  }
  return axes;
}
