import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { WGSL } from '../../babylon-constants';
import type { Projection } from '../plan/projection';
import type { LightSet } from './light-set';

/** Which table each shader program holds, as a stamp that no other table or frame shares. */
const held = new WeakMap<Effect, number>();
let stamps = 0;

/**
 * Brings a set of lights to the shaders. GLSL takes a plain array, once for each program, because Babylon turns
 * uniform buffers off in Chrome on macOS.
 */
export class LightTable {
  private buffer: DataBuffer | undefined;
  private stamp = 0;
  private uploaded = -1;

  constructor(
    private readonly engine: AbstractEngine,
    readonly lights: LightSet,
  ) {}

  /** Writes how a material finds its texel in the mask. */
  aim({ rows, depth, scales, width, height }: Projection, origin: Vector3, settings: { softness: number }): void {
    const { table } = this.lights;
    for (let row = 0; row < 12; row += 4) {
      const half = row === 0 ? width / 2 : height / 2;
      let offset = 0;
      for (let i = 0; i < 4; i++) {
        const value = row === 8 ? rows[8 + i] : (rows[row + i] + rows[8 + i]) * half;
        offset += value * (i === 0 ? origin.x : i === 1 ? origin.y : i === 2 ? origin.z : 1);
        table[row + i] = i === 3 ? offset : value;
      }
    }
    table[12] = depth[0];
    table[13] = depth[1] * (1 + scales[2]);
    table[14] = scales[2] * 20;
    table[18] = width - 1;
    table[19] = height - 1;
    table[20] = (settings.softness * scales[3]) / 2;
    table[21] = (settings.softness * scales[1]) / 2;
  }

  /** Call after the lights or the aim have changed. */
  invalidate(): void {
    this.stamp = stamps = (stamps + 1) % 2 ** 30;
  }

  bind(effect: Effect): void {
    const { table } = this.lights;
    if (effect.shaderLanguage !== WGSL) {
      if (held.get(effect) === this.stamp) return;
      held.set(effect, this.stamp);
      effect.setFloatArray4('shadowTable', table);
      return;
    }
    const engine = this.engine as WebGPUEngine;
    this.buffer ??= engine.createUniformBuffer(table, 'shadow lights');
    if (this.uploaded !== this.stamp) engine.updateUniformBuffer(this.buffer, table);
    this.uploaded = this.stamp;
    engine.bindUniformBufferBase(this.buffer, 0, 'shadowLights');
  }

  release(): void {
    if (this.buffer) this.engine._releaseBuffer(this.buffer);
    this.buffer = undefined;
  }
}
