import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createRandom } from '@engine/math';
import { BILINEAR, UNSIGNED_BYTE, WRAP } from '../../babylon-constants';

const SIZE = 256;

/** Tiling fractal value noise, stretched to fill 0 to 255. */
export function createCloudMap(scene: Scene, seed: number): RawTexture {
  const random = createRandom(seed);
  const noise = new Float32Array(SIZE * SIZE);
  for (let cells = 5, weight = 1; cells < SIZE / 2; cells = 2 * cells + 1, weight *= 0.52) {
    const lattice = Float32Array.from({ length: cells * cells }, () => random());
    addOctave(noise, lattice, cells, weight);
  }
  const low = noise.reduce((a, b) => Math.min(a, b));
  const high = noise.reduce((a, b) => Math.max(a, b));
  const bytes = new Uint8Array(noise.map((value) => (255 * (value - low)) / (high - low)));
  const texture = RawTexture.CreateRTexture(bytes, SIZE, SIZE, scene, false, false, BILINEAR, UNSIGNED_BYTE);
  texture.wrapU = texture.wrapV = WRAP;
  texture.anisotropicFilteringLevel = 1;
  return texture;
}

function addOctave(noise: Float32Array, lattice: Float32Array, cells: number, weight: number): void {
  const ease = (t: number): number => t * t * (3 - 2 * t);
  for (let y = 0; y < SIZE; y++) {
    const v = (y * cells) / SIZE;
    const near = Math.floor(v) * cells;
    const far = (near + cells) % lattice.length;
    const t = ease(v % 1);
    for (let x = 0; x < SIZE; x++) {
      const u = (x * cells) / SIZE;
      const left = Math.floor(u);
      const right = (left + 1) % cells;
      const a = lattice[near + left] * (1 - t) + lattice[far + left] * t;
      const b = lattice[near + right] * (1 - t) + lattice[far + right] * t;
      noise[y * SIZE + x] += weight * (a + (b - a) * ease(u - left));
    }
  }
}
