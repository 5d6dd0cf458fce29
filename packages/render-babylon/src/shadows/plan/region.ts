import type { FrameList } from '../scene/frame-list';
import type { Projection } from './projection';

/** Where a light is and what it can reach. */
export interface Reach {
  /** A position and 1, or the direction toward the light and 0; then its range, which may be infinite. */
  readonly source: Float64Array;
  /** The least and the greatest corner of a box around all that it lights. */
  readonly bounds: Float64Array;
}

/** Whether a box, given as centre and half size, is within a light's range. */
export function isInRange(box: Float64Array, source: Float64Array): boolean {
  const x = Math.max(0, Math.abs(box[0] - source[0]) - box[3]);
  const y = Math.max(0, Math.abs(box[1] - source[1]) - box[4]);
  const z = Math.max(0, Math.abs(box[2] - source[2]) - box[5]);
  return x * x + y * y + z * z <= source[4] * source[4];
}

/** The part of the view in which a light can fall on a receiver. Its volumes matter nowhere else. */
export class Region {
  /** In the world: the least corner, then the greatest. */
  readonly box = new Float64Array(6);
  /** On the screen: least x and y, greatest x and y, from -1 to 1; then the greatest w. */
  readonly extent = new Float64Array(5);
  /** In pixels: x, y, width and height. */
  readonly scissor = new Int32Array(4);
  private readonly corners = new Float64Array(24);
  /** The sides of the frustum around the region, facing inward. */
  private readonly planes = new Float64Array(24);

  /** Fits the region around the receivers that a light reaches. False if none of it is in view. */
  fit(receivers: FrameList<Float64Array>, light: Reach, projection: Projection): boolean {
    const { box } = this;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Infinity;
      box[axis + 3] = -Infinity;
    }
    for (let i = 0; i < receivers.length; i++) {
      const receiver = receivers.items[i];
      if (!isInRange(receiver, light.source)) continue;
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], receiver[axis] - receiver[axis + 3]);
        box[axis + 3] = Math.max(box[axis + 3], receiver[axis] + receiver[axis + 3]);
      }
    }
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.max(box[axis], light.bounds[axis]);
      box[axis + 3] = Math.min(box[axis + 3], light.bounds[axis + 3]);
      if (!(box[axis] <= box[axis + 3])) return false;
    }
    this.projectBox(projection);
    if (light.source[4] < Infinity) this.clipToSphere(light.source, projection);
    return this.finish(projection);
  }

  /** Whether the shadow of a box, given as centre and half size, may enter the region. */
  mayBeShaded(caster: Float64Array, source: Float64Array): boolean {
    const { box, planes } = this;
    // A caster that is outside one side, and no nearer to it than the light is, casts away from the region.
    for (let axis = 0; axis < 3; axis++) {
      const top = caster[axis] + caster[axis + 3];
      const bottom = caster[axis] - caster[axis + 3];
      if (top <= box[axis] && source[axis] >= top * source[3]) return false;
      if (bottom >= box[axis + 3] && source[axis] <= bottom * source[3]) return false;
    }
    for (let i = 0; i < 24; i += 4) {
      const x = planes[i];
      const y = planes[i + 1];
      const z = planes[i + 2];
      const half = Math.abs(x) * caster[3] + Math.abs(y) * caster[4] + Math.abs(z) * caster[5];
      const inmost = x * caster[0] + y * caster[1] + z * caster[2] + planes[i + 3] + half;
      if (inmost < 0 && x * source[0] + y * source[1] + z * source[2] >= (inmost - planes[i + 3]) * source[3])
        return false;
    }
    return true;
  }

  /** Bounds the part of the box that is beyond the near plane. */
  private projectBox({ rows, scales }: Projection): void {
    const { box, corners, extent } = this;
    const near = scales[0];
    for (let corner = 0; corner < 8; corner++) {
      const x = box[corner & 1 ? 3 : 0];
      const y = box[corner & 2 ? 4 : 1];
      const z = box[corner & 4 ? 5 : 2];
      for (let k = 0; k < 3; k++) {
        corners[corner * 3 + k] = rows[k * 4] * x + rows[k * 4 + 1] * y + rows[k * 4 + 2] * z + rows[k * 4 + 3];
      }
    }
    extent[0] = extent[1] = Infinity;
    extent[2] = extent[3] = extent[4] = -Infinity;
    for (let corner = 0; corner < 8; corner++) {
      const a = corner * 3;
      if (corners[a + 2] < near) continue;
      extent[4] = Math.max(extent[4], corners[a + 2]);
      // The corner itself, then the points where its three edges leave through the near plane.
      for (let edge = 0; edge < 4; edge++) {
        const b = (corner ^ ((1 << edge) >> 1)) * 3;
        if (edge > 0 && corners[b + 2] >= near) continue;
        const t = edge > 0 ? (corners[a + 2] - near) / (corners[a + 2] - corners[b + 2]) : 0;
        for (let k = 0; k < 2; k++) {
          const value = (corners[a + k] + t * (corners[b + k] - corners[a + k])) / (edge > 0 ? near : corners[a + 2]);
          extent[k] = Math.min(extent[k], value);
          extent[k + 2] = Math.max(extent[k + 2], value);
        }
      }
    }
  }

  /** The planes x = t w and y = t w that touch a sphere are the roots of a quadratic in t. */
  private clipToSphere(source: Float64Array, { rows, scales }: Projection): void {
    const { extent } = this;
    const squared = source[4] * source[4];
    const w = rows[8] * source[0] + rows[9] * source[1] + rows[10] * source[2] + rows[11];
    extent[4] = Math.min(extent[4], w + source[4] * scales[1]);
    const a = w * w - squared * scales[1] * scales[1];
    for (let k = 0; k < 2 && w > 0 && a > 0; k++) {
      const x = rows[k * 4];
      const y = rows[k * 4 + 1];
      const z = rows[k * 4 + 2];
      const centre = x * source[0] + y * source[1] + z * source[2] + rows[k * 4 + 3];
      const b = centre * w - squared * (x * rows[8] + y * rows[9] + z * rows[10]);
      const root = Math.sqrt(Math.max(0, b * b - a * (centre * centre - squared * (x * x + y * y + z * z))));
      extent[k] = Math.max(extent[k], (b - root) / a);
      extent[k + 2] = Math.min(extent[k + 2], (b + root) / a);
    }
  }

  private finish({ rows, scales, width, height }: Projection): boolean {
    const { extent, scissor, planes } = this;
    if (!(extent[4] > scales[0] && extent[0] < 1 && extent[1] < 1 && extent[2] > -1 && extent[3] > -1)) return false;
    for (let k = 0; k < 2; k++) {
      const size = k === 0 ? width : height;
      const first = Math.max(0, Math.floor(((extent[k] + 1) / 2) * size) - 1);
      const end = Math.min(size, Math.ceil(((extent[k + 2] + 1) / 2) * size) + 1);
      if (end <= first) return false;
      scissor[k] = first;
      scissor[k + 2] = end - first;
      for (let i = 0; i < 4; i++) {
        planes[k * 8 + i] = rows[k * 4 + i] - ((2 * first) / size - 1) * rows[8 + i];
        planes[k * 8 + 4 + i] = ((2 * end) / size - 1) * rows[8 + i] - rows[k * 4 + i];
      }
    }
    for (let i = 0; i < 4; i++) {
      planes[16 + i] = rows[8 + i];
      planes[20 + i] = -rows[8 + i];
    }
    planes[19] -= scales[0];
    planes[23] += extent[4];
    return true;
  }
}
