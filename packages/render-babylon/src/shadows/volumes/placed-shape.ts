import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { createBox } from '../boxes';
import { IS_PLACED } from '../light-source';
import type { Caster } from '../scene/caster';
import type { Shape } from './shape';

/** Where the translation starts in a matrix. */
const TRANSLATION = 12;

/** One copy of a shape somewhere in the world, for one frame. The objects are reused. */
export class PlacedShape {
  shape!: Shape;
  mesh!: AbstractMesh;
  /** Absent for one that only receives. */
  caster: Caster | undefined = undefined;
  readonly world = new Float64Array(16);
  readonly box = createBox();
  /** The three rows that undo the rotation and scale of `world`, and the most that they stretch any length. */
  readonly inverse = new Float64Array(9);
  stretch = 0.5;
  hasInverse = false;
  /** Its first texel in the frame's draw list, or -1 until it is written there. */
  texel = -1;
  /** Whether its material shows the fronts of its faces (1), their backs (-1) or both (0). */
  shown = 0;
  /** Whether it is drawn into the opaque depth buffer. */
  inDepth = false;

  /** Takes a point or a direction into the shape's space, and writes 1 or 0 after it to say which. */
  toLocal(vector: Float64Array, isPoint: boolean, out: Float64Array): void {
    const { world, inverse } = this;
    const w = (out[IS_PLACED] = isPoint ? 1 : 0);
    const x = vector[0] - world[TRANSLATION] * w;
    const y = vector[1] - world[TRANSLATION + 1] * w;
    const z = vector[2] - world[TRANSLATION + 2] * w;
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
    this.stretch = Math.sqrt(largest);
  }
}
