// The normals that a file gives, as src/ase/build/normals.ts resolves them.
import { doubleAt, floatAt, intAt, setDouble, setFloat, setInt } from './arrays';
import { faces, namedVertices, normals, normalStarts } from './mesh-lists';
import { crossX, crossY, crossZ, measureTriangle } from './triangle';

const MOST_FACES_COMPARED = 512;

/** The three columns that take normals to the node's space from the world's, and from the node's with Z up. */
export const FROM_WORLD = memory.data(9 * 8, 8);
export const FROM_NODE = memory.data<f64>([1, 0, 0, 0, 0, -1, 0, 1, 0]);

/** The row of each corner's normal, written over the vertices that they name. 0 if one is zero or out of place. */
export function matchNormals(triangles: usize): usize {
  for (let row = 0, at = normals.data; row < normals.count; row++, at += 12) {
    if ((load<u32>(at) | load<u32>(at, 4) | load<u32>(at, 8)) << 1 === 0) return 0;
  }
  for (let face = 0; face < faces.count; face++) {
    const first = face * 3;
    if (intAt(normalStarts, face) !== first) return 0;
    const isInOrder = load<u64>(namedVertices + first * 4) === load<u64>(triangles + first * 4);
    const a = isInOrder ? -1 : findNamed(first, 0, intAt(triangles, first));
    const b = isInOrder ? -1 : findNamed(first, 1, intAt(triangles, first + 1));
    const c = isInOrder ? -1 : findNamed(first, 2, intAt(triangles, first + 2));
    const isNamed = (a | b | c) >= 0;
    setInt(namedVertices, first, isNamed ? a : first);
    setInt(namedVertices, first + 1, isNamed ? b : first + 1);
    setInt(namedVertices, first + 2, isNamed ? c : first + 2);
  }
  return namedVertices;
}

function findNamed(first: i32, corner: i32, vertex: i32): i32 {
  for (let tried = 0; tried < 3; tried++) {
    const row = first + ((corner + tried) % 3);
    if (intAt(namedVertices, row) === vertex) return row;
  }
  return -1;
}

/** Fills `FROM_WORLD` with the cofactors of `m`. */
export function setWorldToNode(m: usize, mirrored: bool): void {
  for (let i = 0; i < 9; i++) {
    const a = ((i / 3 + 1) % 3) * 4;
    const b = (a + 4) % 12;
    const second = (i + 1) % 3;
    const third = (i + 2) % 3;
    const cofactor =
      doubleAt(m, a + second) * doubleAt(m, b + third) - doubleAt(m, a + third) * doubleAt(m, b + second);
    setDouble(FROM_WORLD, i, mirrored ? -cofactor : cofactor);
  }
}

/** One part of a vector that three columns have turned. */
function turn(m: usize, row: i32, x: f64, y: f64, z: f64): f64 {
  return doubleAt(m, row) * x + doubleAt(m, row + 3) * y + doubleAt(m, row + 6) * z;
}

export function areInWorldSpace(positions: usize, triangles: usize, corners: usize, mirrored: bool): bool {
  const m = FROM_WORLD;
  const stride = 3 * ((faces.count + MOST_FACES_COMPARED - 1) / MOST_FACES_COMPARED);
  let worldAdvantage: f64 = 0;
  for (let i = 0; i < faces.count * 3; i += stride) {
    const area = measureTriangle(positions, triangles + i * 4);
    for (let k = i; k < i + 3 && area > 0; k++) {
      const normal = normals.data + intAt(corners, k) * 12;
      const x = floatAt(normal, 0);
      const y = floatAt(normal, 1);
      const z = floatAt(normal, 2);
      const wx = turn(m, 0, x, y, z);
      const wy = turn(m, 1, x, y, z);
      const wz = turn(m, 2, x, y, z);
      const fitOfWorld = (crossX * wx + crossY * wy + crossZ * wz) / sqrt(wx * wx + wy * wy + wz * wz);
      const fitOfNode = (crossX * x + crossY * z - crossZ * y) / sqrt(x * x + y * y + z * z);
      const gain = (fitOfWorld - fitOfNode) / area;
      if (!isNaN(gain)) worldAdvantage += gain;
    }
  }
  return (mirrored ? -worldAdvantage : worldAdvantage) > 1e-6;
}

/** Turns normals in place, and brings them to unit length. */
export function turnNormals(m: usize, values: usize, count: i32): void {
  for (let normal = values; normal < values + count * 12; normal += 12) {
    const nx = floatAt(normal, 0);
    const ny = floatAt(normal, 1);
    const nz = floatAt(normal, 2);
    const x = turn(m, 0, nx, ny, nz);
    const y = turn(m, 1, nx, ny, nz);
    const z = turn(m, 2, nx, ny, nz);
    const length = sqrt(x * x + y * y + z * z);
    const factor = length > 0 ? 1 / length : 0;
    // Adding zero turns -0 into 0.
    setFloat(normal, 0, x * factor + 0);
    setFloat(normal, 1, y * factor + 0);
    setFloat(normal, 2, z * factor + 0);
  }
}
