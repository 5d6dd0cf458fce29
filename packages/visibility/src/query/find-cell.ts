import type { Vec3Like } from '@engine/math';
import { tablesOf, type Pvs } from '../pvs';

/** The cell that holds a point, or -1 outside `pvs.bounds`. */
export function findCell(pvs: Pvs, point: Vec3Like): number {
  const { boxes, cutAxes, cutPlaces, cutChildren, regionStarts, regionRoots, planes, planeChildren, cellBoxes } =
    tablesOf(pvs);
  const { x, y, z } = point;
  if (!(x >= boxes[0] && y >= boxes[1] && z >= boxes[2] && x <= boxes[3] && y <= boxes[4] && z <= boxes[5])) return -1;

  let node = cutAxes.length > 0 ? 0 : -1;
  while (node >= 0) {
    const axis = cutAxes[node];
    node = cutChildren[2 * node + ((axis === 0 ? x : axis === 1 ? y : z) < cutPlaces[node] ? 0 : 1)];
  }
  const origin = 6 * regionStarts[~node];
  const dx = x - cellBoxes[origin];
  const dy = y - cellBoxes[origin + 1];
  const dz = z - cellBoxes[origin + 2];
  node = regionRoots[~node];
  while (node >= 0) {
    const height = planes[4 * node] * dx + planes[4 * node + 1] * dy + planes[4 * node + 2] * dz - planes[4 * node + 3];
    node = planeChildren[2 * node + (height < 0 ? 0 : 1)];
  }
  return ~node;
}

/** The row that tells what a cell sees, or `ALL` where there is none. */
export function rowOf(pvs: Pvs, cell: number): number {
  return cell < 0 ? ALL : tablesOf(pvs).cellRows[cell];
}

/** The row of an eye that sees everything. */
export const ALL = -1;
