import { BOUNDS_SIZE, CLUSTER_SIZE, GROUP_SIZE } from '../shapes/clusters';
import type { Shape } from '../shapes/shape';

/** Counts the faces of a rigid shape whose shadows hold a ball, in the shape's own space. */
export class Probe {
  /** The ball's centre and radius. */
  readonly ball = new Float64Array(4);
  /** A position and 1, or the direction toward the light and 0; then its range. */
  readonly light = new Float64Array(5);
  /** The faces that turn their front to the light, and their back. */
  fronts = 0;
  backs = 0;
  /** Those of them that the vertex shader takes to be within range. */
  frontsInRange = 0;
  backsInRange = 0;

  /** The step from the ball to the light, 1 over its squared length, and the most steps that the path takes. */
  private readonly path = new Float64Array(5);

  /** False if the counts are not sure to be the same all through the ball. */
  run({ faceClusters, faceCount, firstFace, texels }: Shape): boolean {
    const { ball, light, path } = this;
    if (!faceClusters) return false;
    for (let k = 0; k < 3; k++) path[k] = light[k] - ball[k] * light[3];
    path[3] = 1 / (path[0] * path[0] + path[1] * path[1] + path[2] * path[2] || 1);
    path[4] = light[3] === 1 ? 1 : Infinity;
    this.fronts = this.backs = this.frontsInRange = this.backsInRange = 0;
    for (let cluster = 0; cluster * CLUSTER_SIZE < faceCount; cluster++) {
      if (cluster % GROUP_SIZE === 0 && this.misses(faceClusters.groups, (cluster / GROUP_SIZE) * BOUNDS_SIZE)) {
        cluster += GROUP_SIZE - 1;
      } else if (!this.misses(faceClusters.clusters, cluster * BOUNDS_SIZE)) {
        const end = (firstFace + Math.min(faceCount, (cluster + 1) * CLUSTER_SIZE)) * 4;
        for (let face = (firstFace + cluster * CLUSTER_SIZE) * 4; face < end; face += 4) {
          if (!this.misses(texels, (texels[face + 3] + 1) << 2) && !this.countFace(texels, face)) return false;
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
    let t = (x * path[0] + y * path[1] + z * path[2]) * path[3];
    t = t < 0 ? 0 : t > path[4] ? path[4] : t;
    const offX = x - t * path[0];
    const offY = y - t * path[1];
    const offZ = z - t * path[2];
    const reach = spheres[at + 3] + ball[3];
    return offX * offX + offY * offY + offZ * offZ > reach * reach;
  }

  /** Tests the ball against the four planes of one face's shadow. */
  private countFace(t: Float32Array, face: number): boolean {
    const { ball, light } = this;
    const plane = t[face + 3] << 2;
    if (t[plane] === 0 && t[plane + 1] === 0 && t[plane + 2] === 0) return true;
    const side =
      t[plane] * light[0] + t[plane + 1] * light[1] + t[plane + 2] * light[2] + t[plane + 3] * light[3] < 0 ? -1 : 1;
    let depth = -side * (t[plane] * ball[0] + t[plane + 1] * ball[1] + t[plane + 2] * ball[2] + t[plane + 3]);
    for (let corner = 0; corner < 3 && depth >= -ball[3]; corner++) {
      const a = t[face + corner] << 2;
      const b = t[face + ((corner + 1) % 3)] << 2;
      const ux = t[b] - t[a];
      const uy = t[b + 1] - t[a + 1];
      const uz = t[b + 2] - t[a + 2];
      const vx = t[a] * light[3] - light[0];
      const vy = t[a + 1] * light[3] - light[1];
      const vz = t[a + 2] * light[3] - light[2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const inward = side * (x * (ball[0] - t[a]) + y * (ball[1] - t[a + 1]) + z * (ball[2] - t[a + 2]));
      depth = Math.min(depth, inward / (Math.sqrt(x * x + y * y + z * z) || 1));
    }
    if (depth < -ball[3]) return true;
    if (depth <= ball[3]) return false;

    const squared = (t[plane + 4] - light[0]) ** 2 + (t[plane + 5] - light[1]) ** 2 + (t[plane + 6] - light[2]) ** 2;
    const share = Math.sqrt(squared) / (t[plane + 7] + light[4]);
    if (Math.abs(share - 1) < 1e-4) return false;
    if (side > 0) this.fronts++;
    else this.backs++;
    if (share < 1 && side > 0) this.frontsInRange++;
    if (share < 1 && side < 0) this.backsInRange++;
    return true;
  }
}
