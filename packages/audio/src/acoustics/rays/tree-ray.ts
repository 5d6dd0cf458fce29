import type { Point } from './point';
import * as layout from './triangle-tree';
import type { TriangleTree } from './triangle-tree';

const { CHILD_COUNT, CHILD_START, FIRST_EDGE, INNER, MAX_DEPTH, SECOND_BOX, SECOND_EDGE, TRIANGLE_SIZE } = layout;

/** Which hits a ray looks for. */
export const ANY = 0;
export const NEAREST = 1;
export const ALL = 2;
/** A ray through more faces than this is silent anyway. */
export const MAX_CROSSINGS = 32;
/** Triangles overlap by this share of their size, so that no ray slips between two that meet. */
const OVERLAP = 2e-5;
/** What starting a ray costs, in units of one node or triangle. */
const START_WORK = 2;

/** Casts segments at triangle trees. Both sides of a triangle count, and both ends of the segment. */
export class TreeRay {
  /** The hit: its slot in the tree, and how far along the segment it is, from 0 to 1. */
  triangle = -1;
  fraction = 0.5;
  /** With `ALL`, hits are added here, in no order. The caller resets `count`. */
  count = 0;
  readonly fractions = new Float64Array(MAX_CROSSINGS);
  readonly triangles = new Int32Array(MAX_CROSSINGS);
  /** Nodes and triangles tested so far. Budgets are kept in this unit, so results do not depend on a clock. */
  work = 0.5;
  #stack = new Int32Array(2 * MAX_DEPTH + 4);

  cast(tree: TriangleTree, from: Point, to: Point, mode: number): boolean {
    const { boxes, links, triangles } = tree;
    const stack = this.#stack;
    const { x, y, z } = from;
    const dx = to.x - x;
    const dy = to.y - y;
    const dz = to.z - z;
    const ix = 1 / (dx || 1e-30);
    const iy = 1 / (dy || 1e-30);
    const iz = 1 / (dz || 1e-30);
    // The side of a box that the ray meets first, and last, along each axis.
    const nearX = ix < 0 ? 3 : 0;
    const nearY = iy < 0 ? 4 : 1;
    const nearZ = iz < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    let limit = 1 + 1e-9;
    let found = -1;
    let work = START_WORK;
    let top = 0;
    let start = 0;
    let count = INNER;
    for (;;) {
      if (count === INNER) {
        work++;
        let enterA = (boxes[start + nearX] - x) * ix;
        let leaveA = (boxes[start + farX] - x) * ix;
        let t = (boxes[start + nearY] - y) * iy;
        if (t > enterA) enterA = t;
        t = (boxes[start + farY] - y) * iy;
        if (t < leaveA) leaveA = t;
        t = (boxes[start + nearZ] - z) * iz;
        if (t > enterA) enterA = t;
        t = (boxes[start + farZ] - z) * iz;
        if (t < leaveA) leaveA = t;
        const second = start + SECOND_BOX;
        let enterB = (boxes[second + nearX] - x) * ix;
        let leaveB = (boxes[second + farX] - x) * ix;
        t = (boxes[second + nearY] - y) * iy;
        if (t > enterB) enterB = t;
        t = (boxes[second + farY] - y) * iy;
        if (t < leaveB) leaveB = t;
        t = (boxes[second + nearZ] - z) * iz;
        if (t > enterB) enterB = t;
        t = (boxes[second + farZ] - z) * iz;
        if (t < leaveB) leaveB = t;
        const meetsA = enterA <= leaveA && leaveA >= 0 && enterA <= limit;
        const meetsB = enterB <= leaveB && leaveB >= 0 && enterB <= limit;
        if (meetsA || meetsB) {
          const first = meetsB && (!meetsA || enterB < enterA) ? 1 : 0;
          if (meetsA && meetsB) {
            stack[top++] = links[start + CHILD_START + 1 - first];
            stack[top++] = links[start + CHILD_COUNT + 1 - first];
          }
          count = links[start + CHILD_COUNT + first];
          start = links[start + CHILD_START + first];
          continue;
        }
      } else {
        work += count;
        for (let slot = start, at = TRIANGLE_SIZE * start; slot < start + count; slot++, at += TRIANGLE_SIZE) {
          const ax = triangles[at + FIRST_EDGE];
          const ay = triangles[at + FIRST_EDGE + 1];
          const az = triangles[at + FIRST_EDGE + 2];
          const bx = triangles[at + SECOND_EDGE];
          const by = triangles[at + SECOND_EDGE + 1];
          const bz = triangles[at + SECOND_EDGE + 2];
          const px = dy * bz - dz * by;
          const py = dz * bx - dx * bz;
          const pz = dx * by - dy * bx;
          const scale = 1 / (ax * px + ay * py + az * pz);
          const sx = x - triangles[at];
          const sy = y - triangles[at + 1];
          const sz = z - triangles[at + 2];
          const u = (sx * px + sy * py + sz * pz) * scale;
          if (!(u >= -OVERLAP && u <= 1 + OVERLAP)) continue;
          const qx = sy * az - sz * ay;
          const qy = sz * ax - sx * az;
          const qz = sx * ay - sy * ax;
          const v = (dx * qx + dy * qy + dz * qz) * scale;
          if (v < -OVERLAP || u + v > 1 + OVERLAP) continue;
          const t = (bx * qx + by * qy + bz * qz) * scale;
          if (!(t >= -1e-9 && t <= limit)) continue;
          found = slot;
          if (mode !== ALL) {
            limit = t;
          } else if (this.count < MAX_CROSSINGS) {
            this.fractions[this.count] = t;
            this.triangles[this.count++] = slot;
          }
        }
        if (found >= 0 && (mode === ANY || (mode === ALL && this.count === MAX_CROSSINGS))) break;
      }
      if (top === 0) break;
      count = stack[--top];
      start = stack[--top];
    }
    this.work += work;
    if (found < 0) return false;
    this.triangle = found;
    this.fraction = limit;
    return true;
  }
}
