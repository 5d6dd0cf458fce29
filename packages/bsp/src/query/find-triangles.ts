import type { BoxLike, Vec3Like } from '@engine/math';
import { checkPoint } from '../arguments';
import { ALL_LAYERS, type Bsp } from '../bsp';
import { TOUCH } from '../shape/convex';
import type { BoxShape, Shape } from '../shape/shape';
import { Vector } from '../vector';
import { visitTriangles } from './level';
import { Probe } from './probe';
import { overlapsTarget } from './probe-tests';

const probe = new Probe();
const centre = new Vector();
const boxShape: BoxShape = { kind: 'box', halfExtents: new Vector() };

/** The query in which each triangle was last seen. It grows to the largest BSP that has been asked. */
let lastSeen = new Int32Array(0);
let query = 0;
let found: number[] = [];
let count = 0;

/**
 * Lists the triangles that a shape overlaps, each once, and returns how many there are. They fill the start of `out`,
 * which grows as needed and never shrinks.
 */
export function trianglesInShape(bsp: Bsp, centre: Vec3Like, shape: Shape, out: number[], mask = ALL_LAYERS): number {
  probe.shape.set(shape);
  probe.aim(centre, centre, mask);
  if (lastSeen.length < bsp.triangleCount || query === 1 << 29) {
    lastSeen = new Int32Array(bsp.triangleCount);
    query = 0;
  }
  query++;
  found = out;
  count = 0;
  visitTriangles(bsp, undefined, probe, collect);
  return count;
}

/**
 * {@link trianglesInShape} for a box given by its corners. Triangles that only touch it count too.
 * @example const count = trianglesInBox(bsp, decalBounds, triangles);
 */
export function trianglesInBox(bsp: Bsp, { min, max }: BoxLike, out: number[], mask = ALL_LAYERS): number {
  if (min.x > max.x || min.y > max.y || min.z > max.z) return 0;
  checkPoint("box's min", min);
  checkPoint("box's max", max);
  centre.x = (min.x + max.x) / 2;
  centre.y = (min.y + max.y) / 2;
  centre.z = (min.z + max.z) / 2;
  boxShape.halfExtents.x = max.x - centre.x + 4 * TOUCH;
  boxShape.halfExtents.y = max.y - centre.y + 4 * TOUCH;
  boxShape.halfExtents.z = max.z - centre.z + 4 * TOUCH;
  return trianglesInShape(bsp, centre, boxShape, out, mask);
}

function collect({ index }: Probe): void {
  if (lastSeen[index] === query) return;
  lastSeen[index] = query;
  if (overlapsTarget(probe)) found[count++] = index;
}
