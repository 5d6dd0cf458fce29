import type { Vec3Like } from './vec3';

/**
 * A 4×4 matrix to read: 16 numbers, column by column, with the translation at 12 to 14. That is the layout of glTF,
 * of Babylon's `matrix.m` and of three.js's `matrix.elements`.
 */
export type Mat4Like = ArrayLike<number>;

/** A 4×4 matrix to write into. */
export type Mat4 = Float32Array | Float64Array | number[];

/** Makes an identity matrix. */
export function createMat4(): Float64Array {
  return identityMat4(new Float64Array(16));
}

/** Makes `out` the identity. */
export function identityMat4<T extends Mat4>(out: T): T {
  for (let i = 0; i < 16; i++) out[i] = i % 5 === 0 ? 1 : 0;
  return out;
}

/** `a * b`: the transform that does `b` first, then `a`. */
export function multiplyMat4<T extends Mat4>(a: Mat4Like, b: Mat4Like, out: T): T {
  // prettier-ignore
  const a0 = a[0], a1 = a[1], a2 = a[2], a3 = a[3],
    a4 = a[4], a5 = a[5], a6 = a[6], a7 = a[7],
    a8 = a[8], a9 = a[9], a10 = a[10], a11 = a[11],
    a12 = a[12], a13 = a[13], a14 = a[14], a15 = a[15];
  for (let column = 0; column < 16; column += 4) {
    const x = b[column];
    const y = b[column + 1];
    const z = b[column + 2];
    const w = b[column + 3];
    out[column] = a0 * x + a4 * y + a8 * z + a12 * w;
    out[column + 1] = a1 * x + a5 * y + a9 * z + a13 * w;
    out[column + 2] = a2 * x + a6 * y + a10 * z + a14 * w;
    out[column + 3] = a3 * x + a7 * y + a11 * z + a15 * w;
  }
  return out;
}

/** `m` with its rows as columns. */
export function transposeMat4<T extends Mat4>(m: Mat4Like, out: T): T {
  for (let column = 0; column < 4; column++) {
    for (let row = column; row < 4; row++) {
      const below = m[column * 4 + row];
      out[column * 4 + row] = m[row * 4 + column];
      out[row * 4 + column] = below;
    }
  }
  return out;
}

/** The determinant. It is negative for a transform that mirrors. */
export function determinantMat4(m: Mat4Like): number {
  return (
    (m[0] * m[5] - m[1] * m[4]) * (m[10] * m[15] - m[11] * m[14]) -
    (m[0] * m[6] - m[2] * m[4]) * (m[9] * m[15] - m[11] * m[13]) +
    (m[0] * m[7] - m[3] * m[4]) * (m[9] * m[14] - m[10] * m[13]) +
    (m[1] * m[6] - m[2] * m[5]) * (m[8] * m[15] - m[11] * m[12]) -
    (m[1] * m[7] - m[3] * m[5]) * (m[8] * m[14] - m[10] * m[12]) +
    (m[2] * m[7] - m[3] * m[6]) * (m[8] * m[13] - m[9] * m[12])
  );
}

/** Writes the inverse of `m`. Returns false, and leaves `out` alone, where there is none. */
export function invertMat4(m: Mat4Like, out: Mat4): boolean {
  // prettier-ignore
  const ax = m[0], ay = m[1], az = m[2], aw = m[3],
    bx = m[4], by = m[5], bz = m[6], bw = m[7],
    cx = m[8], cy = m[9], cz = m[10], cw = m[11],
    dx = m[12], dy = m[13], dz = m[14], dw = m[15];
  // Laplace expansion over the 2×2 minors of the left pair of columns and of the right pair.
  const leftXY = ax * by - ay * bx;
  const leftXZ = ax * bz - az * bx;
  const leftXW = ax * bw - aw * bx;
  const leftYZ = ay * bz - az * by;
  const leftYW = ay * bw - aw * by;
  const leftZW = az * bw - aw * bz;
  const rightXY = cx * dy - cy * dx;
  const rightXZ = cx * dz - cz * dx;
  const rightXW = cx * dw - cw * dx;
  const rightYZ = cy * dz - cz * dy;
  const rightYW = cy * dw - cw * dy;
  const rightZW = cz * dw - cw * dz;
  const determinant =
    leftXY * rightZW - leftXZ * rightYW + leftXW * rightYZ + leftYZ * rightXW - leftYW * rightXZ + leftZW * rightXY;
  const scale = 1 / determinant;
  if (scale === 0 || !Number.isFinite(scale)) return false;
  out[0] = (by * rightZW - bz * rightYW + bw * rightYZ) * scale;
  out[1] = (ay * rightZW - az * rightYW + aw * rightYZ) * -scale;
  out[2] = (dy * leftZW - dz * leftYW + dw * leftYZ) * scale;
  out[3] = (cy * leftZW - cz * leftYW + cw * leftYZ) * -scale;
  out[4] = (bx * rightZW - bz * rightXW + bw * rightXZ) * -scale;
  out[5] = (ax * rightZW - az * rightXW + aw * rightXZ) * scale;
  out[6] = (dx * leftZW - dz * leftXW + dw * leftXZ) * -scale;
  out[7] = (cx * leftZW - cz * leftXW + cw * leftXZ) * scale;
  out[8] = (bx * rightYW - by * rightXW + bw * rightXY) * scale;
  out[9] = (ax * rightYW - ay * rightXW + aw * rightXY) * -scale;
  out[10] = (dx * leftYW - dy * leftXW + dw * leftXY) * scale;
  out[11] = (cx * leftYW - cy * leftXW + cw * leftXY) * -scale;
  out[12] = (bx * rightYZ - by * rightXZ + bz * rightXY) * -scale;
  out[13] = (ax * rightYZ - ay * rightXZ + az * rightXY) * scale;
  out[14] = (dx * leftYZ - dy * leftXZ + dz * leftXY) * -scale;
  out[15] = (cx * leftYZ - cy * leftXZ + cz * leftXY) * scale;
  return true;
}

/** Where `m` takes a point. A projection's divide by w is included. */
export function transformPoint<T extends Vec3Like>(m: Mat4Like, point: Vec3Like, out: T): T {
  const { x, y, z } = point;
  const scale = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
  out.x = (m[0] * x + m[4] * y + m[8] * z + m[12]) * scale;
  out.y = (m[1] * x + m[5] * y + m[9] * z + m[13]) * scale;
  out.z = (m[2] * x + m[6] * y + m[10] * z + m[14]) * scale;
  return out;
}

/** Where `m` takes a direction: turned and scaled, but not moved. */
export function transformDirection<T extends Vec3Like>(m: Mat4Like, direction: Vec3Like, out: T): T {
  const { x, y, z } = direction;
  out.x = m[0] * x + m[4] * y + m[8] * z;
  out.y = m[1] * x + m[5] * y + m[9] * z;
  out.z = m[2] * x + m[6] * y + m[10] * z;
  return out;
}

/** Where `m` takes a surface's normal, at unit length. It holds under uneven scale, shear and mirroring. */
export function transformNormal<T extends Vec3Like>(m: Mat4Like, normal: Vec3Like, out: T): T {
  const { x, y, z } = normal;
  // Cofactors point the same way as the inverse transpose, up to the determinant's sign, and always exist.
  const yzX = m[5] * m[10] - m[6] * m[9];
  const yzY = m[6] * m[8] - m[4] * m[10];
  const yzZ = m[4] * m[9] - m[5] * m[8];
  const nx = x * yzX + y * (m[9] * m[2] - m[10] * m[1]) + z * (m[1] * m[6] - m[2] * m[5]);
  const ny = x * yzY + y * (m[10] * m[0] - m[8] * m[2]) + z * (m[2] * m[4] - m[0] * m[6]);
  const nz = x * yzZ + y * (m[8] * m[1] - m[9] * m[0]) + z * (m[0] * m[5] - m[1] * m[4]);
  const sign = m[0] * yzX + m[1] * yzY + m[2] * yzZ < 0 ? -1 : 1;
  const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
  const scale = length === 0 ? 0 : sign / length;
  out.x = nx * scale;
  out.y = ny * scale;
  out.z = nz * scale;
  return out;
}
