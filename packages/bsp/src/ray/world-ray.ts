// A ray in a world. Parts and doors are traced in their own space, by the same kernel as a level. Shapes and the ground
// have no triangles of their own, so a point is swept at them.
import { MAX_COORDINATE } from '../arguments';
import { ALL_LAYERS, type Tree } from '../bsp';
import { createHit, type Hit } from '../hit';
import { Pool } from '../pool';
import { nameOwner, Probe } from '../query/probe';
import { testSweep } from '../query/probe-tests';
import { visitShapesAndGround } from '../query/visit';
import type { Transform } from '../shape/transform';
import { NONE } from '../space/box-tree';
import type { Obstacle } from '../space/obstacle';
import type { Space } from '../space/space';
import { dot, Vector } from '../vector';
import { Ray } from './ray';
import { traceRay } from './trace-ray';

/** Some times the rounding of a double, as a share of the coordinates that go into a part's space. */
const ROUNDING = 2 ** -48;

export class WorldRay {
  /** A point. Its scope says what the ray meets. */
  readonly probe = new Probe();
  /** The ray in the space of the part that is being traced. */
  readonly local = new Ray();
  /** The length there of one unit along the ray. */
  stretch = 0.5;
  private readonly origin = new Vector();
  private readonly direction = new Vector();
  private readonly unwanted = createHit();

  constructor() {
    this.local.range = Infinity;
    this.probe.shape.radius = 0;
    this.probe.shape.finishSegment();
  }

  /** Finds the nearest hit, or with no `hit` any. */
  cast(ray: Ray, space: Space, hit: Hit | undefined): boolean {
    const { probe, local } = this;
    const { scope, search } = probe;
    const isAnyEnough = hit === undefined;
    const triangle = traceRay(ray, space.tree, scope.mask, isAnyEnough);
    let isFound = triangle >= 0;
    let nearest: Obstacle | undefined;
    if (isFound) {
      if (isAnyEnough) return true;
      ray.describe(space.tree, triangle, hit);
      nameOwner(hit, undefined);
    }
    search.begin(space.meshes, ray.origin, probe.shape.extent, ray.direction, ray, scope.mask);
    for (let mesh = search.next(); mesh; mesh = search.next()) {
      if (!scope.meets(mesh)) continue;
      this.enter(ray, mesh);
      const found = traceRay(local, mesh.tree as Tree, this.maskIn(mesh), isAnyEnough);
      if (found < 0) continue;
      const distance = local.crossing / this.stretch;
      // Of two at the same distance the older wins, in whatever order they come.
      if (distance > ray.limit || (isFound && distance === ray.limit && (!nearest || nearest.id < mesh.id))) continue;
      if (isAnyEnough) return true;
      isFound = true;
      nearest = mesh;
      ray.limit = distance;
      this.describe(ray, mesh, found, hit);
    }
    if (space.shapes.root === NONE && !space.ground) return isFound;
    this.aimProbe(ray);
    visitShapesAndGround(space, probe, testSweep);
    return this.reportProbe(hit ?? this.unwanted) || isFound;
  }

  maskIn(mesh: Obstacle): number {
    return mesh.layer < 0 ? this.probe.scope.mask : ALL_LAYERS;
  }

  /** Aims `local` at a part or door. */
  enter(ray: Ray, mesh: Obstacle): void {
    const { origin, direction, local } = this;
    const transform = mesh.transform as Transform;
    const { position } = transform;
    direction.x = Math.abs(ray.origin.x) + Math.abs(position.x);
    direction.y = Math.abs(ray.origin.y) + Math.abs(position.y);
    direction.z = Math.abs(ray.origin.z) + Math.abs(position.z);
    transform.extentToLocal(direction);
    const doubt = ROUNDING * (direction.x + direction.y + direction.z);
    transform.toLocal(origin.copy(ray.origin).subtract(position));
    transform.toLocal(direction.copy(ray.direction));
    this.stretch = Math.sqrt(dot(direction, direction).value);
    local.aim(origin, direction);
    local.doubt = doubt;
    local.limit = ray.limit * this.stretch * (1 + ROUNDING);
  }

  /** Describes where `local` crosses a triangle. */
  describe(ray: Ray, mesh: Obstacle, triangle: number, hit: Hit): void {
    this.local.describe(mesh.tree as Tree, triangle, hit);
    const distance = (hit.distance = this.local.crossing / this.stretch);
    hit.point.x = ray.origin.x + ray.direction.x * distance;
    hit.point.y = ray.origin.y + ray.direction.y * distance;
    hit.point.z = ray.origin.z + ray.direction.z * distance;
    (mesh.transform as Transform).normalToWorld(this.direction.take(hit.normal)).give(hit.normal);
    if (mesh.layer >= 0) hit.layer = mesh.layer;
    nameOwner(hit, mesh);
  }

  aimProbe(ray: Ray): void {
    const { probe } = this;
    probe.aim(ray.origin, ray.origin);
    probe.direction.copy(ray.direction);
    probe.length = probe.limit = Math.min(ray.limit, 4 * MAX_COORDINATE);
  }

  /** Describes what the point met, and returns whether that was within the ray's length. */
  reportProbe(hit: Hit): boolean {
    const { probe } = this;
    const { contact } = probe;
    if (!contact.isFound) return false;
    // Even a point is swept with a tiny radius, and stops that far short.
    if (contact.distance > 0)
      contact.distance += probe.shape.radius / Math.max(0.01, -dot(contact.normal, probe.direction).value);
    return contact.distance <= probe.length && probe.report(hit);
  }
}

export const worldRays = /* @__PURE__ */ new Pool(() => new WorldRay());
