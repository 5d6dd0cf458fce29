// Normals from smoothing groups, as src/read/smooth-normals.ts computes them.
import { floatAt, intAt, setFloat, setInt } from './arrays';
import { allocate, allocateFilled } from './heap';
import { faces, vertices } from './mesh-lists';
import { crossX, crossY, crossZ, dotAtA, dotAtB, measureTriangle } from './triangle';

/** V8 moves to optimised code only between calls, so long loops are cut into calls of this many faces. */
const FACES_A_CALL = 1024;

let fanCount = 0;

/** Numbers the sets of corners that share a normal, and gives the set of each corner. */
export function findFans(triangles: usize, groups: usize): usize {
  const cornerCount = faces.count * 3;
  // Fans count from 1, so that 0 ends a list.
  const first = allocateFilled(vertices.count * 4, 0);
  const next = allocate(cornerCount * 4 + 4);
  const fanGroups = allocate(cornerCount * 4 + 4);
  let fans = 0;
  for (let i = 0; i < cornerCount; i++) {
    const own = intAt(groups, i / 3);
    if (own === 0) continue;
    const vertex = intAt(triangles, i);
    let kept = 0;
    for (let fan = intAt(first, vertex), previous = 0; fan !== 0; fan = intAt(next, fan)) {
      const isShared = (intAt(fanGroups, fan) & own) !== 0;
      if (isShared && kept !== 0) {
        setInt(fanGroups, kept, intAt(fanGroups, kept) | intAt(fanGroups, fan));
        setInt(next, previous, intAt(next, fan));
        continue;
      }
      if (isShared) kept = fan;
      previous = fan;
    }
    if (kept === 0) {
      kept = ++fans;
      setInt(next, kept, intAt(first, vertex));
      setInt(first, vertex, kept);
      setInt(fanGroups, kept, 0);
    }
    setInt(fanGroups, kept, intAt(fanGroups, kept) | own);
  }
  const corners = allocate(cornerCount * 4);
  for (let i = 0; i < cornerCount; i++) {
    const own = intAt(groups, i / 3);
    if (own === 0) {
      setInt(corners, i, i % 3 === 0 ? fans++ : intAt(corners, i - 1));
      continue;
    }
    let fan = intAt(first, intAt(triangles, i));
    while ((intAt(fanGroups, fan) & own) === 0) fan = intAt(next, fan);
    setInt(corners, i, fan - 1);
  }
  fanCount = fans;
  return corners;
}

/** The normal of each of the fans that were found last. */
export function smoothNormals(positions: usize, triangles: usize, corners: usize): usize {
  const values = allocateFilled(fanCount * 12, 0);
  for (let face = 0; face < faces.count; face += FACES_A_CALL) {
    addFaces(positions, triangles + face * 12, corners + face * 12, min(FACES_A_CALL, faces.count - face), values);
  }
  for (let normal = values; normal < values + fanCount * 12; normal += 12) {
    const x = floatAt(normal, 0);
    const y = floatAt(normal, 1);
    const z = floatAt(normal, 2);
    const length = sqrt(x * x + y * y + z * z);
    setFloat(normal, 0, length > 1e-20 ? x / length : 0);
    setFloat(normal, 1, length > 1e-20 ? y / length : 1);
    setFloat(normal, 2, length > 1e-20 ? z / length : 0);
  }
  return values;
}

export function addFaces(positions: usize, triangles: usize, corners: usize, count: i32, values: usize): void {
  for (let i = 0; i < count * 3; i += 3) {
    const area = measureTriangle(positions, triangles + i * 4);
    if (!(area > 0 && area < Infinity)) continue;
    const angleA = Math.atan2(area, dotAtA);
    const angleB = Math.atan2(area, dotAtB);
    for (let k = 0; k < 3; k++) {
      const weight = (k === 0 ? angleA : k === 1 ? angleB : Math.PI - angleA - angleB) / area;
      const normal = values + intAt(corners, i + k) * 12;
      setFloat(normal, 0, floatAt(normal, 0) + crossX * weight);
      setFloat(normal, 1, floatAt(normal, 1) + crossY * weight);
      setFloat(normal, 2, floatAt(normal, 2) + crossZ * weight);
    }
  }
}
