import type { AcousticMaterial } from '../materials';
import { ChangeLog } from './change-log';
import type { PlacedTree } from './placed-tree';
import { Point } from './point';
import { ANY, NEAREST, TreeRay } from './tree-ray';
import { FIRST_EDGE, SECOND_EDGE, TRIANGLE_SIZE, type TriangleTree } from './triangle-tree';

/** A body up to this many metres from its middle to its side does not block a sound from within it, as a car its engine's. */
const SOURCE_BODY_REACH = 3;
/** A body this slim does not block the ears within it, since it is the player's own. */
const LISTENER_BODY_REACH = 0.75;

/** One triangle of the level or of a body. */
export class Face {
  tree: TriangleTree;
  body: PlacedTree | undefined = undefined;
  slot = 0;

  constructor(tree: TriangleTree) {
    this.tree = tree;
  }

  /** Writes its three corners, in the world. */
  readCorners(corners: Point[]): void {
    const { triangles } = this.tree;
    const at = TRIANGLE_SIZE * this.slot;
    corners[0].read(triangles, at);
    corners[1].read(triangles, at + FIRST_EDGE).addScaled(corners[0], 1);
    corners[2].read(triangles, at + SECOND_EDGE).addScaled(corners[0], 1);
    if (this.body) for (let i = 0; i < 3; i++) corners[i].transform(this.body.matrix, corners[i]);
  }

  /** Writes the unit normal of its front, in the world. */
  readNormal(out: Point): Point {
    const { triangles } = this.tree;
    const a = TRIANGLE_SIZE * this.slot + FIRST_EDGE;
    const b = TRIANGLE_SIZE * this.slot + SECOND_EDGE;
    const x = triangles[a + 1] * triangles[b + 2] - triangles[a + 2] * triangles[b + 1];
    const y = triangles[a + 2] * triangles[b] - triangles[a] * triangles[b + 2];
    const z = triangles[a] * triangles[b + 1] - triangles[a + 1] * triangles[b];
    const m = this.body?.inverse;
    if (!m) return out.set(x, y, z).normalize();
    return out
      .set(m[0] * x + m[1] * y + m[2] * z, m[4] * x + m[5] * y + m[6] * z, m[8] * x + m[9] * y + m[10] * z)
      .normalize();
  }
}

/** A list that keeps its storage when it is emptied. */
export class BodyList {
  readonly items: PlacedTree[] = [];
  count = 0;

  add(body: PlacedTree): void {
    this.items[this.count++] = body;
  }

  has(body: PlacedTree): boolean {
    for (let i = 0; i < this.count; i++) if (this.items[i] === body) return true;
    return false;
  }
}

/** The level and the moving bodies, as things to cast rays at. Each cast that hits sets `hit` and `ray.fraction`. */
export class Obstacles {
  level: TriangleTree;
  readonly materials: readonly AcousticMaterial[];
  readonly allBodies: PlacedTree[] = [];
  /** The bodies that count for the two points last given to `selectBodies`. */
  readonly bodies = new BodyList();
  /** Those of them that a route must go round. It passes through the others. */
  readonly solid = new BodyList();
  readonly changes = new ChangeLog();
  readonly ray = new TreeRay();
  readonly hit: Face;
  #from = new Point();
  #to = new Point();
  #end = new Point();

  constructor(level: TriangleTree, materials: readonly AcousticMaterial[]) {
    this.level = level;
    this.materials = materials;
    this.hit = new Face(level);
  }

  get hitMaterial(): AcousticMaterial {
    return this.materials[this.hit.tree.materials[this.hit.slot]];
  }

  selectBodies(listener: Point, source: Point): void {
    const { allBodies, bodies } = this;
    bodies.count = this.solid.count = 0;
    for (let i = 0; i < allBodies.length; i++) {
      const body = allBodies[i];
      if (!body.isPresent) continue;
      const reach = Math.max(body.reach.x, body.reach.z);
      if (reach < SOURCE_BODY_REACH && body.isNear(source, source, 0) && body.contains(source)) continue;
      if (reach < LISTENER_BODY_REACH && body.isNear(listener, listener, 0) && body.contains(listener)) continue;
      bodies.add(body);
    }
    this.ray.work += allBodies.length / 2;
  }

  castAtLevel(from: Point, to: Point, mode: number): boolean {
    return this.ray.cast(this.level, from, to, mode) && this.#noteHit(undefined);
  }

  castAtBody(body: PlacedTree, from: Point, to: Point, mode: number): boolean {
    if (!body.isNear(from, to, 0)) return false;
    const { inverse, tree } = body;
    return (
      this.ray.cast(tree, this.#from.transform(inverse, from), this.#to.transform(inverse, to), mode) &&
      this.#noteHit(body)
    );
  }

  hitsAnyOf(bodies: BodyList, from: Point, to: Point): boolean {
    for (let i = 0; i < bodies.count; i++) if (this.castAtBody(bodies.items[i], from, to, ANY)) return true;
    return false;
  }

  /** Whether the level or a solid body stands between two points. */
  isBlocked(from: Point, to: Point): boolean {
    return this.hitsAnyOf(this.solid, from, to) || this.castAtLevel(from, to, ANY);
  }

  /** Finds the first thing on a segment, whether of the level or a body. */
  castNearest(from: Point, to: Point): boolean {
    const { bodies, ray } = this;
    let isHit = this.castAtLevel(from, to, NEAREST);
    let fraction = isHit ? ray.fraction : 1;
    for (let i = 0; i < bodies.count; i++) {
      if (!this.castAtBody(bodies.items[i], from, this.#end.lerp(from, to, fraction), NEAREST)) continue;
      isHit = true;
      fraction *= ray.fraction;
    }
    ray.work += bodies.count / 2;
    ray.fraction = fraction;
    return isHit;
  }

  #noteHit(body: PlacedTree | undefined): true {
    this.hit.tree = body ? body.tree : this.level;
    this.hit.body = body;
    this.hit.slot = this.ray.triangle;
    return true;
  }
}
