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
import { Bounds } from './triangle-bounds';
import { BoxWalk, TriangleCache } from './triangle-cache';

// The layouts here are enums because the bundler writes those in as numbers. It turns a constant into a variable, which
// V8 then loads and checks at every use.

/** A piece's doubles. Points are measured from the list's origin, and a plane is where normal · p = offset. */
export const enum Piece {
  STRIDE = 24,
  /** The middle and the half size of its bounds. */
  MIDDLE = 0,
  EXTENT = 3,
  /** A triangle's plane. The offset is NaN until it is first needed. The normal is zero for a sliver too thin to have one. */
  NORMAL = 6,
  OFFSET = 9,
  /** A triangle's corners. */
  A = 10,
  B = 13,
  C = 16,
  /** A sphere or upright capsule has its radius and half the length of its core instead. */
  RADIUS = 11,
  HALF = 12,
  /** The plane that last parted it from the mover. The offset is infinite until there is one. */
  PARTING = 19,
  PARTING_OFFSET = 22,
  /** How far the current sweep goes before it can touch the piece. */
  ARRIVAL = 23,
}

/** A piece's words. */
export const enum Tag {
  STRIDE = 3,
  KIND = 0,
  INDEX = 1,
  LAYER = 2,
}

export const enum Kind {
  TRIANGLE = 0,
  UPRIGHT = 1,
  OTHER_SHAPE = 2,
}

/** A cache's box is grown on each side by up to this share of its width, and by less the more triangles it last held. */
const CACHE_SPARE = 1.5;
const TRIANGLES_THAT_HALVE_IT = 16;

export class ShortList {
  readonly origin = new Vector();
  /** All that touches this box of the world is listed. */
  readonly box = new Float64Array(6);
  count = 0;
  pieces = new Float64Array(32 * Piece.STRIDE);
  tags = new Int32Array(32 * Tag.STRIDE);
  /** Room for the pieces that a sweep puts off. */
  pending = new Int32Array(32);
  readonly owners: (Obstacle | undefined)[] = [];
  /** The mover's cache of the level's triangles. */
  cache = new TriangleCache();
  /** The mover's leaf among the world's shapes, or `NONE`. */
  ownLeaf = NONE;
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
    while (this.pending.length < cache.count) this.grow();
    const { corners } = tree;
    const { triangles } = cache;
    const bounds = cache.bounds as Float32Array;
    const { pending: near } = this;
    const middleX = (box[0] + box[3]) / 2,
      middleY = (box[1] + box[4]) / 2,
      middleZ = (box[2] + box[5]) / 2;
    const halfX = box[3] - middleX,
      halfY = box[4] - middleY,
      halfZ = box[5] - middleZ;
    let nearCount = 0;
    for (let i = 0; i < cache.count; i++) {
      const at = (near[nearCount] = triangles[i]) * Bounds.STRIDE;
      nearCount +=
        +(Math.abs(bounds[at] - middleX) <= bounds[at + 3] + halfX) &
        +(Math.abs(bounds[at + 1] - middleY) <= bounds[at + 4] + halfY) &
        +(Math.abs(bounds[at + 2] - middleZ) <= bounds[at + 5] + halfZ);
    }
    const { pieces } = this;
    const { x, y, z } = origin;
    for (let i = 0; i < nearCount; i++) {
      const index = near[i];
      if (!isInMask(tree, index, mask)) continue;
      const at = this.add(Kind.TRIANGLE, index, layerOf(tree, index), undefined);
      const from = index * 9,
        own = index * Bounds.STRIDE;
      pieces[at + Piece.MIDDLE] = bounds[own] - x;
      pieces[at + Piece.MIDDLE + 1] = bounds[own + 1] - y;
      pieces[at + Piece.MIDDLE + 2] = bounds[own + 2] - z;
      pieces[at + Piece.EXTENT] = bounds[own + 3];
      pieces[at + Piece.EXTENT + 1] = bounds[own + 4];
      pieces[at + Piece.EXTENT + 2] = bounds[own + 5];
      pieces[at + Piece.A] = corners[from] - x;
      pieces[at + Piece.B] = corners[from + 1] - x;
      pieces[at + Piece.C] = corners[from + 2] - x;
      pieces[at + Piece.A + 1] = corners[from + 3] - y;
      pieces[at + Piece.B + 1] = corners[from + 4] - y;
      pieces[at + Piece.C + 1] = corners[from + 5] - y;
      pieces[at + Piece.A + 2] = corners[from + 6] - z;
      pieces[at + Piece.B + 2] = corners[from + 7] - z;
      pieces[at + Piece.C + 2] = corners[from + 8] - z;
      pieces[at + Piece.OFFSET] = NaN;
    }
    if (space) this.gatherSpace(space);
  }

  private refill(cache: TriangleCache, tree: Tree): void {
    const { box } = this;
    const old = cache.box;
    // One that has leapt, such as a character that is reused for every player, would gain nothing from spare room.
    const hasLeapt = box[0] > old[3] || box[3] < old[0] || box[2] > old[5] || box[5] < old[2];
    const share = CACHE_SPARE / (1 + cache.count / TRIANGLES_THAT_HALVE_IT);
    const spare = hasLeapt ? 0 : (share * (box[3] - box[0] + box[5] - box[2])) / 2;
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
    const count = shapes.findNear(this.ownLeaf, box, scope.mask, found);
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
    const at = this.add(Kind.TRIANGLE, index, layer, owner);
    const { pieces } = this;
    const { a, b, c } = this.triangle;
    pieces[at + Piece.A] = a.x;
    pieces[at + Piece.A + 1] = a.y;
    pieces[at + Piece.A + 2] = a.z;
    pieces[at + Piece.B] = b.x;
    pieces[at + Piece.B + 1] = b.y;
    pieces[at + Piece.B + 2] = b.z;
    pieces[at + Piece.C] = c.x;
    pieces[at + Piece.C + 1] = c.y;
    pieces[at + Piece.C + 2] = c.z;
    pieces[at + Piece.OFFSET] = NaN;
    for (let axis = at; axis < at + 3; axis++) {
      const low = Math.min(pieces[axis + Piece.A], pieces[axis + Piece.B], pieces[axis + Piece.C]),
        high = Math.max(pieces[axis + Piece.A], pieces[axis + Piece.B], pieces[axis + Piece.C]);
      pieces[axis + Piece.MIDDLE] = (low + high) / 2;
      pieces[axis + Piece.EXTENT] = (high - low) / 2;
    }
  }

  private addShape(body: Obstacle): void {
    const convex = body.convex as Convex;
    const at = this.add(convex.isUpright ? Kind.UPRIGHT : Kind.OTHER_SHAPE, -1, body.layer, body);
    const { pieces, origin } = this;
    const { position } = body;
    const { extent } = convex;
    pieces[at + Piece.MIDDLE] = position.x - origin.x;
    pieces[at + Piece.MIDDLE + 1] = position.y - origin.y;
    pieces[at + Piece.MIDDLE + 2] = position.z - origin.z;
    pieces[at + Piece.EXTENT] = extent.x;
    pieces[at + Piece.EXTENT + 1] = extent.y;
    pieces[at + Piece.EXTENT + 2] = extent.z;
    pieces[at + Piece.RADIUS] = convex.radius;
    pieces[at + Piece.HALF] = Math.abs(convex.half.y);
  }

  /** Returns where the new piece's doubles start. */
  private add(kind: number, index: number, layer: number, owner: Obstacle | undefined): number {
    const piece = this.count++;
    if (piece === this.pending.length) this.grow();
    const { tags } = this;
    tags[piece * Tag.STRIDE + Tag.KIND] = kind;
    tags[piece * Tag.STRIDE + Tag.INDEX] = index;
    tags[piece * Tag.STRIDE + Tag.LAYER] = layer;
    this.owners[piece] = owner;
    this.pieces[piece * Piece.STRIDE + Piece.PARTING_OFFSET] = Infinity;
    return piece * Piece.STRIDE;
  }

  private grow(): void {
    this.pieces = doubled(this.pieces, Float64Array);
    this.tags = doubled(this.tags, Int32Array);
    this.pending = doubled(this.pending, Int32Array);
  }
}

/** Works out a triangle's plane from its corners. */
export function findPlane(pieces: Float64Array, at: number): void {
  const ax = pieces[at + Piece.A],
    ay = pieces[at + Piece.A + 1],
    az = pieces[at + Piece.A + 2];
  const bx = pieces[at + Piece.B],
    by = pieces[at + Piece.B + 1],
    bz = pieces[at + Piece.B + 2];
  const cx = pieces[at + Piece.C],
    cy = pieces[at + Piece.C + 1],
    cz = pieces[at + Piece.C + 2];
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
  pieces[at + Piece.NORMAL] = x * scale;
  pieces[at + Piece.NORMAL + 1] = y * scale;
  pieces[at + Piece.NORMAL + 2] = z * scale;
  pieces[at + Piece.OFFSET] = (x * ax + y * ay + z * az) * scale;
}
