import { closestPoint, createHit, raycast, raycastAny, type Bsp, type Hit } from '@engine/bsp';
import {
  addScaledVec3,
  distanceToPlane,
  dotVec3,
  lengthVec3,
  scaleVec3,
  subtractVec3,
  type Plane,
  type Vec3Like,
} from '@engine/math';
import { vector } from '../match/state';
import { PAGE_SIDE } from './pages';

/** Metres between samples of paint. */
export const TEXEL = 1 / (PAGE_SIDE - 1);
/** Filtering shows a sample's paint up to this far from it. */
const BLUR = 0.6 * TEXEL;
/** Samples this deep in a thick wall are painted, so that paint reaches the wall's very foot. */
const BURIAL = 1.45 * TEXEL;
/** A wall is thick if it hides all that those samples show. */
const THICK = BURIAL + BLUR + 0.03;
/** Among more triangles than this, asking the tree is quicker than testing their planes. */
const MOST_PLANES = 48;

/** A triangle near a splat. */
export interface Face {
  readonly corners: readonly Vec3Like[];
  readonly plane: Plane;
}

const wall = createHit();
const exit = createHit();
const point = vector();
const way = vector();

/** Decides how much paint the samples of one plane may take from one source, without any showing beyond a wall. */
export class Exposure {
  private source = vector();
  private normal = vector();
  /** Of the faces that rise above the plane, each turned toward the source. Most samples are plainly clear of them all. */
  private readonly planes = new Float64Array(4 * MOST_PLANES);
  private planesEnd = 0;
  private isCrowded = false;

  constructor(private readonly bsp: Bsp) {}

  /** Takes the plane through `onPlane`, and the first `count` faces as all that is near. */
  begin(source: Vec3Like, onPlane: Vec3Like, normal: Vec3Like, faces: readonly Face[], count: number): void {
    this.source = source;
    this.normal = normal;
    this.planesEnd = 0;
    this.isCrowded = count > MOST_PLANES;
    const level = dotVec3(onPlane, normal) + 0.004;
    for (let i = 0; i < count && !this.isCrowded; i++) {
      const { corners, plane } = faces[i];
      if (Math.max(dotVec3(corners[0], normal), dotVec3(corners[1], normal), dotVec3(corners[2], normal)) < level)
        continue;
      const toward = distanceToPlane(plane, source) < 0 ? -1 : 1;
      this.planes[this.planesEnd++] = plane.normal.x * toward;
      this.planes[this.planesEnd++] = plane.normal.y * toward;
      this.planes[this.planesEnd++] = plane.normal.z * toward;
      this.planes[this.planesEnd++] = plane.offset * toward;
    }
  }

  /** The most paint for a sample, from 0 to 1. Paint shows above 0.5. */
  at(sample: Vec3Like): number {
    const { planes } = this;
    const { x, y, z } = sample;
    let isClear = !this.isCrowded;
    for (let i = 0; isClear && i < this.planesEnd; i += 4) {
      isClear = planes[i] * x + planes[i + 1] * y + planes[i + 2] * z - planes[i + 3] > 2 * BLUR + 0.005;
    }
    return isClear ? 1 : this.trace(sample);
  }

  private trace(sample: Vec3Like): number {
    const { bsp, source, normal } = this;
    addScaledVec3(sample, normal, 0.01, point);
    const distance = lengthVec3(subtractVec3(point, source, way));
    if (distance > 0 && raycast(bsp, source, way, distance, wall)) {
      const behind = -dotVec3(subtractVec3(point, wall.point, way), wall.normal);
      if (distance - wall.distance > 6 * TEXEL || behind > BURIAL) return 0;
      // Just under a neighbouring face of the same floor, or in a wall.
      return Number(dotVec3(wall.normal, normal) > 0.8 ? behind < BLUR : this.hidesBlur(wall));
    }
    addScaledVec3(sample, normal, BLUR + 0.005, point);
    if (!closestPoint(bsp, point, BLUR, wall) || dotVec3(wall.normal, normal) > 0.8 || this.hidesBlur(wall)) return 1;
    // Beside a thin wall the paint is made so faint that its rim falls short of the wall.
    return 0.5 + (0.5 * wall.distance) / TEXEL;
  }

  /** Whether the surface ends at this wall, or runs on only inside it. */
  private hidesBlur({ point: contact, normal: outward, backFace }: Hit): boolean {
    const { bsp } = this;
    addScaledVec3(contact, outward, -THICK, point);
    if (!raycastAny(bsp, point, scaleVec3(this.normal, -1, way), 2 * THICK)) return true;
    addScaledVec3(contact, outward, -0.001, point);
    return (
      !backFace && raycast(bsp, point, scaleVec3(outward, -1, way), 4, exit) && exit.backFace && exit.distance > THICK
    );
  }
}
