// The way from the file's world into a node's space, as `fileToLocal` in src/scene/z-up.ts finds it.
import { doubleAt, setDouble } from './arrays';

export const TO_LOCAL = memory.data(16 * 8, 8);
const INVERSE = memory.data(16 * 8, 8);

/** Fills `TO_LOCAL` for a node's world matrix, which has an inverse, and says whether that mirrors. */
export function findNodeSpace(world: usize, scale: f64): bool {
  const volume = invert(world);
  for (let row = 0; row < 3; row++) {
    setColumn(0, row, scale, 0, 0, 0);
    setColumn(1, row, 0, 0, -scale, 0);
    setColumn(2, row, 0, scale, 0, 0);
    setColumn(3, row, 0, 0, 0, 1);
  }
  return volume < 0;
}

function setColumn(column: i32, row: i32, x: f64, y: f64, z: f64, w: f64): void {
  const m = INVERSE + row * 8;
  const value = doubleAt(m, 0) * x + doubleAt(m, 4) * y + doubleAt(m, 8) * z + doubleAt(m, 12) * w;
  setDouble(TO_LOCAL, column * 4 + row, value);
}

/** Fills `INVERSE`, and gives the determinant. Each row is the cross product of the other two columns. */
function invert(m: usize): f64 {
  for (let row = 0; row < 3; row++) {
    const a = m + ((row + 1) % 3) * 32;
    const b = m + ((row + 2) % 3) * 32;
    const x = doubleAt(a, 1) * doubleAt(b, 2) - doubleAt(a, 2) * doubleAt(b, 1);
    const y = doubleAt(a, 2) * doubleAt(b, 0) - doubleAt(a, 0) * doubleAt(b, 2);
    const z = doubleAt(a, 0) * doubleAt(b, 1) - doubleAt(a, 1) * doubleAt(b, 0);
    setDouble(INVERSE, row, x);
    setDouble(INVERSE, 4 + row, y);
    setDouble(INVERSE, 8 + row, z);
    setDouble(INVERSE, 12 + row, -(x * doubleAt(m, 12) + y * doubleAt(m, 13) + z * doubleAt(m, 14)));
  }
  let volume: f64 = 0;
  for (let i = 0; i < 3; i++) volume += doubleAt(INVERSE, i * 4) * doubleAt(m, i);
  for (let i = 0; i < 15; i++) setDouble(INVERSE, i, doubleAt(INVERSE, i) / volume);
  return volume;
}
