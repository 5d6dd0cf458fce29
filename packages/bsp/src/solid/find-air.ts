import { lengthVec3 } from '@engine/math';
import { treeOf, type Bsp } from '../bsp';
import { createHit, type Hit } from '../hit';
import { raycast } from '../ray/raycast';
import { raycastAll } from '../ray/raycast-all';
import { areaOf } from '../shape/area';
import { Triangle } from '../shape/triangle';
import { Vector } from '../vector';
import type { WindingTree } from './winding-tree';

const SAMPLES = 256;

/**
 * Finds the winding number of open air, to the nearest half, from points just in front of the level's faces.
 * A hidden face looks into a solid, where the number is higher, so such faces are passed over where they can be told,
 * and a low value is taken from the rest.
 */
export function findAir(bsp: Bsp, tree: WindingTree): number {
  const { corners } = treeOf(bsp);
  const triangle = new Triangle();
  const origin = new Vector();
  const point = new Vector();
  const hit = createHit();
  const hits: Hit[] = [];
  const areas = Float64Array.from(tree.triangles, (index) => lengthVec3(areaOf(corners, index, point)));
  const spacing = areas.reduce((sum, area) => sum + area, 0) / SAMPLES;
  const samples: number[] = [];
  let due = spacing / 2;
  for (let i = 0; i < areas.length; i++) {
    let share = 0;
    for (due -= areas[i]; due < 0; due += spacing) share++;
    if (share === 0) continue;
    triangle.read(corners, tree.triangles[i], origin);
    triangle.finish();
    const { a, b, c, normal } = triangle;
    // A sliver too thin to have a normal has no front to stand before.
    if (lengthVec3(normal) === 0) continue;
    const lift = Math.sqrt(2 * areas[i]) * 1e-4;
    // Uneven weights keep the point off the lines that a regular grid is likely to have edges on.
    point.x = a.x * 0.31 + b.x * 0.33 + c.x * 0.36 + normal.x * lift;
    point.y = a.y * 0.31 + b.y * 0.33 + c.y * 0.36 + normal.y * lift;
    point.z = a.z * 0.31 + b.z * 0.33 + c.z * 0.36 + normal.z * lift;
    if (looksIntoSolid()) continue;
    tree.measure(point);
    while (share-- > 0) samples.push(tree.winding);
  }
  samples.sort((first, second) => first - second);
  return samples.length === 0 ? 0 : Math.round(samples[samples.length >> 2] * 2) / 2 + 0;

  /** Whether the back of a face lies ahead. Faces that touch are met together, so each at that distance is asked. */
  function looksIntoSolid(): boolean {
    if (!raycast(bsp, point, triangle.normal, Infinity, hit)) return false;
    const count = raycastAll(bsp, point, triangle.normal, hit.distance * 1.0001, hits);
    return hits.slice(0, count).some(({ backFace }) => backFace);
  }
}
