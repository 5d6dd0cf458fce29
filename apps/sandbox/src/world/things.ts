import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { AttributedMesh } from '@engine/math';
import { createBoulder } from '../models/landmarks';
import { ball, block, join, rod } from '../models/parts';
import { createBeachBall, createCrate } from '../models/toys';
import type { Numbers } from './numbers';

/** From light to heavy. Densities are in kg/m³. */
export const THINGS: { density: number; model(): Mesh }[] = [
  { density: 20, model: () => createBeachBall(0.16) },
  { density: 500, model: () => createCrate(0.27) },
  { density: 2600, model: () => createBoulder([0.18, 0.14, 0.15], 7) },
  { density: 7800, model: () => ball('#4a5058', 0.16, [0, 0, 0], 14) },
  {
    density: 19300,
    model: () =>
      join(
        rod('#f5c33b', [0, -0.15, 0], [0, 0.1, 0], 0.11, 0.11, 24),
        block('#d9a520', [0.1, 0.06, 0.04], [0, 0.13, 0]),
      ),
  },
];

/** A dropped thing as it is saved: its body, its kind among THINGS or else its own model, and how it moves. */
export interface SavedThing {
  numbers: Numbers;
  own?: AttributedMesh;
}
