import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clamp, createRandom } from '@engine/math';
import { meshFromTriangles } from '@engine/render-babylon';
import { SHORE_Z } from './sea';

const GRID = 81;
const GRAIN = 256;
const GRAIN_METRES = 2.5;

/** The height of the land: level round the box, rolling further off, and sloping under the sea where there is one. */
export function landHeight(x: number, z: number, hasSea: boolean): number {
  const away = clamp((Math.hypot(x, z) - 4) / 22, 0, 1);
  const hills = away * (1.1 + Math.sin(0.23 * x + 1) * Math.cos(0.19 * z) + 0.35 * Math.sin(0.6 * x + 0.5 * z));
  if (!hasSea) return hills;
  return hills * clamp((z - SHORE_Z - 2) / 10, 0, 1) - 0.1 * Math.max(0, SHORE_Z - 0.5 - z);
}

export function createLand(scene: Scene, material: StandardMaterial, hasSea: boolean): Mesh {
  const positions: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  // Cells grow with distance, so that few of them reach the horizon.
  const spread = (i: number): number => 0.9 * Math.sinh((i - (GRID - 1) / 2) / 7);
  for (let i = 0; i < GRID * GRID; i++) {
    const [x, z] = [spread(i % GRID), spread(Math.floor(i / GRID))];
    positions.push(x, landHeight(x, z, hasSea), z);
    uvs.push(x / GRAIN_METRES, z / GRAIN_METRES);
    if (i % GRID > 0 && i > GRID) indices.push(i, i - GRID - 1, i - 1, i, i - GRID, i - GRID - 1);
  }
  const land = meshFromTriangles(scene, { positions, indices, uvs, creaseDegrees: 180 }, 'land');
  land.material = material;
  land.receiveShadows = true;
  return land;
}

/** Matt, with grain and wind ripples. Its `diffuseColor` makes it sand or snow. */
export function createLandMaterial(scene: Scene): StandardMaterial {
  const random = createRandom('grain');
  const shades = Uint8Array.from({ length: GRAIN * GRAIN }, (_, i) => {
    const [u, v] = [i % GRAIN, Math.floor(i / GRAIN)].map((texel) => (2 * Math.PI * texel) / GRAIN);
    const ripple = Math.sin(12 * v + 2 * u + 2.2 * Math.sin(2 * u + v) + 1.1 * Math.sin(5 * u - 2 * v));
    return 241 + 4 * ripple + 18 * (random() - 0.5);
  });
  const grain = RawTexture.CreateLuminanceTexture(shades, GRAIN, GRAIN, scene);
  grain.wrapU = grain.wrapV = Texture.WRAP_ADDRESSMODE;
  const material = new StandardMaterial('land', scene);
  material.diffuseTexture = grain;
  material.specularColor.setAll(0);
  return material;
}
