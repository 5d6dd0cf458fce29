import { dot, Vector } from '../vector';
import type { Frame } from './frame';

/** Where a BSP stands that is not at the origin: a door's pose, or a part's, which may be scaled, sheared or mirrored. */
export class Transform {
  /** Where the BSP's own axes point in the world. */
  readonly x = new Vector(1, 0, 0);
  readonly y = new Vector(0, 1, 0);
  readonly z = new Vector(0, 0, 1);
  /** The rows of the inverse. */
  private readonly backX = new Vector(1, 0, 0);
  private readonly backY = new Vector(0, 1, 0);
  private readonly backZ = new Vector(0, 0, 1);
  isMirrored = false;

  constructor(readonly position: Vector) {}

  setRotation({ x, y, z }: Pick<Frame, 'x' | 'y' | 'z'>): void {
    this.backX.copy(this.x.copy(x));
    this.backY.copy(this.y.copy(y));
    this.backZ.copy(this.z.copy(z));
  }

  /** Copies a transform that is only a rotation and a position. */
  copyPose(from: Transform): void {
    this.setRotation(from);
    this.position.copy(from.position);
  }

  /** Works out the inverse once the axes are set, and returns whether there is one. */
  finish(): boolean {
    const { x, y, z } = this;
    const rows = [this.backX.cross(y, z), this.backY.cross(z, x), this.backZ.cross(x, y)];
    const determinant = dot(x, this.backX).value;
    this.isMirrored = determinant < 0;
    for (const row of rows) {
      row.x /= determinant;
      row.y /= determinant;
      row.z /= determinant;
    }
    return rows.every((row) => dot(row, row).value < 1e18);
  }

  /** Takes a direction or an offset, in place, from the BSP's space to the world's. */
  toWorld(vector: Vector): Vector {
    const { x, y, z } = vector;
    vector.x = this.x.x * x + this.y.x * y + this.z.x * z;
    vector.y = this.x.y * x + this.y.y * y + this.z.y * z;
    vector.z = this.x.z * x + this.y.z * y + this.z.z * z;
    return vector;
  }

  /** Undoes {@link toWorld}. */
  toLocal(vector: Vector): Vector {
    const { backX, backY, backZ } = this;
    const { x, y, z } = vector;
    vector.x = backX.x * x + backX.y * y + backX.z * z;
    vector.y = backY.x * x + backY.y * y + backY.z * z;
    vector.z = backZ.x * x + backZ.y * y + backZ.z * z;
    return vector;
  }

  /** Takes a surface's unit normal to the world's space, where it leaves the same side of the surface. */
  normalToWorld(normal: Vector): Vector {
    const { backX, backY, backZ } = this;
    const { x, y, z } = normal;
    normal.x = backX.x * x + backY.x * y + backZ.x * z;
    normal.y = backX.y * x + backY.y * y + backZ.y * z;
    normal.z = backX.z * x + backY.z * y + backZ.z * z;
    normal.normalize();
    return normal;
  }

  /** The box in the world round a box in the BSP's space. Each is its lowest corner and then its highest. */
  boxToWorld(local: Float32Array, out: Float64Array): void {
    out[0] = out[3] = this.position.x;
    out[1] = out[4] = this.position.y;
    out[2] = out[5] = this.position.z;
    for (let axis = 0; axis < 3; axis++) {
      const { x, y, z } = axis === 0 ? this.x : axis === 1 ? this.y : this.z;
      const low = local[axis],
        high = local[axis + 3];
      out[0] += Math.min(x * low, x * high);
      out[1] += Math.min(y * low, y * high);
      out[2] += Math.min(z * low, z * high);
      out[3] += Math.max(x * low, x * high);
      out[4] += Math.max(y * low, y * high);
      out[5] += Math.max(z * low, z * high);
    }
  }

  /** Makes the half size of a box in the world's space that of the box round it in the BSP's. */
  extentToLocal(extent: Vector): Vector {
    const { backX, backY, backZ } = this;
    const { x, y, z } = extent;
    extent.x = Math.abs(backX.x) * x + Math.abs(backX.y) * y + Math.abs(backX.z) * z;
    extent.y = Math.abs(backY.x) * x + Math.abs(backY.y) * y + Math.abs(backY.z) * z;
    extent.z = Math.abs(backZ.x) * x + Math.abs(backZ.y) * y + Math.abs(backZ.z) * z;
    return extent;
  }
}
