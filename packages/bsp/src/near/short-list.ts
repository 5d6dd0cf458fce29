// One move of a character makes from three to a dozen short sweeps in the same place, and a body makes up to four. So
// what is near is gathered once, into flat arrays, and every sweep reads that list.
//
// What lost: walking the tree for each sweep, with triangles as objects. A character's move took 8 to 17 µs that way.
import { ALL_LAYERS, isInMask, layerOf, type Tree } from '../bsp';
import { doubled } from '../doubled';
import type { Convex } from '../shape/convex';
import type { Transform } from '../shape/transform';
import { Triangle } from '../shape/triangle';
import { IN_HEAP, NONE } from '../space/box-tree';
import { GroundPatch } from '../space/ground-patch';
import type { Obstacle } from '../space/obstacle';
import type { Scope, Space } from '../space/space';
import { Vector } from '../vector';
import type { HeightGround } from '../world/height-ground';
import { BoxWalk, touchesBox, TriangleCache } from './triangle-cache';

// A piece is these doubles. Points are measured from the list's origin, and a plane is where normal · p = offset.
export const PIECE = 24;
/** The corners of its bounds. */
export const LOW = 0;
export const HIGH = 3;
/** A triangle's plane. The normal is zero for a sliver too thin to have one. */
export const NORMAL = 6;
export const OFFSET = 9;
/** A triangle's corners. */
export const A = 10;
export const B = 13;
export const C = 16;
/** A sphere or upright capsule has its centre, its radius and half the length of its core instead. */
export const CENTRE = A;
export const RADIUS = B;
export const HALF = B + 1;
/** The plane that last parted it from the mover. The offset is infinite until there is one. */
export const PARTING = 19;
export const PARTING_OFFSET = 22;
/** How far the current sweep goes before it can touch the piece. */
export const ARRIVAL = 23;

// And these words.
export const TAGS = 3;
export const KIND = 0;
export const INDEX = 1;
export const LAYER = 2;
export const TRIANGLE = 0;
export const UPRIGHT = 1;
export const OTHER_SHAPE = 2;

/** How much a cache's box is grown on each side, as a share of its width. */
const CACHE_SPARE = 0.4;

export class ShortList {
  readonly origin = new Vector();
  /** All that touches this box of the world is listed. */
  readonly box = new Float64Array(6);
  count = 0;
  pieces = new Float64Array(32 * PIECE);
  tags = new Int32Array(32 * TAGS);
  /** Room for the pieces that a sweep puts off. */
  pending = new Int32Array(32);
  readonly owners: (Obstacle | undefined)[] = [];
  /** The mover's cache of the level's triangles. */
  cache = new TriangleCache();
  private readonly walk = new BoxWalk();
  private readonly inMesh = new TriangleCache();
  private readonly found: Obstacle[] = [];
  private readonly patch = new GroundPatch();
  private readonly triangle = new Triangle();
  private readonly localOrigin = new Vector();
  private readonly centre = new Vector();
  private readonly extent = new Vector();

  constructor(readonly scope: Scope) {}

  /** Lists what touches `box`. */
  gather(): void {
    const { box, cache, origin } = this;
    const { tree, space, mask } = this.scope;
    if (!cache.covers(tree, box)) this.refill(cache, tree);
    this.count = 0;
    const { corners } = tree;
    const { triangles } = cache;
    const { x, y, z } = origin;
    for (let i = 0; i < cache.count; i++) {
      const index = triangles[i];
      if (touchesBox(corners, index, box) === 0 || !isInMask(tree, index, mask)) continue;
      const at = this.add(TRIANGLE, index, layerOf(tree, index), undefined);
      const { pieces } = this;
      for (let corner = 0, from = index * 9, to = at + A; corner < 3; corner++, from++, to += 3) {
        pieces[to] = corners[from] - x;
        pieces[to + 1] = corners[from + 3] - y;
        pieces[to + 2] = corners[from + 6] - z;
      }
      finishTriangle(pieces, at);
    }
    if (space) this.gatherSpace(space);
  }

  private refill(cache: TriangleCache, tree: Tree): void {
    const { box } = this;
    const old = cache.box;
    // One that has leapt, such as a character that is reused for every player, would gain nothing from spare room.
    const hasLeapt = box[0] > old[3] || box[3] < old[0] || box[2] > old[5] || box[5] < old[2];
    const spare = hasLeapt ? 0 : (CACHE_SPARE * (box[3] - box[0] + box[5] - box[2])) / 2;
    for (let axis = 0; axis < 3; axis++) {
      old[axis] = box[axis] - spare;
      old[axis + 3] = box[axis + 3] + spare;
    }
    this.walk.fill(cache, tree);
  }

  private gatherSpace({ meshes, shapes }: Space): void {
    const { box, scope, found } = this;
    if (meshes.root !== NONE) {
      const count = meshes.findInBox(box, scope.mask, found, false);
      for (let i = 0; i < count; i++) if (scope.meets(found[i])) this.addMesh(found[i]);
    }
    const count = shapes.findInBox(box, scope.mask, found, true);
    for (let i = 0; count !== IN_HEAP && i < count; i++) if (scope.meets(found[i])) this.addShape(found[i]);
    const { ground } = scope;
    if (ground) this.addGround(ground);
  }

  private addMesh(mesh: Obstacle): void {
    const { box, centre, extent, inMesh, triangle, localOrigin } = this;
    const tree = mesh.tree as Tree;
    const transform = mesh.transform as Transform;
    centre.x = (box[0] + box[3]) / 2;
    centre.y = (box[1] + box[4]) / 2;
    centre.z = (box[2] + box[5]) / 2;
    extent.x = box[3] - centre.x;
    extent.y = box[4] - centre.y;
    extent.z = box[5] - centre.z;
    transform.toLocal(centre.subtract(transform.position));
    transform.extentToLocal(extent);
    inMesh.box[0] = centre.x - extent.x;
    inMesh.box[1] = centre.y - extent.y;
    inMesh.box[2] = centre.z - extent.z;
    inMesh.box[3] = centre.x + extent.x;
    inMesh.box[4] = centre.y + extent.y;
    inMesh.box[5] = centre.z + extent.z;
    this.walk.fill(inMesh, tree);
    transform.toLocal(localOrigin.copy(this.origin).subtract(transform.position));
    const mask = mesh.layer < 0 ? this.scope.mask : ALL_LAYERS;
    for (let i = 0; i < inMesh.count; i++) {
      const index = inMesh.triangles[i];
      if (!isInMask(tree, index, mask)) continue;
      triangle.read(tree.corners, index, localOrigin);
      triangle.transform(transform);
      this.addTriangle(index, mesh.layer < 0 ? layerOf(tree, index) : mesh.layer, mesh);
    }
  }

  private addGround(ground: HeightGround): void {
    const { patch } = this;
    patch.box.set(this.box);
    patch.sample(ground);
    for (let i = 0; i < patch.triangleCount; i++) {
      if (patch.read(i, this.origin, this.triangle)) this.addTriangle(-1, ground.layer ?? 0, undefined);
    }
  }

  private addTriangle(index: number, layer: number, owner: Obstacle | undefined): void {
    const at = this.add(TRIANGLE, index, layer, owner);
    const { pieces } = this;
    const { a, b, c } = this.triangle;
    pieces[at + A] = a.x;
    pieces[at + A + 1] = a.y;
    pieces[at + A + 2] = a.z;
    pieces[at + B] = b.x;
    pieces[at + B + 1] = b.y;
    pieces[at + B + 2] = b.z;
    pieces[at + C] = c.x;
    pieces[at + C + 1] = c.y;
    pieces[at + C + 2] = c.z;
    finishTriangle(pieces, at);
  }

  private addShape(body: Obstacle): void {
    const convex = body.convex as Convex;
    const at = this.add(convex.isUpright ? UPRIGHT : OTHER_SHAPE, -1, body.layer, body);
    const { pieces, origin } = this;
    const { position } = body;
    const { extent } = convex;
    const x = (pieces[at + CENTRE] = position.x - origin.x),
      y = (pieces[at + CENTRE + 1] = position.y - origin.y),
      z = (pieces[at + CENTRE + 2] = position.z - origin.z);
    pieces[at + RADIUS] = convex.radius;
    pieces[at + HALF] = Math.abs(convex.half.y);
    pieces[at + LOW] = x - extent.x;
    pieces[at + LOW + 1] = y - extent.y;
    pieces[at + LOW + 2] = z - extent.z;
    pieces[at + HIGH] = x + extent.x;
    pieces[at + HIGH + 1] = y + extent.y;
    pieces[at + HIGH + 2] = z + extent.z;
  }

  /** Returns where the new piece's doubles start. */
  private add(kind: number, index: number, layer: number, owner: Obstacle | undefined): number {
    const piece = this.count++;
    if (piece === this.pending.length) this.grow();
    const { tags } = this;
    tags[piece * TAGS + KIND] = kind;
    tags[piece * TAGS + INDEX] = index;
    tags[piece * TAGS + LAYER] = layer;
    this.owners[piece] = owner;
    this.pieces[piece * PIECE + PARTING_OFFSET] = Infinity;
    return piece * PIECE;
  }

  private grow(): void {
    this.pieces = doubled(this.pieces, Float64Array);
    this.tags = doubled(this.tags, Int32Array);
    this.pending = doubled(this.pending, Int32Array);
  }
}

/** Works out the bounds and the plane from the corners. */
function finishTriangle(pieces: Float64Array, at: number): void {
  const ax = pieces[at + A],
    ay = pieces[at + A + 1],
    az = pieces[at + A + 2];
  const bx = pieces[at + B],
    by = pieces[at + B + 1],
    bz = pieces[at + B + 2];
  const cx = pieces[at + C],
    cy = pieces[at + C + 1],
    cz = pieces[at + C + 2];
  pieces[at + LOW] = Math.min(ax, bx, cx);
  pieces[at + LOW + 1] = Math.min(ay, by, cy);
  pieces[at + LOW + 2] = Math.min(az, bz, cz);
  pieces[at + HIGH] = Math.max(ax, bx, cx);
  pieces[at + HIGH + 1] = Math.max(ay, by, cy);
  pieces[at + HIGH + 2] = Math.max(az, bz, cz);
  const ux = bx - ax,
    uy = by - ay,
    uz = bz - az;
  const vx = cx - bx,
    vy = cy - by,
    vz = cz - bz;
  const x = uy * vz - uz * vy,
    y = uz * vx - ux * vz,
    z = ux * vy - uy * vx;
  const squared = x * x + y * y + z * z;
  const hasPlane = squared > 1e-18 * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
  const scale = hasPlane ? 1 / Math.sqrt(squared) : 0;
  pieces[at + NORMAL] = x * scale;
  pieces[at + NORMAL + 1] = y * scale;
  pieces[at + NORMAL + 2] = z * scale;
  pieces[at + OFFSET] = (x * ax + y * ay + z * az) * scale;
}
