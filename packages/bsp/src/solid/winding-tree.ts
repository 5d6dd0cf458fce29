// The generalised winding number (Jacobson and others, 2013). As in Barill and others (2018), a far cluster of
// triangles counts as one small patch.
import type { Tree } from '../bsp';
import { areaOf } from '../shape/area';
import { Vector } from '../vector';
import { findDistinctTriangles } from './distinct-triangles';

const LEAF_SIZE = 8;
/** A cluster is far at this many of its radii. */
const FAR = 2.5;
/** For each cluster: its centre, the square of the distance at which it is far, and its triangles' area vector. */
const PATCH = 7;
/** For each cluster: the cluster after its descendants, and the range of its triangles. */
const LINKS = 3;

export class WindingTree {
  readonly triangles: Int32Array;
  /** The answer of the last {@link measure}. */
  winding = 0.5;
  private readonly patches: Float32Array;
  private readonly links: Int32Array;
  private readonly area = new Vector();

  constructor(private readonly tree: Tree) {
    // A face that was exported twice is still one face.
    this.triangles = findDistinctTriangles(tree.corners);
    const patches: number[] = [];
    const links: number[] = [];
    if (this.triangles.length > 0) this.gather(0, this.triangles.length, 0, patches, links);
    this.patches = new Float32Array(patches);
    this.links = new Int32Array(links);
  }

  measure(point: Vector): void {
    const { patches, links, triangles } = this;
    const { corners } = this.tree;
    const { x, y, z } = point;
    let angle = 0;
    for (let cluster = 0; cluster * LINKS < links.length;) {
      const at = cluster * PATCH;
      const next = links[cluster * LINKS];
      const dx = patches[at] - x,
        dy = patches[at + 1] - y,
        dz = patches[at + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > patches[at + 3]) {
        angle += (dx * patches[at + 4] + dy * patches[at + 5] + dz * patches[at + 6]) / (squared * Math.sqrt(squared));
        cluster = next;
        continue;
      }
      const end = next === cluster + 1 ? links[cluster * LINKS + 2] : 0;
      for (let i = links[cluster * LINKS + 1]; i < end; i++) {
        // The solid angle of a triangle, by Van Oosterom and Strackee's formula.
        const first = triangles[i] * 9;
        const ax = corners[first] - x,
          ay = corners[first + 3] - y,
          az = corners[first + 6] - z;
        const bx = corners[first + 1] - x,
          by = corners[first + 4] - y,
          bz = corners[first + 7] - z;
        const cx = corners[first + 2] - x,
          cy = corners[first + 5] - y,
          cz = corners[first + 8] - z;
        const a = Math.sqrt(ax * ax + ay * ay + az * az);
        const b = Math.sqrt(bx * bx + by * by + bz * bz);
        const c = Math.sqrt(cx * cx + cy * cy + cz * cz);
        const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
        const spread =
          a * b * c +
          c * (ax * bx + ay * by + az * bz) +
          a * (bx * cx + by * cy + bz * cz) +
          b * (cx * ax + cy * ay + cz * az);
        // In a triangle's own plane, halfway between its two sides: faces that touch then cancel.
        if (Math.abs(volume) > 1e-14 * a * b * c) angle += 2 * Math.atan2(volume, spread);
      }
      cluster++;
    }
    this.winding = angle / (4 * Math.PI);
  }

  /** Adds the cluster of a range of `triangles`, and then its two halves. */
  private gather(start: number, end: number, depth: number, patches: number[], links: number[]): void {
    const { triangles } = this;
    const { corners } = this.tree;
    const link = links.push(0, start, end) - LINKS;
    const centre = [0, 0, 0];
    const area = [0, 0, 0];
    const low = [Infinity, Infinity, Infinity];
    const high = [-Infinity, -Infinity, -Infinity];
    let weight = 0;
    for (let i = start; i < end; i++) {
      const at = triangles[i] * 9;
      const { x, y, z } = areaOf(corners, triangles[i], this.area);
      const size = Math.sqrt(x * x + y * y + z * z);
      area[0] += x;
      area[1] += y;
      area[2] += z;
      weight += size;
      for (let axis = 0; axis < 3; axis++) {
        const middle = middleOf(corners, at + axis * 3);
        centre[axis] += middle * size;
        if (middle < low[axis]) low[axis] = middle;
        if (middle > high[axis]) high[axis] = middle;
      }
    }
    const [x, y, z] = centre.map((sum) => Math.fround(sum / weight));
    let radiusSquared = 0;
    for (let i = start; i < end; i++) {
      for (let at = triangles[i] * 9, last = at + 2; at <= last; at++) {
        const dx = corners[at] - x,
          dy = corners[at + 3] - y,
          dz = corners[at + 6] - z;
        if (dx * dx + dy * dy + dz * dz > radiusSquared) radiusSquared = dx * dx + dy * dy + dz * dz;
      }
    }
    patches.push(x, y, z, radiusSquared * FAR * FAR, area[0], area[1], area[2]);
    if (end - start > LEAF_SIZE) {
      const sizes = high.map((value, axis) => value - low[axis]);
      const axis = sizes.indexOf(Math.max(...sizes));
      let middle = this.partition(start, end, axis, (low[axis] + high[axis]) / 2);
      // Halving by count ends any recursion that halving by space would drag out.
      if (middle === start || middle === end || depth > 48) middle = (start + end) >> 1;
      this.gather(start, middle, depth + 1, patches, links);
      this.gather(middle, end, depth + 1, patches, links);
    }
    links[link] = links.length / LINKS;
  }

  private partition(start: number, end: number, axis: number, plane: number): number {
    const { triangles } = this;
    const { corners } = this.tree;
    let middle = start;
    for (let i = start; i < end; i++) {
      const triangle = triangles[i];
      if (middleOf(corners, triangle * 9 + axis * 3) >= plane) continue;
      triangles[i] = triangles[middle];
      triangles[middle++] = triangle;
    }
    return middle;
  }
}

function middleOf(corners: Float32Array, at: number): number {
  return (corners[at] + corners[at + 1] + corners[at + 2]) / 3;
}
