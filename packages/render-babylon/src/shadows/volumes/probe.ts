import { OFFSET } from '../frustum';
import { IS_PLACED, REACH, SOURCE_SIZE } from '../light-source';
import type { Shape } from './shape';
import { BOUNDS_SIZE, CLUSTER_SIZE, FACE_POLYGON, GROUP_SIZE, POLYGON_SPHERE, RADIUS, TEXEL } from './shape-layout';

/** After its step, a path has 1 over the step's squared length, and the most steps that it takes. */
const PER_SQUARED_STEP = 3;
const MOST_STEPS = 4;

/** Counts the faces of a rigid shape whose shadows hold a ball, in the shape's own space. */
export class Probe {
  /** The ball's centre and radius. */
  readonly ball = new Float64Array(4);
  /** The light's source. */
  readonly light = new Float64Array(SOURCE_SIZE);
  /** The faces that turn their front to the light, and their back. */
  fronts = 0;
  backs = 0;
  /** Those of them that the vertex shader takes to be within range. */
  frontsInRange = 0;
  backsInRange = 0;

  /** From the ball to the light. */
  private readonly path = new Float64Array(5);

  /** False if the counts are not sure to be the same all through the ball. */
  run({ faceClusters, faceCount, firstFace, texels }: Shape): boolean {
    const { ball, light, path } = this;
    if (!faceClusters) return false;
    for (let k = 0; k < 3; k++) path[k] = light[k] - ball[k] * light[IS_PLACED];
    path[PER_SQUARED_STEP] = 1 / (path[0] * path[0] + path[1] * path[1] + path[2] * path[2] || 1);
    path[MOST_STEPS] = light[IS_PLACED] === 1 ? 1 : Infinity;
    this.fronts = this.backs = this.frontsInRange = this.backsInRange = 0;
    for (let cluster = 0; cluster * CLUSTER_SIZE < faceCount; cluster++) {
      if (cluster % GROUP_SIZE === 0 && this.misses(faceClusters.groups, (cluster / GROUP_SIZE) * BOUNDS_SIZE)) {
        cluster += GROUP_SIZE - 1;
      } else if (!this.misses(faceClusters.clusters, cluster * BOUNDS_SIZE)) {
        const end = (firstFace + Math.min(faceCount, (cluster + 1) * CLUSTER_SIZE)) * TEXEL;
        for (let face = (firstFace + cluster * CLUSTER_SIZE) * TEXEL; face < end; face += TEXEL) {
          if (
            !this.misses(texels, (texels[face + FACE_POLYGON] | 0) * TEXEL + POLYGON_SPHERE) &&
            !this.countFace(texels, face)
          )
            return false;
        }
      }
    }
    return true;
  }

  /** Whether a sphere is clear of the ball's path to the light. */
  private misses(spheres: Float32Array, at: number): boolean {
    const { ball, path } = this;
    const x = spheres[at] - ball[0];
    const y = spheres[at + 1] - ball[1];
    const z = spheres[at + 2] - ball[2];
    let t = (x * path[0] + y * path[1] + z * path[2]) * path[PER_SQUARED_STEP];
    t = t < 0 ? 0 : t > path[MOST_STEPS] ? path[MOST_STEPS] : t;
    const offX = x - t * path[0];
    const offY = y - t * path[1];
    const offZ = z - t * path[2];
    const reach = spheres[at + RADIUS] + ball[RADIUS];
    return offX * offX + offY * offY + offZ * offZ > reach * reach;
  }

  /** Tests the ball against the four planes of one face's shadow. */
  private countFace(t: Float32Array, face: number): boolean {
    const { ball, light } = this;
    const plane = (t[face + FACE_POLYGON] | 0) * TEXEL;
    if (t[plane] === 0 && t[plane + 1] === 0 && t[plane + 2] === 0) return true;
    const side =
      t[plane] * light[0] + t[plane + 1] * light[1] + t[plane + 2] * light[2] - t[plane + OFFSET] * light[IS_PLACED] < 0
        ? -1
        : 1;
    let depth = -side * (t[plane] * ball[0] + t[plane + 1] * ball[1] + t[plane + 2] * ball[2] - t[plane + OFFSET]);
    for (let corner = 0; corner < 3 && depth >= -ball[RADIUS]; corner++) {
      const a = (t[face + corner] | 0) * TEXEL;
      const b = (t[face + ((corner + 1) % 3)] | 0) * TEXEL;
      const ux = t[b] - t[a];
      const uy = t[b + 1] - t[a + 1];
      const uz = t[b + 2] - t[a + 2];
      const vx = t[a] * light[IS_PLACED] - light[0];
      const vy = t[a + 1] * light[IS_PLACED] - light[1];
      const vz = t[a + 2] * light[IS_PLACED] - light[2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const inward = side * (x * (ball[0] - t[a]) + y * (ball[1] - t[a + 1]) + z * (ball[2] - t[a + 2]));
      depth = Math.min(depth, inward / (Math.sqrt(x * x + y * y + z * z) || 1));
    }
    if (depth < -ball[RADIUS]) return true;
    if (depth <= ball[RADIUS]) return false;

    const sphere = plane + POLYGON_SPHERE;
    const squared = (t[sphere] - light[0]) ** 2 + (t[sphere + 1] - light[1]) ** 2 + (t[sphere + 2] - light[2]) ** 2;
    const share = Math.sqrt(squared) / (t[sphere + RADIUS] + light[REACH]);
    if (Math.abs(share - 1) < 1e-4) return false;
    if (side > 0) this.fronts++;
    else this.backs++;
    if (share < 1 && side > 0) this.frontsInRange++;
    if (share < 1 && side < 0) this.backsInRange++;
    return true;
  }
}
