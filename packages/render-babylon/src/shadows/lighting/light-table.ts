import { StorageBuffer } from '@babylonjs/core/Buffers/storageBuffer.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { WGSL } from '../../babylon-constants';
import { DataTexture } from '../gpu/data-texture';
import { LightGrid } from './light-grid';
import type { LightSet } from './light-set';
import { GRID_ROWS, HEADER, MAX_LIGHTS, TABLE_VECTORS, TEXTURE_WIDTH, writeLightBits, Z } from './table-layout';

/** Which table each shader program holds, as a stamp that no other table or frame shares. */
const held = new WeakMap<Effect, number>();
let stamps = 0;

/**
 * Brings a set of lights to the shaders, laid out as table-layout.ts says. GLSL takes a plain array, once for each
 * program, because Babylon turns uniform buffers off in Chrome on macOS.
 */
export class LightTable {
  readonly vectors = new Float32Array(4 * TABLE_VECTORS);
  /** The light grid and the records of the maps' faces. */
  readonly texels: DataTexture;
  private readonly grid = new LightGrid();
  private texture: ThinTexture | undefined;
  private buffer: StorageBuffer | undefined;
  private stamp = 0;
  private uploaded = -1;

  constructor(private readonly engine: AbstractEngine) {
    this.texels = new DataTexture(engine, TEXTURE_WIDTH);
    this.texels.append((GRID_ROWS + MAX_LIGHTS) * TEXTURE_WIDTH);
  }

  /** Writes the lights. The maps and the mask then add their own fields. */
  write({ slots, fading }: LightSet, origin: Vector3, settings: { softness: number }): void {
    const { vectors } = this;
    for (let slot = 0; slot < MAX_LIGHTS; slot++) slots[slot]?.pack(vectors, origin);
    this.grid.update(slots, origin, vectors, this.texels);
    writeLightBits(vectors, 4 * HEADER.fading, fading);
    vectors[4 * HEADER.fading + Z] = settings.softness / 2;
  }

  /** Call once everything is written. `mapped` and `masked` are the lights that use each method. */
  finish(mapped: number, masked: number): void {
    writeLightBits(this.vectors, 4 * HEADER.methods, mapped);
    writeLightBits(this.vectors, 4 * HEADER.methods + Z, masked);
    this.texture = this.texels.upload();
    this.stamp = stamps = (stamps + 1) % 2 ** 30;
  }

  bind(effect: Effect): void {
    const { vectors } = this;
    effect.setTexture('shadowFaces', (this.texture ??= this.texels.upload()));
    if (effect.shaderLanguage !== WGSL) {
      if (held.get(effect) === this.stamp) return;
      held.set(effect, this.stamp);
      effect.setFloatArray4('shadowTable', vectors);
      return;
    }
    const engine = this.engine as WebGPUEngine;
    this.buffer ??= new StorageBuffer(engine, vectors.byteLength);
    if (this.uploaded !== this.stamp) this.buffer.update(vectors);
    this.uploaded = this.stamp;
    engine.setStorageBuffer('shadowTable', this.buffer);
  }

  release(): void {
    this.buffer?.dispose();
    this.texels.release();
    this.buffer = this.texture = undefined;
    this.uploaded = -1;
  }
}
