import type { Vec3Like } from '@engine/math';
import { invalidDirection, invalidPoint, MAX_COORDINATE } from '@engine/math/check';
import { layerOf, type Tree } from '../bsp';
import type { Hit } from '../hit';
import { Pool } from '../pool';
import { LeafWalk } from '../query/leaf-walk';
import { Vector } from '../vector';
import type { RayKernelSlot } from './ray-kernel';

/** A ray being cast. Doubles wait here, because V8 boxes those that are passed to a call it does not inline. */
export class Ray {
  readonly origin = new Vector();
  /** A unit vector. */
  readonly direction = new Vector();
  /** Nothing farther counts. */
  limit = 0.5;
  /** The distance of the last crossing that was found. */
  crossing = 0.5;
  /** How far rounding may have moved the ray on its way into a part's space. An edge that near counts as met. */
  doubt = 0.5;
  /** The axis along which it moves fastest. */
  mainAxis = 0;
  /** The origin and then the direction, to be read by axis. */
  readonly byAxis = new Float64Array(6);
  /** The kernel's slot for the BSP that it was last cast at, which is likely to be the next. */
  slot: RayKernelSlot | undefined = undefined;
  /** The limit of its origin's coordinates. One that is taken into a part's space has none. */
  range = MAX_COORDINATE;
  private readonly walk = new LeafWalk();
  private readonly size = new Vector();

  aim(origin: Vec3Like, direction: Vec3Like): void {
    const { x, y, z } = origin;
    const { x: dx, y: dy, z: dz } = direction;
    const { range } = this;
    if (!(Math.abs(x) <= range && Math.abs(y) <= range && Math.abs(z) <= range)) {
      throw invalidPoint('origin', origin, 'BAD_VECTOR');
    }
    const xx = dx * dx,
      yy = dy * dy,
      zz = dz * dz;
    const length = Math.sqrt(xx + yy + zz);
    if (!(length > 1e-150 && length < Infinity)) throw invalidDirection('direction', direction);
    const scale = 1 / length;
    const { byAxis } = this;
    byAxis[0] = this.origin.x = x;
    byAxis[1] = this.origin.y = y;
    byAxis[2] = this.origin.z = z;
    byAxis[3] = this.direction.x = dx * scale;
    byAxis[4] = this.direction.y = dy * scale;
    byAxis[5] = this.direction.z = dz * scale;
    this.doubt = 0;
    // By arithmetic, since branches on a random direction are mispredicted.
    const isZ = +(zz >= xx) & +(zz >= yy);
    this.mainAxis = (isZ << 1) | (+(yy > xx) & (isZ ^ 1));
  }

  /** Starts a walk through the triangles near the ray. */
  walkThrough(tree: Tree): LeafWalk {
    const { size, walk } = this;
    size.x = size.y = size.z = this.doubt;
    walk.begin(tree, this.origin, size, this.direction, this);
    return walk;
  }

  /** Describes its crossing of a triangle, at its `crossing`. */
  describe(tree: Tree, triangle: number, hit: Hit): void {
    const { corners } = tree;
    const at = triangle * 9;
    const ax = corners[at],
      ay = corners[at + 3],
      az = corners[at + 6];
    const ux = corners[at + 1] - ax,
      uy = corners[at + 4] - ay,
      uz = corners[at + 7] - az;
    const vx = corners[at + 2] - ax,
      vy = corners[at + 5] - ay,
      vz = corners[at + 8] - az;
    const nx = uy * vz - uz * vy,
      ny = uz * vx - ux * vz,
      nz = ux * vy - uy * vx;
    const { x: dx, y: dy, z: dz } = this.direction;
    const backFace = nx * dx + ny * dy + nz * dz > 0;
    const scale = (1 - 2 * +backFace) / Math.sqrt(nx * nx + ny * ny + nz * nz);
    const distance = this.crossing;
    const { point, normal } = hit;
    hit.distance = distance;
    point.x = this.origin.x + dx * distance;
    point.y = this.origin.y + dy * distance;
    point.z = this.origin.z + dz * distance;
    // Adding zero turns -0 into 0.
    normal.x = nx * scale + 0;
    normal.y = ny * scale + 0;
    normal.z = nz * scale + 0;
    hit.triangle = triangle;
    hit.layer = layerOf(tree, triangle);
    hit.backFace = backFace;
    hit.depth = 0;
  }
}

export const rays = /* @__PURE__ */ new Pool(() => new Ray());
