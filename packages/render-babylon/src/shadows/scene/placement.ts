import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Shape } from '../shapes/shape';

/** Writes the centre and half size of the box around a transformed one. */
function transformBox(box: Float64Array, m: Float64Array, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = m[axis] * box[0] + m[4 + axis] * box[1] + m[8 + axis] * box[2] + m[12 + axis];
    out[axis + 3] = Math.abs(m[axis]) * box[3] + Math.abs(m[4 + axis]) * box[4] + Math.abs(m[8 + axis]) * box[5];
  }
}

/** One copy of a shape somewhere in the world, for one frame. The objects are reused. */
export class Placement {
  shape!: Shape;
  mesh!: AbstractMesh;
  readonly world = new Float64Array(16);
  /** Centre and half size in the world. */
  readonly box = new Float64Array(6);
  /** The three rows that undo the rotation and scale of `world`, then the most that they stretch any length. */
  readonly inverse = new Float64Array(10);
  hasInverse = false;
  /** Its first texel in the frame's draw list, or -1 until it is written there. */
  texel = -1;
  /** Whether its material shows the faces that are counter-clockwise on the screen (1), the others (-1) or both (0). */
  shown = 0;
  /** Whether it is drawn into the opaque depth buffer. */
  inDepth = false;
  /** For a receiver, the figure that it belongs to; for a stand-in, the figure that it spares; otherwise 0. */
  figure = 0;
  isStandIn = false;
  /** A lamp or sky, which does not block a light inside it. */
  glows = false;

  /** Sets the world matrix to `parent`, or to the thin instance at `at` of `instances` within `parent`. */
  locate(parent: ArrayLike<number>, instances: Float32Array | null, at: number): void {
    const { world } = this;
    if (!instances) for (let i = 0; i < 16; i++) world[i] = parent[i];
    else {
      for (let i = 0; i < 16; i++) {
        const row = at + (i & 12);
        const column = i & 3;
        world[i] =
          instances[row] * parent[column] +
          instances[row + 1] * parent[4 + column] +
          instances[row + 2] * parent[8 + column] +
          instances[row + 3] * parent[12 + column];
      }
    }
    transformBox(this.shape.box, world, this.box);
    this.hasInverse = false;
    this.texel = -1;
  }

  /** Readies it to be drawn. */
  finishPose(): void {
    if (!this.shape.finishPose) return;
    this.shape.finishPose();
    transformBox(this.shape.box, this.world, this.box);
  }

  /** Takes a point or a direction into the shape's space, and writes 1 or 0 after it to say which. */
  toLocal(vector: Float64Array, isPoint: boolean, out: Float64Array): void {
    const { world, inverse } = this;
    const w = (out[3] = isPoint ? 1 : 0);
    const x = vector[0] - world[12] * w;
    const y = vector[1] - world[13] * w;
    const z = vector[2] - world[14] * w;
    for (let k = 0; k < 3; k++) out[k] = inverse[k * 3] * x + inverse[k * 3 + 1] * y + inverse[k * 3 + 2] * z;
  }

  /** Fills `inverse`. A flattened placement gets a stretch that is not finite. */
  invert(): void {
    const { world: m, inverse } = this;
    this.hasInverse = true;
    for (let row = 0; row < 3; row++) {
      const u = ((row + 1) % 3) * 4;
      const v = ((row + 2) % 3) * 4;
      inverse[row * 3] = m[u + 1] * m[v + 2] - m[u + 2] * m[v + 1];
      inverse[row * 3 + 1] = m[u + 2] * m[v] - m[u] * m[v + 2];
      inverse[row * 3 + 2] = m[u] * m[v + 1] - m[u + 1] * m[v];
    }
    const scale = 1 / (m[0] * inverse[0] + m[1] * inverse[1] + m[2] * inverse[2]);
    for (let i = 0; i < 9; i++) inverse[i] *= scale;
    // Gershgorin's bound on the largest singular value, which is exact where there is no shear.
    let largest = 0;
    for (let a = 0; a < 9; a += 3) {
      let sum = 0;
      for (let b = 0; b < 9; b += 3) {
        sum += Math.abs(inverse[a] * inverse[b] + inverse[a + 1] * inverse[b + 1] + inverse[a + 2] * inverse[b + 2]);
      }
      largest = Math.max(largest, sum);
    }
    inverse[9] = Math.sqrt(largest);
  }
}
