// Affine matrices for the per-frame path. Those of @engine/math take any kind of array, and once V8 has seen several
// kinds there it boxes every number that they read: 768 bytes for a product and an inverse. These only
// ever see Float64Array.

/** Replaces `b` with `a * b`. */
export function premultiply(a: Float64Array, b: Float64Array): Float64Array {
  for (let column = 0; column < 16; column += 4) {
    const x = b[column];
    const y = b[column + 1];
    const z = b[column + 2];
    const w = b[column + 3];
    for (let row = 0; row < 3; row++) b[column + row] = a[row] * x + a[4 + row] * y + a[8 + row] * z + a[12 + row] * w;
  }
  return b;
}

/** Writes the inverse of `m` into another array, or zeros where there is none. */
export function invertAffine(m: Float64Array, out: Float64Array): Float64Array {
  // Each row of the inverse is the cross product of the other two columns.
  for (let row = 0; row < 3; row++) {
    const a = ((row + 1) % 3) * 4;
    const b = ((row + 2) % 3) * 4;
    out[row] = m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1];
    out[4 + row] = m[a + 2] * m[b] - m[a] * m[b + 2];
    out[8 + row] = m[a] * m[b + 1] - m[a + 1] * m[b];
    out[12 + row] = -(out[row] * m[12] + out[4 + row] * m[13] + out[8 + row] * m[14]);
  }
  const volume = out[0] * m[0] + out[4] * m[1] + out[8] * m[2];
  for (let i = 0; i < 15; i++) out[i] = volume === 0 || i % 4 === 3 ? 0 : out[i] / volume;
  out[15] = 1;
  return out;
}

/** Writes the rotation of the quaternion at `at`. */
export function writeRotation(quaternions: Float32Array, at: number, out: Float64Array): Float64Array {
  const x = quaternions[at];
  const y = quaternions[at + 1];
  const z = quaternions[at + 2];
  const w = quaternions[at + 3];
  out[0] = 1 - 2 * (y * y + z * z);
  out[1] = 2 * (x * y + z * w);
  out[2] = 2 * (x * z - y * w);
  out[4] = 2 * (x * y - z * w);
  out[5] = 1 - 2 * (x * x + z * z);
  out[6] = 2 * (y * z + x * w);
  out[8] = 2 * (x * z + y * w);
  out[9] = 2 * (y * z - x * w);
  out[10] = 1 - 2 * (x * x + y * y);
  out[3] = out[7] = out[11] = out[12] = out[13] = out[14] = 0;
  out[15] = 1;
  return out;
}
