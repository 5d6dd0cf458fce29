/** Copies `count` numbers into `copy`, and tells whether any differed. NaN does not differ from itself. */
export function copyIfChanged(values: ArrayLike<number>, copy: Float32Array, count = copy.length): boolean {
  let changed = false;
  for (let i = 0; i < count; i++) {
    const value = Math.fround(values[i]);
    if (copy[i] === value || (value !== value && copy[i] !== copy[i])) continue;
    copy[i] = value;
    changed = true;
  }
  return changed;
}

/** Copies a matrix, and tells whether it differed. */
export function copyMatrix(numbers: ArrayLike<number>, copy: Float64Array): boolean {
  let differs = false;
  for (let i = 0; i < 16; i++) {
    differs ||= copy[i] !== numbers[i];
    copy[i] = numbers[i];
  }
  return differs;
}

/** Whether a matrix scales one of the axes by 0. */
export function isFlattened(m: ArrayLike<number>): boolean {
  for (let at = 0; at < 12; at += 4) if (m[at] === 0 && m[at + 1] === 0 && m[at + 2] === 0) return true;
  return false;
}

/** Whether the matrix at `at` turns things inside out. Unlike a determinant, this gives V8 no fraction to box. */
export function isMirrored(m: ArrayLike<number>, at = 0): boolean {
  const x = m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]);
  const y = m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]);
  return x + y + m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]) < 0;
}

/** Writes the matrix that applies the one at `from` in `inner`, and then `outer`. */
export function placeWithin(
  outer: Float64Array,
  inner: ArrayLike<number>,
  from: number,
  out: Float64Array,
  to: number,
): void {
  for (let i = 0; i < 16; i++) {
    const column = from + (i & 12);
    const row = i & 3;
    out[to + i] =
      inner[column] * outer[row] +
      inner[column + 1] * outer[4 + row] +
      inner[column + 2] * outer[8 + row] +
      inner[column + 3] * outer[12 + row];
  }
}

/** Writes the least and then the greatest x, y and z of some points. With no points, the least is Infinity. */
export function boundPoints(positions: Float32Array, out: Float64Array): void {
  out.fill(Infinity, 0, 3).fill(-Infinity, 3, 6);
  for (let i = 0; i < positions.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[i + axis];
      if (value < out[axis]) out[axis] = value;
      if (value > out[axis + 3]) out[axis + 3] = value;
    }
  }
}

/** Grows the box `out` to hold `box` after the matrix at `at`. Boxes are their least and then greatest x, y and z. */
export function growByPlacedBox(box: Float64Array, m: ArrayLike<number>, at: number, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = m[at + 12 + axis];
    let high = low;
    for (let k = 0; k < 3; k++) {
      const a = m[at + 4 * k + axis] * box[k];
      const b = m[at + 4 * k + axis] * box[k + 3];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    if (low < out[axis]) out[axis] = low;
    if (high > out[axis + 3]) out[axis + 3] = high;
  }
}
