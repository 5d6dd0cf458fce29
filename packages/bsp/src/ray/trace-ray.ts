import { isInMask, LEAF, MAX_DEPTH, type Tree } from '../bsp';
import { crossTriangle, mainAxis } from './cross-triangle';
import { DIRECTION, LIMIT, ORIGIN, ray } from './ray';

const lanes = new Float64Array(12);
const flips = new Int32Array(4);
const pendingNodes = new Int32Array(MAX_DEPTH + 1);
const pendingSpans = new Float64Array(2 * MAX_DEPTH + 2);

/** Returns the nearest triangle that the ray crosses (or the first found, if `any` will do), or -1. */
export function traceRay(tree: Tree, mask: number, any: boolean): number {
  const { nodes, planes, members, corners, box } = tree;
  const lane = lanes,
    flip = flips,
    stack = pendingNodes,
    spans = pendingSpans,
    r = ray;
  let enter = 0,
    leave = r[LIMIT],
    reach = 0;
  for (let axis = 0; axis < 3; axis++)
    reach += Math.abs(box[axis] - r[axis]) + Math.abs(box[axis + 3] - r[axis]) + Math.abs(r[axis]);
  const margin = reach * 1e-14;
  for (let axis = 0; axis < 3; axis++) {
    const d = r[DIRECTION + axis],
      o = r[ORIGIN + axis];
    const back = +(d < 0);
    const inverse = (1 - 2 * back) / (Math.abs(d) + 1e-30);
    const pad = margin * Math.abs(inverse);
    lane[axis] = o;
    lane[axis + 4] = inverse;
    lane[axis + 8] = pad;
    flip[axis] = back * 2;
    const near = (box[axis + 3 * back] - o) * inverse - pad,
      far = (box[axis + 3 - 3 * back] - o) * inverse + pad;
    if (near > enter) enter = near;
    if (far < leave) leave = far;
  }
  if (enter > leave) return -1;
  const kz = mainAxis(),
    kx = (kz + 1) % 3,
    ky = (kz + 2) % 3;
  const shearX = r[DIRECTION + kx] * lane[kz + 4],
    shearY = r[DIRECTION + ky] * lane[kz + 4];
  const offsetX = r[kx] - shearX * r[kz],
    offsetY = r[ky] - shearY * r[kz];
  const doubt = margin * reach;
  let node = 0,
    top = 0,
    found = -1;
  for (;;) {
    let word = nodes[node];
    while ((word & 3) !== LEAF) {
      const axis = word & 3;
      const t = (planes[node + 1] - lane[axis]) * lane[axis + 4],
        pad = lane[axis + 8];
      const child = word >> 2,
        f = flip[axis];
      if (t + pad < enter) node = child + 2 - f;
      else {
        node = child + f;
        if (t - pad <= leave) {
          stack[top] = child + 2 - f;
          spans[2 * top] = t - pad;
          spans[2 * top + 1] = leave;
          top++;
          if (t + pad < leave) leave = t + pad;
        }
      }
      word = nodes[node];
    }
    for (let i = word >> 2, end = nodes[node + 1]; i < end; i++) {
      const triangle = members[i];
      const x = triangle * 9 + kx * 3,
        y = triangle * 9 + ky * 3,
        z = triangle * 9 + kz * 3;
      const az = corners[z],
        bz = corners[z + 1],
        cz = corners[z + 2];
      const ax = corners[x] - offsetX - shearX * az,
        ay = corners[y] - offsetY - shearY * az;
      const bx = corners[x + 1] - offsetX - shearX * bz,
        by = corners[y + 1] - offsetY - shearY * bz;
      const cx = corners[x + 2] - offsetX - shearX * cz,
        cy = corners[y + 2] - offsetY - shearY * cz;
      const u = bx * cy - by * cx,
        v = cx * ay - cy * ax,
        w = ax * by - ay * bx;
      if ((+(u < -doubt) | +(v < -doubt) | +(w < -doubt)) & (+(u > doubt) | +(v > doubt) | +(w > doubt))) continue;
      if (triangle === found || !isInMask(tree, triangle, mask) || !crossTriangle(corners, triangle, kz)) continue;
      if (any) return triangle;
      found = triangle;
    }
    const limit = r[LIMIT];
    do {
      if (top === 0) return found;
      enter = spans[2 * --top];
    } while (enter > limit);
    if (enter < 0) enter = 0;
    node = stack[top];
    leave = spans[2 * top + 1];
    if (limit < leave) leave = limit;
  }
}
