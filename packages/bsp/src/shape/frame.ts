import { createQuat, EngineError, type QuatLike } from '@engine/math';
import { Vector } from '../vector';

const UNTURNED = createQuat();

/** A rotation, held as the three axes that it gives. */
export class Frame {
  readonly x = new Vector(1, 0, 0);
  readonly y = new Vector(0, 1, 0);
  readonly z = new Vector(0, 0, 1);
  private isTurned = false;

  /** Takes a quaternion of any length, or none for no rotation. */
  set(rotation: QuatLike | undefined): void {
    if (!rotation && !this.isTurned) return;
    const { x, y, z, w } = rotation ?? UNTURNED;
    const scale = 2 / (x * x + y * y + z * z + w * w);
    if (!(scale > 0 && scale < Infinity)) throw invalidRotation(rotation as QuatLike);
    this.isTurned = Boolean(rotation);
    this.x.x = 1 - scale * (y * y + z * z);
    this.x.y = scale * (x * y + z * w);
    this.x.z = scale * (x * z - y * w);
    this.y.x = scale * (x * y - z * w);
    this.y.y = 1 - scale * (x * x + z * z);
    this.y.z = scale * (y * z + x * w);
    this.z.x = scale * (x * z + y * w);
    this.z.y = scale * (y * z - x * w);
    this.z.z = 1 - scale * (x * x + y * y);
  }

  /** Turns a vector, in place, from the frame's space to the world's. */
  turn(vector: Vector): Vector {
    if (!this.isTurned) return vector;
    const { x, y, z } = vector;
    vector.x = this.x.x * x + this.y.x * y + this.z.x * z;
    vector.y = this.x.y * x + this.y.y * y + this.z.y * z;
    vector.z = this.x.z * x + this.y.z * y + this.z.z * z;
    return vector;
  }

  /** Undoes {@link turn}. */
  turnBack(vector: Vector): Vector {
    if (!this.isTurned) return vector;
    const { x, y, z } = vector;
    vector.x = this.x.x * x + this.x.y * y + this.x.z * z;
    vector.y = this.y.x * x + this.y.y * y + this.y.z * z;
    vector.z = this.z.x * x + this.z.y * y + this.z.z * z;
    return vector;
  }

  /** Makes the half size of a box in the frame's space that of the box round it in the world's. */
  turnExtent(extent: Vector): Vector {
    const { x, y, z } = extent;
    extent.x = Math.abs(this.x.x) * x + Math.abs(this.y.x) * y + Math.abs(this.z.x) * z;
    extent.y = Math.abs(this.x.y) * x + Math.abs(this.y.y) * y + Math.abs(this.z.y) * z;
    extent.z = Math.abs(this.x.z) * x + Math.abs(this.y.z) * y + Math.abs(this.z.z) * z;
    return extent;
  }
}

export function checkRotation(rotation: QuatLike): void {
  const { x, y, z, w } = rotation;
  const scale = 2 / (x * x + y * y + z * z + w * w);
  if (!(scale > 0 && scale < Infinity)) throw invalidRotation(rotation);
}

function invalidRotation({ x, y, z, w }: QuatLike): EngineError {
  return new EngineError(
    'BAD_VECTOR',
    `(${x}, ${y}, ${z}, ${w}) is no rotation. Pass a quaternion { x, y, z, w } of finite numbers that are not all zero.`,
  );
}
