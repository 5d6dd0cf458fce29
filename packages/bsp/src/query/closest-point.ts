import type { Vec3Like } from '@engine/math';
import { invalidDistance } from '../arguments';
import { ALL_LAYERS, isInMask, layerOf, LEAF, MAX_DEPTH, treeOf, type Bsp, type Tree } from '../bsp';
import type { Hit } from '../hit';
import { gap, MET } from '../shape/gap';
import { measureSegmentToTriangle } from '../shape/segment-gap';
import { dot, Vector } from '../vector';
import { Probe } from './probe';

const probe = new Probe();
const ZERO = new Vector();
const asked = new Float64Array(3);
/** For each depth, how far the point is outside the node's box along each axis. */
const outside = new Float64Array(3 * (MAX_DEPTH + 2));

/**
 * Finds the point of the level that is nearest to `point`, and returns whether there is one within `maxDistance`.
 * `hit.normal` leads from there back to `point`.
 */
export function closestPoint(bsp: Bsp, point: Vec3Like, maxDistance: number, hit: Hit, mask = ALL_LAYERS): boolean {
  if (!(maxDistance >= 0)) throw invalidDistance(maxDistance);
  probe.travel = maxDistance;
  return findClosest(treeOf(bsp), point, hit, mask);
}

function findClosest(tree: Tree, point: Vec3Like, hit: Hit, mask: number): boolean {
  probe.aim(point, point, mask);
  probe.limit = probe.travel;
  probe.clearance = 0;
  asked[0] = point.x;
  asked[1] = point.y;
  asked[2] = point.z;
  for (let axis = 0; axis < 3; axis++) {
    outside[axis] = Math.max(0, tree.box[axis] - asked[axis], asked[axis] - tree.box[axis + 3]);
  }
  searchNode(tree, 0, 0);
  if (probe.contact.isFound) probe.contact.describe(hit);
  return probe.contact.isFound;
}

function searchNode(tree: Tree, node: number, at: number): void {
  const x = outside[at],
    y = outside[at + 1],
    z = outside[at + 2];
  if (x * x + y * y + z * z > probe.limit * probe.limit * (1 + 1e-12)) return;
  const axis = tree.nodes[node] & 3;
  const first = tree.nodes[node] >> 2;
  if (axis === LEAF) {
    for (let i = first; i < tree.nodes[node + 1]; i++) tryTriangle(tree, tree.members[i]);
    return;
  }
  const offset = asked[axis] - tree.planes[node + 1];
  outside[at + 3] = x;
  outside[at + 4] = y;
  outside[at + 5] = z;
  searchNode(tree, offset < 0 ? first : first + 2, at + 3);
  outside[at + 3 + axis] = offset;
  searchNode(tree, offset < 0 ? first + 2 : first, at + 3);
}

function tryTriangle(tree: Tree, index: number): void {
  if (!isInMask(tree, index, probe.mask)) return;
  const { triangle } = probe;
  triangle.read(tree.corners, index, probe.start);
  triangle.finish();
  if (Math.abs(dot(triangle.a, triangle.normal).value) > probe.limit) return;
  measureSegmentToTriangle(ZERO, ZERO, triangle);
  if (gap.distance > probe.limit) return;
  if (gap.distance <= MET) gap.normal.copy(triangle.normal);
  probe.travel = gap.distance;
  probe.index = index;
  probe.layer = layerOf(tree, index);
  probe.keep();
}
