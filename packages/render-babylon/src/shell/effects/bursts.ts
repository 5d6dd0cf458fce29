import { Buffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import { BLEND_ADD_BY_ALPHA } from '../../babylon-constants';
import { checkRange } from '@engine/math/check';
import { BurstEmitter, STRIDE, type BurstOptions } from './burst-emitter';
import { effectTime } from './effect-time';
import { BURST_SHADER } from './burst-shader';
import { createShaderMaterial } from './shader-material';

/** Options of {@link createBursts}. Those of a burst become the pool's defaults. */
export interface BurstPoolOptions extends BurstOptions {
  /** The most particles alive at once. Past it, the oldest make way. @defaultValue 2048 */
  capacity?: number;
  /** Adds their light to the picture, as sparks do. @defaultValue false */
  additive?: boolean;
  /** The share of a particle's radius over which its edge fades: small for drops, 1 for smoke. @defaultValue 0.3 */
  softness?: number;
}

/** A pool of particles, drawn in one call and moved on the GPU. */
export interface Bursts {
  /** The mesh that draws them. */
  readonly mesh: Mesh;
  /** Starts a burst. */
  emit(at: Vec3Like, options?: BurstOptions): void;
  /** Removes every particle. */
  clear(): void;
  /** Frees the pool. Disposing of the scene does so too. */
  dispose(): void;
}

const ATTRIBUTES = ['birth', 'flight', 'tint', 'shape'];

/**
 * Makes a pool for particle bursts. It costs no script time between bursts, and no draw call while empty.
 * @example const smoke = createBursts(scene, { softness: 1, gravity: -1, size: 0.1, endSize: 0.6, life: 2 });
 */
export function createBursts(scene: Scene, options: BurstPoolOptions = {}): Bursts {
  return new BurstPool(scene, options);
}

const sharedPools = new WeakMap<Scene, Bursts>();

/**
 * Throws a burst of particles from a point, using a pool that the scene shares.
 * @example burst(scene, hit.point, { color: '#f0a', direction: hit.normal });
 */
export function burst(scene: Scene, at: Vec3Like, options?: BurstOptions): void {
  let pool = sharedPools.get(scene);
  if (!pool || pool.mesh.isDisposed()) sharedPools.set(scene, (pool = createBursts(scene)));
  pool.emit(at, options);
}

class BurstPool implements Bursts {
  readonly mesh: Mesh;
  private readonly material: ShaderMaterial;
  private readonly emitter: BurstEmitter;
  private readonly buffer: Buffer;
  /** How many of the emitted particles the GPU has. */
  private uploaded = 0;

  constructor(scene: Scene, options: BurstPoolOptions) {
    const { capacity = 2048, additive = false, softness = 0.3 } = options;
    checkRange('softness', softness, 0, 1);
    this.emitter = new BurstEmitter(Math.floor(checkRange('capacity', capacity, 1, 1_000_000)), options);
    this.buffer = new Buffer(scene.getEngine(), this.emitter.particles, true, STRIDE, false, true);

    this.material = createShaderMaterial('bursts', scene, BURST_SHADER, {
      attributes: ['position', ...ATTRIBUTES],
      uniforms: ['view', 'projection', 'time', 'softness'],
      needAlphaBlending: true,
    });
    this.material.setFloat('softness', Math.max(0.01, softness));
    if (additive) this.material.alphaMode = BLEND_ADD_BY_ALPHA;

    const mesh = (this.mesh = new Mesh('bursts', scene));
    mesh.setVerticesData('position', [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    mesh.setIndices([0, 1, 2, 0, 2, 3]);
    ATTRIBUTES.forEach((kind, i) => mesh.setVerticesBuffer(this.buffer.createVertexBuffer(kind, 4 * i, 4)));
    mesh.material = this.material;
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.isPickable = mesh.applyFog = false;
    const observers = [
      scene.onBeforeRenderObservable.add(() => this.advance(effectTime(scene))),
      // Before the camera, not the frame: that takes in bursts from other observers of the frame.
      scene.onBeforeCameraRenderObservable.add(() => this.upload()),
    ];
    mesh.onDisposeObservable.addOnce(() => {
      for (const observer of observers) observer.remove();
      this.buffer.dispose();
      this.material.dispose();
    });
    this.clear();
    this.material.isReady(mesh); // Starts compiling, so that the first burst is not missed.
  }

  emit(at: Vec3Like, options?: BurstOptions): void {
    const { emitter, mesh } = this;
    emitter.emit(at, options);
    mesh.forcedInstanceCount = Math.min(emitter.emitted, emitter.capacity);
    mesh.isVisible = emitter.emitted > 0;
  }

  /** Starting the clock again keeps it small enough for the shader's floats. */
  clear(): void {
    const { emitter } = this;
    emitter.time = emitter.lastDeath = emitter.emitted = this.uploaded = 0;
    this.material.setFloat('time', 0);
    this.mesh.isVisible = false;
  }

  dispose(): void {
    this.mesh.dispose();
  }

  private advance(dt: number): void {
    const { emitter } = this;
    if (emitter.emitted === 0) return;
    emitter.time += dt;
    if (emitter.time > emitter.lastDeath) this.clear();
    else this.material.setFloat('time', emitter.time);
  }

  private upload(): void {
    const { emitted, capacity } = this.emitter;
    const fresh = Math.min(emitted - this.uploaded, capacity);
    if (fresh === 0) return;
    const first = (emitted - fresh) % capacity;
    this.uploadSlots(first, Math.min(first + fresh, capacity));
    if (first + fresh > capacity) this.uploadSlots(0, first + fresh - capacity);
    this.uploaded = emitted;
  }

  private uploadSlots(first: number, end: number): void {
    // Buffer.updateDirectly would drop the copy that Babylon restores a lost context from.
    const target = this.buffer.getBuffer();
    const slots = this.emitter.particles.subarray(first * STRIDE, end * STRIDE);
    if (target) this.mesh.getEngine().updateDynamicVertexBuffer(target, slots, first * STRIDE * 4);
  }
}
