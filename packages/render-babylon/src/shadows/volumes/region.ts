import { boxTouchesSphere, createBox, emptyBox, growBox, MAX } from '../boxes';
import type { FrameList } from '../frame-list';
import { mayShadeWithin, OFFSET, PLANE_SIZE } from '../frustum';
import { IS_PLACED, REACH } from '../light-source';
import type { LightState } from '../lighting/light-state';
import { W, X, Y, Z } from '../lighting/table-layout';
import { ROW_W, type Projection } from './projection';

/** How far after an extent's least coordinate its greatest lies, and after a rectangle's corner its size. */
const HIGH = 2;
/** A projected corner is clip x, y and w. */
const CORNER_W = 2;
/** The region's planes: two for x, two for y, and then these. */
const NEAR_PLANE = 4 * PLANE_SIZE;
const FAR_PLANE = 5 * PLANE_SIZE;

/** The part of the view in which a light can fall on a receiver. Its volumes matter nowhere else. */
export class Region {
  /** The greatest w in it. */
  farthestW = 0.5;
  /** In pixels: x, y, width and height. */
  readonly scissor = new Int32Array(4);
  private readonly box = createBox();
  /** On the screen: least x and y, and greatest x and y, from -1 to 1. */
  private readonly extent = new Float64Array(4);
  private readonly corners = new Float64Array(24);
  /** The sides of the frustum around the region, facing inward. */
  private readonly planes = new Float64Array(6 * PLANE_SIZE);

  /** Fits the region around the receivers that a light reaches. False if none of it is in view. */
  fit(receivers: FrameList<Float64Array>, { source, bounds }: LightState, projection: Projection): boolean {
    const { box } = this;
    emptyBox(box);
    for (let i = 0; i < receivers.length; i++) {
      if (boxTouchesSphere(receivers.items[i], source, REACH)) growBox(box, receivers.items[i], 0);
    }
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.max(box[axis], bounds[axis]);
      box[MAX + axis] = Math.min(box[MAX + axis], bounds[MAX + axis]);
      if (!(box[axis] <= box[MAX + axis])) return false;
    }
    this.projectBox(projection);
    if (source[REACH] < Infinity) this.clipToSphere(source, projection);
    return this.finish(projection);
  }

  /** Whether the shadow of a box may enter the region. */
  mayBeShaded(caster: Float64Array, source: Float64Array): boolean {
    const { box } = this;
    // A caster that is outside one side, and no nearer to it than the light is, casts away from the region.
    for (let axis = 0; axis < 3; axis++) {
      const top = caster[MAX + axis];
      const bottom = caster[axis];
      if (top <= box[axis] && source[axis] >= top * source[IS_PLACED]) return false;
      if (bottom >= box[MAX + axis] && source[axis] <= bottom * source[IS_PLACED]) return false;
    }
    return mayShadeWithin(this.planes, caster, source);
  }

  /** Bounds the part of the box that is beyond the near plane. */
  private projectBox({ rows, nearW }: Projection): void {
    const { box, corners, extent } = this;
    for (let corner = 0; corner < 8; corner++) {
      const x = box[corner & 1 ? MAX + X : X];
      const y = box[corner & 2 ? MAX + Y : Y];
      const z = box[corner & 4 ? MAX + Z : Z];
      for (let k = 0; k < 3; k++) {
        corners[corner * 3 + k] = rows[k * 4 + X] * x + rows[k * 4 + Y] * y + rows[k * 4 + Z] * z + rows[k * 4 + W];
      }
    }
    extent[X] = extent[Y] = Infinity;
    extent[HIGH + X] = extent[HIGH + Y] = this.farthestW = -Infinity;
    for (let corner = 0; corner < 8; corner++) {
      const a = corner * 3;
      const w = corners[a + CORNER_W];
      if (w < nearW) continue;
      this.farthestW = Math.max(this.farthestW, w);
      // The corner itself, then the points where its three edges leave through the near plane.
      for (let edge = 0; edge < 4; edge++) {
        const b = (corner ^ ((1 << edge) >> 1)) * 3;
        if (edge > 0 && corners[b + CORNER_W] >= nearW) continue;
        const t = edge > 0 ? (w - nearW) / (w - corners[b + CORNER_W]) : 0;
        for (let k = X; k <= Y; k++) {
          const value = (corners[a + k] + t * (corners[b + k] - corners[a + k])) / (edge > 0 ? nearW : w);
          extent[k] = Math.min(extent[k], value);
          extent[HIGH + k] = Math.max(extent[HIGH + k], value);
        }
      }
    }
  }

  /** The planes x = t w and y = t w that touch a sphere are the roots of a quadratic in t. */
  private clipToSphere(source: Float64Array, { rows, wPerUnit }: Projection): void {
    const { extent } = this;
    const squared = source[REACH] * source[REACH];
    const w = rows[ROW_W] * source[X] + rows[ROW_W + Y] * source[Y] + rows[ROW_W + Z] * source[Z] + rows[ROW_W + W];
    this.farthestW = Math.min(this.farthestW, w + source[REACH] * wPerUnit);
    const a = w * w - squared * wPerUnit * wPerUnit;
    for (let k = X; k <= Y && w > 0 && a > 0; k++) {
      const x = rows[k * 4 + X];
      const y = rows[k * 4 + Y];
      const z = rows[k * 4 + Z];
      const centre = x * source[X] + y * source[Y] + z * source[Z] + rows[k * 4 + W];
      const b = centre * w - squared * (x * rows[ROW_W] + y * rows[ROW_W + Y] + z * rows[ROW_W + Z]);
      const root = Math.sqrt(Math.max(0, b * b - a * (centre * centre - squared * (x * x + y * y + z * z))));
      extent[k] = Math.max(extent[k], (b - root) / a);
      extent[HIGH + k] = Math.min(extent[HIGH + k], (b + root) / a);
    }
  }

  private finish({ rows, nearW, width, height }: Projection): boolean {
    const { extent, scissor, planes } = this;
    if (!(this.farthestW > nearW)) return false;
    for (let k = X; k <= Y; k++) {
      if (!(extent[k] < 1 && extent[HIGH + k] > -1)) return false;
      const size = k === X ? width : height;
      const first = Math.max(0, Math.floor(((extent[k] + 1) / 2) * size) - 1);
      const end = Math.min(size, Math.ceil(((extent[HIGH + k] + 1) / 2) * size) + 1);
      if (end <= first) return false;
      scissor[k] = first;
      scissor[HIGH + k] = end - first;
      for (let i = 0; i < PLANE_SIZE; i++) {
        const sign = i === OFFSET ? -1 : 1;
        planes[2 * k * PLANE_SIZE + i] = sign * (rows[k * 4 + i] - ((2 * first) / size - 1) * rows[ROW_W + i]);
        planes[(2 * k + 1) * PLANE_SIZE + i] = sign * (((2 * end) / size - 1) * rows[ROW_W + i] - rows[k * 4 + i]);
      }
    }
    for (let axis = 0; axis < 3; axis++) {
      planes[NEAR_PLANE + axis] = rows[ROW_W + axis];
      planes[FAR_PLANE + axis] = -rows[ROW_W + axis];
    }
    planes[NEAR_PLANE + OFFSET] = nearW - rows[ROW_W + W];
    planes[FAR_PLANE + OFFSET] = rows[ROW_W + W] - this.farthestW;
    return true;
  }
}
