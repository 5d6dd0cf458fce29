import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { countUpdates } from '@engine/scene-reader';
import { CLAMP } from '../../babylon-constants';
import type { Caster } from '../scene/caster';
import type { LitMaterial } from '../scene/materials';
import type { TriangleRun } from '../scene/triangle-run';

const MIRROR = 2;
const USUAL_CUTOFF = 0.4;

/** The alpha of each texel of a texture, bottom row first, once the GPU has sent it. */
const alphas = new WeakMap<object, { updates: number; isReading: boolean; values?: Uint8Array }>();
const coordinates = new WeakMap<TriangleRun, ArrayLike<number> | null>();

/**
 * Whether a caster's texture cuts a hole at a point of a triangle, given as the weights of its second and third corners.
 * The first call for a texture asks the GPU for it. Until that arrives, nothing counts as a hole.
 */
export function isHole({ part, run, source }: Caster, corner: number, weights: Float64Array): boolean {
  const material: LitMaterial | null = part.material;
  const texture = material?.getAlphaTestTexture();
  const alpha = texture && readAlpha(texture);
  if (!texture || !alpha) return false;
  const set = texture.coordinatesIndex;
  if (!coordinates.has(run)) coordinates.set(run, source.mesh.getVerticesData(set ? `uv${set + 1}` : 'uv'));
  const uvs = coordinates.get(run);
  if (!uvs) return false;
  let u = 0;
  let v = 0;
  for (let k = 0; k < 3; k++) {
    const weight = k === 0 ? 1 - weights[0] - weights[1] : weights[k - 1];
    u += weight * uvs[2 * run.triangles[corner + k]];
    v += weight * uvs[2 * run.triangles[corner + k] + 1];
  }
  // Babylon multiplies (u, v, 1, 0) by this.
  const m = texture.getTextureMatrix().asArray();
  const { width, height } = texture.getSize();
  const x = wrap(Math.floor((u * m[0] + v * m[4] + m[8]) * width), width, texture.wrapU);
  const y = wrap(Math.floor((u * m[1] + v * m[5] + m[9]) * height), height, texture.wrapV);
  return alpha[y * width + x] < 255 * (material?.alphaCutOff ?? USUAL_CUTOFF);
}

function readAlpha(texture: BaseTexture): Uint8Array | undefined {
  const image = texture.getInternalTexture();
  if (!image?.isReady) return undefined;
  const known = alphas.get(image) ?? { updates: -1, isReading: false };
  const updates = countUpdates(texture);
  if (known.updates === updates || known.isReading) return known.values;
  alphas.set(image, Object.assign(known, { updates, isReading: true }));
  // A compressed texture cannot be read back, and so stays solid.
  texture.readPixels()?.then(
    (pixels) => {
      const values = pixels as Uint8Array | Float32Array;
      const scale = values instanceof Float32Array ? 255 : 1;
      known.values = new Uint8Array(values.length / 4).map((_, texel) => values[4 * texel + 3] * scale);
      known.isReading = false;
    },
    () => undefined,
  );
  return known.values;
}

function wrap(texel: number, size: number, mode: number): number {
  if (mode === CLAMP) return Math.max(0, Math.min(size - 1, texel));
  const period = mode === MIRROR ? 2 * size : size;
  const within = ((texel % period) + period) % period;
  return within < size ? within : period - 1 - within;
}
