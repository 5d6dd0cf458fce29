import type { BoxLike, Vec3Like } from '@engine/math';
import { Pool } from '../pool';
import { TOUCH } from '../shape/convex';
import type { BoxShape, Shape } from '../shape/shape';
import type { Obstacle } from '../space/obstacle';
import { Vector } from '../vector';
import type { Body, Part } from '../world/body';
import type { Filter, Level } from '../world/world';
import { Probe } from './probe';
import { overlapsTarget } from './probe-tests';
import { visitObstacles, visitTriangles } from './visit';

/** Gets, beside each triangle of a world, the part or door that it is of, or `undefined` for the level. */
export type TriangleOwners = (Part | Body | undefined)[];

/** A probe that meets each triangle once. */
export class TriangleSearch extends Probe {
  found: number[] = [];
  owners: TriangleOwners | undefined = undefined;
  count = 0;
  readonly boxCentre = new Vector();
  readonly boxShape = { kind: 'box', halfExtents: new Vector() } satisfies BoxShape;
  /** The visit in which each triangle was last seen. It grows to the largest BSP that has been asked. */
  private lastSeen = new Int32Array(0);
  private visits = 0;
  private visited: Obstacle | undefined = undefined;

  beginVisit(): void {
    this.visited = this.owner;
    const triangles = (this.owner?.tree ?? this.scope.tree).corners.length / 9;
    if (this.lastSeen.length < triangles || this.visits === 1 << 29) {
      this.lastSeen = new Int32Array(triangles);
      this.visits = 0;
    }
    this.visits++;
  }

  /** Whether the target is a mesh's triangle that has been offered before. */
  isRepeat(): boolean {
    if (this.index < 0) return false;
    if (this.owner !== this.visited) this.beginVisit();
    if (this.lastSeen[this.index] === this.visits) return true;
    this.lastSeen[this.index] = this.visits;
    return false;
  }
}

export const triangleSearches = /* @__PURE__ */ new Pool(() => new TriangleSearch());

/**
 * Lists the triangles that a shape overlaps, each once, and returns how many there are. They fill the start of `out`,
 * which grows as needed and never shrinks. In a world, `owners` says whose triangle each is.
 */
export function trianglesInShape(
  level: Level,
  centre: Vec3Like,
  shape: Shape,
  out: number[],
  filter?: Filter,
  owners?: TriangleOwners,
): number {
  const search = triangleSearches.take();
  try {
    const { scope } = search;
    search.shape.set(shape);
    scope.enter(level, filter);
    search.aim(centre, centre);
    search.found = out;
    search.owners = owners;
    search.count = 0;
    search.owner = undefined;
    search.beginVisit();
    visitTriangles(scope.tree, undefined, search, collect);
    if (scope.space) visitObstacles(scope.space.meshes, search, collect);
    return search.count;
  } finally {
    triangleSearches.release();
  }
}

/**
 * {@link trianglesInShape} for a box given by its corners. Triangles that only touch it count too.
 * @example const count = trianglesInBox(bsp, blastBounds, triangles);
 */
export function trianglesInBox(
  level: Level,
  box: BoxLike,
  out: number[],
  filter?: Filter,
  owners?: TriangleOwners,
): number {
  const { min, max } = box;
  if (min.x > max.x || min.y > max.y || min.z > max.z) return 0;
  const { boxCentre: centre, boxShape } = triangleSearches.take();
  try {
    const half = boxShape.halfExtents.takePoint("The box's max", max);
    centre.takePoint("The box's min", min).add(half);
    centre.x /= 2;
    centre.y /= 2;
    centre.z /= 2;
    half.subtract(centre);
    half.x += 4 * TOUCH;
    half.y += 4 * TOUCH;
    half.z += 4 * TOUCH;
    return trianglesInShape(level, centre, boxShape, out, filter, owners);
  } finally {
    triangleSearches.release();
  }
}

function collect(probe: Probe): void {
  const search = probe as TriangleSearch;
  if (search.isRepeat() || !overlapsTarget(search)) return;
  if (search.owners) search.owners[search.count] = search.owner as TriangleOwners[number];
  search.found[search.count++] = search.index;
}
