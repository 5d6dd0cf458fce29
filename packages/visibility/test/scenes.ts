import { mergeMeshes, type IndexedMesh, type MeshLike } from '@engine/math';

/** A rectangle, from a corner and two sides. */
export function sheet(corner: number[], a: number[], b: number[]): MeshLike {
  const at = (i: number, j: number) => corner.map((value, axis) => value + i * a[axis] + j * b[axis]);
  return { positions: [at(0, 0), at(1, 0), at(1, 1), at(0, 1)].flat(), indices: [0, 1, 2, 0, 2, 3] };
}

/** A closed hall, 24 m long from x = -12, 3 m high and 6 m deep from z = 0, made of 1 m squares. */
export function hall(): IndexedMesh {
  const sheets = [-12, 12].map((x) => sheet([x, 0, 0], [0, 3, 0], [0, 0, 6]));
  for (let x = -12; x < 12; x++) {
    for (let z = 0; z < 6; z++)
      sheets.push(sheet([x, 0, z], [0, 0, 1], [1, 0, 0]), sheet([x, 3, z], [1, 0, 0], [0, 0, 1]));
    sheets.push(sheet([x, 0, 0], [1, 0, 0], [0, 3, 0]), sheet([x, 0, 6], [0, 3, 0], [1, 0, 0]));
  }
  return mergeMeshes(sheets);
}

/** A wall across the hall at `x`, from `from` to `to` along z. */
export function wall(x = 0, from = 0, to = 6): MeshLike {
  return sheet([x, 0, from], [0, 3, 0], [0, 0, to - from]);
}

export const WEST = { x: -8, y: 1.5, z: 3 };
export const EAST = { x: 8, y: 1.5, z: 3 };
